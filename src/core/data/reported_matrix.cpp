#include "core/data/reported_matrix.h"

#include <algorithm>
#include <cmath>

namespace ggm {
namespace {

constexpr double kNearOne = 1e-8;

ReportedMatrix faulty(MatrixFault fault, int a, int b) { return {fault, {a, b}, {}, {}}; }

// A blank diagonal stands for 1, but only in a correlation matrix.
ReportedMatrix read_diagonal(const ConstMatrixRef& matrix, const std::vector<int>& measured) {
  const bool has_units = std::any_of(measured.begin(), measured.end(),
                                     [&](int j) { return std::abs(matrix(j, j) - 1) > kNearOne; });
  ReportedMatrix result;
  result.sd.resize(count_of(measured));
  for (int k = 0; k < count_of(measured); ++k) {
    const int j = measured[k];
    const double variance = matrix(j, j);
    if (std::isinf(variance)) return faulty(MatrixFault::kInfinite, j, j);
    if (variance < 0) return faulty(MatrixFault::kNegativeVariance, j, j);
    if (variance == 0) return faulty(MatrixFault::kZeroVariance, j, j);
    if (std::isnan(variance) && has_units) return faulty(MatrixFault::kNoVariance, j, j);
    result.sd[k] = std::isnan(variance) ? 1.0 : std::sqrt(variance);
  }
  return result;
}

// Whether the upper triangle holds zeros alone, one of them opposite a number that is not zero.
template <typename Square>
bool upper_is_zeros(const Square& matrix) {
  bool contradicted = false;
  for (Index j = 1; j < matrix.cols(); ++j) {
    for (Index i = 0; i < j; ++i) {
      if (std::abs(matrix(i, j)) > 0) return false;
      contradicted = contradicted || (matrix(i, j) == 0 && std::abs(matrix(j, i)) > kNearOne);
    }
  }
  return contradicted;
}

MatrixFault cell_fault(double upper, double lower) {
  if (std::isinf(upper) || std::isinf(lower)) return MatrixFault::kInfinite;
  if (std::abs(upper - lower) > kRoundingAsymmetry) return MatrixFault::kAsymmetric;
  const bool beyond = std::abs(upper) > 1 + kNearOne || std::abs(lower) > 1 + kNearOne;
  return beyond ? MatrixFault::kBeyondOne : MatrixFault::kNone;
}

double merge_cells(double upper, double lower) {
  if (std::isnan(upper)) return lower;
  return std::isnan(lower) ? upper : (upper + lower) / 2;
}

}  // namespace

std::vector<int> measured_variables(const ConstMatrixRef& matrix) {
  const int size = static_cast<int>(matrix.rows());
  std::vector<int> measured;
  for (int j = 0; j < size; ++j) {
    bool found = size == 1 && !std::isnan(matrix(0, 0));
    for (int i = 0; i < size && !found; ++i) {
      found = i != j && !(std::isnan(matrix(i, j)) && std::isnan(matrix(j, i)));
    }
    if (found) measured.push_back(j);
  }
  return measured;
}

ReportedMatrix read_reported(const ConstMatrixRef& matrix, const std::vector<int>& measured,
                             MatrixRef correlation, const Runtime& runtime) {
  ReportedMatrix result = read_diagonal(matrix, measured);
  if (result.fault != MatrixFault::kNone) return result;
  if (upper_is_zeros(matrix) || upper_is_zeros(matrix.transpose())) {
    return faulty(MatrixFault::kZeroTriangle, 0, 0);
  }
  for (int a = 0; a < count_of(measured); ++a) {
    runtime.check_interrupt();
    correlation(a, a) = 1;
    for (int b = a + 1; b < count_of(measured); ++b) {
      const double scale = result.sd[a] * result.sd[b];
      const double upper = matrix(measured[a], measured[b]) / scale;
      const double lower = matrix(measured[b], measured[a]) / scale;
      const MatrixFault fault = cell_fault(upper, lower);
      if (fault != MatrixFault::kNone) return faulty(fault, measured[a], measured[b]);
      const double value = merge_cells(upper, lower);
      if (std::isnan(value)) result.unreported.push_back({a, b});
      correlation(a, b) = correlation(b, a) = std::isnan(value) ? 0 : std::clamp(value, -1.0, 1.0);
    }
  }
  return result;
}

}  // namespace ggm
