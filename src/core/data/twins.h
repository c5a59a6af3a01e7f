// Studies whose correlations agree too well to come from different samples.
#pragma once

#include <vector>

#include "core/linalg/types.h"
#include "core/runtime/runtime.h"

namespace ggm {

// `cells` has a column of correlations for each study, with NaN where it has none. Gives the first
// pair of studies that agree to rounding in more cells than chance allows, or none.
std::vector<int> twin_studies(const ConstMatrixRef& cells, const ConstVectorRef& sizes,
                              const Runtime& runtime);

}  // namespace ggm
