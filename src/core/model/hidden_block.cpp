#include "core/model/hidden_block.h"

#include "core/linalg/kernels.h"

namespace ggm {

HiddenBlock::HiddenBlock(const BlockProfile& profile, int size, const std::vector<Edge>& edges)
    : profile_(&profile),
      nodes_(profile.design().unmeasured(size)),
      places_(size),
      cholesky_(count_of(nodes_), find_inner_edges(edges)) {}

bool HiddenBlock::factor(const SparseSymmetric& precision, const Runtime& runtime) {
  return cholesky_.factor(gather(precision.diagonal, nodes_, {0}).col(0),
                          gather(precision.values, inner_edges_, {0}).col(0), runtime);
}

Matrix HiddenBlock::conditional_means(const Matrix& rows, const Vector& sd,
                                      const SparseSymmetric& precision, const Runtime& runtime) {
  Matrix means = Matrix::Zero(rows.rows(), count_of(nodes_));
  for (const int k : crossing_edges_) {
    const auto [from, to] = precision.edges[k];
    const int seen = places_[is_hidden(from) ? to : from];
    kernels().add_scaled(-precision.values[k] * sd[seen], &rows(0, seen),
                         &means(0, hidden_place(is_hidden(from) ? from : to)), rows.rows());
  }
  cholesky_.solve_rows(means, runtime);
  return means;
}

Matrix HiddenBlock::marginal_precision(const SparseSymmetric& precision, const Runtime& runtime) {
  const std::vector<int>& variables = profile_->design().variables;
  const int width = count_of(variables);
  const Matrix means =
      conditional_means(Matrix::Identity(width, width), Vector::Ones(width), precision, runtime);
  Matrix marginal = gather(precision.diagonal, variables, {0}).asDiagonal();
  for (int k = 0; k < count_of(precision.edges); ++k) {
    const auto [from, to] = precision.edges[k];
    if (is_hidden(from) != is_hidden(to)) {
      kernels().add_scaled(precision.values[k],
                           &means(0, hidden_place(is_hidden(from) ? from : to)),
                           &marginal(0, places_[is_hidden(from) ? to : from]), width);
    } else if (!is_hidden(from)) {
      marginal(places_[from], places_[to]) += precision.values[k];
      marginal(places_[to], places_[from]) += precision.values[k];
    }
  }
  return marginal;
}

// Products within V are computed once, unless the block has parameters of its own.
const Vector& HiddenBlock::complete(const SparseSymmetric& precision, const Runtime& runtime) {
  means_ = conditional_means(profile_->root(), profile_->sd(), precision, runtime);
  const int size = count_of(places_);
  const bool all = products_.size() == 0 || profile_->design().has_own_parameters();
  products_.resize(size + count_of(precision.edges));
  for (int node = 0; node < size; ++node) {
    if (all || is_hidden(node)) products_[node] = product_of(node, node);
  }
  for (int k = 0; k < count_of(precision.edges); ++k) {
    const auto [from, to] = precision.edges[k];
    if (all || is_hidden(from) || is_hidden(to)) products_[size + k] = product_of(from, to);
  }
  return products_;
}

double HiddenBlock::product_of(int a, int b) const {
  double scale = 1;
  const auto column = [&](int node) {
    if (is_hidden(node)) return &means_(0, hidden_place(node));
    scale *= profile_->sd()[places_[node]];
    return &profile_->root()(0, places_[node]);
  };
  const double product = kernels().dot(column(a), column(b), means_.rows());
  return scale * product;
}

Matrix HiddenBlock::completed_rows() const {
  Matrix whole(means_.rows(), count_of(places_));
  for (int node = 0; node < count_of(places_); ++node) {
    if (is_hidden(node)) {
      whole.col(node) = means_.col(hidden_place(node));
    } else {
      whole.col(node) = profile_->sd()[places_[node]] * profile_->root().col(places_[node]);
    }
  }
  return whole;
}

void HiddenBlock::add_covariance(Vector& moments, const Runtime& runtime) {
  Vector diagonal(count_of(nodes_));
  Vector values(count_of(inner_edges_));
  cholesky_.inverse_on_pattern(diagonal, values, runtime);
  for (int k = 0; k < diagonal.size(); ++k) moments[nodes_[k]] += diagonal[k];
  for (int k = 0; k < values.size(); ++k) moments[count_of(places_) + inner_edges_[k]] += values[k];
}

void HiddenBlock::add_covariance(double factor, Matrix& moments, const Runtime& runtime) {
  add_among(factor, cholesky_.inverse(runtime), nodes_, moments);
}

Matrix HiddenBlock::last_covariance(Index count, const Runtime& runtime) {
  Matrix rows = Matrix::Zero(count, count_of(nodes_));
  rows.rightCols(count).setIdentity();
  cholesky_.solve_rows(rows, runtime);
  return rows.rightCols(count);
}

Vector HiddenBlock::expected_products(const std::vector<Edge>& pairs, const Runtime& runtime) {
  const Matrix covariance = cholesky_.inverse(runtime);
  Vector products(count_of(pairs));
  for (int k = 0; k < count_of(pairs); ++k) {
    const auto [from, to] = pairs[k];
    products[k] = product_of(from, to);
    if (is_hidden(from) && is_hidden(to))
      products[k] += covariance(hidden_place(from), hidden_place(to));
  }
  return products;
}

std::vector<Edge> HiddenBlock::find_inner_edges(const std::vector<Edge>& edges) {
  const std::vector<int>& variables = profile_->design().variables;
  for (int k = 0; k < count_of(variables); ++k) places_[variables[k]] = k;
  for (int k = 0; k < count_of(nodes_); ++k) places_[nodes_[k]] = -1 - k;
  std::vector<Edge> inner;
  for (int k = 0; k < count_of(edges); ++k) {
    const auto [from, to] = edges[k];
    if (is_hidden(from) != is_hidden(to)) crossing_edges_.push_back(k);
    if (!is_hidden(from) || !is_hidden(to)) continue;
    inner_edges_.push_back(k);
    inner.push_back({hidden_place(from), hidden_place(to)});
  }
  return inner;
}

}  // namespace ggm
