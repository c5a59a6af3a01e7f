// Given a study's variables V, the others, M, have precision K[M, M] and mean
// -inverse(K[M, M]) K[M, V] x. The gradient in K sums size * (E[x x'] - Sigma) over the studies,
// and log det Sigma[V, V] is log det K[M, M] - log det K.
#include <algorithm>
#include <atomic>
#include <optional>

#include "core/fit/joint_likelihood.h"
#include "core/linalg/kernels.h"
#include "core/linalg/sparse_cholesky.h"

namespace ggm {
namespace {

// The variables that one study did not measure.
class HiddenBlock {
 public:
  HiddenBlock(const Design& design, int size, const std::vector<Edge>& edges)
      : design_(&design),
        position_(size, 0),
        cholesky_(size - count_of(design.variables), find_inner_edges(edges)) {}

  [[nodiscard]] bool factor(const SparseSymmetric& precision, const Runtime& runtime) {
    return cholesky_.factor(gather(precision.diagonal, nodes_, {0}).col(0),
                            gather(precision.values, inner_edges_, {0}).col(0), runtime);
  }

  [[nodiscard]] double log_det() const { return cholesky_.log_det(); }

  // Rows over the study's variables, extended to all variables by their conditional means.
  Matrix complete(const Matrix& rows, const SparseSymmetric& precision, const Runtime& runtime) {
    const Index height = rows.rows();
    Matrix whole(height, precision.diagonal.size());
    for (int k = 0; k < rows.cols(); ++k) whole.col(design_->variables[k]) = rows.col(k);
    Matrix means = Matrix::Zero(height, count_of(nodes_));
    for (int k = 0; k < count_of(precision.edges); ++k) {
      const auto [from, to] = precision.edges[k];
      if (is_hidden(from) == is_hidden(to)) continue;
      kernels().add_scaled(-precision.values[k], &whole(0, is_hidden(from) ? to : from),
                           &means(0, std::max(position_[from], position_[to])), height);
    }
    cholesky_.solve_rows(means, runtime);
    for (int k = 0; k < count_of(nodes_); ++k) whole.col(nodes_[k]) = means.col(k);
    return whole;
  }

  // inverse(Sigma[V, V]).
  Matrix marginal_precision(const SparseSymmetric& precision, const Runtime& runtime) {
    const int width = count_of(design_->variables);
    const Matrix whole = complete(Matrix::Identity(width, width), precision, runtime);
    Matrix times_precision = whole * precision.diagonal.asDiagonal();
    for (int k = 0; k < count_of(precision.edges); ++k) {
      const auto [from, to] = precision.edges[k];
      times_precision.col(from) += precision.values[k] * whole.col(to);
      times_precision.col(to) += precision.values[k] * whole.col(from);
    }
    Matrix marginal(width, width);
    for (int k = 0; k < width; ++k) marginal.col(k) = times_precision.col(design_->variables[k]);
    return marginal;
  }

  // Adds the conditional covariance to moments on the diagonal and the edges.
  void add_covariance(Vector& moments, const Runtime& runtime) {
    Vector diagonal(count_of(nodes_));
    Vector values(count_of(inner_edges_));
    cholesky_.inverse_on_pattern(diagonal, values, runtime);
    for (int k = 0; k < diagonal.size(); ++k) moments[nodes_[k]] += diagonal[k];
    for (int k = 0; k < values.size(); ++k) {
      moments[count_of(position_) + inner_edges_[k]] += values[k];
    }
  }

  // The same for any pairs.
  void add_covariance(const std::vector<Edge>& pairs, Vector& moments, const Runtime& runtime) {
    const Matrix covariance = cholesky_.inverse(runtime);
    for (int k = 0; k < count_of(pairs); ++k) {
      const auto [from, to] = pairs[k];
      if (is_hidden(from) && is_hidden(to))
        moments[k] += covariance(position_[from], position_[to]);
    }
  }

 private:
  [[nodiscard]] bool is_hidden(int node) const { return position_[node] >= 0; }

  std::vector<Edge> find_inner_edges(const std::vector<Edge>& edges) {
    for (const int node : design_->variables) position_[node] = -1;
    for (int node = 0; node < count_of(position_); ++node) {
      if (!is_hidden(node)) continue;
      position_[node] = count_of(nodes_);
      nodes_.push_back(node);
    }
    std::vector<Edge> inner;
    for (int k = 0; k < count_of(edges); ++k) {
      if (!is_hidden(edges[k].from) || !is_hidden(edges[k].to)) continue;
      inner_edges_.push_back(k);
      inner.push_back({position_[edges[k].from], position_[edges[k].to]});
    }
    return inner;
  }

  const Design* design_;
  std::vector<int> position_;  // In nodes_, or -1 for a measured variable.
  std::vector<int> nodes_;
  std::vector<int> inner_edges_;
  SparseCholesky cholesky_;
};

Vector column_products(const Matrix& rows, const std::vector<Edge>& pairs) {
  const auto dot = kernels().dot;
  Vector products(count_of(pairs));
  for (int k = 0; k < count_of(pairs); ++k) {
    products[k] = dot(&rows(0, pairs[k].from), &rows(0, pairs[k].to), rows.rows());
  }
  return products;
}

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
