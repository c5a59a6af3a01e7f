// An undirected graph on nodes 0 to size - 1, as sorted lists of neighbours.
#pragma once

#include <vector>

#include "core/linalg/ordering.h"
#include "core/linalg/types.h"

namespace ggm {

class Graph {
 public:
  explicit Graph(int size = 0) : neighbours_(size) {}
  // The edges are distinct, in any order.
  Graph(int size, const std::vector<Edge>& edges);

  [[nodiscard]] int size() const { return count_of(neighbours_); }
  [[nodiscard]] const std::vector<int>& neighbours(int node) const { return neighbours_[node]; }
  [[nodiscard]] int degree(int node) const { return count_of(neighbours_[node]); }
  [[nodiscard]] bool has_edge(int a, int b) const;
  [[nodiscard]] std::vector<Edge> edges() const;

  // The subgraph on the sorted `nodes`, numbered by their place in that list.
  [[nodiscard]] Graph induced(const std::vector<int>& nodes) const;

  // Adds the edge if it is absent, and removes it if it is present.
  void toggle_edge(int a, int b);

 private:
  std::vector<std::vector<int>> neighbours_;
};

// In time linear in the nodes and edges.
void sort_edges(std::vector<Edge>& edges);

// The sorted edges after node k becomes places[k].
std::vector<Edge> renumbered(std::vector<Edge> edges, const std::vector<int>& places);

// What a user knows beforehand. No edge is in both graphs.
struct EdgeConstraints {
  Graph forced;
  Graph forbidden;

  [[nodiscard]] bool is_free(int a, int b) const {
    return !forced.has_edge(a, b) && !forbidden.has_edge(a, b);
  }
};

}  // namespace ggm
