// A permutation test that some columns of a design explain nothing about any edge.
//
// Each edge has a likelihood ratio t, and the statistic sums log(1 - share + share exp(t / 2)): the
// evidence if that share of the edges depends on the columns. A permutation exchanges the columns'
// means between clusters, and flips the sign of each cluster's departures from its mean.
#pragma once

#include <cstdint>

#include "core/model/edge_studies.h"
#include "core/runtime/runtime.h"

namespace ggm {

struct ModeratorProblem {
  ConstMatrixRef held;    // The columns that stay in the model.
  ConstMatrixRef tested;  // Residuals from those.
  double prior_degrees;   // With which an edge's residual variance leans to that of sampling.
  int permutations;
  std::uint32_t seed;
};

// The observed statistic, and then that of each permutation.
Vector moderator_statistics(const EffectTable& table, const ModeratorProblem& problem,
                            const Runtime& runtime);

}  // namespace ggm
