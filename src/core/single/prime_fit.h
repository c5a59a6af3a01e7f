// The iterative fit of one piece of a graph that no complete set separates.
#pragma once

#include <vector>

#include "core/graph/graph.h"
#include "core/single/single_fit.h"

namespace ggm {

// `piece` is the graph on the sorted `nodes`. It and the result are numbered by place in `nodes`.
GraphFit fit_prime(const SampleCorrelations& correlations, const std::vector<int>& nodes,
                   const Graph& piece, const Runtime& runtime);

}  // namespace ggm
