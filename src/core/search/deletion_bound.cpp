#include "core/search/deletion_bound.h"

#include <algorithm>
#include <cmath>

#include "core/linalg/kernels.h"

namespace ggm {
namespace {

// Any steps give a valid bound. These settings gave the smallest searches on real data.
constexpr double kLargestRadius = 0.5;
constexpr double kFirstStep = 0.4;   // As a share of the partial correlation.
constexpr double kEnoughStep = 0.8;  // As a share of charge / partial correlation.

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
  savings_.resize(count);
  conflicts_.resize(count, count);
  supports_.resize(count, count);
  for (int e = 0; e < count; ++e) {
    const double* first = &partial(0, edges[e].from);
    const double* second = &partial(0, edges[e].to);
    strengths_[e] = std::abs(first[edges[e].to]);
    steps_[e] = std::copysign(1.0, first[edges[e].to]);
    for (int f = 0; f < e; ++f) {
      const auto [a, b] = edges[f];
      const double term = steps_[e] * steps_[f] * (first[a] * second[b] + first[b] * second[a]);
      // The sign is a coin toss, so this avoids a branch on it.
      const double positive = (term + std::abs(term)) / 2;
      conflicts_(f, e) = conflicts_(e, f) = positive;
      supports_(f, e) = positive - term;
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
    return std::min(step, kEnoughStep * charge_ / strengths_[e]);
  };
  for (int e = 0; e < count; ++e) steps_[e] = capped(e, kFirstStep * strengths_[e]);
  const double guess = stretch(count);
  for (int e = 0; e < count; ++e) {
    const double best = steps_[e] + (strengths_[e] / guess - pressure(e)) / conflicts_(e, e);
    steps_[e] = capped(e, std::max(best, 0.0));
  }
  const double factor = stretch(count);
  for (int e = 0; e < count; ++e) {
    const double gain = steps_[e] * (2 * strengths_[e] - factor * pressure(e));
    savings_[e] = std::max(charge_ - gain, 0.0);
  }
  const double saved = savings_.head(count).sum();
  return std::min(saved - overlap(count, factor), charge_ * count);
}

// Two edges whose cross term works for them save less together than apart. Up to that amount of
// what each would save can be counted only once.
double DeletionBound::overlap(int count, double factor) {
  double total = 0;
  for (int e = count - 1; e > 0; --e) {
    double left = savings_[e];
    const double weight = 2 * factor * steps_[e];
    for (int f = e - 1; f >= 0 && left > 0; --f) {
      const double shared =
          std::min(left, std::min(savings_[f], weight * steps_[f] * supports_(f, e)));
      savings_[f] -= shared;
      left -= shared;
    }
    total += savings_[e] - left;
  }
  return total;
}

}  // namespace ggm
