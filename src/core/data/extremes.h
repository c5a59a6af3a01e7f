// What the audit of a table needs to know of its extreme values, in time linear in the table.
#pragma once

#include "core/linalg/types.h"

namespace ggm {

// NaN marks a missing value. An empty column has a lowest value of infinity.
struct Extremes {
  double lowest = kInfinity;
  double next_lowest = kInfinity;
  double next_highest = -kInfinity;
  double highest = -kInfinity;
};

Extremes column_extremes(const ConstVectorRef& column);

// The root mean square of each row's standardised values.
Vector row_distances(const ConstMatrixRef& data, const ConstVectorRef& mean,
                     const ConstVectorRef& sd);

}  // namespace ggm
