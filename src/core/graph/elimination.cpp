#include <algorithm>
#include <utility>

#include "core/graph/chordal.h"

namespace ggm {
namespace {

// Builds the cliques of an elimination. Nodes go by their rank in the order.
class Elimination {
 public:
  Elimination(const Graph& graph, const std::vector<int>& order, const Runtime& runtime)
      : order_(order), first_waiting_(order.size(), kNone) {
    const std::vector<int> ranks = ranks_of(order);
    std::vector<int> reached;
    for (int rank = 0; rank < count_of(order); ++rank) {
      reached.assign(1, rank);
      for (const int neighbour : graph.neighbours(order[rank])) {
        if (ranks[neighbour] > rank) reached.push_back(ranks[neighbour]);
      }
      remove_node(rank, reached);
      if (count_of(reached) > kSlowClique) runtime.check_interrupt();
    }
  }

  [[nodiscard]] JunctionTree tree(const Runtime& runtime) const {
    const std::vector<int> parents_first(closed_.rbegin(), closed_.rend());
    const std::vector<int> places = ranks_of(parents_first);
    JunctionTree tree;
    tree.cliques.reserve(cliques_.size());
    tree.separators.reserve(cliques_.size());
    for (const int index : parents_first) {
      const Clique& clique = cliques_[index];
      if (clique.end - clique.first > kSlowClique) runtime.check_interrupt();
      tree.cliques.push_back(nodes_of(clique.first, clique.end));
      tree.separators.push_back(nodes_of(clique.remaining, clique.end));
      tree.parents.push_back(clique.parent == kNoParent ? kNoParent : places[clique.parent]);
    }
    return tree;
  }

 private:
  static constexpr int kNone = -1;
  // Only a clique this large takes longer than a check for an interrupt.
  static constexpr int kSlowClique = 64;

  // An open clique waits, in a linked list, at the first of its nodes that remains.
  struct Clique {
    // Places in members_.
    Index first;
    Index remaining;
    Index end;
    int parent = kNoParent;
    int next_waiting = kNone;

    [[nodiscard]] Index remaining_count() const { return end - remaining; }
  };

  void remove_node(int rank, std::vector<int>& reached) {
    int widest = kNone;
    for (int k = first_waiting_[rank]; k != kNone; k = cliques_[k].next_waiting) {
      reached.insert(reached.end(), members_.begin() + cliques_[k].remaining,
                     members_.begin() + cliques_[k].end);
      if (widest == kNone || cliques_[k].remaining_count() > cliques_[widest].remaining_count()) {
        widest = k;
      }
    }
    keep_distinct(rank, reached);
    int home = widest;
    if (widest == kNone || cliques_[widest].remaining_count() < count_of(reached)) {
      home = count_of(cliques_);
      std::sort(reached.begin(), reached.end());
      const auto first = static_cast<Index>(members_.size());
      members_.insert(members_.end(), reached.begin(), reached.end());
      cliques_.push_back({first, first, first + count_of(reached)});
    }
    for (int k = first_waiting_[rank]; k != kNone; k = cliques_[k].next_waiting) {
      if (k == home) continue;
      cliques_[k].parent = home;
      closed_.push_back(k);
    }
    advance(home);
  }

  void keep_distinct(int rank, std::vector<int>& reached) {
    int kept = 0;
    for (const int other : reached) {
      if (reached_at_[other] != rank) reached[kept++] = other;
      reached_at_[other] = rank;
    }
    reached.resize(kept);
  }

  void advance(int index) {
    Clique& clique = cliques_[index];
    ++clique.remaining;
    if (clique.remaining_count() == 0) {
      closed_.push_back(index);
    } else {
      clique.next_waiting = std::exchange(first_waiting_[members_[clique.remaining]], index);
    }
  }

  [[nodiscard]] std::vector<int> nodes_of(Index first, Index end) const {
    std::vector<int> nodes(end - first);
    for (Index k = first; k < end; ++k) nodes[k - first] = order_[members_[k]];
    std::sort(nodes.begin(), nodes.end());
    return nodes;
  }

  std::vector<int> order_;
  std::vector<int> first_waiting_;
  std::vector<int> reached_at_ = std::vector<int>(order_.size(), kNone);
  std::vector<int> members_;  // The sorted ranks of each clique in turn.
  std::vector<Clique> cliques_;
  std::vector<int> closed_;
};

}  // namespace

JunctionTree eliminate(const Graph& graph, const std::vector<int>& order, const Runtime& runtime) {
  return Elimination(graph, order, runtime).tree(runtime);
}

}  // namespace ggm
