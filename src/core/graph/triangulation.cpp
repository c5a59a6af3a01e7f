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
  NeededEdges(const Graph& graph, const JunctionTree& tree)
      : graph_(graph), tree_(tree), places_(graph.size(), kOutside) {}

  // Appends the clique's new nodes to `order`, least degree first. Returns whether an edge is
  // saved.
  bool reorder(int clique, const std::vector<int>& children, std::vector<int>& order) {
    read_clique(clique, children);
    left_.resize(residual_.size());
    std::iota(left_.begin(), left_.end(), 0);
    int removed = 0;
    while (!left_.empty()) {
      const auto sparsest = least_degree();
      const int place = *sparsest;
      if (reach(place) == count_of(tree_.cliques[clique]) - removed) break;
      left_.erase(sparsest);
      remove(place);
      order.push_back(residual_[place]);
      ++removed;
    }
    for (const int place : left_) order.push_back(residual_[place]);
    return removed > 0;
  }

 private:
  using Word = std::uint64_t;
  static constexpr int kBits = 64;
  static constexpr int kOutside = -1;

  static Word bit(int place) { return Word{1} << static_cast<unsigned>(place % kBits); }
  static void set(Word* bits, int place) { bits[place / kBits] |= bit(place); }
  Word* row(int place) { return bits_.data() + static_cast<std::ptrdiff_t>(place) * words_; }

  void add_to_row(int place, const Word* bits) {
    std::transform(bits, bits + words_, row(place), row(place), std::bit_or<>());
  }

  // Numbers the new nodes first, and the separator after them.
  void read_clique(int clique, const std::vector<int>& children) {
    const std::vector<int>& nodes = tree_.cliques[clique];
    int place = count_of(nodes);
    for (const int node : tree_.separators[clique]) places_[node] = --place;
    residual_.clear();
    for (const int node : nodes) {
      if (places_[node] != kOutside) continue;
      places_[node] = count_of(residual_);
      residual_.push_back(node);
    }
    words_ = (count_of(nodes) + kBits - 1) / kBits;
    bits_.assign(residual_.size() * words_, 0);
    for (const int node : residual_) {
      set(row(places_[node]), places_[node]);
      for (const int neighbour : graph_.neighbours(node)) {
        if (places_[neighbour] != kOutside) set(row(places_[node]), places_[neighbour]);
      }
    }
    for (const int child : children) join(tree_.separators[child]);
    for (const int node : nodes) places_[node] = kOutside;
  }

  void join(const std::vector<int>& nodes) {
    members_.assign(words_, 0);
    for (const int node : nodes) set(members_.data(), places_[node]);
    for (const int node : nodes) {
      if (places_[node] < count_of(residual_)) add_to_row(places_[node], members_.data());
    }
  }

  // The node's degree, plus one for itself.
  int reach(int place) {
    std::size_t count = 0;
    for (int word = 0; word < words_; ++word) count += std::bitset<kBits>(row(place)[word]).count();
    return static_cast<int>(count);
  }

  std::vector<int>::iterator least_degree() {
    reaches_.clear();
    for (const int place : left_) reaches_.push_back(reach(place));
    return left_.begin() + (std::min_element(reaches_.begin(), reaches_.end()) - reaches_.begin());
  }

  void remove(int place) {
    for (const int other : left_) {
      if ((row(other)[place / kBits] & bit(place)) == 0) continue;
      add_to_row(other, row(place));
      row(other)[place / kBits] ^= bit(place);
    }
  }

  const Graph& graph_;
  const JunctionTree& tree_;
  std::vector<int> places_;
  std::vector<int> residual_;
  std::vector<int> left_;
  std::vector<int> reaches_;
  int words_ = 0;
  std::vector<Word> bits_;
  std::vector<Word> members_;
};

// Writes an order that adds only edges of `tree`, and returns whether it adds fewer.
bool improve_order(const Graph& graph, const JunctionTree& tree, std::vector<int>& order,
                   const Runtime& runtime) {
  // A node that is alone in being new needs all its edges: its elimination made the clique.
  const auto is_settled = [&](int k) {
    return tree.cliques[k].size() == tree.separators[k].size() + 1;
  };
  NodeSets children(tree.cliques.size());
  NeededEdges needed(graph, tree);
  bool improved = false;
  order.clear();
  for (int k = count_of(tree.cliques) - 1; k >= 0; --k) {
    if (is_settled(k)) {
      tree.append_residual(k, order);
    } else {
      runtime.check_interrupt();
      if (needed.reorder(k, children[k], order)) improved = true;
    }
    const int parent = tree.parents[k];
    if (parent != kNoParent && !is_settled(parent)) children[parent].push_back(k);
  }
  return improved;
}

}  // namespace

JunctionTree minimal_triangulation(const Graph& graph, std::vector<int> order,
                                   const Runtime& runtime) {
  JunctionTree tree = eliminate(graph, order, runtime);
  // Every round but the last drops an edge.
  while (improve_order(graph, tree, order, runtime)) tree = eliminate(graph, order, runtime);
  return tree;
}

JunctionTree minimal_triangulation(const Graph& graph, const Runtime& runtime) {
  std::optional<JunctionTree> tree = junction_tree(graph);
  if (tree) return std::move(*tree);
  return minimal_triangulation(graph, fill_reducing_order(graph.size(), graph.edges()), runtime);
}

}  // namespace ggm
