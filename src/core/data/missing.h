// Means and covariances from observations with missing values, marked by NaN.
#pragma once

#include <cstdint>

#include "core/data/pair_sizes.h"
#include "core/linalg/types.h"
#include "core/runtime/runtime.h"

namespace ggm {

enum class GapMethod : std::uint8_t {
  kLikelihood,  // Maximum likelihood.
  kRidge,       // Expected moments, given a covariance that is shrunk towards its diagonal.
  kSimilarRows  // For no more rows than variables: each gap is predicted from the other rows.
};

struct GapEstimate {
  GapMethod method = GapMethod::kLikelihood;
  bool converged = false;
  Vector mean;
  Vector sd;  // With divisor n - 1.
  // The number of complete rows that would estimate partial correlations as well.
  CommonSize effective;
};

// Fills `correlation`. Each column must have values that vary. Pairs with fewer than `fewest_rows`
// rows in common don't count in the effective size.
GapEstimate estimate_with_gaps(const ConstMatrixRef& data, Index fewest_rows, MatrixRef correlation,
                               const Runtime& runtime);

}  // namespace ggm
