// Maximum likelihood for a given graph from weighted blocks.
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
// kNotConverged: the iterations ran out or stalled, with the question of existence open.
enum class JointStatus { kConverged, kAbandoned, kNoFit, kNotConverged };

struct JointFit {
  JointStatus status = JointStatus::kNoFit;
  SparseSymmetric precision;
  double value = 0;
  std::unique_ptr<JointLikelihood> likelihood;  // Last evaluated at `precision`.
  std::vector<int> failed_nodes;  // Without a fit, the variables at fault where they are known.
};

// The diagonal and then the edges' values.
Vector entries_of(const SparseSymmetric& precision);

// About how many individuals inform each of those, among the first `size` variables.
Vector parameter_sizes(const JointProblem& problem, int size, const std::vector<Edge>& edges);

// Fits the graph of `start`, whose diagonal is raised if it is not positive definite.
JointFit fit_joint(const JointProblem& problem, const SparseSymmetric& start,
                   const JointFitOptions& options);

// The same with no start. Blocks that all measured the same act as one matrix, whose fit is direct.
JointFit fit_joint(const JointProblem& problem, const std::vector<Edge>& edges);

// The likelihood at a given K, which is kNoFit unless it is positive definite.
JointFit evaluate_joint(const JointProblem& problem, SparseSymmetric precision);

}  // namespace ggm
