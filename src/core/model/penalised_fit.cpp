#include "core/model/penalised_fit.h"

#include <algorithm>
#include <utility>

#include "core/linalg/cholesky.h"
#include "core/linalg/product.h"
#include "core/penalised/glasso_restart.h"

namespace ggm {
namespace {

// Each glasso is solved to this share of how far the moments last moved.
constexpr double kInnerAccuracy = 0.2;
constexpr double kMostMomentum = 0.9;

// The second moments of all variables and factors, given the blocks.
Matrix completed_moments(const JointProblem& problem, JointLikelihood& likelihood) {
  double total = 0;
  for (const BlockProfile& profile : problem.profiles) total += profile.design().size;
  Matrix moments = likelihood.gradient_matrix();
  mirror_lower(moments, problem.runtime);
  moments = likelihood.covariance() + moments / (2 * total);
  return moments;
}

// Regresses the variables on the factors, which it standardises: that saves many steps, as in
// parameter-expanded EM. Nothing comes back where the moments admit no fit.
std::optional<FactorModel> maximise(const Matrix& moments, const JointPenalty& penalty,
                                    const FactorModel& last, const Matrix& covariance,
                                    double tolerance, const Runtime& runtime) {
  const Index size = last.loadings.rows();
  const Index count = last.loadings.cols();
  Matrix factor = moments.bottomRightCorner(count, count);
  Matrix loadings = moments.topRightCorner(size, count);
  Matrix residual = moments.topLeftCorner(size, size);
  Matrix last_residual = covariance.topLeftCorner(size, size);
  if (count > 0) {
    if (!factor_in_place(factor, runtime)) return std::nullopt;
    whiten_rows(factor, loadings, runtime);
    add_product(-1.0, as_is(loadings), transposed(loadings), residual, runtime);
    add_product(-1.0, as_is(last.loadings), transposed(last.loadings), last_residual, runtime);
  }
  if (!(residual.diagonal().minCoeff() > kSingularPivot)) return std::nullopt;
  GlassoFit fit = restart_glasso(std::move(residual), penalty.weights, penalty.lambda,
                                 {last.precision, last_residual}, {tolerance}, runtime);
  if (fit.status != PathStatus::kConverged) return std::nullopt;
  return FactorModel{std::move(fit.precision), std::move(loadings)};
}

}  // namespace

// EM creeps where much is missing, so the moments carry on by Nesterov's momentum, which restarts
// whenever a step turns against it.
PenalisedFit fit_penalised(const JointProblem& problem, const JointPenalty& penalty,
                           FactorModel start, const PenalisedOptions& options) {
  PenalisedFit fit{JointStatus::kNotConverged, std::move(start), 0};
  Matrix last;
  Matrix used;
  double accuracy = kInfinity;
  for (int run = 0;; ++run, ++fit.steps) {
    if (fit.steps == options.most_steps) return fit;
    const JointFit at = evaluate_joint(problem, whole_precision(fit.model));
    if (at.status != JointStatus::kConverged) return {};
    Matrix moments = completed_moments(problem, *at.likelihood);
    moments.diagonal().head(fit.model.loadings.rows()).setConstant(1 + penalty.ridge);
    double change = penalty.lambda;
    if (fit.steps > 0) {
      change = (moments - used).cwiseAbs().maxCoeff();
      if (change + accuracy <= options.tolerance) break;
      if ((moments - used).cwiseProduct(moments - last).sum() < 0) run = 0;
    }
    accuracy = std::max(kInnerAccuracy * std::min(change, penalty.lambda), options.tolerance / 4);
    const auto fitted_to = [&](const Matrix& target) {
      return maximise(target, penalty, fit.model, at.likelihood->covariance(), accuracy,
                      problem.runtime);
    };
    std::optional<FactorModel> next;
    if (run > 0) {
      used = moments + std::min(run / (run + 3.0), kMostMomentum) * (moments - last);
      next = fitted_to(used);
    }
    if (!next) {
      run = 0;
      used = moments;
      next = fitted_to(used);
    }
    if (!next) return {};
    fit.model = std::move(*next);
    last = std::move(moments);
  }
  fit.status = JointStatus::kConverged;
  return fit;
}

}  // namespace ggm
