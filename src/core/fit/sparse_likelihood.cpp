#include "core/fit/sparse_likelihood.h"

#include <algorithm>
#include <utility>

namespace ggm {

SparseLikelihood::SparseLikelihood(SparseSymmetric sample, double tolerance, const Runtime& runtime)
    : sample_(std::move(sample)),
      tolerance_(tolerance),
      runtime_(runtime),
      factor_(size(), sample_.edges),
      columns_(size()) {
  for (int node = 0; node < size(); ++node) columns_[node].push_back({node, node});
  for (int k = 0; k < count_of(edges()); ++k) {
    columns_[edges()[k].from].push_back({edges()[k].to, size() + k});
    columns_[edges()[k].to].push_back({edges()[k].from, size() + k});
  }
}

bool SparseLikelihood::evaluate(Iterate& point) {
  const auto diagonal = point.x.head(size());
  const auto values = point.x.tail(count_of(edges()));
  if (!factor_.factor(diagonal, values, runtime_)) return false;
  point.value = diagonal.dot(sample_.diagonal) + 2 * values.dot(sample_.values) - factor_.log_det();
  point.gradient.resize(point.x.size());
  auto by_node = point.gradient.head(size());
  auto by_edge = point.gradient.tail(count_of(edges()));
  factor_.inverse_on_pattern(by_node, by_edge, runtime_);
  by_node = sample_.diagonal - by_node;
  by_edge = 2 * (sample_.values - by_edge);
  return true;
}

void SparseLikelihood::precondition(const Iterate& point, Vector& direction) {
  Vector gradient = direction;
  gradient.tail(count_of(edges())) /= 2;
  Vector column = Vector::Zero(size());
  for (int node = 0; node < size(); ++node) {
    for (const Entry middle : columns_[node]) {
      const double weight = point.x[middle.parameter];
      for (const Entry entry : columns_[middle.row]) {
        column[entry.row] += gradient[entry.parameter] * weight;
      }
    }
    for (const Entry target : columns_[node]) {
      if (target.row < node) continue;
      double total = 0;
      for (const Entry entry : columns_[target.row]) {
        total += point.x[entry.parameter] * column[entry.row];
      }
      direction[target.parameter] = total;
    }
    for (const Entry middle : columns_[node]) {
      for (const Entry entry : columns_[middle.row]) column[entry.row] = 0;
    }
  }
}

// Where no fit exists the gradient vanishes too, as K runs off, but the gain ahead stays large.
bool SparseLikelihood::should_stop(const Iterate& point, double expected_gain) {
  const double residual =
      std::max(point.gradient.head(size()).lpNorm<Eigen::Infinity>(),
               point.gradient.tail(count_of(edges())).lpNorm<Eigen::Infinity>() / 2);
  return residual <= tolerance_ && expected_gain <= 100 * size() * tolerance_ * tolerance_;
}

}  // namespace ggm
