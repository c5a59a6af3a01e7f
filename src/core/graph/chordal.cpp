#include "core/graph/chordal.h"

#include <algorithm>
#include <iterator>
#include <numeric>

namespace ggm {
namespace {

// Fills the order from its end, always with a node that has most neighbours already placed.
std::vector<int> cardinality_order(const Graph& graph) {
  constexpr int kPlaced = -1;
  std::vector<int> order(graph.size());
  std::vector<int> counts(graph.size());
  NodeSets buckets(1, std::vector<int>(graph.size()));
  std::iota(buckets[0].rbegin(), buckets[0].rend(), 0);
  int top = 0;
  for (int place = graph.size(); place > 0;) {
    while (buckets[top].empty()) --top;
    const int node = buckets[top].back();
    buckets[top].pop_back();
    if (counts[node] != top) continue;
    counts[node] = kPlaced;
    order[--place] = node;
    if (++top == count_of(buckets)) buckets.emplace_back();
    for (const int neighbour : graph.neighbours(node)) {
      if (counts[neighbour] != kPlaced) buckets[++counts[neighbour]].push_back(neighbour);
    }
  }
  return order;
}

// Elimination adds no edge when each node's first later neighbour is joined to its other later
// ones.
bool adds_no_edge(const Graph& graph, const std::vector<int>& order) {
  const std::vector<int> ranks = ranks_of(order);
  std::vector<int> follower(order.size());
  std::vector<int> seen_at(order.size());
  for (int rank = 0; rank < count_of(order); ++rank) {
    const int node = order[rank];
    follower[node] = node;
    seen_at[node] = rank;
    for (const int earlier : graph.neighbours(node)) {
      if (ranks[earlier] > rank) continue;
      seen_at[earlier] = rank;
      if (follower[earlier] == earlier) follower[earlier] = node;
    }
    for (const int earlier : graph.neighbours(node)) {
      if (ranks[earlier] < rank && seen_at[follower[earlier]] < rank) return false;
    }
  }
  return true;
}

}  // namespace

void JunctionTree::append_residual(int k, std::vector<int>& nodes) const {
  std::set_difference(cliques[k].begin(), cliques[k].end(), separators[k].begin(),
                      separators[k].end(), std::back_inserter(nodes));
}

std::vector<Edge> JunctionTree::edges() const {
  std::vector<Edge> edges = unsorted_edges();
  sort_edges(edges);
  return edges;
}

std::vector<Edge> JunctionTree::unsorted_edges() const {
  std::vector<Edge> edges;
  edges.reserve(static_cast<std::size_t>(edge_count()));
  std::vector<int> nodes;
  for (int k = 0; k < count_of(cliques); ++k) {
    nodes = separators[k];
    append_residual(k, nodes);
    for (int later = count_of(separators[k]); later < count_of(nodes); ++later) {
      for (int i = 0; i < later; ++i) edges.push_back(Edge::between(nodes[i], nodes[later]));
    }
  }
  return edges;
}

double JunctionTree::edge_count() const {
  const auto pairs = [](const std::vector<int>& nodes) {
    return 0.5 * count_of(nodes) * (count_of(nodes) - 1);
  };
  double count = 0;
  for (int k = 0; k < count_of(cliques); ++k) count += pairs(cliques[k]) - pairs(separators[k]);
  return count;
}

int JunctionTree::largest_clique() const {
  int largest = 0;
  for (const std::vector<int>& clique : cliques) largest = std::max(largest, count_of(clique));
  return largest;
}

NodeSets components(const Graph& graph) {
  NodeSets found;
  std::vector<bool> seen(graph.size());
  for (int first = 0; first < graph.size(); ++first) {
    if (seen[first]) continue;
    seen[first] = true;
    std::vector<int>& nodes = found.emplace_back(1, first);
    for (int next = 0; next < count_of(nodes); ++next) {
      for (const int neighbour : graph.neighbours(nodes[next])) {
        if (!seen[neighbour]) nodes.push_back(neighbour);
        seen[neighbour] = true;
      }
    }
    std::sort(nodes.begin(), nodes.end());
  }
  return found;
}

bool is_complete(const Graph& graph, const std::vector<int>& nodes) {
  for (auto node = nodes.begin(); node != nodes.end(); ++node) {
    const auto joined = [&](int earlier) { return graph.has_edge(*node, earlier); };
    if (!std::all_of(nodes.begin(), node, joined)) return false;
  }
  return true;
}

bool is_chordal(const Graph& graph) { return adds_no_edge(graph, cardinality_order(graph)); }

std::optional<JunctionTree> junction_tree(const Graph& graph) {
  const std::vector<int> order = cardinality_order(graph);
  if (!adds_no_edge(graph, order)) return std::nullopt;
  return eliminate(graph, order);
}

}  // namespace ggm
