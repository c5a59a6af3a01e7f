// The gradient in K sums size * (E[x x'] - Sigma) over the blocks, the expectation being given a
// block's variables V. With M the others, log det Sigma[V, V] is log det K[M, M] - log det K.
#include <atomic>
#include <optional>

#include "core/model/hidden_block.h"
#include "core/model/joint_likelihood.h"

namespace ggm {
namespace {

class ConditionalLikelihood : public JointLikelihood {
 public:
  ConditionalLikelihood(const JointProblem& problem, const std::vector<Edge>& edges)
      : problem_(problem),
        precision_{{}, edges, {}},
        cholesky_(problem.size, edges),
        hidden_(problem.profiles.size()),
        moments_(problem.profiles.size()),
        fitted_(problem.size + count_of(edges)) {
    for_each_block([&](Index k) { hidden_[k].emplace(problem.profiles[k], problem.size, edges); });
  }

  bool evaluate(Iterate& point) override {
    const Runtime& runtime = problem_.runtime;
    const int edge_count = count_of(precision_.edges);
    precision_.diagonal = point.x.head(problem_.size);
    precision_.values = point.x.tail(edge_count);
    covariance_.resize(0, 0);
    if (!cholesky_.factor(precision_.diagonal, precision_.values, runtime)) return false;
    cholesky_.inverse_on_pattern(fitted_.head(problem_.size), fitted_.tail(edge_count), runtime);
    const double log_det = cholesky_.log_det();
    std::atomic<bool> regular{true};
    for_each_block([&](Index k) {
      if (!evaluate_block(k, log_det)) regular = false;
    });
    if (!regular) return false;
    point.value = 0;
    for (const BlockProfile& profile : problem_.profiles) {
      point.value += profile.design().size * profile.misfit();
    }
    point.gradient = excess_of_moments(fitted_);
    point.gradient.tail(edge_count) *= 2;
    return true;
  }

  Vector variances() override { return fitted_.head(problem_.size); }

  const Vector& fitted_entries() override { return fitted_; }

  const Matrix& covariance() override {
    if (covariance_.size() == 0) covariance_ = cholesky_.inverse(problem_.runtime);
    return covariance_;
  }

  Vector gradient_at(const std::vector<Edge>& pairs) override {
    for_each_block(
        [&](Index k) { moments_[k] = hidden_[k]->expected_products(pairs, problem_.runtime); });
    const Matrix& sigma = covariance();
    Vector fitted(count_of(pairs));
    for (int k = 0; k < count_of(pairs); ++k) fitted[k] = sigma(pairs[k].to, pairs[k].from);
    return 2 * excess_of_moments(fitted);
  }

  Matrix gradient_matrix() override {
    const Runtime& runtime = problem_.runtime;
    Matrix gradient = cholesky_.inverse(runtime);
    double total = 0;
    for (int k = 0; k < count_of(hidden_); ++k) total += design(k).size;
    gradient *= -2 * total;
    for (int k = 0; k < count_of(hidden_); ++k) {
      const Matrix rows = hidden_[k]->completed_rows();
      add_product(2 * design(k).size, transposed(rows), as_is(rows), gradient, runtime,
                  Part::kLower);
      hidden_[k]->add_covariance(2 * design(k).size, gradient, runtime);
    }
    return gradient;
  }

 private:
  [[nodiscard]] const Design& design(Index k) const { return problem_.profiles[k].design(); }

  template <typename Work>
  void for_each_block(const Work& work) {
    problem_.runtime.parallel_for(count_of(hidden_), [&](Index k, int /*worker*/) { work(k); });
  }

  bool evaluate_block(Index k, double log_det) {
    const Runtime& runtime = problem_.runtime;
    HiddenBlock& hidden = *hidden_[k];
    BlockProfile& profile = problem_.profiles[k];
    if (!hidden.factor(precision_, runtime)) return false;
    if (design(k).has_own_parameters()) {
      profile.fit(hidden.marginal_precision(precision_, runtime), runtime);
    }
    moments_[k] = hidden.complete(precision_, runtime);
    const double trace = moments_[k].head(problem_.size).dot(precision_.diagonal) +
                         2 * moments_[k].tail(precision_.values.size()).dot(precision_.values);
    profile.set_fit(hidden.log_det() - log_det + trace);
    hidden.add_covariance(moments_[k], runtime);
    return true;
  }

  [[nodiscard]] Vector excess_of_moments(const Vector& fitted) const {
    Vector excess = Vector::Zero(fitted.size());
    for (int k = 0; k < count_of(moments_); ++k) excess += design(k).size * (moments_[k] - fitted);
    return excess;
  }

  JointProblem problem_;
  SparseSymmetric precision_;
  SparseCholesky cholesky_;
  std::vector<std::optional<HiddenBlock>> hidden_;
  std::vector<Vector> moments_;
  Vector fitted_;  // Sigma on the diagonal and the edges.
  Matrix covariance_;
};

}  // namespace

std::unique_ptr<JointLikelihood> sparse_likelihood(const JointProblem& problem,
                                                   const std::vector<Edge>& edges) {
  return std::make_unique<ConditionalLikelihood>(problem, edges);
}

}  // namespace ggm
