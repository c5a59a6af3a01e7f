#include "core/linalg/sparse_cholesky.h"

#include <algorithm>
#include <cmath>

#include "core/linalg/cholesky.h"
#include "core/linalg/kernels.h"
#include "core/linalg/ordering.h"
#include "core/linalg/product.h"

namespace ggm {
namespace {

constexpr int kColumnsBetweenChecks = 256;
constexpr Index kSolvedPanelRows = 96;

}  // namespace

SparseCholesky::SparseCholesky(int size, const std::vector<Edge>& edges)
    : pattern_(factor_pattern(size, edges)) {
  const std::vector<int> position = ranks_of(pattern_.order);
  diagonal_slots_.reserve(size);
  edge_slots_.reserve(edges.size());
  for (const int k : position) diagonal_slots_.push_back(slot(k, k));
  for (const Edge edge : edges) {
    const Edge placed = Edge::between(position[edge.from], position[edge.to]);
    edge_slots_.push_back(slot(placed.to, placed.from));
  }
}

Index SparseCholesky::slot(int row, int column) const {
  const int head = head_size();
  if (column >= head)
    return pattern_.starts.back() + Index{column - head} * tail_size() + (row - head);
  const auto rows = pattern_.rows.begin();
  return std::lower_bound(rows + pattern_.starts[column], rows + pattern_.starts[column + 1], row) -
         rows;
}

Eigen::Map<Matrix> SparseCholesky::tail_of(Vector& entries) const {
  return {entries.data() + pattern_.starts.back(), tail_size(), tail_size()};
}

// Calls visit(a, b, joining) for the slots a <= b below a column's diagonal, where `joining` is the
// slot at the row of b and the column numbered as the row of a.
template <typename Visit>
void SparseCholesky::for_each_pair_below(int column, const Visit& visit) const {
  const Index end = pattern_.starts[column + 1];
  for (Index a = pattern_.starts[column] + 1; a < end; ++a) {
    if (pattern_.rows[a] >= head_size()) {
      const Index origin = slot(pattern_.rows[a], pattern_.rows[a]) - pattern_.rows[a];
      for (Index b = a; b < end; ++b) visit(a, b, origin + pattern_.rows[b]);
      continue;
    }
    Index joining = pattern_.starts[pattern_.rows[a]];
    for (Index b = a; b < end; ++b) {
      while (pattern_.rows[joining] != pattern_.rows[b]) ++joining;
      visit(a, b, joining);
    }
  }
}

bool SparseCholesky::factor(const ConstVectorRef& diagonal, const ConstVectorRef& values,
                            const Runtime& runtime) {
  tail_inverted_ = false;
  factor_.resize(pattern_.starts.back() + Index{tail_size()} * tail_size());
  prefer_large_pages(factor_.data(), factor_.size());
  factor_.setZero();
  for (Index k = 0; k < diagonal.size(); ++k) factor_[diagonal_slots_[k]] = diagonal[k];
  for (Index k = 0; k < values.size(); ++k) factor_[edge_slots_[k]] = values[k];
  for (int column = 0; column < head_size(); ++column) {
    if ((column + 1) % kColumnsBetweenChecks == 0) runtime.check_interrupt();
    const Index start = pattern_.starts[column];
    if (!(factor_[start] > 0)) return false;
    factor_.segment(start, pattern_.starts[column + 1] - start) *= 1.0 / std::sqrt(factor_[start]);
    for_each_pair_below(column, [&](Index a, Index b, Index joining) {
      factor_[joining] -= factor_[a] * factor_[b];
    });
  }
  return factor_in_place(tail_of(factor_), runtime);
}

double SparseCholesky::log_det() const {
  double total = 0;
  for (const Index diagonal : diagonal_slots_) total += std::log(factor_[diagonal]);
  return 2 * total;
}

void SparseCholesky::invert_tail(const Runtime& runtime) {
  if (tail_inverted_) return;
  inverse_.resize(factor_.size());
  prefer_large_pages(inverse_.data(), inverse_.size());
  inverse_ = factor_;
  if (tail_size() > 0) invert_from_factor(tail_of(inverse_), runtime);
  tail_inverted_ = true;
}

void SparseCholesky::inverse_on_pattern(VectorRef diagonal, VectorRef values,
                                        const Runtime& runtime) {
  invert_tail(runtime);
  inverse_.head(pattern_.starts.back()).setZero();
  for (int column = head_size() - 1; column >= 0; --column) {
    if ((column + 1) % kColumnsBetweenChecks == 0) runtime.check_interrupt();
    for_each_pair_below(column, [&](Index a, Index b, Index joining) {
      inverse_[b] -= inverse_[joining] * factor_[a];
      if (a != b) inverse_[a] -= inverse_[joining] * factor_[b];
    });
    const Index start = pattern_.starts[column];
    const double reciprocal = 1.0 / factor_[start];
    double remainder = reciprocal;
    for (Index a = start + 1; a < pattern_.starts[column + 1]; ++a) {
      inverse_[a] *= reciprocal;
      remainder -= inverse_[a] * factor_[a];
    }
    inverse_[start] = remainder * reciprocal;
  }
  for (Index k = 0; k < diagonal.size(); ++k) diagonal[k] = inverse_[diagonal_slots_[k]];
  for (Index k = 0; k < values.size(); ++k) values[k] = inverse_[edge_slots_[k]];
}

// As L D L' with a unit L, so that each column is scaled once.
void SparseCholesky::solve_panel(MatrixRef rows, const Runtime& runtime) {
  const auto add_scaled = kernels().add_scaled;
  const Index height = rows.rows();
  const auto at = [&](int position) { return rows.col(pattern_.order[position]).data(); };
  for (int column = 0; column < head_size(); ++column) {
    const double reciprocal = 1 / factor_[pattern_.starts[column]];
    for (Index a = pattern_.starts[column] + 1; a < pattern_.starts[column + 1]; ++a) {
      add_scaled(-factor_[a] * reciprocal, at(column), at(pattern_.rows[a]), height);
    }
  }
  const std::vector<int> tail(pattern_.order.begin() + head_size(), pattern_.order.end());
  const Matrix solved =
      product(as_is(gather_columns(rows, tail)), as_is(tail_of(inverse_)), runtime);
  for (int k = 0; k < count_of(tail); ++k) rows.col(tail[k]) = solved.col(k);
  for (int column = head_size() - 1; column >= 0; --column) {
    const double reciprocal = 1 / factor_[pattern_.starts[column]];
    rows.col(pattern_.order[column]) *= reciprocal * reciprocal;
    for (Index a = pattern_.starts[column] + 1; a < pattern_.starts[column + 1]; ++a) {
      add_scaled(-factor_[a] * reciprocal, at(pattern_.rows[a]), at(column), height);
    }
  }
}

void SparseCholesky::solve_rows(MatrixRef rows, const Runtime& runtime) {
  invert_tail(runtime);
  const auto solve = [&](Index top, Index end, int /*worker*/) {
    solve_panel(rows.middleRows(top, end - top), runtime);
  };
  runtime.parallel_for_runs(rows.rows(), kSolvedPanelRows, solve,
                            4.0 * static_cast<double>(rows.rows() * factor_.size()));
}

}  // namespace ggm
