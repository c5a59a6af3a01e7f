// Each block is worked on from the side that costs less, its own variables V or the others M.
//
// With P = inverse(Sigma[V, V]), its gradient in K is Sigma W Sigma, where W is size * (P S P - P)
// padded with zeros. The same is size * (E[x x'] - Sigma), the expectation being given V, and then
// log det Sigma[V, V] is log det K[M, M] - log det K.
#include <algorithm>
#include <atomic>
#include <cmath>
#include <utility>

#include "core/linalg/cholesky.h"
#include "core/linalg/kernels.h"
#include "core/linalg/product.h"
#include "core/model/joint_likelihood.h"

namespace ggm {
namespace {

constexpr double kFlopsPerBlock = 5e4;

double marginal_flops(const BlockProfile& profile) {
  const auto width = static_cast<double>(profile.root().cols());
  return width * width * (width + 2 * static_cast<double>(profile.root().rows()));
}

// A block with parameters of its own needs P.
double conditional_flops(const BlockProfile& profile, double size) {
  if (profile.design().has_own_parameters()) return kInfinity;
  const double hidden = size - static_cast<double>(profile.root().cols());
  return std::pow(hidden, 3) + static_cast<double>(profile.root().rows()) * size * (size + hidden);
}

class DenseLikelihood : public JointLikelihood {
 public:
  DenseLikelihood(const JointProblem& problem, std::vector<Edge> edges)
      : problem_(problem),
        edges_(std::move(edges)),
        flops_(dense_likelihood_flops(problem)),
        parts_(problem.profiles.size()) {
    Index count = 0;
    for (int k = 0; k < count_of(parts_); ++k) {
      const BlockProfile& profile = problem.profiles[k];
      Side& part = parts_[k];
      part.conditional = conditional_flops(profile, problem.size) < marginal_flops(profile);
      part.nodes = profile.design().variables;
      any_marginal_ = any_marginal_ || !part.conditional;
      if (!part.conditional) continue;
      part.nodes = profile.design().unmeasured(problem.size);
      part.first = count;
      count += profile.root().rows();
    }
    known_.setZero(problem.size, count);
    for (int k = 0; k < count_of(parts_); ++k) {
      if (parts_[k].conditional) lay_out(problem.profiles[k], parts_[k].first);
    }
  }

  bool evaluate(Iterate& point) override {
    if (!invert_precision(point.x)) return false;
    completed_ = known_;
    pulls_ = product(as_is(precision_), as_is(known_), problem_.runtime);
    std::atomic<bool> regular{true};
    const auto add_block = [&](Index k, int /*worker*/) {
      BlockProfile& profile = problem_.profiles[k];
      Side& part = parts_[k];
      if (!(part.conditional ? condition(profile, part) : marginalise(profile, part)))
        regular = false;
    };
    problem_.runtime.parallel_for(count_of(parts_), add_block, flops_);
    if (!regular) return false;
    point.value = 0;
    for (const BlockProfile& profile : problem_.profiles) {
      point.value += profile.design().size * profile.misfit();
    }
    sum_parts();
    point.gradient.resize(point.x.size());
    point.gradient.head(problem_.size) = excess_.diagonal();
    point.gradient.tail(count_of(edges_)) = gradient_at(edges_);
    return true;
  }

  Vector variances() override { return covariance_.diagonal(); }
  const Vector& fitted_entries() override { return fitted_; }
  const Matrix& covariance() override { return covariance_; }
  Matrix gradient_matrix() override { return 2 * excess_; }

  Vector gradient_at(const std::vector<Edge>& pairs) override {
    Vector gradient(count_of(pairs));
    for (int k = 0; k < count_of(pairs); ++k) gradient[k] = 2 * excess_(pairs[k].to, pairs[k].from);
    return gradient;
  }

 private:
  struct Side {
    bool conditional = false;
    std::vector<int> nodes;  // M if conditional, and otherwise V.
    Index first = 0;         // Its first column in known_.
    Matrix term;             // The conditional covariance of M, or else P - P S P.
  };

  void lay_out(const BlockProfile& profile, Index first) {
    const Matrix rows = std::sqrt(profile.design().size) * profile.scaled_root();
    for (Index j = 0; j < rows.cols(); ++j) {
      for (Index i = 0; i < rows.rows(); ++i)
        known_(profile.design().variables[j], first + i) = rows(i, j);
    }
  }

