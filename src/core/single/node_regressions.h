// The fit of a graph by cycling through its nodes, regressing each on its neighbours under the
// current covariance W. Each regression maximises log det W over that node's non-neighbours.
#pragma once

#include <optional>

#include "core/data/sample_correlations.h"
#include "core/graph/graph.h"
#include "core/runtime/runtime.h"

namespace ggm {

// Returns K's diagonal and then its entry for each edge, as far as a bounded number of sweeps got.
// Empty when no positive definite W was found that equals the correlations of `nodes` on the graph.
std::optional<Vector> fit_by_regressions(const SampleCorrelations& correlations,
                                         const std::vector<int>& nodes, const Graph& graph,
                                         double tolerance, const Runtime& runtime);

// About what one sweep costs, in operations of a dense product.
double regression_sweep_flops(const Graph& graph);

}  // namespace ggm
