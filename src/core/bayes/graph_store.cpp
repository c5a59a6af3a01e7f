#include "core/bayes/graph_store.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

namespace ggm {
namespace {

// A graph this far below the best has under 1e-13 of its probability.
constexpr double kWindow = 30;
// Weights are rescaled long before they can overflow.
constexpr double kLevelGap = 100;

constexpr auto scores_higher = [](const StoredGraph& a, const StoredGraph& b) {
  return a.score != b.score ? a.score > b.score : a.key < b.key;
};

}  // namespace

std::vector<Edge> differing_edges(const std::vector<Edge>& a, const std::vector<Edge>& b) {
  std::vector<Edge> edges;
  edges.reserve(a.size() + b.size());
  std::set_symmetric_difference(a.begin(), a.end(), b.begin(), b.end(), std::back_inserter(edges));
  return edges;
}

// The mixing step of the SplitMix64 generator.
std::uint64_t edge_key(Edge edge) {
  std::uint64_t bits =
      static_cast<std::uint64_t>(edge.from) << 32U | static_cast<std::uint64_t>(edge.to);
  bits *= 0x9e3779b97f4a7c15U;
  bits = (bits ^ bits >> 30U) * 0xbf58476d1ce4e5b9U;
  bits = (bits ^ bits >> 27U) * 0x94d049bb133111ebU;
  return bits ^ bits >> 31U;
}

GraphStore::GraphStore(std::vector<Edge> reference, int capacity, int least)
    : reference_(std::move(reference)), capacity_(capacity), least_(least) {}

void GraphStore::add(StoredGraph graph) {
  graphs_.push_back(std::move(graph));
  const StoredGraph& added = graphs_.back();
  if (scores_higher(added, best())) best_ = graphs_.size() - 1;
  if (graphs_.size() > capacity_ || added.score > level_ + kLevelGap) {
    keep_best(capacity_ - capacity_ / 4);
    recount();
  } else {
    count(added);
  }
}

void GraphStore::merge(const GraphStore& other) {
  const std::vector<Edge> shift = differing_edges(reference_, other.reference_);
  for (const StoredGraph& graph : other.graphs_) {
    if (wants(graph.score, graph.key)) {
      add({differing_edges(graph.changes, shift), graph.score, graph.key});
    }
  }
}

void GraphStore::centre_on_best() {
  const std::vector<Edge> shift = best().changes;
  keep_best(capacity_);
  reference_ = differing_edges(reference_, shift);
  for (StoredGraph& graph : graphs_) graph.changes = differing_edges(graph.changes, shift);
  recount();
}

std::vector<StoredGraph> GraphStore::top(int count) const {
  std::vector<StoredGraph> ranked(std::min(count, count_of(graphs_)));
  std::partial_sort_copy(graphs_.begin(), graphs_.end(), ranked.begin(), ranked.end(),
                         scores_higher);
  return ranked;
}

void GraphStore::keep_best(std::size_t count) {
  const double negligible = best().score - kWindow;
  const std::size_t probable =
      std::count_if(graphs_.begin(), graphs_.end(),
                    [negligible](const StoredGraph& graph) { return graph.score > negligible; });
  count = std::min(count, std::max(probable, least_));
  if (graphs_.size() <= count) return;
  std::nth_element(graphs_.begin(), graphs_.begin() + static_cast<Index>(count - 1), graphs_.end(),
                   scores_higher);
  graphs_.resize(count);
  floor_ = std::max(floor_, count == probable ? negligible : graphs_.back().score);
}

void GraphStore::recount() {
  best_ = std::min_element(graphs_.begin(), graphs_.end(), scores_higher) - graphs_.begin();
  level_ = best().score;
  keys_.clear();
  cumulative_weights_.clear();
  changed_edges_.clear();
  changed_weights_.clear();
  changed_places_.clear();
  for (const StoredGraph& graph : graphs_) count(graph);
}

void GraphStore::count(const StoredGraph& graph) {
  const double weight = std::exp(graph.score - level_);
  keys_.insert(graph.key, true);
  cumulative_weights_.push_back(weight +
                                (cumulative_weights_.empty() ? 0 : cumulative_weights_.back()));
  for (const Edge edge : graph.changes) {
    const int place = changed_places_.insert(edge_key(edge), count_of(changed_edges_));
    if (place == count_of(changed_edges_)) {
      changed_edges_.push_back(edge);
      changed_weights_.push_back(0);
    }
    changed_weights_[place] += weight;
  }
}

double GraphStore::probability(const StoredGraph& graph) const {
  return std::exp(graph.score - level_) / cumulative_weights_.back();
}

const StoredGraph& GraphStore::draw(double uniform) const {
  const auto first = cumulative_weights_.begin();
  const double target = uniform * cumulative_weights_.back();
  return graphs_[std::lower_bound(first, cumulative_weights_.end(), target) - first];
}

double GraphStore::inclusion(Edge edge) const {
  const int* place = changed_places_.find(edge_key(edge));
  const double changed =
      place == nullptr ? 0 : changed_weights_[*place] / cumulative_weights_.back();
  return std::binary_search(reference_.begin(), reference_.end(), edge) ? 1 - changed : changed;
}

std::vector<Edge> GraphStore::edges() const {
  std::vector<Edge> edges = reference_;
  edges.insert(edges.end(), changed_edges_.begin(), changed_edges_.end());
  sort_edges(edges);
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
  return edges;
}

}  // namespace ggm
