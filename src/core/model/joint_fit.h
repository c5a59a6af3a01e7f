// Maximum likelihood for a given graph from several studies.
#pragma once

#include <memory>

#include "core/model/joint_likelihood.h"

namespace ggm {

struct JointFitOptions {
  // How far minus twice the log-likelihood may stay above its minimum.
  double tolerance = 1e-14;
  // The fit is abandoned once it clearly won't get below this value.
  double worth_reaching = kInfinity;
};

// kNoFit: the likelihood rises towards a singular covariance, or doesn't identify the parameters.
enum class JointStatus { kConverged, kAbandoned, kNoFit };

struct JointFit {
  JointStatus status = JointStatus::kNoFit;
  SparseSymmetric precision;
  double value = 0;
  std::unique_ptr<JointLikelihood> likelihood;  // Last evaluated at `precision`.
};

// Fits the graph of `start`, whose diagonal is raised if it is not positive definite.
JointFit fit_joint(const JointProblem& problem, const SparseSymmetric& start,
                   const JointFitOptions& options = {});

}  // namespace ggm
