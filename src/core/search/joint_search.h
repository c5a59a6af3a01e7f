// Selection on the likelihood of all studies at once. The criterion is minus twice the
// log-likelihood plus each edge's penalty; every move is confirmed by a refit.
#pragma once

#include "core/search/joint_moves.h"

namespace ggm {

// Climbs from the graph of `start`, changing only candidates, until no move lowers the criterion.
JointFit search_joint(const JointProblem& problem, const SparseSymmetric& start,
                      const Candidates& candidates);

// A quick climb, good enough to learn how dense the graph is and to start the search from.
JointFit sketch_joint(const JointProblem& problem, const SparseSymmetric& start,
                      const Candidates& candidates);

}  // namespace ggm
