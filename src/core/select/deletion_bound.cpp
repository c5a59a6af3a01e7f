#include "core/select/deletion_bound.h"

#include <algorithm>
#include <cmath>

#include "core/linalg/kernels.h"

namespace ggm {
namespace {

constexpr double kLargestRadius = 0.6;

// At least the spectral radius of a nonnegative matrix, by the Collatz-Wielandt formula.
double radius_bound(const Matrix& matrix) {
  const Vector sums = matrix.colwise().sum().transpose().array() + 1e-12;
  return (matrix.lazyProduct(sums).array() / sums.array()).maxCoeff();
}

// The least factor for which log(1 + x) >= x - factor x^2 / 2 whenever x >= -radius, rounded up.
double stretch_for(double radius) { return 1 + radius * (2.0 / 3 + radius / (2 * (1 - radius))); }

}  // namespace

void DeletionBound::prepare(const TrackedFit& fit, const std::vector<Edge>& edges, int count) {
  const Vector scales = fit.precision.diagonal().cwiseSqrt().cwiseInverse();
  const Matrix partial = scales.asDiagonal() * fit.precision * scales.asDiagonal();
  size_ = fit.size();
  spread_ = radius_bound(partial.cwiseAbs());
  edges_.assign(edges.begin(), edges.begin() + count);
  strengths_.resize(count);
  steps_.resize(count);
  conflicts_.resize(count, count);
  for (int e = 0; e < count; ++e) {
    const double* first = &partial(0, edges[e].from);
    const double* second = &partial(0, edges[e].to);
    strengths_[e] = std::abs(first[edges[e].to]);
    steps_[e] = std::copysign(1.0, first[edges[e].to]);
    for (int f = 0; f < e; ++f) {
      const auto [a, b] = edges[f];
      const double term = steps_[e] * steps_[f] * (first[a] * second[b] + first[b] * second[a]);
      conflicts_(f, e) = conflicts_(e, f) = std::max(term, 0.0);
    }
    conflicts_(e, e) = 1 + strengths_[e] * strengths_[e];
  }
}

double DeletionBound::stretch(int count) {
  Matrix steps = Matrix::Zero(size_, size_);
  for (int e = 0; e < count; ++e) {
    steps(edges_[e].from, edges_[e].to) = steps(edges_[e].to, edges_[e].from) = steps_[e];
  }
  const double radius = spread_ * radius_bound(steps);
  if (radius > kLargestRadius) steps_.head(count) *= kLargestRadius / radius;
  return stretch_for(std::min(radius, kLargestRadius));
}

double DeletionBound::most_saved(int count) {
  const auto pressure = [&](int e) {
    return kernels().dot(&conflicts_(0, e), steps_.data(), count);
  };
  // No edge needs a longer step than the one that earns its charge.
  const auto capped = [&](int e, double step) {
    return std::min(step, 0.8 * charge_ / strengths_[e]);
  };
  for (int e = 0; e < count; ++e) steps_[e] = capped(e, 0.55 * strengths_[e]);
  const double guess = stretch(count);
  for (int e = 0; e < count; ++e) {
    const double best =
        steps_[e] + (strengths_[e] / (1.3 * guess - 0.3) - pressure(e)) / conflicts_(e, e);
    steps_[e] = capped(e, std::max(best, 0.0));
  }
  const double factor = stretch(count);
  double saved = 0;
  for (int e = 0; e < count; ++e) {
    const double gain = steps_[e] * (2 * strengths_[e] - factor * pressure(e));
    saved += std::max(charge_ - gain, 0.0);
  }
  return std::min(saved, charge_ * count);
}

}  // namespace ggm
