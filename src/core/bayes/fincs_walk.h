// The current graph of one FINCS chain, with its running score.
#pragma once

#include <vector>

#include "core/bayes/fincs.h"
#include "core/graph/clique_forest.h"

namespace ggm {

struct EdgeToggle {
  Edge edge{0, 0};
  double gain = kImpossible;  // In the log posterior.
};

class FincsWalk {
 public:
  // At the problem's start, which is the reference of the empty `store`.
  FincsWalk(const FincsProblem& problem, const FincsOptions& options, FractionalScore score,
            GraphStore& store, const Runtime& runtime);

  [[nodiscard]] const Graph& graph() const { return forest_.graph(); }
  [[nodiscard]] const StoredGraph& position() const { return position_; }

  // The nodes that `node` can be joined to, or parted from, within the constraints.
  void list_additions(int node, std::vector<int>& partners);
  void list_removals(int node, std::vector<int>& partners);

  // Visits the graphs one edge away at `node`, and returns the best move.
  EdgeToggle survey(int node);

  // Toggles the edge if that is legal and gains more than `least`, and visits the new graph.
  bool step(Edge edge, double least = kImpossible);

  // Adds as many of `pending` as it can, leaves the rest there, and visits the last graph alone.
  void grow(std::vector<Edge>& pending);
  void jump_to(const StoredGraph& target);
  void restart();

  void mark() { marked_ = position_.changes; }
  [[nodiscard]] std::vector<Edge> changes_since_mark() const {
    return differing_edges(position_.changes, marked_);
  }

 private:
  [[nodiscard]] bool is_free(int a, int b) const { return problem_.constraints.is_free(a, b); }
  [[nodiscard]] double prior_gain(int edges) const;
  double prepared_gain(Edge edge);
  void note_toggle(Edge edge, double gain);
  void visit();

  const FincsProblem& problem_;
  const FincsOptions& options_;
  FractionalScore score_;
  GraphStore& store_;
  const Runtime& runtime_;
  CliqueForest forest_;
  StoredGraph position_;
  int edge_count_;
  std::vector<Edge> marked_;
};

}  // namespace ggm
