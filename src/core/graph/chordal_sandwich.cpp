// Every minimal triangulation comes from some order of elimination, so a search over the orders
// that add no forbidden edge is complete. Each prime piece of the forced graph is searched alone.
#include "core/graph/chordal_sandwich.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "core/graph/prime_pieces.h"
#include "core/graph/triangulation.h"

namespace ggm {
namespace {

class OrderSearch {
 public:
  OrderSearch(Graph forced, Graph forbidden)
      : left_(std::move(forced)), forbidden_(std::move(forbidden)), removed_(left_.size()) {}

  SandwichStatus run(const Runtime& runtime) {
    constexpr std::size_t kMostDeadEnds = 20000;
    int skipped = 0;
    while (count_of(steps_) < left_.size()) {
      runtime.check_interrupt();
      const std::vector<int> choices = dead_ends_.count(removed_) ? std::vector<int>() : allowed();
      if (skipped < count_of(choices)) {
        remove(choices[skipped], skipped);
        skipped = 0;
        continue;
      }
      if (steps_.empty()) return SandwichStatus::kNoSandwich;
      dead_ends_.insert(removed_);
      if (dead_ends_.size() > kMostDeadEnds) return SandwichStatus::kUndecided;
      skipped = restore() + 1;
    }
    return SandwichStatus::kFound;
  }

  [[nodiscard]] std::vector<int> order() const {
    std::vector<int> nodes(steps_.size());
    std::transform(steps_.begin(), steps_.end(), nodes.begin(),
                   [](const Step& step) { return step.node; });
    return nodes;
  }

 private:
  struct Step {
    int node;
    int choice;
    std::vector<Edge> toggled;
  };

  // The nodes that can go next, least degree first. One that adds no edge is never a mistake.
  [[nodiscard]] std::vector<int> allowed() const {
    std::vector<int> nodes;
    for (int node = 0; node < left_.size(); ++node) {
      if (removed_[node]) continue;
      if (is_complete(left_, left_.neighbours(node))) return {node};
      if (!joins_forbidden_pair(left_.neighbours(node))) nodes.push_back(node);
    }
    std::stable_sort(nodes.begin(), nodes.end(),
                     [this](int a, int b) { return left_.degree(a) < left_.degree(b); });
    return nodes;
  }

  [[nodiscard]] bool joins_forbidden_pair(const std::vector<int>& nodes) const {
    return std::any_of(nodes.begin(), nodes.end(), [&](int a) {
      return std::any_of(nodes.begin(), nodes.end(),
                         [&](int b) { return forbidden_.has_edge(a, b); });
    });
  }

  void remove(int node, int choice) {
    Step step{node, choice, {}};
    for (const int a : left_.neighbours(node)) {
      step.toggled.push_back(Edge::between(node, a));
      for (const int b : left_.neighbours(node)) {
        if (a < b && !left_.has_edge(a, b)) step.toggled.push_back({a, b});
      }
    }
    flip(step);
    steps_.push_back(std::move(step));
  }

  int restore() {
    const int choice = steps_.back().choice;
    flip(steps_.back());
    steps_.pop_back();
    return choice;
  }

  void flip(const Step& step) {
    for (const Edge edge : step.toggled) left_.toggle_edge(edge.from, edge.to);
    removed_[step.node].flip();
  }

  Graph left_;
  Graph forbidden_;
  std::vector<bool> removed_;
  std::vector<Step> steps_;
  // What is left depends on which nodes are removed, and not on their order.
  std::unordered_set<std::vector<bool>> dead_ends_;
};

bool avoids(const std::vector<Edge>& edges, const Graph& forbidden) {
  return std::none_of(edges.begin(), edges.end(),
                      [&](Edge edge) { return forbidden.has_edge(edge.from, edge.to); });
}

ChordalSandwich sandwich_piece(const Graph& forced, const Graph& forbidden,
                               const Runtime& runtime) {
  std::vector<Edge> edges = minimal_triangulation(forced, runtime).edges();
  if (avoids(edges, forbidden)) return {SandwichStatus::kFound, std::move(edges), {}};
  OrderSearch search(forced, forbidden);
  const SandwichStatus status = search.run(runtime);
  if (status != SandwichStatus::kFound) return {status, {}, {}};
  return {status, minimal_triangulation(forced, search.order(), runtime).edges(), {}};
}

}  // namespace

ChordalSandwich chordal_sandwich(const EdgeConstraints& constraints, const Runtime& runtime) {
  const Graph& forced = constraints.forced;
  std::vector<Edge> edges = forced.edges();
  for (const std::vector<int>& nodes : prime_pieces(forced, runtime).cliques) {
    if (is_complete(forced, nodes)) continue;
    const ChordalSandwich piece =
        sandwich_piece(forced.induced(nodes), constraints.forbidden.induced(nodes), runtime);
    if (piece.status != SandwichStatus::kFound) return {piece.status, {}, nodes};
    for (const Edge edge : renumbered(piece.edges, nodes)) {
      if (!forced.has_edge(edge.from, edge.to)) edges.push_back(edge);
    }
  }
  sort_edges(edges);
  return {SandwichStatus::kFound, std::move(edges), {}};
}

}  // namespace ggm
