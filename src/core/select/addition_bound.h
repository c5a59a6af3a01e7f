// Bounds on what adding an edge can gain. For any set T that separates its ends a and b, W can move
// to match the sample on the edge without changing on the graph, and its log determinant changes by
//   log(1 - (S_ab - W_ab)^2 / (var(a | T) var(b | T))).
// The true change is no lower, and is the same when T is the complete set of common neighbours.
#pragma once

#include <vector>

#include "core/fit/tracked_fit.h"
#include "core/graph/graph.h"
#include "core/runtime/runtime.h"

namespace ggm {

class AdditionBound {
 public:
  AdditionBound(const Matrix& correlation, const Runtime& runtime)
      : correlation_(correlation), runtime_(runtime) {}

  // Whether adding the edge to the graph of `fit` is sure to change log_det by more than `ceiling`.
  bool exceeds(const TrackedFit& fit, const Graph& graph, Edge edge, double ceiling);

 private:
  struct Touches {
    bool from = false;
    bool to = false;
  };

  double change_given(const TrackedFit& fit, Edge edge, const std::vector<int>& separator);
  const std::vector<int>& midway_separator(const Graph& graph, Edge edge);

  const Matrix& correlation_;
  const Runtime& runtime_;
  std::vector<int> nodes_;
  std::vector<double> block_;
  std::vector<Touches> touches_;
  std::vector<int> queue_;
  std::vector<int> separator_;
};

}  // namespace ggm
