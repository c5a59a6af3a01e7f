#include "core/single/tracked_fit.h"

#include <cmath>

namespace ggm {

std::vector<Edge> TrackedFit::edges() const {
  std::vector<Edge> edges;
  for (int from = 0; from < size(); ++from) {
    for (int to = from + 1; to < size(); ++to) {
      if (has_edge({from, to})) edges.push_back({from, to});
    }
  }
  return edges;
}

double TrackedFit::least_change(Edge edge, double sample) const {
  if (has_edge(edge)) return -std::log(1 - squared_partial_correlation(edge));
  const auto [a, b] = edge;
  const double gap = sample - covariance(b, a);
  const double ratio = 1 - gap * gap * precision(a, a) * precision(b, b);
  return ratio > 0 ? std::log(ratio) : -kInfinity;
}

double TrackedFit::most_change(Edge edge, double sample) const {
  // The pair's marginal precision goes from inverse([1 r; r 1]) to the best that the move allows.
  const double fitted = covariance(edge.to, edge.from);
  const double unexplained = 1 - fitted * fitted;
  const double before = 2 * (1 - fitted * sample) / unexplained + std::log(unexplained);
  if (!has_edge(edge)) return 2 + std::log(1 - sample * sample) - before;
  const double off_diagonal = -fitted / unexplained - precision(edge.to, edge.from);
  const double diagonal = (1 + std::sqrt(1 + 4 * off_diagonal * off_diagonal)) / 2;
  return 2 * (diagonal + sample * off_diagonal) - std::log(diagonal) - before;
}

}  // namespace ggm
