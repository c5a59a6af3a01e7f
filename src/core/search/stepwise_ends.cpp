#include <array>
#include <cmath>
#include <functional>

#include "core/graph/chordal.h"
#include "core/search/stepwise.h"
#include "core/single/single_fit.h"
#include "core/single/tracked_fit.h"

namespace ggm {
namespace {

constexpr int kMostVariablesForTwoEnds = 50;

std::vector<Edge> largest_graph(const SearchProblem& problem, const std::vector<Edge>& smallest,
                                bool decomposable, const Runtime& runtime) {
  std::vector<Edge> allowed = problem.allowed_edges();
  if (!decomposable || is_chordal({problem.size(), allowed})) return allowed;
  // A forward search that is paid for each edge ends at a maximal decomposable graph.
  return search_stepwise(problem, smallest, {Direction::kForward, -1, false, true}, runtime).edges;
}

double cost_of(const SearchProblem& problem, const std::vector<Edge>& edges, double penalty,
               const Runtime& runtime) {
  const GraphFit fit =
      fit_graph(SampleCorrelations::of_matrix(problem.correlation), edges, runtime);
  if (fit.status != FitStatus::kConverged) return kInfinity;
  return penalty * count_of(edges) / problem.n - fit.log_det;
}

}  // namespace

StepwiseResult search_from_ends(const SearchProblem& problem, const std::vector<Edge>& smallest,
                                const StepwiseOptions& options, const Runtime& runtime) {
  const auto search_from = [&](bool largest) {
    StepwiseResult result = search_stepwise(
        problem,
        largest ? largest_graph(problem, smallest, options.decomposable, runtime) : smallest,
        options, runtime);
    result.from_largest = largest;
    return result;
  };
  const bool two_ends = options.direction == Direction::kBoth &&
                        problem.size() <= kMostVariablesForTwoEnds &&
                        problem.rank >= problem.size();
  if (!two_ends) return search_from(options.direction == Direction::kBackward);
  std::array<StepwiseResult, 2> results;
  std::array<double, 2> costs{};
  const auto search = [&](Index end, int /*worker*/) {
    results[end] = search_from(end == 1);
    costs[end] = cost_of(problem, results[end].edges, options.penalty, runtime);
  };
  runtime.parallel_for(2, std::cref(search), 20 * std::pow(problem.size(), 5));
  return results[costs[1] < costs[0] - kTie ? 1 : 0];
}

}  // namespace ggm
