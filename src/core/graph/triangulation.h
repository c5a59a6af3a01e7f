// Chordal graphs that contain a given graph.
#pragma once

#include "core/graph/chordal.h"
#include "core/runtime/runtime.h"

namespace ggm {

// The junction tree of a chordal supergraph from which no added edge can be dropped. It starts from
// the elimination in `order`, and adds only edges that this elimination adds.
JunctionTree minimal_triangulation(const Graph& graph, std::vector<int> order,
                                   const Runtime& runtime);

// The same from a fill-reducing order. A chordal graph gains no edge.
JunctionTree minimal_triangulation(const Graph& graph, const Runtime& runtime);

}  // namespace ggm
