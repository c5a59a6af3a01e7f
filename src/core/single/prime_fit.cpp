// Three methods share the work. Regressions on the dense covariance are quickest where a sparse
// factor would fill in; L-BFGS on a sparse factor is quickest elsewhere, and checks every answer;
// Newton's method finishes the ill-conditioned cases and decides whether their fit exists.
#include "core/single/prime_fit.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "core/linalg/cholesky.h"
#include "core/single/newton_fit.h"
#include "core/single/node_regressions.h"
#include "core/single/sparse_likelihood.h"

namespace ggm {
namespace {

// The largest difference left between inverse(K) and S on the graph.
constexpr double kFitTolerance = 1e-9;
constexpr int kAlwaysDenseNodes = 60;
constexpr int kMaxDenseNodes = 12000;
constexpr int kCheapNewtonParameters = 400;
constexpr int kMaxNewtonParameters = 2500;
constexpr int kFewIterations = 30;
constexpr int kTypicalSweeps = 15;
constexpr int kLastIterations = 3000;

// How many L-BFGS steps take as long as a whole fit by regressions. The number of steps needed
// varies tenfold with the data, so L-BFGS gets this many before the regressions take over.
double affordable_steps(const Graph& piece, const SparseLikelihood& likelihood) {
  if (piece.size() <= kAlwaysDenseNodes) return 0;
  const double sweep = regression_sweep_flops(piece);
  return kTypicalSweeps * sweep / likelihood.step_flops();
}

class PrimeFitter {
 public:
  PrimeFitter(const SampleCorrelations& correlations, const std::vector<int>& nodes,
              const Graph& piece, const Runtime& runtime)
      : correlations_(correlations),
        nodes_(nodes),
        piece_(piece),
        runtime_(runtime),
        likelihood_(sample_on_piece(), kFitTolerance, runtime) {
    point_.x = identity();
  }

  GraphFit run() {
    const FitStatus status = iterate();
    if (status != FitStatus::kConverged) return {status, {}, 0, {}};
    const int size = piece_.size();
    // Rounding lets the iterations settle on a boundary that has no maximum.
    if (point_.x.head(size).maxCoeff() > kMaxInflation && existence() == Existence::kUnknown) {
      return {FitStatus::kNoFit, {}, 0, {}};
    }
    return {status,
            {point_.x.head(size), edges(), point_.x.tail(count_of(edges()))},
            size - point_.value,
            {}};
  }

 private:
  FitStatus iterate() {
    const bool newton_is_cheap = point_.x.size() <= kCheapNewtonParameters;
    if (piece_.size() <= kMaxDenseNodes) {
      const double steps = std::min<double>(affordable_steps(piece_, likelihood_), kLastIterations);
      if (steps >= kFewIterations && descend(static_cast<int>(steps))) return FitStatus::kConverged;
      if (!regress() && !newton_is_cheap && existence() == Existence::kUnknown)
        return FitStatus::kNoFit;
      if (descend(kFewIterations)) return FitStatus::kConverged;
    }
    if (point_.x.size() <= kMaxNewtonParameters)
      return fit_by_newton(likelihood_, point_, existence(), runtime_);
    return descend(kLastIterations) ? FitStatus::kConverged : FitStatus::kNotConverged;
  }

  [[nodiscard]] Existence existence() const {
    Matrix block = correlations_.among(nodes_, runtime_);
    return factor_in_place(block, runtime_, kSingularPivot) ? Existence::kCertain
                                                            : Existence::kUnknown;
  }

  // Returns false when the regressions find no positive definite covariance with these margins.
  bool regress() {
    std::optional<Vector> parameters =
        fit_by_regressions(correlations_, nodes_, piece_, kFitTolerance, runtime_);
    if (parameters) point_.x = std::move(*parameters);
    return parameters.has_value();
  }

  bool descend(int iterations) {
    MinimizeStatus status = minimize(likelihood_, point_, iterations, runtime_);
    if (status == MinimizeStatus::kOutsideDomain) {
      point_.x = identity();
      status = minimize(likelihood_, point_, iterations, runtime_);
    }
    return status == MinimizeStatus::kStopped;
  }

  [[nodiscard]] SparseSymmetric sample_on_piece() const {
    SparseSymmetric sample{Vector::Ones(piece_.size()), piece_.edges(), {}};
    sample.values.resize(count_of(sample.edges));
    for (int k = 0; k < count_of(sample.edges); ++k) {
      const Edge edge = sample.edges[k];
      sample.values[k] = correlations_.between(nodes_[edge.to], nodes_[edge.from]);
    }
    return sample;
  }

  [[nodiscard]] const std::vector<Edge>& edges() const { return likelihood_.edges(); }
  [[nodiscard]] Vector identity() const {
    Vector parameters = Vector::Zero(piece_.size() + count_of(edges()));
    parameters.head(piece_.size()).setOnes();
    return parameters;
  }

  const SampleCorrelations& correlations_;
  const std::vector<int>& nodes_;
  const Graph& piece_;
  const Runtime& runtime_;
  SparseLikelihood likelihood_;
  Iterate point_;
};

}  // namespace

GraphFit fit_prime(const SampleCorrelations& correlations, const std::vector<int>& nodes,
                   const Graph& piece, const Runtime& runtime) {
  return PrimeFitter(correlations, nodes, piece, runtime).run();
}

}  // namespace ggm
