// Which pairs the joint search should look at next. It climbs among a working set of pairs, and
// reads the score of every other pair between climbs.
#pragma once

#include <vector>

#include "core/model/joint_fit.h"

namespace ggm {

struct ScreenedPairs {
  std::vector<Edge> pairs;
  Vector statistics;  // As in a complete graph, which is nearly always the most that they can be.
};

// The `count` pairs with the largest score statistics at `fit`, apart from the sorted `excluded`.
ScreenedPairs screen_pairs(const JointProblem& problem, const JointFit& fit,
                           const std::vector<Edge>& excluded, int count);

}  // namespace ggm
