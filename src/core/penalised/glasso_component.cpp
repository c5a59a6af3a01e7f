#include "core/penalised/glasso_component.h"

#include <algorithm>
#include <utility>

namespace ggm {
namespace {

constexpr int kMaxGlassoSweeps = 2000;
constexpr double kRoundingError = 1e-15;
constexpr double kAimWithin = 0.7;
constexpr double kLargestTightening = 0.01;
constexpr double kFirstChange = 0.1;
constexpr double kInnerShare = 0.02;
constexpr double kResidualShare = 0.4;
// The first sweeps are faster than later ones, so the formula alone would start too low.
constexpr double kRelaxationBoost = 1.5;
constexpr double kMostRelaxation = 1.5;
constexpr double kRelaxBelow = 0.1;
constexpr double kFastRate = 0.15;
constexpr double kSparseRatio = 50;
constexpr double kSparseKeep = 0.85;
constexpr double kDenseKeep = 0.96;
constexpr int kSweepsBetweenRenewals = 16;

GlassoFit isolated_fit(GlassoComponent& component) {
  const double variance = component.target_variance(0);
  component.covariance(0, 0) = variance;
  component.regressions[0].variance = variance;
  return {{Vector::Constant(1, 1 / variance), {}, {}}, {0, -std::log(variance), 1 / variance, {}}};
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

// Sets each sweep's options from the progress of those before it.
class Pace {
 public:
  explicit Pace(const GlassoComponent& component)
      : component_(component), change_(std::min(kFirstChange, component.lambda)) {}

  [[nodiscard]] SweepOptions next(bool renew_sets) const {
    const double keep_share =
        component_.nodes.size > kSparseRatio * members_ ? kSparseKeep : kDenseKeep;
    // A variable outside a working set is this far from joining it.
    const double margin = (1 - keep_share) * component_.lambda;
    return {std::max(kInnerShare * std::min(change_, least_variance_), kRoundingError), keep_share,
            sweeps_ > 0 && change_ < kRelaxBelow * least_variance_ ? component_.relaxation : 1.0,
            renew_sets || sweeps_ < 2 || sweeps_ % kSweepsBetweenRenewals == 0 || change_ > margin};
  }

  void record(const SweepResult& result, const SweepOptions& options) {
    rate_ = sweeps_ == 0 || change_ == 0 ? 1 : result.change / change_;
    if (sweeps_ > 0) component_.relaxation = next_relaxation(rate_, options.relaxation);
    change_ = result.change;
    least_variance_ = result.least_variance;
    members_ = 0;
    for (int k = 0; k < component_.nodes.size; ++k) {
      members_ += count_of(component_.regressions[k].set.members);
    }
    members_ /= component_.nodes.size;
    ++sweeps_;
  }

  // A guess at the residual. An error in K reaches its inverse through two columns of W.
  [[nodiscard]] double expected_residual() const {
    return kResidualShare * change_ * std::clamp(rate_, 0.1, 1.0) *
           component_.covariance.col(0).squaredNorm() / std::pow(component_.covariance(0, 0), 2);
  }

 private:
  static double next_relaxation(double rate, double last) {
    if (rate >= 1) return 1 + (last - 1) / 2;
    if (rate <= last - 1 || rate < kFastRate) return last;
    return std::min(1 + kRelaxationBoost * (best_relaxation(rate, last) - 1), kMostRelaxation);
  }

  const GlassoComponent& component_;
  int sweeps_ = 0;
  double change_;
  double rate_ = 1;
  double least_variance_ = 1;
  double members_ = 1;  // In the mean working set.
};

}  // namespace

GlassoFit solve_component(GlassoComponent& component, const GlassoOptions& options, Lasso& lasso,
                          const Runtime& runtime) {
  if (component.nodes.size == 1) return isolated_fit(component);
  Pace pace(component);
  double goal = options.tolerance;
  bool failed_check = false;
  for (int sweep = 0; sweep < kMaxGlassoSweeps; ++sweep) {
    const SweepOptions sweep_options = pace.next(std::exchange(failed_check, false));
    const SweepResult result = sweep_columns(component, sweep_options, lasso, runtime);
    pace.record(result, sweep_options);
    if (result.least_variance < kSingularPivot) {
      return {implied_precision(component), {}, PathStatus::kNoSolution};
    }
    if (result.propped) continue;
    const bool stalled = std::max(result.change, sweep_options.lasso_tolerance) <= kRoundingError;
    if (pace.expected_residual() > goal && !stalled) continue;
    SparseSymmetric precision = implied_precision(component);
    const auto certificate = certify(component, precision, runtime);
    if (certificate && certificate->residual <= options.tolerance) return {precision, *certificate};
    if (stalled && sweep_options.renew_sets) break;
    failed_check = true;
    const double shortfall = certificate ? options.tolerance / certificate->residual : 0;
    goal = pace.expected_residual() * std::max(kAimWithin * shortfall, kLargestTightening);
  }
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
