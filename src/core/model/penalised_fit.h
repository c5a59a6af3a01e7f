// Minimises the blocks' mean misfit plus lambda sum(weight |K_ij|) and a penalty on each K_jj,
// where K is the precision matrix given any hidden factors. EM completes the moments, and the
// glasso fits them. The diagonal's penalties are those that add `ridge` to each observed variance:
// left free, a variable that few studies measured would inflate its variance to escape the lasso.
#pragma once

#include "core/model/factors.h"
#include "core/model/joint_fit.h"
#include "core/penalised/penalised_problem.h"

namespace ggm {

struct JointPenalty {
  PenaltyWeights weights;
  double lambda;
  double ridge;
};

struct PenalisedOptions {
  double tolerance;  // For the largest violation of the optimality conditions.
  int most_steps;
};

struct PenalisedFit {
  JointStatus status = JointStatus::kNoFit;
  FactorModel model;
  int steps = 0;
};

// The problem's size counts the factors too.
PenalisedFit fit_penalised(const JointProblem& problem, const JointPenalty& penalty,
                           FactorModel start, const PenalisedOptions& options);

}  // namespace ggm
