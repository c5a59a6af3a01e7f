// In a sparse graph, a move changes only the fit of the prime piece that holds its edge. So its
// change in log_det comes from a small fit, and holds until another move touches that piece.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "core/fit/tracked_fit.h"
#include "core/graph/graph.h"
#include "core/runtime/runtime.h"

namespace ggm {

inline Graph toggled(Graph graph, Edge edge) {
  graph.toggle_edge(edge.from, edge.to);
  return graph;
}

class PieceChanges {
 public:
  PieceChanges(const Matrix& correlation, const Runtime& runtime)
      : correlation_(correlation), runtime_(runtime) {}

  // The change from toggling the edge in the graph of `fit`, and infinity for no fit. Empty when
  // the piece is too large a part of the graph to be worth fitting alone.
  std::optional<double> change(const TrackedFit& fit, const Graph& graph, Edge edge);

  // To be called for every move that is made.
  void forget_around(Edge edge);

 private:
  struct Known {
    std::vector<int> piece;
    double change;
  };

  [[nodiscard]] std::optional<std::vector<int>> small_piece(const Graph& with_edge,
                                                            Edge edge) const;

  const Matrix& correlation_;
  const Runtime& runtime_;
  std::map<Edge, Known> known_;
};

}  // namespace ggm
