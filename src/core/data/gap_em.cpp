#include "core/data/gap_em.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "core/linalg/cholesky.h"

namespace ggm {
namespace {

// On the way to a singular limit the moments settle long before the precision does.
constexpr double kPrecisionTolerance = 1e-3;
constexpr double kStretchGrowth = 4;

struct Step {
  Matrix moments;  // After the step.
  Matrix precision;
  double loss;  // Before the step: minus twice the log posterior, up to a constant.
};

std::optional<Step> take_step(const Matrix& moments, GapModel& model, const EmOptions& options,
                              const Runtime& runtime) {
  const auto count = static_cast<double>(model.filled().cols());
  const double total = count + options.prior_weight;
  Matrix precision = moments * (count / total);
  precision.diagonal().array() += options.prior_weight / total;
  std::optional<double> log_det = invert_in_place(precision, runtime, options.smallest_variance);
  if (!log_det) return std::nullopt;
  if (precision.diagonal().maxCoeff() * options.smallest_variance > 1) return std::nullopt;
  if (options.free_level) {
    const Vector level = precision.rowwise().sum();
    *log_det += std::log(level.sum());
    precision -= level * (level.transpose() / level.sum());
  }
  const std::optional<Expectation> sums = model.expect(precision, runtime);
  if (!sums) return std::nullopt;
  const double loss = total * *log_det + sums->log_det + options.prior_weight * precision.trace() +
                      precision.cwiseProduct(sums->filled_scatter).sum();
  return Step{(sums->filled_scatter + sums->gap_covariance) / count, std::move(precision), loss};
}

bool has_settled(const Step& before, const Step& after, double tolerance) {
  const Vector growth = after.precision.diagonal().cwiseQuotient(before.precision.diagonal());
  return (after.moments - before.moments).cwiseAbs().maxCoeff() < tolerance &&
         (growth.array() - 1).abs().maxCoeff() < kPrecisionTolerance;
}

}  // namespace

EmFit fit_by_em(GapModel& model, const EmOptions& options, const Runtime& runtime) {
  const Index size = model.filled().rows();
  EmFit fit{EmStatus::kSingular, Matrix::Identity(size, size), Matrix::Identity(size, size)};
  const auto step_from = [&](const Matrix& moments) {
    return take_step(moments, model, options, runtime);
  };
  double longest_stretch = kStretchGrowth;
  for (int cycle = 0; cycle < options.max_cycles; ++cycle) {
    const std::optional<Step> first = step_from(fit.moments);
    if (!first) return fit;
    const std::optional<Step> second = step_from(first->moments);
    if (!second) return {EmStatus::kSingular, first->moments, first->precision};
    if (has_settled(*first, *second, options.tolerance)) {
      return {EmStatus::kConverged, second->moments, second->precision};
    }
    const Matrix move = first->moments - fit.moments;
    const Matrix bend = second->moments - first->moments - move;
    const double stretch = std::clamp(move.norm() / bend.norm(), 1.0, longest_stretch);
    const std::optional<Step> leap =
        step_from(fit.moments + 2 * stretch * move + stretch * stretch * bend);
    const bool gained = leap && leap->loss <= second->loss;
    longest_stretch = gained ? std::max(longest_stretch, stretch * kStretchGrowth)
                             : std::max(1.0, stretch / kStretchGrowth);
    const Step& best = gained ? *leap : *second;
    fit.moments = best.moments;
    fit.precision = best.precision;
  }
  fit.status = EmStatus::kOutOfCycles;
  return fit;
}

}  // namespace ggm
