// The graph with the least deviance + 2 tr(J inverse(I)), where J is the covariance of one row's
// score and I its expected information. The trace estimates the number of parameters, and stays
// right when the rows are not normal.
#pragma once

#include <optional>
#include <vector>

#include "core/runtime/runtime.h"
#include "core/search/search_problem.h"

namespace ggm {

// `data` holds the complete rows behind the problem's correlations. The largest allowed graph must
// have a fit. Empty when no decomposable graph meets the constraints.
std::optional<std::vector<Edge>> best_by_takeuchi(const SearchProblem& problem,
                                                  const ConstMatrixRef& data, bool decomposable,
                                                  const Runtime& runtime);

}  // namespace ggm
