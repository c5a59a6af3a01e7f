// With P_k = inverse(Sigma[V_k, V_k]), the gradient in K is Sigma W Sigma, where W sums
// size * (P_k S_k P_k - P_k) over the studies, each padded with zeros.
#include <atomic>
#include <utility>

#include "core/linalg/cholesky.h"
#include "core/linalg/kernels.h"
#include "core/linalg/product.h"
#include "core/model/joint_likelihood.h"

namespace ggm {
namespace {

class MarginalLikelihood : public JointLikelihood {
 public:
  MarginalLikelihood(const JointProblem& problem, std::vector<Edge> edges)
      : problem_(problem), edges_(std::move(edges)), terms_(problem.profiles.size()) {
    for (const PanelProfile& profile : problem.profiles) {
      const double width = count_of(profile.design().variables);
      flops_ += 1e5 + 20 * width * width * width;
    }
  }

  bool evaluate(Iterate& point) override {
    if (!invert_precision(point.x)) return false;
    std::atomic<bool> regular{true};
    const auto add_study = [&](Index k, int /*worker*/) {
      if (!evaluate_study(problem_.profiles[k], terms_[k])) regular = false;
    };
    problem_.runtime.parallel_for(count_of(terms_), add_study, flops_);
    if (!regular) return false;
    point.value = 0;
    for (const PanelProfile& profile : problem_.profiles) {
      point.value += profile.design().size * profile.misfit();
    }
    weighted_ = product(as_is(sum_terms()), as_is(covariance_), problem_.runtime);
    point.gradient.resize(point.x.size());
    point.gradient.head(problem_.size) = covariance_.cwiseProduct(weighted_).colwise().sum();
    point.gradient.tail(count_of(edges_)) = gradient_at(edges_);
    return true;
  }

  Vector variances() override { return covariance_.diagonal(); }
  const Matrix& covariance() override { return covariance_; }

  Vector gradient_at(const std::vector<Edge>& pairs) override {
    const auto dot = kernels().dot;
    Vector gradient(count_of(pairs));
    for (int k = 0; k < count_of(pairs); ++k) {
      gradient[k] =
          2 * dot(&covariance_(0, pairs[k].from), &weighted_(0, pairs[k].to), problem_.size);
    }
    return gradient;
  }

 private:
  bool invert_precision(const Vector& x) {
    covariance_ = x.head(problem_.size).asDiagonal();
    for (int k = 0; k < count_of(edges_); ++k) {
      covariance_(edges_[k].to, edges_[k].from) = x[problem_.size + k];
    }
    return invert_in_place(covariance_, problem_.runtime).has_value();
  }

  bool evaluate_study(PanelProfile& profile, Matrix& term) const {
    const Runtime& runtime = problem_.runtime;
    const std::vector<int>& variables = profile.design().variables;
    term = gather(covariance_, variables, variables);
    const std::optional<double> log_det = invert_in_place(term, runtime);
    if (!log_det) return false;
    if (profile.design().has_own_parameters()) profile.fit(term, runtime);
    const Matrix rows = profile.scaled_root();
    const Matrix solved = product(as_is(rows), as_is(term), runtime);
    profile.set_fit(*log_det + solved.cwiseProduct(rows).sum());
    add_product(-1.0, transposed(solved), as_is(solved), term, runtime);
    return true;
  }

  [[nodiscard]] Matrix sum_terms() const {
    Matrix sum = Matrix::Zero(problem_.size, problem_.size);
    for (int k = 0; k < count_of(terms_); ++k) {
      const Design& design = problem_.profiles[k].design();
      const std::vector<int>& variables = design.variables;
      for (int j = 0; j < count_of(variables); ++j) {
        for (int i = 0; i < count_of(variables); ++i) {
          sum(variables[i], variables[j]) -= design.size * terms_[k](i, j);
        }
      }
    }
    return sum;
  }

  JointProblem problem_;
  std::vector<Edge> edges_;
  std::vector<Matrix> terms_;
  double flops_ = 0;
  Matrix covariance_;
  Matrix weighted_;  // W Sigma.
};

}  // namespace

std::unique_ptr<JointLikelihood> marginal_likelihood(const JointProblem& problem,
                                                     const std::vector<Edge>& edges) {
  return std::make_unique<MarginalLikelihood>(problem, edges);
}

}  // namespace ggm
