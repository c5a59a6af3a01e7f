// The glasso's solution is block diagonal on the components of the graph of pairs whose correlation
// exceeds their penalty. These are the single-linkage clusters of |correlation| / weight.
#pragma once

#include <vector>

#include "core/penalised/penalised_problem.h"
#include "core/runtime/runtime.h"

namespace ggm {

// Two places in a linkage's order, whose correlation exceeds their penalty when lambda < strength.
struct Tie {
  Edge pair;
  double strength;
};

// An order of the variables in which the components at every lambda are consecutive.
struct Linkage {
  std::vector<int> order;
  // The k-th variable is in the component of the one before it when lambda < strength[k].
  std::vector<double> strength;
  // A few for each variable, rising in `to`: all those that are stronger than `tie_floor`.
  std::vector<Tie> ties;
  double tie_floor = 0;

  [[nodiscard]] std::vector<NodeRange> components(double lambda) const;

  // The pairs of a component that are tied at a lambda of at least tie_floor, numbered within it.
  [[nodiscard]] std::vector<Edge> tied_pairs(NodeRange nodes, double lambda) const;
};

Linkage link_variables(const ConstMatrixRef& correlation, const PenaltyWeights& weights,
                       double smallest_lambda, const Runtime& runtime);

// The smallest lambda that no penalised pair's correlation exceeds.
double largest_useful_lambda(const ConstMatrixRef& correlation, const PenaltyWeights& weights,
                             const Runtime& runtime);

}  // namespace ggm
