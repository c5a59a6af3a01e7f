// The split of any graph at its complete separators.
#pragma once

#include "core/graph/chordal.h"
#include "core/runtime/runtime.h"

namespace ggm {

// A junction tree whose "cliques" are the graph's prime pieces: the largest sets of nodes that no
// complete set separates. Every separator is complete. A chordal graph's pieces are its cliques.
JunctionTree prime_pieces(const Graph& graph, const Runtime& runtime);

}  // namespace ggm
