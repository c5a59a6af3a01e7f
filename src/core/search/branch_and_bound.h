// The graph with the least deviance + penalty * edges, among all that meet the constraints.
#pragma once

#include <optional>
#include <vector>

#include "core/runtime/runtime.h"
#include "core/search/search_problem.h"

namespace ggm {

struct ExhaustiveOptions {
  double penalty = 0;
  double max_fits = 0;
};

// The largest allowed graph must have a fit. The better the `guess`, which meets the constraints,
// the shorter the search. Empty when it needs more than max_fits.
std::optional<std::vector<Edge>> best_graph(const SearchProblem& problem,
                                            const std::vector<Edge>& guess,
                                            const ExhaustiveOptions& options,
                                            const Runtime& runtime);

}  // namespace ggm
