// The decomposable graph with the least deviance + penalty * edges, by dynamic programming over
// junction trees. It takes time of order 4^p and 8 * 3^p bytes.
#pragma once

#include <optional>
#include <vector>

#include "core/runtime/runtime.h"
#include "core/search/search_problem.h"

namespace ggm {

// Empty when no decomposable graph that has a fit meets the constraints.
std::optional<std::vector<Edge>> best_decomposable(const SearchProblem& problem, double penalty,
                                                   const Runtime& runtime);

}  // namespace ggm
