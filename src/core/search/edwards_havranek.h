// The search of Edwards and Havranek. A graph is accepted when it passes the deviance test against
// the largest allowed graph. Whatever contains an accepted graph is accepted, and whatever lies in
// a rejected one is rejected. Each round tests all minimal or all maximal undecided graphs,
// whichever are fewer, and the maximal ones on a tie.
#pragma once

#include <optional>
#include <vector>

#include "core/runtime/runtime.h"
#include "core/search/search_problem.h"

namespace ggm {

struct AcceptanceOptions {
  std::vector<double> critical_values;  // For 1, 2, ... missing edges.
  int max_graphs = 0;                   // That the search may hold in one list.
};

struct AcceptedGraph {
  std::vector<Edge> edges;
  double deviance;
};

// For at most 64 free edges; the largest allowed graph must have a fit. The graphs are in the order
// of their edges. Empty when a list grows past max_graphs.
std::optional<std::vector<AcceptedGraph>> minimal_accepted_graphs(const SearchProblem& problem,
                                                                  const AcceptanceOptions& options,
                                                                  const Runtime& runtime);

}  // namespace ggm
