// Greedy search on deviance + penalty * edges. Each step makes the move that lowers it most, as if
// every candidate had been refitted. A deviance test is the same, with its quantile as the penalty.
#pragma once

#include <vector>

#include "core/runtime/runtime.h"
#include "core/search/search_problem.h"

namespace ggm {

enum class Direction { kBackward, kForward, kBoth };

struct StepwiseOptions {
  Direction direction = Direction::kBackward;
  double penalty = 0;
  bool coherent = false;      // A move that once failed to pay is never tried again.
  bool decomposable = false;  // The start must then be chordal.
};

struct Step {
  Edge edge;
  bool added;
  double deviance_difference;  // Between the graphs without and with the edge.
};

struct StepwiseResult {
  std::vector<Edge> edges;
  std::vector<Step> steps;
  bool stopped_early = false;  // Whether too few rows barred a move that paid.
  bool from_largest = false;   // Whether the steps began at the largest graph instead of the start.
};

// A start that has no fit comes back unchanged.
StepwiseResult search_stepwise(const SearchProblem& problem, const std::vector<Edge>& start,
                               const StepwiseOptions& options, const Runtime& runtime);

// The search from its usual start, given the smallest graph that it may visit. A backward search
// starts from the largest allowed graph. A two-way search of few variables starts from each end in
// turn, and keeps the better graph: the two often differ.
StepwiseResult search_from_ends(const SearchProblem& problem, const std::vector<Edge>& smallest,
                                const StepwiseOptions& options, const Runtime& runtime);

}  // namespace ggm
