// The gradient in K sums size * (E[x x'] - Sigma) over the studies, the expectation being given a
// study's variables V. With M the others, log det Sigma[V, V] is log det K[M, M] - log det K.
#include <atomic>
#include <optional>

#include "core/data/correlation.h"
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
    for_each_study([&](Index k) { hidden_[k].emplace(design(k), problem.size, edges); });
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
    for_each_study([&](Index k) {
      if (!evaluate_study(k, log_det)) regular = false;
    });
    if (!regular) return false;
    point.value = 0;
    for (const PanelProfile& profile : problem_.profiles) {
      point.value += profile.design().size * profile.misfit();
    }
    point.gradient = excess_of_moments(fitted_);
    point.gradient.tail(edge_count) *= 2;
    return true;
  }

  Vector variances() override { return fitted_.head(problem_.size); }

  const Matrix& covariance() override {
    if (covariance_.size() == 0) covariance_ = cholesky_.inverse(problem_.runtime);
    return covariance_;
  }

  Vector gradient_at(const std::vector<Edge>& pairs) override {
    for_each_study([&](Index k) {
      moments_[k] = column_products(completed_rows(k), pairs);
      hidden_[k]->add_covariance(pairs, moments_[k], problem_.runtime);
    });
    const Matrix& sigma = covariance();
    Vector fitted(count_of(pairs));
    for (int k = 0; k < count_of(pairs); ++k) fitted[k] = sigma(pairs[k].to, pairs[k].from);
    return 2 * excess_of_moments(fitted);
  }

 private:
  [[nodiscard]] const Design& design(Index k) const { return problem_.profiles[k].design(); }

  template <typename Work>
  void for_each_study(const Work& work) {
    problem_.runtime.parallel_for(count_of(hidden_), [&](Index k, int /*worker*/) { work(k); });
  }

  Matrix completed_rows(Index k) {
    return hidden_[k]->complete(problem_.profiles[k].scaled_root(), precision_, problem_.runtime);
  }

  bool evaluate_study(Index k, double log_det) {
    const Runtime& runtime = problem_.runtime;
    HiddenBlock& hidden = *hidden_[k];
    PanelProfile& profile = problem_.profiles[k];
    if (!hidden.factor(precision_, runtime)) return false;
    if (design(k).has_own_parameters()) {
      profile.fit(hidden.marginal_precision(precision_, runtime), runtime);
    }
    const Matrix rows = completed_rows(k);
    const Vector squares = rows.colwise().squaredNorm();
    const Vector products = column_products(rows, precision_.edges);
    const double trace = squares.dot(precision_.diagonal) + 2 * products.dot(precision_.values);
    profile.set_fit(hidden.log_det() - log_det + trace);
    moments_[k].resize(fitted_.size());
    moments_[k].head(squares.size()) = squares;
    moments_[k].tail(products.size()) = products;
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

std::unique_ptr<JointLikelihood> conditional_likelihood(const JointProblem& problem,
                                                        const std::vector<Edge>& edges) {
  return std::make_unique<ConditionalLikelihood>(problem, edges);
}

}  // namespace ggm
