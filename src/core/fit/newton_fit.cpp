// The objective is self-concordant, so it has a minimum exactly when the Newton decrement falls
// below 1 somewhere, and from there full steps converge quadratically.
#include "core/fit/newton_fit.h"

#include <limits>
#include <utility>

#include "core/fit/curvature.h"
#include "core/linalg/cholesky.h"

namespace ggm {
namespace {

constexpr int kMaxSteps = 500;
constexpr int kMaxHalvings = 40;
// Squared decrements: below the first a full step is safe, and below the second none is needed.
constexpr double kQuadraticPhase = 0.05;
constexpr double kSolved = 1e-20;

bool take_step(SparseLikelihood& likelihood, Iterate& point, const Vector& direction,
               double squared_decrement) {
  Iterate next;
  double length = 1;
  for (int halving = 0; halving < kMaxHalvings; ++halving, length /= 2) {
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

FitStatus fit_by_newton(SparseLikelihood& likelihood, Iterate& point, const Runtime& runtime) {
  std::vector<Edge> entries;
  entries.reserve(point.x.size());
  for (int node = 0; node < likelihood.size(); ++node) entries.push_back({node, node});
  entries.insert(entries.end(), likelihood.edges().begin(), likelihood.edges().end());
  if (!likelihood.evaluate(point)) return FitStatus::kNotConverged;
  double previous = std::numeric_limits<double>::infinity();
  const auto settled = [&] {
    return previous < kQuadraticPhase ? FitStatus::kConverged : FitStatus::kNoFit;
  };
  for (int step = 0; step < kMaxSteps; ++step) {
    runtime.check_interrupt();
    if (point.x.head(likelihood.size()).maxCoeff() > 1 / kSingularPivot) return FitStatus::kNoFit;
    Matrix hessian = log_det_curvature(likelihood.covariance(), entries);
    if (!factor_in_place(hessian, runtime)) return settled();
    Vector direction = -point.gradient;
    solve_with_factor(hessian, direction);
    const double squared_decrement = -point.gradient.dot(direction);
    const bool only_rounding_left = previous < kQuadraticPhase && squared_decrement > previous / 2;
    if (squared_decrement < kSolved || only_rounding_left) return FitStatus::kConverged;
    previous = squared_decrement;
    if (!take_step(likelihood, point, direction, squared_decrement)) return settled();
  }
  return FitStatus::kNotConverged;
}

}  // namespace ggm
