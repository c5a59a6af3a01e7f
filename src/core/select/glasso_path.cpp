#include "core/select/glasso_path.h"

#include <algorithm>
#include <memory>

#include "core/runtime/pages.h"

namespace ggm {
namespace {

constexpr double kColdVariance = 0.02;
constexpr double kKeptRelaxation = 0.8;
constexpr double kWeakTies = 0.5;
constexpr int kLargeComponent = 2000;

// Judged by what the penalty leaves of the first variable's correlations.
bool has_weak_ties(const GlassoComponent& component) {
  const NodeRange nodes = component.nodes;
  Vector correlations(nodes.size);
  Vector penalties(nodes.size);
  component.problem.fill_correlations(nodes.first, nodes.first, correlations);
  component.problem.weights.fill_penalties(component.lambda, nodes.first, nodes.first, penalties);
  return (correlations.cwiseAbs() - penalties).cwiseMax(0.0).squaredNorm() < kWeakTies;
}

}  // namespace

void for_each_component(const std::vector<int>& sizes, const Runtime& runtime,
                        const Runtime::Task& task) {
  const auto work = [&](int k) { return kGlassoFlopsPerEntry * sizes[k] * sizes[k]; };
  double total = 0;
  for (int k = 0; k < count_of(sizes); ++k) total += work(k);
  std::vector<int> small;
  double small_work = 0;
  for (int k = 0; k < count_of(sizes); ++k) {
    if (sizes[k] > kLargeComponent || work(k) > 0.75 * total) {
      task(k, 0);
    } else {
      small.push_back(k);
      small_work += work(k);
    }
  }
  runtime.parallel_for(
      count_of(small), [&](Index k, int worker) { task(small[k], worker); }, small_work);
}

GlassoPath::GlassoPath(const ConstMatrixRef& correlation, const PenaltyWeights& weights,
                       double smallest_lambda, const GlassoOptions& options, const Runtime& runtime)
    : options_(options),
      runtime_(runtime),
      linkage_(link_variables(correlation, weights, runtime)),
      problem_{correlation, linkage_.order, weights.among(linkage_.order)},
      regressions_(linkage_.order.size()),
      relaxations_(linkage_.order.size(), 1.0),
      lassos_(runtime.threads()) {
  lay_out(smallest_lambda);
}

void GlassoPath::lay_out(double smallest_lambda) {
  Index used = 0;
  for (const NodeRange nodes : linkage_.components(smallest_lambda)) {
    // An odd number of whole lines, so that a row is spread over the cache.
    const Index stride = ((nodes.size + kLine - 1) / kLine | 1) * kLine;
    for (int k = 0; k < nodes.size; ++k) slots_.push_back({used + k * (stride + 1), stride});
    used += stride * nodes.size;
  }
  covariances_.resize(used + kLine);
  prefer_large_pages(covariances_.data(), covariances_.size());
  void* start = covariances_.data();
  std::size_t bytes = kLine * sizeof(double);
  std::align(bytes, 0, start, bytes);
  const Index shift = static_cast<double*>(start) - covariances_.data();
  for (Slot& slot : slots_) slot.offset += shift;
}

GlassoComponent GlassoPath::component(NodeRange nodes, double lambda) {
  const Slot slot = slots_[nodes.first];
  Eigen::Map<Matrix, 0, Eigen::OuterStride<>> covariance(
      &covariances_[slot.offset], nodes.size, nodes.size, Eigen::OuterStride<>(slot.stride));
  return {
      problem_, lambda, nodes, covariance, &regressions_[nodes.first], relaxations_[nodes.first]};
}

// W starts at S, which is feasible, or at the identity where that is nearer or S may be indefinite.
void GlassoPath::start_cold(GlassoComponent& component) const {
  const NodeRange nodes = component.nodes;
  const bool from_identity = options_.rough || has_weak_ties(component);
  for (int k = 0; k < nodes.size; ++k) {
    if (from_identity) {
      component.covariance.col(k).setZero();
    } else {
      problem_.fill_correlations(nodes.first + k, nodes.first, component.covariance.col(k));
      component.regressions[k].variance = kColdVariance;
    }
    component.covariance(k, k) = component.target_variance(k);
  }
}

// The last fit's components lie along the diagonal of this one.
void GlassoPath::start_warm(GlassoComponent& component) {
  const NodeRange nodes = component.nodes;
  // The factor mostly rises within a fit, so each fit starts a little under the last one's.
  component.relaxation = 1 + kKeptRelaxation * (component.relaxation - 1);
  for (int k = 0; k < nodes.size; ++k) {
    const NodeRange last = last_component_[nodes.first + k];
    const int shift = last.first - nodes.first;
    component.covariance.col(k).head(shift).setZero();
    component.covariance.col(k).tail(nodes.end() - last.end()).setZero();
    for (int& member : component.regressions[k].set.members) member += shift;
  }
}

GlassoFit GlassoPath::fit(double lambda) {
  const std::vector<NodeRange> ranges = linkage_.components(lambda);
  std::vector<int> sizes;
  sizes.reserve(ranges.size());
  for (const NodeRange nodes : ranges) sizes.push_back(nodes.size);
  std::vector<GlassoFit> parts(ranges.size());
  for_each_component(sizes, runtime_, [&](Index k, int worker) {
    GlassoComponent part = component(ranges[k], lambda);
    if (last_component_.empty()) {
      start_cold(part);
    } else {
      start_warm(part);
    }
    parts[k] = solve_component(part, options_, lassos_[worker], runtime_);
  });

  GlassoFitBuilder whole(count_of(linkage_.order));
  last_component_.clear();
  for (int k = 0; k < count_of(ranges); ++k) {
    whole.add(parts[k], &linkage_.order[ranges[k].first]);
    last_component_.insert(last_component_.end(), ranges[k].size, ranges[k]);
  }
  return whole.finish();
}

}  // namespace ggm
