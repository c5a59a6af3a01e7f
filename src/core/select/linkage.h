// The glasso's solution is block diagonal on the components of the graph of pairs whose correlation
// exceeds their penalty. These are the single-linkage clusters of |correlation| / weight.
#pragma once

#include <vector>

#include "core/runtime/runtime.h"
#include "core/select/penalised_problem.h"

namespace ggm {

// An order of the variables in which the components at every lambda are consecutive.
struct Linkage {
  std::vector<int> order;
  // The k-th variable is in the component of the one before it when lambda < strength[k].
  std::vector<double> strength;

  [[nodiscard]] std::vector<NodeRange> components(double lambda) const;
};

Linkage link_variables(const ConstMatrixRef& correlation, const PenaltyWeights& weights,
                       const Runtime& runtime);

// The smallest lambda that no penalised pair's correlation exceeds.
double largest_useful_lambda(const ConstMatrixRef& correlation, const PenaltyWeights& weights,
                             const Runtime& runtime);

// The components at one lambda from standardized columns, holding a strip of correlations at a
// time.
std::vector<std::vector<int>> screen_components(const ConstMatrixRef& columns,
                                                const PenaltyWeights& weights, double lambda,
                                                const Runtime& runtime);

}  // namespace ggm
