#pragma once

#include <vector>

#include "core/linalg/types.h"

namespace ggm {

// The Hessian of -log det A in some entries of the symmetric matrix A, given inverse(A). An entry
// with from == to is on the diagonal. Only the lower triangle of the result is filled.
inline Matrix log_det_curvature(const ConstMatrixRef& inverse, const std::vector<Edge>& entries) {
  const int count = count_of(entries);
  const auto copies = [](Edge entry) { return entry.from == entry.to ? 1.0 : 2.0; };
  Matrix hessian = Matrix::Zero(count, count);
  for (int column = 0; column < count; ++column) {
    const auto first = inverse.col(entries[column].from);
    const auto second = inverse.col(entries[column].to);
    const double weight = copies(entries[column]) / 2;
    for (int row = column; row < count; ++row) {
      const auto [a, b] = entries[row];
      hessian(row, column) =
          weight * copies(entries[row]) * (first[a] * second[b] + first[b] * second[a]);
    }
  }
  return hessian;
}

}  // namespace ggm
