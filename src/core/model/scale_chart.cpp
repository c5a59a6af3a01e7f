#include "core/model/scale_chart.h"

#include "core/single/curvature.h"

namespace ggm {

ScaleChart::ScaleChart(int size, const std::vector<Edge>& edges)
    : size_(size), entries_(parameter_entries(size, edges)) {}

Vector ScaleChart::centre_on(const Vector& entries) {
  centre_ = entries;
  scale_slopes_.resize(0, 0);
  Vector coordinates = Vector::Zero(entries.size() + size_);
  coordinates.head(entries.size()) = entries;
  return coordinates;
}

void ScaleChart::split_steps(const Matrix& covariance) {
  const Vector reciprocals = covariance.diagonal().cwiseInverse();
  scale_slopes_.resize(size_, count_of(entries_));
  for (int k = 0; k < count_of(entries_); ++k) {
    const auto [from, to] = entries_[k];
    scale_slopes_.col(k) =
        covariance.col(from).cwiseProduct(covariance.col(to)).cwiseProduct(reciprocals);
  }
  scale_slopes_.leftCols(size_) /= 2;
}

Vector ScaleChart::entries(const Vector& coordinates) const {
  const Vector factors = sum_of_ends(coordinates.tail(size_)).array().exp();
  return coordinates.head(factors.size()).cwiseProduct(factors);
}

Vector ScaleChart::gradient(const Vector& coordinates, const Vector& entries_gradient) const {
  const Index count = entries_gradient.size();
  Vector gradient(coordinates.size());
  gradient.head(count) =
      entries_gradient.array() * sum_of_ends(coordinates.tail(size_)).array().exp();
  gradient.tail(size_) = sum_by_node(gradient.head(count).cwiseProduct(coordinates.head(count)));
  return gradient;
}

Vector ScaleChart::step_from(const Vector& entries_step) const {
  Vector step = Vector::Zero(entries_step.size() + size_);
  if (scale_slopes_.size() > 0) step.tail(size_) = scale_slopes_ * entries_step;
  step.head(entries_step.size()) =
      entries_step - centre_.cwiseProduct(sum_of_ends(step.tail(size_)));
  return step;
}

Vector ScaleChart::gradient_for_entries(const Vector& gradient) const {
  Vector by_entry = gradient.head(centre_.size());
  if (scale_slopes_.size() == 0) return by_entry;
  const Vector by_scale = gradient.tail(size_) - sum_by_node(centre_.cwiseProduct(by_entry));
  by_entry += scale_slopes_.transpose().lazyProduct(by_scale);
  return by_entry;
}

Vector ScaleChart::sum_of_ends(const Vector& by_node) const {
  Vector sums(count_of(entries_));
  for (int k = 0; k < count_of(entries_); ++k)
    sums[k] = by_node[entries_[k].from] + by_node[entries_[k].to];
  return sums;
}

Vector ScaleChart::sum_by_node(const Vector& by_entry) const {
  Vector sums = Vector::Zero(size_);
  for (int k = 0; k < count_of(entries_); ++k) {
    sums[entries_[k].from] += by_entry[k];
    sums[entries_[k].to] += by_entry[k];
  }
  return sums;
}

}  // namespace ggm
