// Neighbourhood selection: a lasso of each variable on all the others.
#pragma once

#include <functional>
#include <vector>

#include "core/penalised/penalised_problem.h"
#include "core/runtime/runtime.h"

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

// Gives `take` the fit at each of the falling `lambdas`, for as long as it returns true.
void follow_neighbourhood_path(const ConstMatrixRef& correlation, PenaltyWeights weights,
                               const std::vector<double>& lambdas,
                               const NeighbourhoodOptions& options, const Runtime& runtime,
                               const std::function<bool(const NeighbourhoodFit&)>& take);

}  // namespace ggm
