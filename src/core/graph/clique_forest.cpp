// Finding the moves that keep the graph chordal. clique_forest_update.cpp makes them.
#include "core/graph/clique_forest.h"

#include <algorithm>
#include <utility>

namespace ggm {
namespace {

void copy_without(const std::vector<int>& nodes, int a, int b, std::vector<int>& rest) {
  rest.clear();
  for (const int node : nodes) {
    if (node != a && node != b) rest.push_back(node);
  }
}

}  // namespace

CliqueForest::CliqueForest(Graph graph)
    : graph_(std::move(graph)),
      cliques_at_(graph_.size()),
      components_(graph_.size()),
      marks_(graph_.size()) {
  JunctionTree tree = junction_tree(graph_).value();
  cliques_.resize(tree.cliques.size());
  for (int k = 0; k < count_of(cliques_); ++k) {
    cliques_[k].nodes = std::move(tree.cliques[k]);
    const int parent = tree.parents[k];
    if (parent != kNoParent) link(k, parent, count_of(tree.separators[k]));
    const std::int64_t label =
        parent == kNoParent ? component_count_++ : components_[tree.separators[k].front()];
    for (const int node : cliques_[k].nodes) {
      cliques_at_[node].push_back(k);
      components_[node] = label;
    }
  }
  next_label_ = component_count_;
}

bool CliqueForest::holds(int clique, int node) const {
  const std::vector<int>& nodes = cliques_[clique].nodes;
  return std::find(nodes.begin(), nodes.end(), node) != nodes.end();
}

void CliqueForest::for_each_removal(int node, const Visitor& visit) {
  for (const int clique : cliques_at_[node]) {
    for (const int other : cliques_[clique].nodes) ++marks_[other];
  }
  for (const int clique : cliques_at_[node]) {
    for (const int other : cliques_[clique].nodes) {
      if (std::exchange(marks_[other], 0) != 1 || other == node) continue;
      copy_without(cliques_[clique].nodes, node, other, common_);
      visit(other, common_);
    }
  }
}

template <typename Found>
bool CliqueForest::search_from(int node, const std::vector<int>& neighbours, int least,
                               const Found& found) {
  stack_.clear();
  for (const int origin : cliques_at_[node]) {
    for (const Link next : cliques_[origin].links) {
      if (next.shared < least || holds(next.clique, node)) continue;
      stack_.push_back({origin, origin, next.clique, origin, next});
    }
  }
  for (const int neighbour : neighbours) marks_[neighbour] = 1;
  bool stopped = false;
  while (!stack_.empty() && !stopped) {
    const Path path = stack_.back();
    stack_.pop_back();
    common_.clear();
    for (const int member : cliques_[path.clique].nodes) {
      if (marks_[member] != 0) common_.push_back(member);
    }
    if (count_of(common_) < least) continue;
    // Every separator on the path holds the common neighbours, so one of their size equals them.
    stopped = count_of(common_) == path.weak.shared && found(path);
    for (const Link next : cliques_[path.clique].links) {
      if (next.shared < least || next.clique == path.previous) continue;
      const bool weaker = next.shared < path.weak.shared;
      stack_.push_back({path.origin, path.clique, next.clique,
                        weaker ? path.clique : path.weak_from, weaker ? next : path.weak});
    }
  }
  for (const int neighbour : neighbours) marks_[neighbour] = 0;
  return stopped;
}

void CliqueForest::for_each_addition(int node, const Visitor& visit) {
  search_from(node, graph_.neighbours(node), 1, [&](const Path& path) {
    for (const int partner : cliques_[path.clique].nodes) {
      if (marks_[partner] == 0 && !holds(path.previous, partner)) visit(partner, common_);
    }
    return false;
  });
}

bool CliqueForest::prepare(Edge edge) {
  near_ = edge.from;
  far_ = edge.to;
  if (graph_.degree(far_) < graph_.degree(near_)) std::swap(near_, far_);
  return graph_.has_edge(near_, far_) ? prepare_removal() : prepare_addition();
}

bool CliqueForest::prepare_addition() {
  if (!are_connected(near_, far_)) {
    path_ = {cliques_at_[near_].front(), kNone, cliques_at_[far_].front()};
    common_.clear();
    return true;
  }
  // Only cliques that hold all the common neighbours can lie on the path.
  wanted_.clear();
  for (const int neighbour : graph_.neighbours(near_)) {
    if (graph_.has_edge(far_, neighbour)) wanted_.push_back(neighbour);
  }
  if (wanted_.empty()) return false;
  return search_from(near_, wanted_, count_of(wanted_), [this](const Path& path) {
    path_ = path;
    return holds(path.clique, far_) && !holds(path.previous, far_);
  });
}

bool CliqueForest::prepare_removal() {
  path_ = {};
  for (const int clique : cliques_at_[near_]) {
    if (!holds(clique, far_)) continue;
    if (path_.clique != kNone) return false;
    path_.clique = clique;
  }
  copy_without(cliques_[path_.clique].nodes, near_, far_, common_);
  return true;
}

void CliqueForest::toggle_all(std::vector<Edge>& pending, const std::function<bool(Edge)>& permit) {
  for (std::size_t before = pending.size() + 1; pending.size() < before;) {
    before = pending.size();
    std::size_t left = 0;
    for (const Edge edge : pending) {
      if (prepare(edge) && permit(edge)) {
        commit();
      } else {
        pending[left++] = edge;
      }
    }
    pending.resize(left);
  }
}

}  // namespace ggm
