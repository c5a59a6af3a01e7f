// The most probable of the distinct graphs that a search has visited, in bounded memory.
#pragma once

#include <cstdint>
#include <vector>

#include "core/bayes/fractional_score.h"
#include "core/bayes/key_table.h"
#include "core/graph/graph.h"

namespace ggm {

// The sorted edges that are in one of two sorted lists and not the other.
std::vector<Edge> differing_edges(const std::vector<Edge>& a, const std::vector<Edge>& b);

// A graph's key is the exclusive or of its edges' keys. Two graphs share one with chance 2^-64.
std::uint64_t edge_key(Edge edge);

struct StoredGraph {
  std::vector<Edge> changes;  // Where it differs from the store's reference graph.
  double score = 0;           // The log posterior, up to a constant.
  std::uint64_t key = 0;
};

class GraphStore {
 public:
  // Graphs of negligible probability are dropped too, unless they are among the `least` best.
  GraphStore(std::vector<Edge> reference, int capacity, int least);

  [[nodiscard]] const std::vector<Edge>& reference() const { return reference_; }
  [[nodiscard]] const std::vector<StoredGraph>& graphs() const { return graphs_; }
  [[nodiscard]] const StoredGraph& best() const { return graphs_[best_]; }
  // A graph must score above this to be kept.
  [[nodiscard]] double floor() const { return floor_; }
  [[nodiscard]] bool wants(double score, std::uint64_t key) const {
    return score > floor_ && keys_.find(key) == nullptr;
  }

  // For a graph that the store wants.
  void add(StoredGraph graph);
  void merge(const GraphStore& other);
  // Makes the best graph the reference, which keeps the lists of changes short.
  void centre_on_best();
  // The `count` best graphs, best first.
  [[nodiscard]] std::vector<StoredGraph> top(int count) const;

  // Probabilities are renormalised over the stored graphs.
  [[nodiscard]] double probability(const StoredGraph& graph) const;
  [[nodiscard]] const StoredGraph& draw(double uniform) const;
  [[nodiscard]] double inclusion(Edge edge) const;
  // The sorted edges that any stored graph has.
  [[nodiscard]] std::vector<Edge> edges() const;

 private:
  void keep_best(std::size_t count);
  void recount();
  void count(const StoredGraph& graph);

  std::vector<Edge> reference_;
  std::size_t capacity_;
  std::size_t least_;
  std::vector<StoredGraph> graphs_;
  KeyTable<bool> keys_;
  std::size_t best_ = 0;
  double floor_ = kImpossible;
  // Weights are exp(score - level_).
  double level_ = kImpossible;
  std::vector<double> cumulative_weights_;
  // For each edge, the weight of the graphs that differ there from the reference.
  std::vector<Edge> changed_edges_;
  std::vector<double> changed_weights_;
  KeyTable<int> changed_places_;
};

}  // namespace ggm
