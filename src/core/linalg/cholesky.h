// Dense Cholesky factors A = L L', made in place. Only lower triangles are read.
#pragma once

#include <optional>

#include "core/linalg/types.h"
#include "core/runtime/runtime.h"

namespace ggm {

// On the correlation scale, a conditional variance this small means exact dependence.
inline constexpr double kSingularPivot = 1e-10;

// Returns how many leading columns were factored: all of them when each pivot, the variance of a
// variable given those before it, exceeds `min_pivot`.
Index factor_leading(MatrixRef matrix, const Runtime& runtime, double min_pivot = 0.0);

// Whether the matrix was positive definite, and so now holds its factor.
[[nodiscard]] inline bool factor_in_place(const MatrixRef& matrix, const Runtime& runtime,
                                          double min_pivot = 0.0) {
  return factor_leading(matrix, runtime, min_pivot) == matrix.rows();
}

// log det A.
double log_det_from_factor(const ConstMatrixRef& factor);

// x becomes inverse(A) x.
void solve_with_factor(const ConstMatrixRef& factor, VectorRef x);

// rows becomes rows inverse(L'), so that rows rows' becomes rows inverse(A) rows'.
void whiten_rows(const ConstMatrixRef& factor, MatrixRef rows, const Runtime& runtime);

// The factor becomes inverse(A), with both triangles filled.
void invert_from_factor(MatrixRef factor, const Runtime& runtime);

// A becomes inverse(A). Returns log det A, or nothing unless A is positive definite.
[[nodiscard]] std::optional<double> invert_in_place(const MatrixRef& matrix, const Runtime& runtime,
                                                    double min_pivot = 0.0);

}  // namespace ggm
