// The whole inverse Z from a sparse factor L, a panel of rows at a time. Z L = inverse(L'), so a
// head column of Z follows from the later columns that its column of L names.
#include <algorithm>

#include "core/linalg/kernels.h"
#include "core/linalg/sparse_cholesky.h"
#include "core/linalg/swept_matrix.h"

namespace ggm {
namespace {

constexpr int kInversePanelRows = 32;

}  // namespace

// The head columns of `panel` hold those of -inverse(L'), and its tail columns those of Z. Those
// from `first` on become Z's.
void SparseCholesky::complete_inverse_rows(int first, MatrixRef panel) const {
  const auto add_columns = kernels().add_columns;
  for (int column = head_size() - 1; column >= first; --column) {
    const Index start = pattern_.starts[column];
    add_columns(panel.data(), panel.outerStride(), pattern_.rows.data() + start + 1,
                factor_.data() + start + 1, pattern_.starts[column + 1] - start - 1,
                &panel(0, column), panel.rows());
    panel.col(column) *= -1.0 / factor_[start];
  }
}

// Fills the head columns, which are zero, of the rows of -inverse(L') from `top` on.
void SparseCholesky::start_inverse_rows(int top, MatrixRef panel) const {
  const auto add_scaled = kernels().add_scaled;
  std::vector<char> reached(head_size());
  for (int k = 0; k < panel.rows(); ++k) {
    panel(k, top + k) = -1;
    reached[top + k] = 1;
  }
  for (int column = top; column < head_size(); ++column) {
    if (reached[column] == 0) continue;
    panel.col(column) *= 1.0 / factor_[pattern_.starts[column]];
    for (Index a = pattern_.starts[column] + 1;
         a < pattern_.starts[column + 1] && pattern_.rows[a] < head_size(); ++a) {
      add_scaled(-factor_[a], &panel(0, column), &panel(0, pattern_.rows[a]), panel.rows());
      reached[pattern_.rows[a]] = 1;
    }
  }
}

void SparseCholesky::for_each_inverse_column(Part part, const ColumnVisitor& visit,
                                             const Runtime& runtime) {
  invert_tail(runtime);
  const int size = count_of(order());
  const int head = head_size();
  Matrix corner = large_matrix(tail_size(), head);
  std::vector<Matrix> panels(runtime.threads());
  std::vector<Matrix> columns(runtime.threads());
  const auto visit_rows = [&](int top, int height, int worker) {
    panels[worker].resize(std::min(kInversePanelRows, size), size);
    auto panel = panels[worker].topRows(height);
    const int wanted = part == Part::kLower ? top : 0;
    const int first = top < head ? wanted : 0;
    panel.middleCols(first, head - first).setZero();
    if (top < head) {
      panel.rightCols(tail_size()) = corner.middleCols(top, height).transpose();
      start_inverse_rows(top, panel);
    } else {
      panel.rightCols(tail_size()) = tail_of(inverse_).middleRows(top - head, height);
    }
    complete_inverse_rows(first, panel);
    if (top >= head) corner.middleRows(top - head, height) = panel.leftCols(head);
    // A cache line of each column of the panel at a time.
    columns[worker].resize(swept_stride(size), kLine);
    for (int start = 0; start < height; start += kLine) {
      const int count = std::min<int>(kLine, height - start);
      for (int i = wanted; i < size; ++i) {
        for (int k = 0; k < count; ++k) columns[worker](i, k) = panel(start + k, i);
      }
      for (int k = 0; k < count; ++k)
        visit(top + start + k, columns[worker].col(k).head(size), worker);
    }
  };
  // The tail's rows come first: by symmetry they give the head's rows their tail columns.
  for (const auto& rows : {std::pair{head, size}, std::pair{0, head}}) {
    const int count = rows.second - rows.first;
    const auto visit_panel = [&](Index first, Index end, int worker) {
      visit_rows(rows.first + static_cast<int>(first), static_cast<int>(end - first), worker);
    };
    runtime.parallel_for_runs(
        count, kInversePanelRows, visit_panel,
        count * (2.0 * static_cast<double>(pattern_.starts.back()) + 50.0 * size));
  }
}

void SparseCholesky::write_inverse(MatrixRef whole, const Runtime& runtime) {
  const auto write = [&](int position, const ConstVectorRef& column, int /*worker*/) {
    double* target = whole.col(order()[position]).data();
    for (int i = 0; i < column.size(); ++i) target[order()[i]] = column[i];
  };
  for_each_inverse_column(Part::kWhole, std::cref(write), runtime);
  mirror_lower(whole, runtime);
}

Matrix SparseCholesky::inverse(const Runtime& runtime) {
  Matrix whole = large_matrix(count_of(order()), count_of(order()));
  write_inverse(whole, runtime);
  return whole;
}

}  // namespace ggm
