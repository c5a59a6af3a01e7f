// Steepest ascent for a FINCS chain. Every graph that it weighs counts as visited.
#pragma once

#include <cstdint>
#include <vector>

#include "core/bayes/fincs_walk.h"
#include "core/runtime/random.h"

namespace ggm {

class Climber {
 public:
  Climber(FincsWalk& walk, RandomStream& random, const Runtime& runtime)
      : walk_(walk), random_(random), runtime_(runtime), surveys_(walk.graph().size()) {}

  // Until no single edge improves the graph. Moves are ranked by their gains, each first shrunk by
  // a random share of at most `noise`.
  void climb_everywhere(double noise);

  // Starts only from the edges that changed since the last climb.
  void climb_near_changes();

 private:
  bool climb_from(const std::vector<int>& nodes, double noise);

  FincsWalk& walk_;
  RandomStream& random_;
  const Runtime& runtime_;
  // How often each node was surveyed. Only the move from its latest survey stands.
  std::vector<std::int64_t> surveys_;
};

}  // namespace ggm
