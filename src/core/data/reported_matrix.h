// Reads a covariance or correlation matrix as people report it: with one triangle, a blank
// diagonal, padding for unmeasured variables or unreported cells. NaN marks a blank.
#pragma once

#include <cstdint>
#include <vector>

#include "core/linalg/types.h"
#include "core/runtime/runtime.h"

namespace ggm {

// Two roundings of one correlation to two decimals differ by no more than this.
inline constexpr double kRoundingAsymmetry = 0.0101;

enum class MatrixFault : std::uint8_t {
  kNone,
  kInfinite,
  kNoVariance,
  kZeroVariance,
  kNegativeVariance,
  kZeroTriangle,
  kAsymmetric,
  kBeyondOne
};

struct ReportedMatrix {
  MatrixFault fault = MatrixFault::kNone;
  Edge cell{0, 0};               // Where the fault is, by position in the input.
  Vector sd;                     // Of the measured variables, as is the next.
  std::vector<Edge> unreported;  // Their correlations are set to zero.
};

// The variables with a reported cell off the diagonal, or the only variable.
std::vector<int> measured_variables(const ConstMatrixRef& matrix);

// Fills `correlation`, which has a row for each of `measured`, unless there is a fault.
ReportedMatrix read_reported(const ConstMatrixRef& matrix, const std::vector<int>& measured,
                             MatrixRef correlation, const Runtime& runtime);

}  // namespace ggm
