// The moves open to a stepwise search, and what each does to log det of the fitted covariance.
#pragma once

#include <memory>
#include <vector>

#include "core/runtime/runtime.h"
#include "core/search/search_problem.h"

namespace ggm {

class StepwiseMoves {
 public:
  virtual ~StepwiseMoves() = default;

  // Removes from `pairs` those that can't be toggled in `graph`.
  virtual void keep_legal(const Graph& graph, std::vector<Edge>& pairs) = 0;

  // Cheap bounds on the change, which may be equal.
  virtual double least_change(const Graph& graph, Edge edge) = 0;
  virtual double most_change(const Graph& graph, Edge edge) = 0;

  // The change itself, or infinity: perhaps when it exceeds `ceiling`, and always for no fit.
  virtual double change(const Graph& graph, Edge edge, double ceiling) = 0;

  // Marks the edge last given to change() as the best so far.
  virtual void prefer_last() = 0;

  // Makes the preferred move, on this edge. `graph` does not show it yet.
  virtual void commit(const Graph& graph, Edge edge) = 0;
};

// Moves among all graphs. Null when the start has no fit.
std::unique_ptr<StepwiseMoves> unrestricted_moves(const SearchProblem& problem,
                                                  const std::vector<Edge>& start,
                                                  const Runtime& runtime);

std::unique_ptr<StepwiseMoves> decomposable_moves(const SearchProblem& problem,
                                                  const Runtime& runtime);

}  // namespace ggm
