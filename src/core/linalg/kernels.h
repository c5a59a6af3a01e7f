// The vector kernels. Each is written once and compiled for the baseline, AVX2 and AVX-512.
#pragma once

#include <cstddef>

namespace ggm {

inline constexpr std::ptrdiff_t kTileRows = 16;
inline constexpr std::ptrdiff_t kTileColumns = 6;

// The columns of a lasso's Gram matrix are padded to a multiple of this.
inline constexpr std::ptrdiff_t kLassoPadding = 8;

// Minimise b' gram b / 2 - target' b + sum(bound |b|), where gradient = target - gram b.
struct LassoBlock {
  const double* gram;
  const double* bound;
  const double* reciprocal;  // Of the diagonal of gram.
  double* coefficients;
  double* gradient;  // Padded like a column.
  std::ptrdiff_t size;
  std::ptrdiff_t stride;
};

// a is kTileRows by depth and contiguous. b is depth by columns, which are at most kTileColumns.
struct TileFactors {
  const double* a;
  const double* b;
  std::ptrdiff_t b_row_step;
  std::ptrdiff_t b_column_step;
  std::ptrdiff_t depth;
  std::ptrdiff_t columns;
};

struct Kernels {
  double (*dot)(const double* x, const double* y, std::ptrdiff_t length);

  // y += factor * x.
  void (*add_scaled)(double factor, const double* x, double* y, std::ptrdiff_t length);

  // y += matrix[0:length, columns] * weights, for a matrix whose columns are `stride` apart.
  void (*add_columns)(const double* matrix, std::ptrdiff_t stride, const int* columns,
                      const double* weights, std::ptrdiff_t count, double* y,
                      std::ptrdiff_t length);

  // tile += factor * a * b, where the tile's columns are `stride` apart.
  void (*add_tile_product)(double factor, const TileFactors* factors, double* tile,
                           std::ptrdiff_t stride);

  // One pass of coordinate descent, in jumps below the size and coprime to it. Returns the largest
  // step, in units of the gradient.
  double (*lasso_pass)(const LassoBlock* block, std::ptrdiff_t jump);

  // y += factor * (x - y), with negligible results set to zero. Returns the largest |x - y|.
  double (*move_towards)(double factor, const double* x, double* y, std::ptrdiff_t length);

  // Lists each i with |x[i] - y[i]| >= factor * bound[i], and returns how many there are.
  int (*find_gaps)(double factor, const double* bound, const double* x, const double* y,
                   std::ptrdiff_t length, int* found);
};

// The fastest set that this processor runs.
const Kernels& kernels();

// The sets that it runs, from the baseline up.
int kernel_set_count();
const Kernels& kernel_set(int index);

}  // namespace ggm
