// The trace is no sum over edges, so the only bound on a graph's subgraphs is its own deviance.
#include "core/search/takeuchi.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "core/data/correlation.h"
#include "core/graph/chordal.h"
#include "core/linalg/cholesky.h"
#include "core/linalg/product.h"
#include "core/search/best_so_far.h"
#include "core/single/curvature.h"
#include "core/single/refitter.h"

namespace ggm {
namespace {

// The threads share out the choices for this many of the strongest edges.
constexpr int kTaskEdges = 7;
constexpr double kFlopsPerGraph = 5e4;

// Twice J for all entries. A fit matches the products' means on its graph, so J is the same for
// all.
Matrix score_covariance(const ConstMatrixRef& data, const std::vector<Edge>& entries,
                        const Runtime& runtime) {
  const Matrix columns = standardize(data, runtime).columns;
  Matrix scores(columns.rows(), count_of(entries));
  for (int k = 0; k < count_of(entries); ++k) {
    const auto [a, b] = entries[k];
    scores.col(k) = (a == b ? 0.5 : 1.0) * columns.col(a).cwiseProduct(columns.col(b));
    scores.col(k).array() -= scores.col(k).mean();
  }
  return 2 * static_cast<double>(data.rows()) * product(transposed(scores), as_is(scores), runtime);
}

class TakeuchiSearch {
 public:
  TakeuchiSearch(const SearchProblem& problem, const ConstMatrixRef& data, bool decomposable,
                 const Runtime& runtime)
      : problem_(problem),
        decomposable_(decomposable),
        runtime_(runtime),
        entries_(parameter_entries(problem.size(), problem.allowed_edges())),
        scores_(score_covariance(data, entries_, runtime)),
        open_(problem.free_edges()) {}

  std::optional<std::vector<Edge>> run() {
    TrackedFit largest;
    if (!Refitter(problem_.correlation, runtime_).assign(largest, problem_.allowed_edges())) {
      return problem_.allowed_edges();
    }
    std::stable_sort(open_.begin(), open_.end(), [&](Edge a, Edge b) {
      return largest.squared_partial_correlation(a) < largest.squared_partial_correlation(b);
    });
    const int shared = std::min(kTaskEdges, count_of(open_));
    const int below = count_of(open_) - shared;
    const int tasks = 1 << shared;
    const auto search = [&](Index task, int /*worker*/) {
      TrackedFit fit = largest;
      for (int k = 0; k < shared; ++k) {
        if (task / (1 << k) % 2 == 1) fit.remove_edge(open_[below + k]);
      }
      Refitter refitter(problem_.correlation, runtime_);
      explore(fit, below, refitter);
      runtime_.set_progress(static_cast<double>(task + 1) / tasks);
    };
    runtime_.parallel_for(tasks, std::cref(search), std::ldexp(kFlopsPerGraph, count_of(open_)));
    return best_.edges();
  }

 private:
  // Scores the graph, and those that lose some of the first `count` open edges.
  void explore(TrackedFit& fit, int count, Refitter& refitter) {
    runtime_.check_interrupt();
    if (!refitter.settle(fit, best_.ceiling())) return;
    if (!decomposable_ || is_chordal({fit.size(), fit.edges()})) {
      const double cost = fit.log_det + 2 * effective_parameters(fit) / problem_.n;
      if (cost <= best_.ceiling()) best_.offer(cost, fit.edges());
    }
    TrackedFit child;
    for (int index = 0; index < count; ++index) {
      child = fit;
      child.remove_edge(open_[index]);
      explore(child, index, refitter);
    }
  }

  [[nodiscard]] double effective_parameters(const TrackedFit& fit) const {
    std::vector<Edge> entries;
    std::vector<int> places;
    for (int k = 0; k < count_of(entries_); ++k) {
      if (!fit.has_edge(entries_[k])) continue;
      entries.push_back(entries_[k]);
      places.push_back(k);
    }
    Matrix inverse = log_det_curvature(fit.covariance, entries, runtime_);
    if (!invert_in_place(inverse, runtime_)) return kInfinity;
    return inverse.cwiseProduct(gather(scores_, places, places)).sum();
  }

  const SearchProblem& problem_;
  bool decomposable_;
  const Runtime& runtime_;
  std::vector<Edge> entries_;
  Matrix scores_;
  std::vector<Edge> open_;
  BestSoFar best_;
};

}  // namespace

std::optional<std::vector<Edge>> best_by_takeuchi(const SearchProblem& problem,
                                                  const ConstMatrixRef& data, bool decomposable,
                                                  const Runtime& runtime) {
  return TakeuchiSearch(problem, data, decomposable, runtime).run();
}

}  // namespace ggm
