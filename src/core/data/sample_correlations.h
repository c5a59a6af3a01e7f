// A study's correlations, read from their matrix or computed on demand from the observations.
#pragma once

#include <vector>

#include "core/linalg/types.h"
#include "core/runtime/runtime.h"

namespace ggm {

// A view: the matrix that it was made from must outlive it.
class SampleCorrelations {
 public:
  static SampleCorrelations of_matrix(const ConstMatrixRef& correlation) {
    return {correlation, Source::kMatrix};
  }
  // From the columns that standardize() makes.
  static SampleCorrelations of_columns(const ConstMatrixRef& columns) {
    return {columns, Source::kColumns};
  }

  [[nodiscard]] int size() const { return static_cast<int>(stored_.cols()); }
  [[nodiscard]] double between(int a, int b) const;
  [[nodiscard]] Matrix among(const std::vector<int>& nodes, const Runtime& runtime) const;
  // The same, into the caller's memory.
  void fill(const std::vector<int>& nodes, MatrixRef block, const Runtime& runtime) const;

 private:
  enum class Source { kMatrix, kColumns };

  SampleCorrelations(const ConstMatrixRef& stored, Source source)
      : stored_(stored.data(), stored.rows(), stored.cols(), stored.outerStride()),
        source_(source) {}

  Eigen::Map<const Matrix, 0, Eigen::OuterStride<>> stored_;
  Source source_;
};

}  // namespace ggm
