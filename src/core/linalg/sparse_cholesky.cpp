#include "core/linalg/sparse_cholesky.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/linalg/cholesky.h"
#include "core/linalg/kernels.h"
#include "core/linalg/ordering.h"
#include "core/linalg/product.h"

namespace ggm {
namespace {

// A dense column costs as much as a sparse one with this share of its entries.
constexpr double kDenseShare = 0.22;
constexpr int kTooSmallToOrder = 16;
constexpr int kColumnsBetweenChecks = 256;
constexpr Index kPanelRows = 96;

std::vector<int> elimination_order(int size, const std::vector<Edge>& edges) {
  const bool dense = 2.0 * static_cast<double>(edges.size()) > kDenseShare * size * size;
  if (size > kTooSmallToOrder && !dense) return fill_reducing_order(size, edges);
  std::vector<int> order(size);
  std::iota(order.begin(), order.end(), 0);
  return order;
}

}  // namespace

SparseCholesky::SparseCholesky(int size, const std::vector<Edge>& edges)
    : order_(elimination_order(size, edges)) {
  std::vector<int> position(size);
  for (int k = 0; k < size; ++k) position[order_[k]] = k;
  plan_head(edges, position);
  diagonal_slots_.reserve(size);
  edge_slots_.reserve(edges.size());
  for (const int k : position) diagonal_slots_.push_back(slot(k, k));
  for (const Edge edge : edges) {
    const Edge placed = Edge::between(position[edge.from], position[edge.to]);
    edge_slots_.push_back(slot(placed.to, placed.from));
  }
}

// A column's rows are its own entries and those that its children in the elimination tree pass on.
void SparseCholesky::plan_head(const std::vector<Edge>& edges, const std::vector<int>& position) {
  const int size = count_of(position);
  std::vector<std::vector<int>> below(size);
  for (const Edge edge : edges) {
    const Edge placed = Edge::between(position[edge.from], position[edge.to]);
    below[placed.from].push_back(placed.to);
  }
  for (int column = 0; column < size; ++column) {
    std::vector<int> rows = std::move(below[column]);
    std::sort(rows.begin(), rows.end());
    rows.erase(std::unique(rows.begin(), rows.end()), rows.end());
    if (count_of(rows) > kDenseShare * (size - column) + 2) return;
    rows_.push_back(column);
    rows_.insert(rows_.end(), rows.begin(), rows.end());
    starts_.push_back(static_cast<Index>(rows_.size()));
    if (!rows.empty()) below[rows[0]].insert(below[rows[0]].end(), rows.begin() + 1, rows.end());
  }
}

Index SparseCholesky::slot(int row, int column) const {
  const int head = head_size();
  if (column >= head) return starts_.back() + Index{column - head} * tail_size() + (row - head);
  const auto rows = rows_.begin();
  return std::lower_bound(rows + starts_[column], rows + starts_[column + 1], row) - rows;
}

Eigen::Map<Matrix> SparseCholesky::tail_of(Vector& entries) const {
  return {entries.data() + starts_.back(), tail_size(), tail_size()};
}

// Calls visit(a, b, joining) for the slots a <= b below a column's diagonal, where `joining` is the
// slot at the row of b and the column numbered as the row of a.
template <typename Visit>
void SparseCholesky::for_each_pair_below(int column, const Visit& visit) const {
  const Index end = starts_[column + 1];
  for (Index a = starts_[column] + 1; a < end; ++a) {
    if (rows_[a] >= head_size()) {
      const Index origin = slot(rows_[a], rows_[a]) - rows_[a];
      for (Index b = a; b < end; ++b) visit(a, b, origin + rows_[b]);
      continue;
    }
    Index joining = starts_[rows_[a]];
    for (Index b = a; b < end; ++b) {
      while (rows_[joining] != rows_[b]) ++joining;
      visit(a, b, joining);
    }
  }
}

bool SparseCholesky::factor(const ConstVectorRef& diagonal, const ConstVectorRef& values,
                            const Runtime& runtime) {
  tail_inverted_ = false;
  factor_.setZero(starts_.back() + Index{tail_size()} * tail_size());
  for (Index k = 0; k < diagonal.size(); ++k) factor_[diagonal_slots_[k]] = diagonal[k];
  for (Index k = 0; k < values.size(); ++k) factor_[edge_slots_[k]] = values[k];
  for (int column = 0; column < head_size(); ++column) {
    if ((column + 1) % kColumnsBetweenChecks == 0) runtime.check_interrupt();
    const Index start = starts_[column];
    if (!(factor_[start] > 0)) return false;
    factor_.segment(start, starts_[column + 1] - start) *= 1.0 / std::sqrt(factor_[start]);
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
  inverse_ = factor_;
  if (tail_size() > 0) invert_from_factor(tail_of(inverse_), runtime);
  tail_inverted_ = true;
}

void SparseCholesky::inverse_on_pattern(VectorRef diagonal, VectorRef values,
                                        const Runtime& runtime) {
  invert_tail(runtime);
  inverse_.head(starts_.back()).setZero();
  for (int column = head_size() - 1; column >= 0; --column) {
    if ((column + 1) % kColumnsBetweenChecks == 0) runtime.check_interrupt();
    for_each_pair_below(column, [&](Index a, Index b, Index joining) {
      inverse_[b] -= inverse_[joining] * factor_[a];
      if (a != b) inverse_[a] -= inverse_[joining] * factor_[b];
    });
    const Index start = starts_[column];
    const double reciprocal = 1.0 / factor_[start];
    double remainder = reciprocal;
    for (Index a = start + 1; a < starts_[column + 1]; ++a) {
      inverse_[a] *= reciprocal;
      remainder -= inverse_[a] * factor_[a];
    }
    inverse_[start] = remainder * reciprocal;
  }
  for (Index k = 0; k < diagonal.size(); ++k) diagonal[k] = inverse_[diagonal_slots_[k]];
  for (Index k = 0; k < values.size(); ++k) values[k] = inverse_[edge_slots_[k]];
}

void SparseCholesky::solve_panel(MatrixRef rows, const Runtime& runtime) {
  const auto add_scaled = kernels().add_scaled;
  const Index height = rows.rows();
  Matrix ordered(height, rows.cols());
  for (int k = 0; k < count_of(order_); ++k) ordered.col(k) = rows.col(order_[k]);
  for (int column = 0; column < head_size(); ++column) {
    ordered.col(column) *= 1.0 / factor_[starts_[column]];
    for (Index a = starts_[column] + 1; a < starts_[column + 1]; ++a) {
      add_scaled(-factor_[a], &ordered(0, column), &ordered(0, rows_[a]), height);
    }
  }
  ordered.rightCols(tail_size()) =
      product(as_is(ordered.rightCols(tail_size())), as_is(tail_of(inverse_)), runtime);
  for (int column = head_size() - 1; column >= 0; --column) {
    for (Index a = starts_[column] + 1; a < starts_[column + 1]; ++a) {
      add_scaled(-factor_[a], &ordered(0, rows_[a]), &ordered(0, column), height);
    }
    ordered.col(column) *= 1.0 / factor_[starts_[column]];
  }
  for (int k = 0; k < count_of(order_); ++k) rows.col(order_[k]) = ordered.col(k);
}

void SparseCholesky::solve_rows(MatrixRef rows, const Runtime& runtime) {
  invert_tail(runtime);
  const auto solve = [&](Index panel, int /*worker*/) {
    const Index top = panel * kPanelRows;
    solve_panel(rows.middleRows(top, std::min(kPanelRows, rows.rows() - top)), runtime);
  };
  runtime.parallel_for((rows.rows() + kPanelRows - 1) / kPanelRows, std::cref(solve),
                       4.0 * static_cast<double>(rows.rows() * factor_.size()));
}

Matrix SparseCholesky::inverse(const Runtime& runtime) {
  Matrix whole(count_of(order_), count_of(order_));
  for_each_inverse_column(
      [&](int node, const ConstVectorRef& column, int /*worker*/) { whole.col(node) = column; },
      runtime);
  mirror_lower(whole, runtime);
  return whole;
}

}  // namespace ggm
