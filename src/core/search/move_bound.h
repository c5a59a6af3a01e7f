// Lower bounds on the change in log det W from toggling the edge a-b, by conditioning on a few
// nodes T. Each is the change from one way of moving W that keeps it equal to S on the new graph.
//   Adding, for any T that separates a and b:  log(1 - (S_ab - W_ab)^2 / (var(a | T) var(b | T))).
//   Deleting, for T the other neighbours of a: -log(1 - cor(a, b | T)^2).
#pragma once

#include <vector>

#include "core/graph/graph.h"
#include "core/runtime/runtime.h"
#include "core/single/tracked_fit.h"

namespace ggm {

class MoveBound {
 public:
  MoveBound(const Matrix& correlation, const Runtime& runtime)
      : correlation_(correlation), runtime_(runtime) {}

  // Whether toggling the edge in the graph of `fit` is sure to change log_det by more than
  // `ceiling`.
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
