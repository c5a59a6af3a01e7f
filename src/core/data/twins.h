// Studies whose correlations agree too well to come from different samples.
#pragma once

#include <vector>

#include "core/linalg/types.h"
#include "core/runtime/runtime.h"

namespace ggm {

// `cells` has a column of correlations for each study, with NaN where it has none. Gives each study
// that agrees with an earlier one, to rounding, in more cells than chance allows, with the first
// such.
std::vector<Edge> twin_studies(const ConstMatrixRef& cells, const ConstVectorRef& sizes,
                               const Runtime& runtime);

}  // namespace ggm
