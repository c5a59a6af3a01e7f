#include "core/select/glasso_path.h"

#include <algorithm>

#include "core/select/glasso_sparse.h"

namespace ggm {
namespace {

constexpr double kColdVariance = 0.02;
constexpr double kKeptRelaxation = 0.8;
constexpr double kWeakTies = 0.5;
constexpr int kLargeComponent = 2000;
constexpr int kLeastForSparseFactor = 150;

// Judged by what the penalty leaves of the first variable's correlations.
bool has_weak_ties(const GlassoComponent& component) {
  const NodeRange nodes = component.nodes;
  Vector correlations(nodes.size);
  Vector penalties(nodes.size);
  component.problem.fill_correlations(nodes.first, nodes.first, correlations);
  component.problem.weights.fill_penalties(component.lambda, nodes.first, nodes.first, penalties);
  return (correlations.cwiseAbs() - penalties).cwiseMax(0.0).squaredNorm() < kWeakTies;
}

// W from the regressions. Where they are too rough to imply one, the identity serves as a start.
void restore_covariance(GlassoComponent& component, const Runtime& runtime) {
  const SparseSymmetric precision = implied_precision(component);
  SparseCholesky cholesky(component.nodes.size, precision.edges);
  if (cholesky.factor(precision.diagonal, precision.values, runtime)) {
    cholesky.write_inverse(component.covariance, runtime);
  } else {
    component.covariance.setIdentity();
  }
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
      linkage_(link_variables(correlation, weights, smallest_lambda, runtime)),
      problem_{correlation, linkage_.order, weights.among(linkage_.order)},
      regressions_(linkage_.order.size()),
      relaxations_(linkage_.order.size(), 1.0),
      lacks_covariance_(linkage_.order.size()),
      lassos_(runtime.threads()) {
  lay_out(smallest_lambda);
}

void GlassoPath::lay_out(double smallest_lambda) {
  Index used = 0;
  for (const NodeRange nodes : linkage_.components(smallest_lambda)) {
    const Index stride = swept_stride(nodes.size);
    for (int k = 0; k < nodes.size; ++k) slots_.push_back({used + k * (stride + 1), stride});
    used += stride * nodes.size;
  }
  covariances_ = SweptStorage(used);
}

GlassoComponent GlassoPath::component(NodeRange nodes, double lambda) {
  const Slot slot = slots_[nodes.first];
  const SweptMatrix covariance = covariances_.square(slot.offset, nodes.size, slot.stride);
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
    component.covariance.col(k).head(last.first - nodes.first).setZero();
    component.covariance.col(k).tail(nodes.end() - last.end()).setZero();
  }
  const auto lacking = lacks_covariance_.begin() + nodes.first;
  if (std::count(lacking, lacking + nodes.size, 1) > 0) restore_covariance(component, runtime_);
}

GlassoFit GlassoPath::fit_component(NodeRange nodes, double lambda, Lasso& lasso) {
  GlassoComponent part = component(nodes, lambda);
  const bool warm = !last_component_.empty();
  for (int k = 0; warm && k < nodes.size; ++k) {
    const int shift = last_component_[nodes.first + k].first - nodes.first;
    for (int& member : part.regressions[k].set.members) member += shift;
  }
  std::optional<GlassoFit> fit;
  if (!options_.rough && nodes.size >= kLeastForSparseFactor && lambda >= linkage_.tie_floor) {
    fit = solve_on_sparse_factor(part, linkage_.tied_pairs(nodes, lambda), options_.tolerance,
                                 runtime_);
  }
  if (!fit && warm) start_warm(part);
  if (!fit && !warm) start_cold(part);
  std::fill_n(lacks_covariance_.begin() + nodes.first, nodes.size, fit.has_value());
  return fit ? std::move(*fit) : solve_component(part, options_, lasso, runtime_);
}

GlassoFit GlassoPath::fit(double lambda) {
  const std::vector<NodeRange> ranges = linkage_.components(lambda);
  std::vector<int> sizes;
  sizes.reserve(ranges.size());
  for (const NodeRange nodes : ranges) sizes.push_back(nodes.size);
  std::vector<GlassoFit> parts(ranges.size());
  for_each_component(sizes, runtime_, [&](Index k, int worker) {
    parts[k] = fit_component(ranges[k], lambda, lassos_[worker]);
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
