#include "core/select/glasso_component.h"

#include <algorithm>

namespace ggm {
namespace {

constexpr int kMaxSweeps = 2000;
constexpr int kMaxRoughSweeps = 30;
constexpr double kRoughLeastVariance = 0.01;
constexpr double kRoundingError = 1e-15;

GlassoFit isolated_fit(GlassoComponent& component) {
  const double variance = component.target_variance(0);
  component.covariance(0, 0) = variance;
  return {{Vector::Constant(1, 1 / variance), {}, {}}, {0, -std::log(variance), 1 / variance}};
}

// Short of convergence the regressions may disagree too much to give a positive definite matrix.
GlassoFit unfinished_fit(const GlassoComponent& component, const GlassoOptions& options,
                         const Runtime& runtime) {
  SparseSymmetric precision = implied_precision(component);
  for (int exponent = -30; exponent < 60; exponent += 3) {
    if (const auto certificate = certify(component, precision, runtime)) {
      const bool converged = certificate->residual <= options.tolerance;
      return {precision, *certificate,
              converged ? PathStatus::kConverged : PathStatus::kNotConverged};
    }
    precision.diagonal *= 1 + std::ldexp(1.0, exponent);
  }
  return {precision, {}, PathStatus::kNoSolution};
}

}  // namespace

GlassoFit solve_component(GlassoComponent& component, const GlassoOptions& options, Lasso& lasso,
                          const Runtime& runtime) {
  if (component.nodes.size == 1) return isolated_fit(component);
  const double least_variance = options.rough ? kRoughLeastVariance : kSingularPivot;
  double change = std::min(0.1, 1 * component.lambda);
  double least = 1;
  double goal = options.tolerance * 1;
  for (int sweep = 0; sweep < (options.rough ? kMaxRoughSweeps : kMaxSweeps); ++sweep) {
    const SweepOptions sweep_options{std::max(0.03 * std::min(change, least), kRoundingError),
                                     sweep >= 2 ? 1 : 1.0};
    const SweepResult result = sweep_columns(component, sweep_options, lasso, runtime);
    change = result.change;
    least = result.least_variance;
    if (result.least_variance < least_variance) {
      return {implied_precision(component), {}, PathStatus::kNoSolution};
    }
    if (change > goal || result.propped) continue;
    SparseSymmetric precision = implied_precision(component);
    if (options.rough) return {precision, {}};
    const auto certificate = certify(component, precision, runtime);
    if (certificate && certificate->residual <= options.tolerance) return {precision, *certificate};
    if (change <= kRoundingError) break;
    goal = change * (certificate ? 0.7 * options.tolerance / certificate->residual : 0.01);
    goal = std::max(goal, kRoundingError);
  }
  if (options.rough) return {implied_precision(component), {}, PathStatus::kNotConverged};
  return unfinished_fit(component, options, runtime);
}

void GlassoFitBuilder::add(const GlassoFit& part, const int* variables) {
  const SparseSymmetric& precision = part.precision;
  for (Index k = 0; k < precision.diagonal.size(); ++k) {
    whole_.precision.diagonal[variables[k]] = precision.diagonal[k];
  }
  for (int k = 0; k < count_of(precision.edges); ++k) {
    const Edge edge = precision.edges[k];
    entries_.emplace_back(Edge::between(variables[edge.from], variables[edge.to]),
                          precision.values[k]);
  }
  Certificate& certificate = whole_.certificate;
  certificate.residual = std::max(certificate.residual, part.certificate.residual);
  certificate.log_det += part.certificate.log_det;
  certificate.trace += part.certificate.trace;
  whole_.status = std::max(whole_.status, part.status);
}

GlassoFit GlassoFitBuilder::finish() {
  std::sort(entries_.begin(), entries_.end());
  whole_.precision.values.resize(count_of(entries_));
  for (int k = 0; k < count_of(entries_); ++k) {
    whole_.precision.edges.push_back(entries_[k].first);
    whole_.precision.values[k] = entries_[k].second;
  }
  return std::move(whole_);
}

}  // namespace ggm
