// Neighbourhood selection: a lasso of each variable on all the others.
#pragma once

#include <vector>

#include "core/select/lasso.h"
#include "core/select/penalised_problem.h"

namespace ggm {

// Whether an edge needs both of its regressions to keep it, or either.
enum class EdgeRule { kAnd, kOr };

struct NeighbourhoodOptions {
  EdgeRule rule = EdgeRule::kOr;
  double tolerance = 1e-4;
};

struct NeighbourhoodFit {
  std::vector<Edge> edges;
  int coefficient_count = 0;
  double log_variance = 0;  // Of the residuals, summed over the regressions.
  double residual = 0;      // The largest violation of any lasso's optimality conditions.
};

// Fits at falling values of lambda, each starting from the last.
class NeighbourhoodPath {
 public:
  NeighbourhoodPath(const ConstMatrixRef& correlation, PenaltyWeights weights,
                    const NeighbourhoodOptions& options, const Runtime& runtime);

  NeighbourhoodFit fit(double lambda);

 private:
  struct NodeFit {
    double residual;
    double variance;
  };

  NodeFit regress(int node, double lambda, Lasso& lasso);
  [[nodiscard]] std::vector<Edge> chosen_pairs() const;

  ConstMatrixRef correlation_;
  PenaltyWeights weights_;
  NeighbourhoodOptions options_;
  const Runtime& runtime_;
  std::vector<WorkingSet> regressions_;
  std::vector<Lasso> lassos_;
};

}  // namespace ggm
