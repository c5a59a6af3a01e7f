#include "core/bayes/fractional_score.h"

#include <algorithm>
#include <cmath>

#include "core/linalg/cholesky.h"
#include "core/linalg/kernels.h"
#include "core/linalg/sorted.h"

namespace ggm {
namespace {

std::size_t row_start(int row) { return static_cast<std::size_t>(row) * (row + 1) / 2; }

// log Gamma(x + 1/2) - log Gamma(x).
// NOLINTNEXTLINE(concurrency-mt-unsafe): only the constructor calls it, before threads start.
double half_step(double x) { return std::lgamma(x + 0.5) - std::lgamma(x); }

}  // namespace

FractionalScore::FractionalScore(const ConstMatrixRef& correlation, double n, int largest_clique)
    : correlation_(correlation.data(), correlation.rows(), correlation.cols(),
                   correlation.outerStride()),
      exponent_((n - 2) / 2) {
  const double nu = n - 1;
  for (int s = 0; s + 2 <= largest_clique; ++s) {
    constants_.push_back(half_step((nu + s) / 2) - half_step((s + 1) / 2.0) - std::log(nu));
  }
}

double FractionalScore::edge_gain(int a, int b, const std::vector<int>& common) {
  const int s = count_of(common);
  if (s >= count_of(constants_)) return kImpossible;
  for (int row = 0; row < s; ++row) {
    if (!extend_factor(row, common[row])) return kImpossible;
  }
  if (!extend_factor(s, a) || !extend_factor(s + 1, b)) return kImpossible;
  // The last two entries of the factor have the ratio r / sqrt(1 - r^2).
  const double* last = &factor_[row_start(s + 1) + s];
  const double ratio = last[0] * last[1];
  return constants_[s] + exponent_ * std::log1p(ratio * ratio);
}

double FractionalScore::present_edge_gain(int a, int b, const std::vector<int>& common) {
  constexpr int kLargeClique = 12;
  if (count_of(common) + 2 < kLargeClique) return edge_gain(a, b, common);
  clique_ = common;
  for (const int end : {a, b}) toggle(clique_, end);
  if (clique_ != inverted_ && !invert_clique()) return kImpossible;
  const auto of_a = inverse_.col(place_of(clique_, a));
  const auto of_b = inverse_.col(place_of(clique_, b));
  const double square = std::pow(of_a.dot(of_b), 2) / (of_a.squaredNorm() * of_b.squaredNorm());
  return square < 1 ? constants_[common.size()] - exponent_ * std::log1p(-square) : kImpossible;
}

bool FractionalScore::invert_clique() {
  const int size = count_of(clique_);
  for (int row = 0; row < size; ++row) {
    if (!extend_factor(row, clique_[row])) return false;
  }
  inverse_.setZero(size, size);
  for (int column = 0; column < size; ++column) {
    for (int row = column; row < size; ++row) {
      const double* entries = &factor_[row_start(row)];
      const double known = kernels().dot(entries + column, &inverse_(column, column), row - column);
      inverse_(row, column) = (row == column ? 1 : -known) * entries[row];
    }
  }
  inverted_ = clique_;
  return true;
}

double FractionalScore::least_squared_correlation(double gain) const {
  return constants_.empty() ? 1.0 : -std::expm1((constants_[0] - gain) / exponent_);
}

bool FractionalScore::extend_factor(int row, int node) {
  if (row < count_of(factored_) && factored_[row] == node) return true;
  factored_.resize(row);
  if (factor_.size() < row_start(row + 1)) factor_.resize(row_start(row + 1));
  double* entries = &factor_[row_start(row)];
  double pivot = 1;
  for (int column = 0; column < row; ++column) {
    const double* earlier = &factor_[row_start(column)];
    double entry = correlation_(node, factored_[column]);
    for (int k = 0; k < column; ++k) entry -= entries[k] * earlier[k];
    entries[column] = entry * earlier[column];
    pivot -= entries[column] * entries[column];
  }
  if (!(pivot > kSingularPivot)) return false;
  entries[row] = 1 / std::sqrt(pivot);
  factored_.push_back(node);
  return true;
}

}  // namespace ggm
