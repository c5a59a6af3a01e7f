// The complete minimal separators of a graph are separators of each of its minimal triangulations,
// so merging that triangulation's cliques across its other separators leaves the prime pieces.
#include "core/graph/prime_pieces.h"

#include <algorithm>

#include "core/graph/triangulation.h"

namespace ggm {

JunctionTree prime_pieces(const Graph& graph, const Runtime& runtime) {
  const JunctionTree tree = minimal_triangulation(graph, runtime);
  JunctionTree pieces;
  std::vector<int> piece_of(tree.cliques.size());
  for (int k = 0; k < count_of(tree.cliques); ++k) {
    runtime.check_interrupt();
    const int parent = tree.parents[k] == kNoParent ? kNoParent : piece_of[tree.parents[k]];
    if (is_complete(graph, tree.separators[k])) {
      piece_of[k] = count_of(pieces.cliques);
      pieces.cliques.push_back(tree.cliques[k]);
      pieces.separators.push_back(tree.separators[k]);
      pieces.parents.push_back(parent);
    } else {
      piece_of[k] = parent;
      tree.append_residual(k, pieces.cliques[parent]);
    }
  }
  for (std::vector<int>& piece : pieces.cliques) std::sort(piece.begin(), piece.end());
  return pieces;
}

}  // namespace ggm
