// A chordal graph that holds every forced edge and no forbidden one.
#pragma once

#include <vector>

#include "core/graph/graph.h"
#include "core/runtime/runtime.h"

namespace ggm {

enum class SandwichStatus {
  kFound,
  kNoSandwich,
  kUndecided,  // The question is NP-complete, and the search for an answer is bounded.
};

struct ChordalSandwich {
  SandwichStatus status = SandwichStatus::kFound;
  std::vector<Edge> edges;        // After kFound: the forced edges and the chords that they need.
  std::vector<int> failed_nodes;  // Otherwise.
};

ChordalSandwich chordal_sandwich(const EdgeConstraints& constraints, const Runtime& runtime);

}  // namespace ggm
