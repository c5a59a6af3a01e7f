// How far studies scatter, from the correlations that they share. A cell of study k has variance
// a_k (v + tau) on Fisher's z scale, where v is that of sampling. None of this depends on a graph.
#pragma once

#include <vector>

#include "core/model/cell_table.h"

namespace ggm {

// Cochran's Q summed over the cells, by study.
struct Homogeneity {
  Vector statistic;
  Vector expected;    // These sum to the degrees of freedom.
  Vector dependence;  // By how much the correlation between its cells multiplies its variance.
};

struct Scatter {
  Homogeneity test;
  Vector misfit;  // Against the other studies, over its expected value. NaN if it shares no cell.
  Vector inflation;        // a.
  double tau = 0;          // Between clusters.
  double tau_degrees = 0;  // The independent differences between clusters that tau rests on.
};

// `clusters` holds the studies of each.
Scatter assess_scatter(const std::vector<CellTable>& studies,
                       const std::vector<std::vector<int>>& clusters, const Runtime& runtime);

}  // namespace ggm
