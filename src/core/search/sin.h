// Simultaneous p-values for zero partial correlations, as in the SIN method of Drton and Perlman:
// 2 (1 - Phi(sqrt(n - p - 1) |atanh r|)), adjusted by Sidak's 1 - (1 - p)^tests.
#pragma once

#include <vector>

#include "core/linalg/types.h"

namespace ggm {

enum class Adjustment { kStepDown, kSingleStep };

// One for each of `pairs`, from the inverse of the sample correlations. Needs n above p + 1.
Vector simultaneous_p_values(const ConstMatrixRef& precision, double n,
                             const std::vector<Edge>& pairs, Adjustment adjustment);

}  // namespace ggm
