#include "core/data/extremes.h"

#include <algorithm>
#include <cmath>

namespace ggm {

Extremes column_extremes(const ConstVectorRef& column) {
  Extremes found;
  for (Index i = 0; i < column.size(); ++i) {
    const double value = column[i];
    if (value < found.next_lowest) {
      found.next_lowest = std::max(value, found.lowest);
      found.lowest = std::min(value, found.lowest);
    }
    if (value > found.next_highest) {
      found.next_highest = std::min(value, found.highest);
      found.highest = std::max(value, found.highest);
    }
  }
  return found;
}

Vector row_distances(const ConstMatrixRef& data, const ConstVectorRef& mean,
                     const ConstVectorRef& sd) {
  Vector squares = Vector::Zero(data.rows());
  Vector counts = Vector::Zero(data.rows());
  for (Index j = 0; j < data.cols(); ++j) {
    const double scale = 1 / sd[j];
    for (Index i = 0; i < data.rows(); ++i) {
      const double value = (data(i, j) - mean[j]) * scale;
      if (std::isnan(value)) continue;
      squares[i] += value * value;
      counts[i] += 1;
    }
  }
  return squares.cwiseQuotient(counts).cwiseSqrt();
}

}  // namespace ggm
