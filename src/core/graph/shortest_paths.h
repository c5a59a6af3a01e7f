// Centralities from shortest paths, for many sets of lengths on one graph, by Brandes's algorithm.
#pragma once

#include <vector>

#include "core/linalg/types.h"
#include "core/runtime/runtime.h"

namespace ggm {

// Each has a row for each node and a column for each set of lengths.
struct PathCentralities {
  Matrix distance;     // The sum over the nodes that it can reach.
  Matrix betweenness;  // The pairs of other nodes whose shortest path it lies on; ties share.
};

// `lengths` has a row for each edge, and is positive.
PathCentralities path_centralities(int size, const std::vector<Edge>& edges,
                                   const ConstMatrixRef& lengths, const Runtime& runtime);

}  // namespace ggm
