#include "core/model/hidden_block.h"

#include <algorithm>

#include "core/linalg/kernels.h"

namespace ggm {

HiddenBlock::HiddenBlock(const Design& design, int size, const std::vector<Edge>& edges)
    : design_(&design),
      position_(size, 0),
      cholesky_(size - count_of(design.variables), find_inner_edges(edges)) {}

bool HiddenBlock::factor(const SparseSymmetric& precision, const Runtime& runtime) {
  return cholesky_.factor(gather(precision.diagonal, nodes_, {0}).col(0),
                          gather(precision.values, inner_edges_, {0}).col(0), runtime);
}

Matrix HiddenBlock::complete(const Matrix& rows, const SparseSymmetric& precision,
                             const Runtime& runtime) {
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

Matrix HiddenBlock::marginal_precision(const SparseSymmetric& precision, const Runtime& runtime) {
  const int width = count_of(design_->variables);
  const Matrix whole = complete(Matrix::Identity(width, width), precision, runtime);
  Matrix times_precision = whole * precision.diagonal.asDiagonal();
  for (int k = 0; k < count_of(precision.edges); ++k) {
    const auto [from, to] = precision.edges[k];
    times_precision.col(from) += precision.values[k] * whole.col(to);
    times_precision.col(to) += precision.values[k] * whole.col(from);
  }
  return gather_columns(times_precision, design_->variables);
}

void HiddenBlock::add_covariance(Vector& moments, const Runtime& runtime) {
  Vector diagonal(count_of(nodes_));
  Vector values(count_of(inner_edges_));
  cholesky_.inverse_on_pattern(diagonal, values, runtime);
  for (int k = 0; k < diagonal.size(); ++k) moments[nodes_[k]] += diagonal[k];
  for (int k = 0; k < values.size(); ++k) {
    moments[count_of(position_) + inner_edges_[k]] += values[k];
  }
}

void HiddenBlock::add_covariance(const std::vector<Edge>& pairs, Vector& moments,
                                 const Runtime& runtime) {
  const Matrix covariance = cholesky_.inverse(runtime);
  for (int k = 0; k < count_of(pairs); ++k) {
    const auto [from, to] = pairs[k];
    if (is_hidden(from) && is_hidden(to)) moments[k] += covariance(position_[from], position_[to]);
  }
}

std::vector<Edge> HiddenBlock::find_inner_edges(const std::vector<Edge>& edges) {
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

}  // namespace ggm
