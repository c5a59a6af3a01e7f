#include "core/graph/margins.h"

#include <algorithm>
#include <utility>

namespace ggm {
namespace {

template <typename Item>
void sort_distinct(std::vector<Item>& items) {
  std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

}  // namespace

Margin::Margin(const Graph& graph, const std::vector<int>& kept) {
  constexpr int kOutside = -1;
  std::vector<int> places(graph.size(), kOutside);
  for (int place = 0; place < count_of(kept); ++place) places[kept[place]] = place;
  std::vector<int> sorted;
  std::vector<int> outside;
  for (int node = 0; node < graph.size(); ++node) {
    (places[node] == kOutside ? outside : sorted).push_back(node);
  }
  std::vector<Edge> edges = graph.induced(sorted).edges();
  for (int& node : sorted) node = places[node];
  inside_ = Graph(count_of(kept), renumbered(std::move(edges), sorted));
  for (const std::vector<int>& component : components(graph.induced(outside))) {
    std::vector<int>& boundary = boundaries_.emplace_back();
    for (const int member : component) {
      for (const int neighbour : graph.neighbours(outside[member])) {
        if (places[neighbour] != kOutside) boundary.push_back(places[neighbour]);
      }
    }
    sort_distinct(boundary);
  }
  sort_distinct(boundaries_);
}

bool Margin::adds_no_edge() const {
  return std::all_of(boundaries_.begin(), boundaries_.end(),
                     [this](const std::vector<int>& nodes) { return is_complete(inside_, nodes); });
}

template <typename Visit>
void Margin::for_each_edge(const Visit& visit, const Runtime& runtime) const {
  NodeSets boundaries_at(inside_.size());
  for (int k = 0; k < count_of(boundaries_); ++k) {
    for (const int node : boundaries_[k]) boundaries_at[node].push_back(k);
  }
  std::vector<int> joined_to(inside_.size(), -1);
  for (int from = 0; from < inside_.size(); ++from) {
    runtime.check_interrupt();
    const auto join = [&](const std::vector<int>& nodes) {
      for (auto to = std::upper_bound(nodes.begin(), nodes.end(), from); to != nodes.end(); ++to) {
        if (std::exchange(joined_to[*to], from) != from) visit(Edge{from, *to});
      }
    };
    join(inside_.neighbours(from));
    for (const int k : boundaries_at[from]) join(boundaries_[k]);
  }
}

double Margin::edge_count(const Runtime& runtime) const {
  double count = 0;
  for_each_edge([&](Edge /*edge*/) { ++count; }, runtime);
  return count;
}

std::vector<Edge> Margin::edges(const Runtime& runtime) const {
  std::vector<Edge> edges;
  for_each_edge([&](Edge edge) { edges.push_back(edge); }, runtime);
  sort_edges(edges);
  return edges;
}

}  // namespace ggm
