// Refits a TrackedFit after a move, by regressing one node at a time on its neighbours. Each
// regression raises log det W by a known amount, so a hopeless move is given up early.
#pragma once

#include <vector>

#include "core/runtime/runtime.h"
#include "core/single/tracked_fit.h"

namespace ggm {

// Holds workspaces: one for each thread. Its arguments must outlive it.
class Refitter {
 public:
  static constexpr double kExact = 1e-13;

  Refitter(const Matrix& correlation, const Runtime& runtime);

  // Fits the graph afresh, and returns whether its fit exists.
  [[nodiscard]] bool assign(TrackedFit& fit, const std::vector<Edge>& edges);

  // Adds or deletes the edge. Returns false, and leaves the fit unusable, when the new graph has
  // no fit or its log_det would exceed `ceiling`.
  [[nodiscard]] bool toggle(TrackedFit& fit, Edge edge, double ceiling = kInfinity);

  // Refits after TrackedFit::remove_edge(), with the same result. A looser tolerance leaves log_det
  // about that much too low, and still a valid bound.
  [[nodiscard]] bool settle(TrackedFit& fit, double ceiling, double tolerance = kExact);

  // Recomputes K and the determinant from W, so that rounding does not build up over many moves.
  void refresh(TrackedFit& fit);

 private:
  bool ascend(TrackedFit& fit, double ceiling, double tolerance);
  void find_residuals(const TrackedFit& fit);
  void split_nodes(const TrackedFit& fit, int node);
  bool solve_block(const Matrix& matrix, const std::vector<int>& nodes, const double* right);
  bool regress_on_neighbours(TrackedFit& fit, int node);
  bool clear_non_neighbours(TrackedFit& fit, int node);
  void replace_column(TrackedFit& fit, int node, double variance);

  const Matrix& correlation_;
  const Runtime& runtime_;
  std::vector<int> neighbours_;
  std::vector<int> others_;
  Vector block_;
  Vector solution_;  // The last block's solution, and then the node's regression coefficients.
  Vector column_;
  Vector scales_;
  Vector residuals_;
};

}  // namespace ggm
