#include "core/model/pairwise_step.h"

namespace ggm {
namespace {

// A tree would take back all of each variable's step but one. Half keeps the map positive definite
// on any graph.
constexpr double kTakenBack = 0.5;

}  // namespace

Vector pairwise_step(const std::vector<Edge>& edges, const Vector& covariance,
                     const Vector& gradient) {
  const Index size = gradient.size() - count_of(edges);
  const Vector alone = gradient.head(size).cwiseQuotient(covariance.head(size).cwiseAbs2());
  Vector step(gradient.size());
  step.head(size) = kTakenBack * alone;
  for (int e = 0; e < count_of(edges); ++e) {
    const auto [i, j] = edges[e];
    const double shared = covariance[size + e];
    const double determinant = covariance[i] * covariance[j] - shared * shared;
    const double first = covariance[j] / determinant;
    const double second = covariance[i] / determinant;
    const double link = -shared / determinant;
    const double slope = gradient[size + e];
    step[i] += first * (first * gradient[i] + link * slope) + link * link * gradient[j] -
               kTakenBack * alone[i];
    step[j] += second * (second * gradient[j] + link * slope) + link * link * gradient[i] -
               kTakenBack * alone[j];
    step[size + e] = link * (first * gradient[i] + second * gradient[j]) +
                     (first * second + link * link) * slope / 2;
  }
  return step;
}

}  // namespace ggm
