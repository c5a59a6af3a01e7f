// How precisely the blocks fix each edge of a fitted graph, and each edge that could join it.
#pragma once

#include <vector>

#include "core/model/partial_correlation.h"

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

// From the whole information up to `exact_limit` variables and edges together, and above that from
// each pair's window. Either only ranks moves, which a refit then confirms.
EdgeUncertainty edge_uncertainty(const FittedModel& model, const std::vector<Edge>& additions,
                                 int exact_limit, const Runtime& runtime);

}  // namespace ggm
