// Weighted regression of each edge's values on what describes the studies.
//
// A value's variance is its sampling variance plus that between clusters, which the studies of one
// cluster share.
#pragma once

#include "core/model/edge_studies.h"
#include "core/runtime/runtime.h"

namespace ggm {

// For each edge, the weighted residual sum of squares less its mean under sampling alone, and what
// a unit of variance between clusters adds to that mean. Their ratio estimates that variance.
struct ResidualScatter {
  Vector excess;
  Vector unit;
};

ResidualScatter residual_scatter(const EffectTable& table, const ConstMatrixRef& design,
                                 const Runtime& runtime);

// Each has a row for each edge and a column for each contrast; NaN where the edge's studies do not
// identify it.
struct ContrastEstimates {
  Matrix estimate;
  Matrix modelled;  // Its variance.
  Matrix sampling;  // The part of that which is due to sampling.
  Matrix ratio;     // The clusters' squared influences over their expected value.
  Matrix degrees;   // Satterthwaite's, for that ratio.
};

struct ContrastProblem {
  ConstMatrixRef design;
  ConstMatrixRef contrasts;  // A column of weights on the coefficients for each.
  ConstVectorRef between;    // Each edge's residual variance between clusters.
};

ContrastEstimates estimate_contrasts(const EffectTable& table, const ContrastProblem& problem,
                                     const Runtime& runtime);

}  // namespace ggm
