// The fit of a graph by cycling through its nodes, regressing each on its neighbours under the
// current covariance W. Each regression maximises log det W over that node's non-neighbours.
#pragma once

#include <optional>

#include "core/graph/graph.h"
#include "core/runtime/runtime.h"

namespace ggm {

// Returns K's diagonal and then its entry for each edge, as far as a bounded number of sweeps got.
// Empty when no positive definite W was found that equals `correlation` on the graph.
std::optional<Vector> fit_by_regressions(Matrix correlation, const Graph& graph, double tolerance,
                                         const Runtime& runtime);

}  // namespace ggm
