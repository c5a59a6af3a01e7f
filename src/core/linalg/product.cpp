#include "core/linalg/product.h"

#include <algorithm>

#include "core/linalg/kernels.h"

namespace ggm {
namespace {

// One packed block of each operand fits a second-level cache.
constexpr Index kBlock = 240;
constexpr Index kDepth = 192;

Index pieces(Index length, Index piece) { return (length + piece - 1) / piece; }

// Lays the rows out in strips of Height rows, each contiguous and padded with zeros.
template <Index Height>
void pack(const Operand& rows, double* packed) {
  const Index row_step = rows.rowStride();
  for (Index top = 0; top < rows.rows(); top += Height) {
    const Index height = std::min(Height, rows.rows() - top);
    for (Index k = 0; k < rows.cols(); ++k, packed += Height) {
      const double* source = rows.data() + top * row_step + k * rows.colStride();
      if (height == Height) {
#pragma GCC unroll 8
        for (Index i = 0; i < Height; ++i) packed[i] = source[i * row_step];
      } else {
        for (Index i = 0; i < Height; ++i) packed[i] = i < height ? source[i * row_step] : 0.0;
      }
    }
  }
}

void add_packed_product(double factor, const double* a, const double* b, Index depth,
                        MatrixRef result, Part part) {
  const auto add_tile = kernels().add_tile_product;
  for (Index left = 0; left < result.cols(); left += kTileColumns) {
    const Index width = std::min(kTileColumns, result.cols() - left);
    const Index first = part == Part::kLower ? left - left % kTileRows : 0;
    for (Index top = first; top < result.rows(); top += kTileRows) {
      const Index height = std::min(kTileRows, result.rows() - top);
      if (height == kTileRows && width == kTileColumns) {
        add_tile(factor, a + top * depth, b + left * depth, depth, &result(top, left),
                 result.outerStride());
        continue;
      }
      using Tile = Eigen::Matrix<double, kTileRows, kTileColumns>;
      Tile tile = Tile::Zero();
      add_tile(factor, a + top * depth, b + left * depth, depth, tile.data(), kTileRows);
      result.block(top, left, height, width) += tile.topLeftCorner(height, width);
    }
  }
}

void add_block_product(double factor, const Operand& a, const Operand& b, const MatrixRef& result,
                       Part part, const Runtime& runtime) {
  const Index most_depth = std::min(kDepth, a.cols());
  Vector packed_a(pieces(a.rows(), kTileRows) * kTileRows * most_depth);
  Vector packed_b(pieces(b.cols(), kTileColumns) * kTileColumns * most_depth);
  for (Index k = 0; k < a.cols(); k += kDepth) {
    if (k > 0) runtime.check_interrupt();
    const Index depth = std::min(kDepth, a.cols() - k);
    pack<kTileRows>(as_is(a.middleCols(k, depth)), packed_a.data());
    pack<kTileColumns>(transposed(b.middleRows(k, depth)), packed_b.data());
    add_packed_product(factor, packed_a.data(), packed_b.data(), depth, result, part);
  }
}

}  // namespace

void add_product(double factor, const Operand& a, const Operand& b, MatrixRef result,
                 const Runtime& runtime, Part part) {
  const Index row_blocks = pieces(result.rows(), kBlock);
  const auto add_block = [&](Index block, int /*worker*/) {
    const Index top = block % row_blocks * kBlock;
    const Index left = block / row_blocks * kBlock;
    if (part == Part::kLower && top < left) return;
    const Index height = std::min(kBlock, result.rows() - top);
    const Index width = std::min(kBlock, result.cols() - left);
    add_block_product(factor, as_is(a.middleRows(top, height)), as_is(b.middleCols(left, width)),
                      result.block(top, left, height, width), top == left ? part : Part::kWhole,
                      runtime);
  };
  runtime.parallel_for(row_blocks * pieces(result.cols(), kBlock), std::cref(add_block),
                       static_cast<double>(result.size() * a.cols()));
}

Matrix product(const Operand& a, const Operand& b, const Runtime& runtime) {
  Matrix result = Matrix::Zero(a.rows(), b.cols());
  add_product(1.0, a, b, result, runtime);
  return result;
}

void mirror_lower(MatrixRef matrix) {
  // A few columns at a time, so that each cache line written is filled at once.
  constexpr Index kStrip = 16;
  for (Index left = 0; left < matrix.cols(); left += kStrip) {
    for (Index i = left + 1; i < matrix.rows(); ++i) {
      for (Index j = left; j < std::min(left + kStrip, i); ++j) matrix(j, i) = matrix(i, j);
    }
  }
}

}  // namespace ggm
