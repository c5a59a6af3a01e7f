// Components, chordality and junction trees. Chordal and decomposable mean the same.
#pragma once

#include <optional>
#include <vector>

#include "core/graph/graph.h"
#include "core/runtime/runtime.h"

namespace ggm {

// Sorted lists of nodes.
using NodeSets = std::vector<std::vector<int>>;

inline constexpr int kNoParent = -1;

// Clique k meets the cliques before it in separators[k], which lies inside the earlier clique
// parents[k]. The first clique of each component has an empty separator and kNoParent.
struct JunctionTree {
  NodeSets cliques;
  NodeSets separators;
  std::vector<int> parents;

  // Appends the nodes that first appear in clique k.
  void append_residual(int k, std::vector<int>& nodes) const;
  // Every pair of nodes that share a clique.
  [[nodiscard]] std::vector<Edge> edges() const;
  [[nodiscard]] std::vector<Edge> unsorted_edges() const;
  [[nodiscard]] double edge_count() const;
  [[nodiscard]] int largest_clique() const;
};

// In the order of their first nodes.
NodeSets components(const Graph& graph);

// Whether every two of the sorted `nodes` are joined.
bool is_complete(const Graph& graph, const std::vector<int>& nodes);

// In time linear in the nodes and edges, by maximum cardinality search.
bool is_chordal(const Graph& graph);

// Empty unless the graph is chordal.
std::optional<JunctionTree> junction_tree(const Graph& graph);

// The junction tree of the chordal graph made by removing the nodes in `order`, each time joining
// the neighbours that remain. The added edges are never listed, so the cost follows the tree's
// size.
JunctionTree eliminate(const Graph& graph, const std::vector<int>& order,
                       const Runtime& runtime = Runtime());

}  // namespace ggm
