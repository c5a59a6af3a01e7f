// Symmetric matrices that are swept: each column in turn is rewritten, and then copied
// into its row.
#pragma once

#include <algorithm>
#include <cmath>

#include "core/linalg/types.h"

namespace ggm {

using SweptMatrix = Eigen::Map<Matrix, 0, Eigen::OuterStride<>>;

// Up to this size a matrix stays near one processor, and is best left there.
inline constexpr int kCachedSize = 700;

// An odd number of whole cache lines, so that a row is spread over the cache.
inline Index swept_stride(Index size) { return ((size + kLine - 1) / kLine | 1) * kLine; }

inline SweptMatrix swept_square(double* first, Index size, Index stride) {
  return {first, size, size, Eigen::OuterStride<>(stride)};
}

// Young's best factor for successive over-relaxation, from the rate at which the changes shrank
// under the `last` factor.
inline double best_relaxation(double rate, double last) {
  const double plain_rate = std::min(std::pow((rate + last - 1) / last, 2) / rate, 1.0);
  return 2 / (1 + std::sqrt(1 - plain_rate));
}

// Gives column `node` its entries in the columns from `from` to `to` - 1. Writing a whole row would
// touch a cache line in every column, so rows are written a batch at a time.
inline void copy_to_rows(SweptMatrix& matrix, int from, int to, int node) {
  const Index stride = matrix.outerStride();
  const double* source = matrix.data() + node;
  double* rows = matrix.col(node).data();
#pragma GCC unroll 4
  for (int k = from; k < to; ++k) rows[k] = source[k * stride];
}

}  // namespace ggm
