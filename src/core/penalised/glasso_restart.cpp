#include "core/penalised/glasso_restart.h"

#include <numeric>

#include "core/linalg/aligned.h"
#include "core/penalised/glasso_start.h"

namespace ggm {

SparseSymmetric scaled(SparseSymmetric matrix, const Vector& scale) {
  matrix.diagonal.array() *= scale.array().square();
  for (int e = 0; e < count_of(matrix.edges); ++e) {
    matrix.values[e] *= scale[matrix.edges[e].from] * scale[matrix.edges[e].to];
  }
  return matrix;
}

GlassoFit restart_glasso(Matrix covariance, PenaltyWeights weights, double lambda,
                         const GlassoRestart& start, const GlassoOptions& options,
                         const Runtime& runtime) {
  const int size = static_cast<int>(covariance.cols());
  const Vector sd = covariance.diagonal().cwiseSqrt();
  const Vector reciprocals = sd.cwiseInverse();
  weights.scale.array() *= reciprocals.array();
  AlignedNumbers memory;
  memory.make_room(swept_stride(size) * size);
  SweptMatrix swept = swept_square(&memory[0], size, swept_stride(size));
  for (int j = 0; j < size; ++j) {
    covariance.col(j).array() *= reciprocals[j] * reciprocals.array();
    swept.col(j) = reciprocals[j] * start.covariance.col(j).cwiseProduct(reciprocals);
  }
  std::vector<int> order(size);
  std::iota(order.begin(), order.end(), 0);
  const PenalisedProblem problem{covariance, order, std::move(weights)};
  std::vector<NodeRegression> regressions(size);
  double relaxation = 1;
  GlassoComponent component{problem, lambda, {0, size}, swept, regressions.data(), relaxation};
  Lasso lasso;
  GlassoFit fit{{}, {}, PathStatus::kNotConverged};
  if (!start.precision.edges.empty() || has_weak_ties(component)) {
    set_regressions(component, scaled(start.precision, sd));
    fit = solve_component(component, options, lasso, runtime);
  }
  if (fit.status != PathStatus::kConverged) {
    start_from_correlations(component);
    fit = solve_component(component, options, lasso, runtime);
  }
  GlassoFitBuilder sorted(size);
  sorted.add(fit, order.data());
  fit = sorted.finish();
  fit.precision = scaled(std::move(fit.precision), reciprocals);
  return fit;
}

}  // namespace ggm
