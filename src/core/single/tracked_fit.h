// The fit of a graph that a search changes one edge at a time.
//
// The fitted covariance W has the largest determinant among the matrices that equal S on the
// graph, so any such matrix bounds it from below. Up to a constant, the deviance is n log det W.
#pragma once

#include <vector>

#include "core/linalg/types.h"

namespace ggm {

// Log determinants this close are tied. Fits are far more accurate.
inline constexpr double kTie = 1e-10;

struct TrackedFit {
  Matrix covariance;
  Matrix precision;
  Matrix absent;       // 1 for each missing edge, and 0 elsewhere.
  double log_det = 0;  // Of the covariance.

  [[nodiscard]] int size() const { return static_cast<int>(covariance.rows()); }
  [[nodiscard]] bool has_edge(Edge edge) const { return absent(edge.to, edge.from) == 0; }
  [[nodiscard]] std::vector<Edge> edges() const;
  // W stays a valid bound, but is no longer the fit.
  void remove_edge(Edge edge) { absent(edge.from, edge.to) = absent(edge.to, edge.from) = 1; }
  [[nodiscard]] double squared_partial_correlation(Edge edge) const {
    const auto [a, b] = edge;
    return precision(b, a) * precision(b, a) / (precision(a, a) * precision(b, b));
  }

  // Bounds on the change in log_det from toggling an edge whose sample correlation is `sample`:
  // the first moves only W's entry for the edge, and the second only K's 2 by 2 block.
  [[nodiscard]] double least_change(Edge edge, double sample) const;
  [[nodiscard]] double most_change(Edge edge, double sample) const;
};

}  // namespace ggm
