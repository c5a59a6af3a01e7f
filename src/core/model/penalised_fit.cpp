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
// Errors in the glasso can keep the moments circling, so late steps are solved ever more finely.
constexpr int kPatientSteps = 20;
constexpr double kTightening = 0.8;
constexpr double kFinestAccuracy = 1e-3;
constexpr double kMostMomentum = 0.9;
// Keeps a factor from becoming one of the variables, as in factanal().
constexpr double kLeastResidual = 0.005;

// The second moments of all variables and factors, given the blocks.
Matrix completed_moments(const JointProblem& problem, JointLikelihood& likelihood) {
  double total = 0;
  for (const BlockProfile& profile : problem.profiles) total += profile.design().size;
  Matrix moments = likelihood.gradient_matrix();
  mirror_lower(moments, problem.runtime);
  moments = likelihood.covariance() + moments / (2 * total);
  return moments;
}

// Each variable's mean square over the blocks that have it, or 1 if none has.
Vector observed_variances(const JointProblem& problem, Index size) {
  Vector squares = Vector::Zero(size);
  Vector weights = Vector::Zero(size);
  for (const BlockProfile& profile : problem.profiles) {
    const Design& design = profile.design();
    for (int j = 0; j < count_of(design.variables); ++j) {
      const double square = profile.root().col(j).squaredNorm() * profile.sd()[j] * profile.sd()[j];
      squares[design.variables[j]] += design.size * square;
      weights[design.variables[j]] += design.size;
    }
  }
  return (squares.array() > 0).select(squares.cwiseQuotient(weights), 1.0);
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
  residual.diagonal() = residual.diagonal().cwiseMax(kLeastResidual);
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
  const Index size = fit.model.loadings.rows();
  const Vector variances = observed_variances(problem, size).array() + penalty.ridge;
  Matrix last;
  Matrix used;
  double accuracy = kInfinity;
  for (int run = 0;; ++run, ++fit.steps) {
    if (fit.steps == options.most_steps) return fit;
    const JointFit at = evaluate_joint(problem, whole_precision(fit.model));
    if (at.status != JointStatus::kConverged) return {};
    Matrix moments = completed_moments(problem, *at.likelihood);
    const Vector ample = moments.diagonal().head(size).cwiseMax(variances);
    moments.diagonal().head(size) = variances;
    double change = penalty.lambda;
    if (fit.steps > 0) {
      change = (moments - used).cwiseAbs().maxCoeff();
      if (change + accuracy <= options.tolerance) break;
      if ((moments - used).cwiseProduct(moments - last).sum() < 0) run = 0;
    }
    accuracy = std::min(accuracy, kInnerAccuracy * std::min(change, penalty.lambda));
    if (fit.steps >= kPatientSteps) accuracy *= kTightening;
    accuracy = std::max(accuracy, kFinestAccuracy * options.tolerance);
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
    if (!next) {
      // Lowering a variance can leave the moments indefinite.
      Matrix definite = moments;
      definite.diagonal().head(size) = ample;
      next = fitted_to(definite);
    }
    if (!next) return {};
    fit.model = std::move(*next);
    last = std::move(moments);
  }
  fit.status = JointStatus::kConverged;
  return fit;
}

}  // namespace ggm
