// How precisely the studies fix each edge of a fitted graph, and each edge that could join it.
#pragma once

#include <cmath>
#include <vector>

#include "core/model/panel.h"

namespace ggm {

// A present edge whose estimate would move if an addition came in.
struct Rival {
  int edge;
  double shift;     // The fall in its value for each unit of the addition's.
  double variance;  // Of its value, without the addition.
};

struct Prospect {
  double information = 0;  // What the present parameters leave for the addition; 0 if nothing.
  std::vector<Rival> rivals;
};

struct EdgeUncertainty {
  Vector correlation_variances;  // Of each edge's partial correlation; NaN if not identified.
  std::vector<Prospect> prospects;
};

struct FittedModel {
  const SparseSymmetric& precision;
  const Matrix& covariance;
  const std::vector<Design>& designs;
};

// Exact up to `exact_limit` variables and edges together. Above, each pair is judged in a window
// that holds its ends and their strongest neighbours, as if the rest of K were known.
EdgeUncertainty edge_uncertainty(const FittedModel& model, const std::vector<Edge>& additions,
                                 int exact_limit, const Runtime& runtime);

// The whole covariance matrix of the edges' partial correlations, at any size; NaN if they are not
// identified.
Matrix correlation_covariance(const FittedModel& model, const Runtime& runtime);

inline double partial_correlation(const SparseSymmetric& precision, int edge) {
  const auto [from, to] = precision.edges[edge];
  return -precision.values[edge] / std::sqrt(precision.diagonal[from] * precision.diagonal[to]);
}

}  // namespace ggm
