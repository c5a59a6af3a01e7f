// What is left of a graph when the variables outside a set are integrated out.
#pragma once

#include "core/graph/chordal.h"
#include "core/runtime/runtime.h"

namespace ggm {

// The subgraph on the kept nodes, with the boundary of each component of the others made complete.
// Nodes go by their place in `kept`, which may be in any order.
class Margin {
 public:
  Margin(const Graph& graph, const std::vector<int>& kept);

  // Whether the graph is collapsible onto the kept nodes.
  [[nodiscard]] bool adds_no_edge() const;
  [[nodiscard]] double edge_count(const Runtime& runtime) const;
  [[nodiscard]] std::vector<Edge> edges(const Runtime& runtime) const;

 private:
  template <typename Visit>
  void for_each_edge(const Visit& visit, const Runtime& runtime) const;

  Graph inside_;
  NodeSets boundaries_;
};

}  // namespace ggm
