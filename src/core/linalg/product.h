// Dense products on the vector kernels. Eigen's own would be held to the baseline instructions.
#pragma once

#include "core/linalg/types.h"
#include "core/runtime/runtime.h"

namespace ggm {

// A matrix or its transpose, read in place.
using Operand = Eigen::Map<const Matrix, 0, Eigen::Stride<Eigen::Dynamic, Eigen::Dynamic>>;

template <typename Dense>
Operand as_is(const Dense& matrix) {
  return {matrix.data(), matrix.rows(), matrix.cols(), {matrix.colStride(), matrix.rowStride()}};
}

template <typename Dense>
Operand transposed(const Dense& matrix) {
  return {matrix.data(), matrix.cols(), matrix.rows(), {matrix.rowStride(), matrix.colStride()}};
}

// Under kLower, entries of the result above the diagonal are left unspecified.
enum class Part { kWhole, kLower };

// result += factor * a * b.
void add_product(double factor, const Operand& a, const Operand& b, MatrixRef result,
                 const Runtime& runtime, Part part = Part::kWhole);

Matrix product(const Operand& a, const Operand& b, const Runtime& runtime);

// Copies the lower triangle onto the upper.
void mirror_lower(MatrixRef matrix, const Runtime& runtime = Runtime());

}  // namespace ggm
