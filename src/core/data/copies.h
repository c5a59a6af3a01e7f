// Finds duplicated variables without forming their correlations.
#pragma once

#include <vector>

#include "core/linalg/types.h"

namespace ggm {

// Two columns that are equal up to a shift and a scale, or none. In a correlation matrix, the
// columns of such variables are again such columns.
std::vector<int> copied_columns(const ConstMatrixRef& matrix);

}  // namespace ggm
