// The whole inverse Z from a sparse factor L, a panel of rows at a time. Z L = inverse(L'), so a
// head column of Z follows from the later columns that its column of L names.
#include <algorithm>

#include "core/linalg/kernels.h"
#include "core/linalg/sparse_cholesky.h"

namespace ggm {
namespace {

constexpr int kPanelRows = 32;

}  // namespace

// The head columns of `panel` hold those of inverse(L'), and its tail columns those of Z.
void SparseCholesky::complete_inverse_rows(MatrixRef panel) const {
  const auto add_columns = kernels().add_columns;
  for (int column = head_size() - 1; column >= 0; --column) {
    const Index start = starts_[column];
    panel.col(column) *= -1.0;
    add_columns(panel.data(), panel.outerStride(), rows_.data() + start + 1,
                factor_.data() + start + 1, starts_[column + 1] - start - 1, &panel(0, column),
                panel.rows());
    panel.col(column) *= -1.0 / factor_[start];
  }
}

// Fills the head columns, which are zero, of the rows of inverse(L') from `top` on.
void SparseCholesky::start_inverse_rows(int top, MatrixRef panel) const {
  const auto add_scaled = kernels().add_scaled;
  std::vector<char> reached(head_size());
  for (int k = 0; k < panel.rows(); ++k) {
    panel(k, top + k) = 1;
    reached[top + k] = 1;
  }
  for (int column = top; column < head_size(); ++column) {
    if (reached[column] == 0) continue;
    panel.col(column) *= 1.0 / factor_[starts_[column]];
    for (Index a = starts_[column] + 1; a < starts_[column + 1] && rows_[a] < head_size(); ++a) {
      add_scaled(-factor_[a], &panel(0, column), &panel(0, rows_[a]), panel.rows());
      reached[rows_[a]] = 1;
    }
  }
}

void SparseCholesky::for_each_inverse_column(const ColumnVisitor& visit, const Runtime& runtime) {
  invert_tail(runtime);
  const int size = count_of(order_);
  const int head = head_size();
  Matrix corner(tail_size(), head);
  std::vector<Matrix> panels(runtime.threads());
  std::vector<Matrix> columns(runtime.threads());
  const auto visit_rows = [&](int top, int height, int worker) {
    panels[worker].resize(std::min(kPanelRows, size), size);
    auto panel = panels[worker].topRows(height);
    panel.leftCols(head).setZero();
    if (top < head) {
      panel.rightCols(tail_size()) = corner.middleCols(top, height).transpose();
      start_inverse_rows(top, panel);
    } else {
      panel.rightCols(tail_size()) = tail_of(inverse_).middleRows(top - head, height);
    }
    complete_inverse_rows(panel);
    if (top >= head) corner.middleRows(top - head, height) = panel.leftCols(head);
    columns[worker].resize(size, 1);
    double* column = columns[worker].data();
    for (int k = 0; k < height; ++k) {
      for (int i = 0; i < size; ++i) column[order_[i]] = panel(k, i);
      visit(order_[top + k], columns[worker].col(0), worker);
    }
  };
  // The tail's rows come first: by symmetry they give the head's rows their tail columns.
  for (const auto& part : {std::pair{head, size}, std::pair{0, head}}) {
    const int count = part.second - part.first;
    const auto visit_panel = [&](Index index, int worker) {
      const int top = part.first + static_cast<int>(index) * kPanelRows;
      visit_rows(top, std::min(kPanelRows, part.second - top), worker);
    };
    runtime.parallel_for((count + kPanelRows - 1) / kPanelRows, std::cref(visit_panel),
                         count * (2.0 * static_cast<double>(starts_.back()) + 50.0 * size));
  }
}

}  // namespace ggm
