#include "core/linalg/product.h"

#include <algorithm>
#include <array>

#include "core/linalg/kernels.h"

namespace ggm {
namespace {

// A strip of `a` fits a first-level cache, and a block of `b` a second-level one.
constexpr Index kDepth = 160;
constexpr Index kBlockColumns = 240;

Index pieces(Index length, Index piece) { return (length + piece - 1) / piece; }

// Lays at most kTileRows rows out contiguously, padded with zeros.
void pack_strip(const Operand& rows, double* packed) {
  const Index row_step = rows.rowStride();
  if (rows.rows() < kTileRows) std::fill_n(packed, kTileRows * rows.cols(), 0.0);
  for (Index k = 0; k < rows.cols(); ++k, packed += kTileRows) {
    const double* source = rows.data() + k * rows.colStride();
    if (rows.rows() < kTileRows) {
      for (Index i = 0; i < rows.rows(); ++i) packed[i] = source[i * row_step];
    } else if (row_step == 1) {
      std::copy_n(source, kTileRows, packed);
    } else {
#pragma GCC unroll 16
      for (Index i = 0; i < kTileRows; ++i) packed[i] = source[i * row_step];
    }
  }
}

void add_strip_product(double factor, const Operand& a, const Operand& b, MatrixRef result) {
  const auto add_tile = kernels().add_tile_product;
  alignas(kLine * sizeof(double)) std::array<double, kTileRows * kDepth> strip;
  pack_strip(a, strip.data());
  for (Index left = 0; left < result.cols(); left += kTileColumns) {
    const Index width = std::min(kTileColumns, result.cols() - left);
    const TileFactors factors{strip.data(),  b.data() + left * b.colStride(),
                              b.rowStride(), b.colStride(),
                              a.cols(),      width};
    if (result.rows() == kTileRows) {
      add_tile(factor, &factors, &result(0, left), result.outerStride());
      continue;
    }
    using Tile = Eigen::Matrix<double, kTileRows, kTileColumns>;
    Tile tile = Tile::Zero();
    add_tile(factor, &factors, tile.data(), kTileRows);
    result.middleCols(left, width) += tile.topLeftCorner(result.rows(), width);
  }
}

}  // namespace

void add_product(double factor, const Operand& a, const Operand& b, MatrixRef result,
                 const Runtime& runtime, Part part) {
  // Taller blocks read `b` less often, and shorter ones share the work more evenly.
  const Index block_rows = kTileRows * std::clamp<Index>(result.rows() / 100, 3, 15);
  const Index row_blocks = pieces(result.rows(), block_rows);
  const auto add_block = [&](Index block, int /*worker*/) {
    const Index first = block % row_blocks * block_rows;
    const Index end = std::min(first + block_rows, result.rows());
    const Index left = block / row_blocks * kBlockColumns;
    for (Index k = 0; k < a.cols(); k += kDepth) {
      if (k > 0) runtime.check_interrupt();
      const Index depth = std::min(kDepth, a.cols() - k);
      for (Index top = first; top < end; top += kTileRows) {
        const Index height = std::min(kTileRows, end - top);
        const Index right = part == Part::kLower ? top + height : result.cols();
        const Index width = std::min({kBlockColumns, right - left, result.cols() - left});
        if (width <= 0) continue;
        add_strip_product(factor, as_is(a.block(top, k, height, depth)),
                          as_is(b.block(k, left, depth, width)),
                          result.block(top, left, height, width));
      }
    }
  };
  runtime.parallel_for(row_blocks * pieces(result.cols(), kBlockColumns), std::cref(add_block),
                       static_cast<double>(result.size() * a.cols()));
}

Matrix product(const Operand& a, const Operand& b, const Runtime& runtime) {
  Matrix result = large_matrix(a.rows(), b.cols());
  result.setZero();
  add_product(1.0, a, b, result, runtime);
  return result;
}

void mirror_lower(MatrixRef matrix, const Runtime& runtime) {
  // A few columns at a time, so that each cache line written is filled at once.
  constexpr Index kStrip = 32;
  const auto mirror_strip = [&](Index left, Index end, int /*worker*/) {
    for (Index i = left + 1; i < matrix.rows(); ++i) {
      const Index right = std::min(end, i);
      for (Index j = left; j < right; ++j) matrix(j, i) = matrix(i, j);
    }
  };
  runtime.parallel_for_runs(matrix.cols(), kStrip, mirror_strip,
                            kFlopsPerMove * static_cast<double>(matrix.size()) / 2);
}

}  // namespace ggm
