// Splits a glasso problem that is too large to hold its correlations.
#pragma once

#include <vector>

#include "core/penalised/penalised_problem.h"
#include "core/runtime/runtime.h"

namespace ggm {

// The components at one lambda from standardized columns, holding a strip of correlations at a
// time.
std::vector<std::vector<int>> screen_components(const ConstMatrixRef& columns,
                                                const PenaltyWeights& weights, double lambda,
                                                const Runtime& runtime);

}  // namespace ggm
