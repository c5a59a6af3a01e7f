// Each routine halves its matrix until it is small, which leaves most of the work to products.
#include "core/linalg/cholesky.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/linalg/kernels.h"
#include "core/linalg/product.h"

namespace ggm {
namespace {

constexpr int kSmall = 48;
constexpr Index kSolvedAtOnce = 24;
constexpr Index kPanelRows = 48;

constexpr std::array<int, kSmall> kLeadingColumns = [] {
  std::array<int, kSmall> columns{};
  for (int j = 0; j < kSmall; ++j) columns[j] = j;
  return columns;
}();

// A whole number of tiles either way.
Index first_half(Index size) { return (size / 2 + 24) / 48 * 48; }

// Subtracts from column j of the target its earlier columns, weighted by row j of the factor.
void eliminate_earlier(const double* factor_row, Index factor_stride, Index j, double* target,
                       Index stride, Index length) {
  std::array<double, kSmall> weights;
  for (Index k = 0; k < j; ++k) weights[k] = -factor_row[k * factor_stride];
  kernels().add_columns(target, stride, kLeadingColumns.data(), weights.data(), j,
                        target + j * stride, length);
}

Index factor_small(MatrixRef matrix, double min_pivot) {
  const Index size = matrix.rows();
  const Index stride = matrix.outerStride();
  for (Index j = 0; j < size; ++j) {
    eliminate_earlier(&matrix(j, 0), stride, j, &matrix(j, 0), stride, size - j);
    if (!(matrix(j, j) > min_pivot)) return j;
    matrix.col(j).tail(size - j) *= 1.0 / std::sqrt(matrix(j, j));
  }
  return size;
}

void whiten_panel(const ConstMatrixRef& factor, MatrixRef rows, const Runtime& runtime) {
  const Index size = factor.rows();
  if (size <= kSmall) {
    for (Index j = 0; j < size; ++j) {
      eliminate_earlier(factor.data() + j, factor.outerStride(), j, rows.data(), rows.outerStride(),
                        rows.rows());
      rows.col(j) *= 1.0 / factor(j, j);
    }
    return;
  }
  const Index half = first_half(size);
  const Index rest = size - half;
  whiten_panel(factor.topLeftCorner(half, half), rows.leftCols(half), runtime);
  add_product(-1.0, as_is(rows.leftCols(half)), transposed(factor.bottomLeftCorner(rest, half)),
              rows.rightCols(rest), runtime);
  whiten_panel(factor.bottomRightCorner(rest, rest), rows.rightCols(rest), runtime);
}

// Calls work(first, count) for each panel of `length` rows or columns, in parallel.
template <typename Work>
void for_each_panel(Index length, Index size, const Runtime& runtime, const Work& work) {
  const Index panel = kPanelRows * std::clamp<Index>(length / 200, 1, 4);
  const auto task = [&](Index first, Index end, int /*worker*/) { work(first, end - first); };
  runtime.parallel_for_runs(length, panel, task, static_cast<double>(length * size * size));
}

}  // namespace

Index factor_leading(MatrixRef matrix, const Runtime& runtime, double min_pivot) {
  const Index size = matrix.rows();
  if (size <= kSmall) return factor_small(matrix, min_pivot);
  const Index half = first_half(size);
  const Index rest = size - half;
  const Index done = factor_leading(matrix.topLeftCorner(half, half), runtime, min_pivot);
  if (done < half) return done;
  const MatrixRef below = matrix.bottomLeftCorner(rest, half);
  whiten_rows(matrix.topLeftCorner(half, half), below, runtime);
  add_product(-1.0, as_is(below), transposed(below), matrix.bottomRightCorner(rest, rest), runtime,
              Part::kLower);
  return half + factor_leading(matrix.bottomRightCorner(rest, rest), runtime, min_pivot);
}

double log_det_from_factor(const ConstMatrixRef& factor) {
  double total = 0;
  for (Index j = 0; j < factor.rows(); ++j) total += std::log(factor(j, j));
  return 2 * total;
}

// In blocks. Inside one, plain loops beat vectors, whose loads would wait for the last step's
// stores.
void solve_with_factor(const ConstMatrixRef& factor, VectorRef x) {
  const Kernels& kernel = kernels();
  const Index size = factor.rows();
  for (Index first = 0; first < size; first += kSolvedAtOnce) {
    const Index end = std::min(first + kSolvedAtOnce, size);
    for (Index j = first; j < end; ++j) {
      const double* column = factor.col(j).data();
      const double solved = x[j] *= 1 / column[j];
      for (Index i = j + 1; i < end; ++i) x[i] -= solved * column[i];
      if (end < size) kernel.add_scaled(-solved, column + end, x.data() + end, size - end);
    }
  }
  for (Index end = size; end > 0; end -= kSolvedAtOnce) {
    const Index first = std::max<Index>(end - kSolvedAtOnce, 0);
    for (Index j = first; j < end && end < size; ++j) {
      x[j] -= kernel.dot(factor.col(j).data() + end, x.data() + end, size - end);
    }
    for (Index j = end - 1; j >= first; --j) {
      const double solved = x[j] *= 1 / factor(j, j);
      for (Index i = j - 1; i >= first; --i) x[i] -= solved * factor(j, i);
    }
  }
}

void whiten_rows(const ConstMatrixRef& factor, MatrixRef rows, const Runtime& runtime) {
  for_each_panel(rows.rows(), factor.rows(), runtime, [&](Index top, Index height) {
    whiten_panel(factor, rows.middleRows(top, height), runtime);
  });
}

void invert_from_factor(MatrixRef factor, const Runtime& runtime) {
  // inverse(A) = U U' with U = inverse(L'), whose panels of rows start at the diagonal.
  const Index size = factor.rows();
  Matrix upper = large_matrix(size, size);
  upper.setIdentity();
  for_each_panel(size, size, runtime, [&](Index top, Index height) {
    whiten_panel(factor.bottomRightCorner(size - top, size - top),
                 upper.block(top, top, height, size - top), runtime);
  });
  factor.setZero();
  for_each_panel(size, size, runtime, [&](Index top, Index height) {
    add_product(1.0, as_is(upper.block(top, top, height, size - top)),
                transposed(upper.block(0, top, top + height, size - top)),
                factor.block(top, 0, height, top + height), runtime);
  });
  mirror_lower(factor, runtime);
}

std::optional<double> invert_in_place(const MatrixRef& matrix, const Runtime& runtime,
                                      double min_pivot) {
  if (!factor_in_place(matrix, runtime, min_pivot)) return std::nullopt;
  const double log_det = log_det_from_factor(matrix);
  invert_from_factor(matrix, runtime);
  return log_det;
}

}  // namespace ggm
