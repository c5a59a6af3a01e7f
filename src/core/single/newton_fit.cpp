// The objective is self-concordant, so it has a minimum exactly when the Newton decrement falls
// below 1 somewhere, and from there full steps converge quadratically.
#include "core/single/newton_fit.h"

#include <cmath>
#include <optional>
#include <utility>

#include "core/linalg/cholesky.h"
#include "core/linalg/kernels.h"
#include "core/single/curvature.h"

namespace ggm {
namespace {

constexpr int kMaxSteps = 500;
constexpr int kMaxNewtonHalvings = 40;
// Squared decrements: below the first a full step is safe, and below the second none is needed.
constexpr double kQuadraticPhase = 0.05;
constexpr double kSolved = 1e-20;
constexpr double kReliablePivot = 1e-13;
constexpr double kMostFlopsForRoot = 2e9;

// The Hessian's factor by Gram-Schmidt on its square root, which is conditioned no worse than K.
std::optional<Matrix> factor_from_root(Matrix covariance, const std::vector<Edge>& entries,
                                       const Runtime& runtime) {
  const Index size = covariance.rows();
  const int count = count_of(entries);
  if (2 * std::pow(static_cast<double>(size * count), 2) > kMostFlopsForRoot) return std::nullopt;
  if (!factor_in_place(covariance, runtime)) return std::nullopt;
  const Matrix lower = covariance.triangularView<Eigen::Lower>();
  Matrix root(size * size, count);
  Matrix factor = Matrix::Zero(count, count);
  for (int k = 0; k < count; ++k) {
    runtime.check_interrupt();
    const auto [a, b] = entries[k];
    const Matrix outer = lower.row(a).transpose() * lower.row(b);
    Eigen::Map<Matrix>(&root(0, k), size, size) =
        (a == b ? 0.5 : 1.0) * (outer + outer.transpose());
    for (int j = 0; j < k; ++j) {
      factor(k, j) = kernels().dot(&root(0, j), &root(0, k), root.rows());
      kernels().add_scaled(-factor(k, j), &root(0, j), &root(0, k), root.rows());
    }
    factor(k, k) = root.col(k).norm();
    root.col(k) /= factor(k, k);
  }
  return factor;
}

std::optional<Matrix> hessian_factor(const Matrix& covariance, const std::vector<Edge>& entries,
                                     Existence existence, const Runtime& runtime) {
  const bool certain = existence == Existence::kCertain;
  Matrix hessian = log_det_curvature(covariance, entries, runtime);
  if (factor_in_place(hessian, runtime, certain ? kReliablePivot : 0)) return hessian;
  return certain ? factor_from_root(covariance, entries, runtime) : std::nullopt;
}

bool take_step(SparseLikelihood& likelihood, Iterate& point, const Vector& direction,
               double squared_decrement) {
  Iterate next;
  double length = 1;
  for (int halving = 0; halving < kMaxNewtonHalvings; ++halving, length /= 2) {
    next.x = point.x + length * direction;
    if (!likelihood.evaluate(next)) continue;
    if (squared_decrement < kQuadraticPhase ||
        next.value <= point.value - 0.1 * length * squared_decrement) {
      point = std::move(next);
      return true;
    }
  }
  return false;
}

}  // namespace

FitStatus fit_by_newton(SparseLikelihood& likelihood, Iterate& point, Existence existence,
                        const Runtime& runtime) {
  const std::vector<Edge> entries = parameter_entries(likelihood.size(), likelihood.edges());
  if (!likelihood.evaluate(point)) return FitStatus::kNotConverged;
  double previous = kInfinity;
  const auto settled = [&] {
    if (previous < kQuadraticPhase) return FitStatus::kConverged;
    return existence == Existence::kCertain ? FitStatus::kNotConverged : FitStatus::kNoFit;
  };
  for (int step = 0; step < kMaxSteps; ++step) {
    runtime.check_interrupt();
    if (point.x.head(likelihood.size()).maxCoeff() > 1 / kSingularPivot &&
        existence == Existence::kUnknown)
      return FitStatus::kNoFit;
    const auto factor =
        hessian_factor(likelihood.factor().inverse(runtime), entries, existence, runtime);
    if (!factor) return settled();
    Vector direction = -point.gradient;
    solve_with_factor(*factor, direction);
    const double squared_decrement = -point.gradient.dot(direction);
    const bool only_rounding_left = previous < kQuadraticPhase && squared_decrement > previous / 2;
    if (squared_decrement < kSolved || only_rounding_left) return FitStatus::kConverged;
    previous = squared_decrement;
    if (!take_step(likelihood, point, direction, squared_decrement)) return settled();
  }
  return FitStatus::kNotConverged;
}

}  // namespace ggm
