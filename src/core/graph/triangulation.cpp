// A triangulation is minimal exactly when every added edge lies in two cliques, and so in a
// separator. Each round eliminates the nodes of each clique afresh, keeping only the graph's own
// edges and the separators, until no clique has an edge to spare.
#include "core/graph/triangulation.h"

#include <algorithm>
#include <bitset>
#include <cstdint>
#include <functional>
#include <numeric>
#include <utility>

#include "core/linalg/ordering.h"

namespace ggm {
namespace {

// The edges that one clique needs, as a row of bits for each node that first appears in it.
class NeededEdges {
 public:
  // `places` holds kOutside for every node, and does again on return.
  NeededEdges(const Graph& graph, const JunctionTree& tree, int clique,
              const std::vector<int>& children, std::vector<int>& places)
      : residual_(tree.residual(clique)),
        size_(count_of(tree.cliques[clique])),
        words_((size_ + kBits - 1) / kBits),
        bits_(residual_.size() * words_) {
    int place = 0;
    for (const int node : residual_) places[node] = place++;
    for (const int node : tree.separators[clique]) places[node] = place++;
    for (const int node : residual_) {
      set(row(places[node]), places[node]);
      for (const int neighbour : graph.neighbours(node)) {
        if (places[neighbour] != kOutside) set(row(places[node]), places[neighbour]);
      }
    }
    for (const int child : children) join(tree.separators[child], places);
    for (const int node : tree.cliques[clique]) places[node] = kOutside;
  }

  // Appends the clique's new nodes to `order`, least degree first. Returns whether an edge is
  // saved.
  bool eliminate_into(std::vector<int>& order) {
    std::vector<int> left(residual_.size());
    std::iota(left.begin(), left.end(), 0);
    int removed = 0;
    while (!left.empty()) {
      const auto sparsest = least_degree(left);
      const int place = *sparsest;
      if (reach(place) == size_ - removed) break;
      left.erase(sparsest);
      remove(place, left);
      order.push_back(residual_[place]);
      ++removed;
    }
    for (const int place : left) order.push_back(residual_[place]);
    return removed > 0;
  }

  static constexpr int kOutside = -1;

 private:
  using Word = std::uint64_t;
  static constexpr int kBits = 64;

  static Word bit(int place) { return Word{1} << static_cast<unsigned>(place % kBits); }
  static void set(Word* bits, int place) { bits[place / kBits] |= bit(place); }
  Word* row(int place) { return bits_.data() + static_cast<std::ptrdiff_t>(place) * words_; }

  void add_to_row(int place, const Word* bits) {
    std::transform(bits, bits + words_, row(place), row(place), std::bit_or<>());
  }

  void join(const std::vector<int>& nodes, const std::vector<int>& places) {
    std::vector<Word> members(words_);
    for (const int node : nodes) set(members.data(), places[node]);
    for (const int node : nodes) {
      if (places[node] < count_of(residual_)) add_to_row(places[node], members.data());
    }
  }

  // The node's degree, plus one for itself.
  int reach(int place) {
    std::size_t count = 0;
    for (int word = 0; word < words_; ++word) count += std::bitset<kBits>(row(place)[word]).count();
    return static_cast<int>(count);
  }

  std::vector<int>::iterator least_degree(std::vector<int>& left) {
    std::vector<int> reaches(left.size());
    std::transform(left.begin(), left.end(), reaches.begin(), [this](int k) { return reach(k); });
    return left.begin() + (std::min_element(reaches.begin(), reaches.end()) - reaches.begin());
  }

  void remove(int place, const std::vector<int>& left) {
    for (const int other : left) {
      if ((row(other)[place / kBits] & bit(place)) == 0) continue;
      add_to_row(other, row(place));
      row(other)[place / kBits] ^= bit(place);
    }
  }

  std::vector<int> residual_;
  int size_;
  int words_;
  std::vector<Word> bits_;
};

// Writes an order that adds only edges of `tree`, and returns whether it adds fewer.
bool improve_order(const Graph& graph, const JunctionTree& tree, std::vector<int>& order,
                   const Runtime& runtime) {
  NodeSets children(tree.cliques.size());
  std::vector<int> places(graph.size(), NeededEdges::kOutside);
  bool improved = false;
  order.clear();
  for (int k = count_of(tree.cliques) - 1; k >= 0; --k) {
    runtime.check_interrupt();
    if (NeededEdges(graph, tree, k, children[k], places).eliminate_into(order)) improved = true;
    if (tree.parents[k] != kNoParent) children[tree.parents[k]].push_back(k);
  }
  return improved;
}

}  // namespace

JunctionTree minimal_triangulation(const Graph& graph, std::vector<int> order,
                                   const Runtime& runtime) {
  JunctionTree tree = eliminate(graph, order);
  // Every round but the last drops an edge.
  while (improve_order(graph, tree, order, runtime)) tree = eliminate(graph, order);
  return tree;
}

JunctionTree minimal_triangulation(const Graph& graph, const Runtime& runtime) {
  std::optional<JunctionTree> tree = junction_tree(graph);
  if (tree) return std::move(*tree);
  return minimal_triangulation(graph, fill_reducing_order(graph.size(), graph.edges()), runtime);
}

}  // namespace ggm
