// Selection on the likelihood of all studies at once. The criterion is minus twice the
// log-likelihood plus each edge's penalty; every move is confirmed by a refit.
#pragma once

#include "core/search/joint_moves.h"

namespace ggm {

// Climbs from the graph of `start`, changing only candidates, while a move is predicted to gain.
JointFit climb_joint(const JointProblem& problem, const SparseSymmetric& start,
                     const Candidates& candidates);

// The same, and then tries edges that pay only together and moves predicted to miss narrowly.
JointFit search_joint(const JointProblem& problem, const SparseSymmetric& start,
                      const Candidates& candidates);

}  // namespace ggm
