// Copies have the same absolute correlation with any probe, so sorting by it makes them neighbours.
#include "core/data/copies.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/linalg/cholesky.h"

namespace ggm {
namespace {

constexpr double kSameKey = 1e-9;

Vector standardized(const ConstVectorRef& column) {
  return (column.array() - column.mean()).matrix().normalized();
}

}  // namespace

std::vector<int> copied_columns(const ConstMatrixRef& matrix) {
  const auto length = static_cast<double>(matrix.rows());
  const Vector probe =
      standardized(Eigen::ArrayXd::LinSpaced(matrix.rows(), 1, length).square().sin().matrix());
  std::vector<std::pair<double, int>> keys;
  for (int j = 0; j < matrix.cols(); ++j) {
    const auto centred = (matrix.col(j).array() - matrix.col(j).mean()).matrix();
    const double key = std::abs(centred.dot(probe)) / centred.norm();
    if (std::isfinite(key)) keys.emplace_back(key, j);
  }
  std::sort(keys.begin(), keys.end());
  for (int k = 1; k < count_of(keys); ++k) {
    if (keys[k].first - keys[k - 1].first > kSameKey) continue;
    const Edge pair = Edge::between(keys[k - 1].second, keys[k].second);
    const double correlation =
        standardized(matrix.col(pair.from)).dot(standardized(matrix.col(pair.to)));
    if (1 - std::abs(correlation) < kSingularPivot) return {pair.from, pair.to};
  }
  return {};
}

}  // namespace ggm