  bool invert_precision(const Vector& x) {
    precision_ = x.head(problem_.size).asDiagonal();
    for (int k = 0; k < count_of(edges_); ++k) {
      const auto [from, to] = edges_[k];
      precision_(to, from) = precision_(from, to) = x[problem_.size + k];
    }
    covariance_ = precision_;
    const std::optional<double> log_det = invert_in_place(covariance_, problem_.runtime);
    log_det_ = log_det.value_or(0);
    fitted_.resize(x.size());
    fitted_.head(problem_.size) = covariance_.diagonal();
    for (int k = 0; k < count_of(edges_); ++k) {
      fitted_[problem_.size + k] = covariance_(edges_[k].to, edges_[k].from);
    }
    return log_det.has_value();
  }

  bool marginalise(BlockProfile& profile, Side& part) const {
    const Runtime& runtime = problem_.runtime;
    part.term = gather(covariance_, part.nodes, part.nodes);
    const std::optional<double> log_det = invert_in_place(part.term, runtime);
    if (!log_det) return false;
    if (profile.design().has_own_parameters()) profile.fit(part.term, runtime);
    const Matrix rows = profile.scaled_root();
    const Matrix solved = product(as_is(rows), as_is(part.term), runtime);
    profile.set_fit(*log_det + solved.cwiseProduct(rows).sum());
    add_product(-1.0, transposed(solved), as_is(solved), part.term, runtime);
    return true;
  }

  bool condition(BlockProfile& profile, Side& part) {
    const auto dot = kernels().dot;
    const int hidden = count_of(part.nodes);
    part.term = gather(precision_, part.nodes, part.nodes);
    const std::optional<double> log_det = invert_in_place(part.term, problem_.runtime);
    if (!log_det) return false;
    Vector pull(hidden);
    double trace = 0;
    for (Index k = part.first; k < part.first + profile.root().rows(); ++k) {
      trace += dot(&known_(0, k), &pulls_(0, k), problem_.size);
      for (int j = 0; j < hidden; ++j) pull[j] = pulls_(part.nodes[j], k);
      for (int j = 0; j < hidden; ++j) {
        const double mean = -dot(&part.term(0, j), pull.data(), hidden);
        completed_(part.nodes[j], k) = mean;
        trace += mean * pull[j];
      }
    }
    profile.set_fit(*log_det - log_det_ + trace / profile.design().size);
    return true;
  }

  void sum_parts() {
    const Runtime& runtime = problem_.runtime;
    excess_.setZero(problem_.size, problem_.size);
    Matrix marginal = excess_;
    double conditioned = 0;
    for (int k = 0; k < count_of(parts_); ++k) {
      const double size = problem_.profiles[k].design().size;
      add_among(size, parts_[k].term, parts_[k].nodes, parts_[k].conditional ? excess_ : marginal);
      if (parts_[k].conditional) conditioned += size;
    }
    excess_ -= conditioned * covariance_;
    add_product(1.0, as_is(completed_), transposed(completed_), excess_, runtime, Part::kLower);
    if (!any_marginal_) return;
    marginal = product(as_is(marginal), as_is(covariance_), runtime);
    add_product(-1.0, as_is(covariance_), as_is(marginal), excess_, runtime, Part::kLower);
  }

  JointProblem problem_;
  std::vector<Edge> edges_;
  double flops_;
  std::vector<Side> parts_;
  bool any_marginal_ = false;
  // The weighted rows of the conditional blocks, as columns: with zeros for M, then times K, and
  // with the conditional means for M.
  Matrix known_;
  Matrix pulls_;
  Matrix completed_;
  Matrix precision_;
  double log_det_ = 0;
  Matrix covariance_;
  Vector fitted_;
  Matrix excess_;  // The gradient in each cell of K, in the lower triangle.
};

}  // namespace

double dense_likelihood_flops(const JointProblem& problem) {
  double flops = 3 * std::pow(problem.size, 3);
  for (const BlockProfile& profile : problem.profiles) {
    flops += kFlopsPerBlock +
             std::min(marginal_flops(profile), conditional_flops(profile, problem.size));
  }
  return flops;
}

std::unique_ptr<JointLikelihood> dense_likelihood(const JointProblem& problem,
                                                  const std::vector<Edge>& edges) {
  return std::make_unique<DenseLikelihood>(problem, edges);
}

}  // namespace ggm
