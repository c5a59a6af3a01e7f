// A chordal graph and its junction tree, changed in place one edge at a time.
//
// An edge can be removed when one clique alone holds it. It can be added when its ends are in
// different components, or when their common neighbours are a separator on the path between their
// cliques. Each operation reads only the cliques that touch the neighbours of one end, and at most
// one component's nodes, so for cliques of bounded size its cost is at most linear in the nodes.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <vector>

#include "core/graph/chordal.h"

namespace ggm {

class CliqueForest {
 public:
  // Receives the other end of an edge, and the sorted common neighbours of the two ends.
  using Visitor = std::function<void(int partner, const std::vector<int>& common)>;

  // The graph is chordal.
  explicit CliqueForest(Graph graph);

  [[nodiscard]] const Graph& graph() const { return graph_; }
  [[nodiscard]] bool is_connected() const { return component_count_ <= 1; }
  [[nodiscard]] bool are_connected(int a, int b) const { return components_[a] == components_[b]; }

  // The edges at `node` that can be removed, and those that can be added within its component.
  // The visitor must not call the forest's changing functions.
  void for_each_removal(int node, const Visitor& visit);
  void for_each_addition(int node, const Visitor& visit);

  // Whether the graph stays chordal with this edge toggled. If so, common() is set, and commit()
  // makes the change, provided that no other call comes between.
  [[nodiscard]] bool prepare(Edge edge);
  [[nodiscard]] const std::vector<int>& common() const { return common_; }
  void commit();

  // Toggles as many of `pending` as any greedy order allows, and leaves the rest there.
  // `permit(edge)` is asked between prepare() and commit().
  void toggle_all(std::vector<Edge>& pending, const std::function<bool(Edge)>& permit);

 private:
  static constexpr int kNone = -1;

  struct Link {
    int clique;
    int shared;  // The size of the separator.
  };
  struct Clique {
    std::vector<int> nodes;
    std::vector<Link> links;
  };
  // A path in the tree from `origin`, which holds the node that a search starts at, to `clique`.
  struct Path {
    int origin = kNone;
    int previous = kNone;
    int clique = kNone;
    // The link on the path with the smallest separator.
    int weak_from = kNone;
    Link weak{kNone, 0};
  };

  // Calls found(path) for each clique whose new nodes can be joined to `node`, until it says stop.
  // It keeps to cliques that hold at least `least` of these `neighbours` of the node.
  template <typename Found>
  bool search_from(int node, const std::vector<int>& neighbours, int least, const Found& found);
  bool prepare_addition();
  bool prepare_removal();
  void add_edge();
  void remove_edge();

  [[nodiscard]] bool holds(int clique, int node) const;
  int new_clique(std::initializer_list<int> ends);
  void drop_clique(int clique);
  void link(int a, int b, int shared);
  void unlink(int a, int b);
  void absorb_if_nested(int clique);
  void relabel_smaller_side(bool joining);

  Graph graph_;
  std::vector<Clique> cliques_;
  std::vector<int> unused_;
  NodeSets cliques_at_;
  std::vector<std::int64_t> components_;
  std::int64_t next_label_ = 0;
  int component_count_ = 0;

  // The prepared move.
  int near_ = 0;
  int far_ = 0;
  Path path_;
  std::vector<int> common_;

  // Workspaces. `marks_` is zero between calls.
  std::vector<int> marks_;
  std::vector<int> wanted_;
  std::vector<Path> stack_;
  std::array<std::vector<int>, 2> sides_;
};

}  // namespace ggm
