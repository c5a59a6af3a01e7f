#include "core/penalised/glasso_path.h"

#include <algorithm>

#include "core/penalised/glasso_sparse.h"
#include "core/penalised/glasso_start.h"

namespace ggm {
namespace {

constexpr double kKeptRelaxation = 0.8;
constexpr int kLargeComponent = 2000;
constexpr int kLeastForSparseFactor = 150;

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
  covariances_.make_room(used);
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
  if (!has_weak_ties(component)) make_feasible(component, last_lambda_);
}

// From the nearest start, and if that fails, from the sure one.
GlassoFit GlassoPath::sweep(GlassoComponent& component, Lasso& lasso) {
  const bool warm = !last_component_.empty();
  const bool has_nearer_start = warm || has_weak_ties(component);
  if (warm) {
    start_warm(component);
  } else if (has_nearer_start) {
    start_from_identity(component);
  }
  if (has_nearer_start) {
    GlassoFit fit = solve_component(component, options_, lasso, runtime_);
    if (fit.status == PathStatus::kConverged) return fit;
  }
  start_from_correlations(component);
  return solve_component(component, options_, lasso, runtime_);
}

GlassoFit GlassoPath::fit_component(NodeRange nodes, double lambda, Lasso& lasso) {
  // Spread along a large W, small components would bring all its pages into memory, though the
  // large ones may never need them. So they work apart.
  const Slot slot = slots_[nodes.first];
  const bool apart = nodes.size < kLeastForSparseFactor && slot.stride > kLargeComponent;
  Matrix own(apart ? nodes.size : 0, nodes.size);
  const SweptMatrix covariance =
      apart ? swept_square(own.data(), nodes.size, nodes.size)
            : swept_square(&covariances_[slot.offset], nodes.size, slot.stride);
  GlassoComponent part{
      problem_, lambda, nodes, covariance, &regressions_[nodes.first], relaxations_[nodes.first]};
  const bool warm = !last_component_.empty();
  for (int k = 0; warm && k < nodes.size; ++k) {
    const int shift = last_component_[nodes.first + k].first - nodes.first;
    for (int& member : part.regressions[k].set.members) member += shift;
  }
  std::optional<GlassoFit> fit;
  if (nodes.size >= kLeastForSparseFactor && lambda >= linkage_.tie_floor) {
    fit = solve_on_sparse_factor(part, linkage_.tied_pairs(nodes, lambda), options_.tolerance,
                                 runtime_);
  }
  const bool writes_covariance = !fit && !apart;
  if (!fit) fit = sweep(part, lasso);
  std::fill_n(lacks_covariance_.begin() + nodes.first, nodes.size, !writes_covariance);
  return std::move(*fit);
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
  last_lambda_ = lambda;
  last_component_.clear();
  for (int k = 0; k < count_of(ranges); ++k) {
    whole.add(parts[k], &linkage_.order[ranges[k].first]);
    last_component_.insert(last_component_.end(), ranges[k].size, ranges[k]);
  }
  return whole.finish();
}

}  // namespace ggm
