#include "core/search/joint_screening.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <queue>
#include <utility>

#include "core/linalg/product.h"

namespace ggm {
namespace {

// The sizes of pairs are counted for this many variables at a time.
constexpr Index kScreenedColumns = 240;

// A column for each block, which holds the root of its size at its variables.
Matrix root_sizes(const JointProblem& problem) {
  Matrix roots = Matrix::Zero(problem.size, count_of(problem.profiles));
  for (int k = 0; k < roots.cols(); ++k) {
    const Design& design = problem.profiles[k].design();
    for (const int node : design.variables) roots(node, k) = std::sqrt(design.size);
  }
  return roots;
}

}  // namespace

ScreenedPairs screen_pairs(const JointProblem& problem, const JointFit& fit,
                           const std::vector<Edge>& excluded, int count) {
  const Matrix gradient = fit.likelihood->gradient_matrix();
  const Matrix roots = root_sizes(problem);
  const Vector& diagonal = fit.precision.diagonal;
  using Ranked = std::pair<double, Edge>;
  std::priority_queue<Ranked, std::vector<Ranked>, std::greater<>> best;
  auto next_excluded = excluded.begin();
  Matrix sizes;
  for (int from = 0; from < problem.size; ++from) {
    problem.runtime.check_interrupt();
    if (from % kScreenedColumns == 0) {
      const Index width = std::min<Index>(kScreenedColumns, problem.size - from);
      sizes = product(as_is(roots), transposed(roots.middleRows(from, width)), problem.runtime);
    }
    for (int to = from + 1; to < problem.size; ++to) {
      if (next_excluded != excluded.end() && *next_excluded == Edge{from, to}) {
        ++next_excluded;
        continue;
      }
      const double score = gradient(to, from) / 2;
      const double statistic =
          score * score * diagonal[from] * diagonal[to] / sizes(to, from % kScreenedColumns);
      if (count_of(best) == count && statistic <= best.top().first) continue;
      best.emplace(statistic, Edge{from, to});
      if (count_of(best) > count) best.pop();
    }
  }
  std::map<Edge, double> kept;
  for (; !best.empty(); best.pop()) kept.emplace(best.top().second, best.top().first);
  SparseSymmetric sorted = sparse_from({}, kept);
  return {std::move(sorted.edges), std::move(sorted.values)};
}

}  // namespace ggm
