#include "core/single/sparse_likelihood.h"

#include <algorithm>
#include <utility>

namespace ggm {
namespace {

constexpr double kFlopsPerParameter = 2000;

}  // namespace

SparseLikelihood::SparseLikelihood(SparseSymmetric sample, double tolerance, const Runtime& runtime)
    : sample_(std::move(sample)),
      tolerance_(tolerance),
      runtime_(runtime),
      factor_(size(), sample_.edges),
      sandwich_(size(), sample_.edges) {}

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
  sandwich_.apply(point.x, direction, runtime_);
}

double SparseLikelihood::step_flops() const {
  return factor_.flops() + 2 * sandwich_.flops() +
         kFlopsPerParameter * (size() + count_of(edges()));
}

// Where no fit exists the gradient vanishes too, as K runs off, but the gain ahead stays large.
bool SparseLikelihood::should_stop(const Iterate& point, double expected_gain) {
  const double residual =
      std::max(point.gradient.head(size()).lpNorm<Eigen::Infinity>(),
               point.gradient.tail(count_of(edges())).lpNorm<Eigen::Infinity>() / 2);
  return residual <= tolerance_ && expected_gain <= 100 * size() * tolerance_ * tolerance_;
}

}  // namespace ggm
