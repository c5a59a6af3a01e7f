#include "core/graph/graph.h"

#include <algorithm>

#include "core/linalg/sorted.h"

namespace ggm {

Graph::Graph(int size, const std::vector<Edge>& edges) : neighbours_(size) {
  std::vector<int> degrees(size);
  for (const Edge edge : edges) {
    ++degrees[edge.from];
    ++degrees[edge.to];
  }
  for (int node = 0; node < size; ++node) neighbours_[node].reserve(degrees[node]);
  for (const Edge edge : edges) {
    neighbours_[edge.from].push_back(edge.to);
    neighbours_[edge.to].push_back(edge.from);
  }
  if (std::is_sorted(edges.begin(), edges.end())) return;
  for (std::vector<int>& list : neighbours_) std::sort(list.begin(), list.end());
}

bool Graph::has_edge(int a, int b) const {
  return std::binary_search(neighbours_[a].begin(), neighbours_[a].end(), b);
}

std::vector<Edge> Graph::edges() const {
  std::vector<Edge> edges;
  for (int from = 0; from < size(); ++from) {
    for (const int to : neighbours_[from]) {
      if (from < to) edges.push_back({from, to});
    }
  }
  return edges;
}

Graph Graph::induced(const std::vector<int>& nodes) const {
  Graph subgraph(count_of(nodes));
  for (int i = 0; i < count_of(nodes); ++i) {
    auto place = nodes.begin();
    for (const int neighbour : neighbours_[nodes[i]]) {
      place = std::lower_bound(place, nodes.end(), neighbour);
      if (place == nodes.end()) break;
      if (*place == neighbour) {
        subgraph.neighbours_[i].push_back(static_cast<int>(place - nodes.begin()));
      }
    }
  }
  return subgraph;
}

void Graph::toggle_edge(int a, int b) {
  toggle(neighbours_[a], b);
  toggle(neighbours_[b], a);
}

void sort_edges(std::vector<Edge>& edges) {
  int size = 0;
  for (const Edge edge : edges) size = std::max(size, edge.to + 1);
  edges = sorted_by(&Edge::from, sorted_by(&Edge::to, edges, size), size);
}

std::vector<Edge> renumbered(std::vector<Edge> edges, const std::vector<int>& places) {
  for (Edge& edge : edges) edge = Edge::between(places[edge.from], places[edge.to]);
  sort_edges(edges);
  return edges;
}

}  // namespace ggm
