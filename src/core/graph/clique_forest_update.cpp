// Changing the junction tree in place for a prepared move.
#include <algorithm>
#include <array>
#include <utility>

#include "core/graph/clique_forest.h"
#include "core/linalg/sorted.h"

namespace ggm {
namespace {

template <typename Item, typename Matches>
void remove_one(std::vector<Item>& items, const Matches& matches) {
  *std::find_if(items.begin(), items.end(), matches) = items.back();
  items.pop_back();
}

}  // namespace

void CliqueForest::commit() {
  const bool adding = !graph_.has_edge(near_, far_);
  if (adding) {
    if (common_.empty()) relabel_smaller_side(true);
    add_edge();
    graph_.toggle_edge(near_, far_);
  } else {
    graph_.toggle_edge(near_, far_);
    remove_edge();
    if (common_.empty()) relabel_smaller_side(false);
  }
}

// The new clique goes between the two ends' cliques, and takes the place of the weakest link.
void CliqueForest::add_edge() {
  if (path_.weak_from != kNone) unlink(path_.weak_from, path_.weak.clique);
  const int joined = new_clique({near_, far_});
  for (const int side : {path_.origin, path_.clique}) {
    link(side, joined, count_of(common_) + 1);
    absorb_if_nested(side);
  }
}

// The clique splits into one for each end.
void CliqueForest::remove_edge() {
  const int near_side = new_clique({near_});
  const int far_side = new_clique({far_});
  for (const Link next : cliques_[path_.clique].links) {
    link(holds(next.clique, far_) ? far_side : near_side, next.clique, next.shared);
  }
  drop_clique(path_.clique);
  if (!common_.empty()) link(near_side, far_side, count_of(common_));
  absorb_if_nested(near_side);
  absorb_if_nested(far_side);
}

// A clique of the common neighbours and `ends`.
int CliqueForest::new_clique(std::initializer_list<int> ends) {
  if (unused_.empty()) {
    unused_.push_back(count_of(cliques_));
    cliques_.emplace_back();
  }
  const int clique = unused_.back();
  unused_.pop_back();
  std::vector<int>& nodes = cliques_[clique].nodes;
  nodes = common_;
  for (const int end : ends) toggle(nodes, end);
  for (const int node : nodes) cliques_at_[node].push_back(clique);
  return clique;
}

void CliqueForest::drop_clique(int clique) {
  for (const Link next : cliques_[clique].links) {
    remove_one(cliques_[next.clique].links, [clique](Link back) { return back.clique == clique; });
  }
  cliques_[clique].links.clear();
  for (const int node : cliques_[clique].nodes) {
    remove_one(cliques_at_[node], [clique](int other) { return other == clique; });
  }
  unused_.push_back(clique);
}

void CliqueForest::link(int a, int b, int shared) {
  cliques_[a].links.push_back({b, shared});
  cliques_[b].links.push_back({a, shared});
}

void CliqueForest::unlink(int a, int b) {
  remove_one(cliques_[a].links, [b](Link next) { return next.clique == b; });
  remove_one(cliques_[b].links, [a](Link next) { return next.clique == a; });
}

// A set that lies inside a neighbour is no clique: that neighbour takes over its links.
void CliqueForest::absorb_if_nested(int clique) {
  const std::vector<Link>& links = cliques_[clique].links;
  const int size = count_of(cliques_[clique].nodes);
  const auto whole =
      std::find_if(links.begin(), links.end(), [size](Link next) { return next.shared == size; });
  if (whole == links.end()) return;
  for (const Link next : links) {
    if (next.clique != whole->clique) link(whole->clique, next.clique, next.shared);
  }
  drop_clique(clique);
}

// The two ends are in different components. Both are explored in turn, so that the cost is that of
// the smaller.
void CliqueForest::relabel_smaller_side(bool joining) {
  const std::array<int, 2> ends{near_, far_};
  for (int side = 0; side < 2; ++side) {
    sides_[side].assign(1, ends[side]);
    marks_[ends[side]] = 1;
  }
  int side = 0;
  for (int step = 0; step / 2 < count_of(sides_[side]); side = ++step % 2) {
    for (const int neighbour : graph_.neighbours(sides_[side][step / 2])) {
      if (std::exchange(marks_[neighbour], 1) == 0) sides_[side].push_back(neighbour);
    }
  }
  const std::int64_t label = joining ? components_[ends[1 - side]] : next_label_++;
  for (const int node : sides_[side]) components_[node] = label;
  for (const std::vector<int>& reached : sides_) {
    for (const int node : reached) marks_[node] = 0;
  }
  component_count_ += joining ? -1 : 1;
}

}  // namespace ggm
