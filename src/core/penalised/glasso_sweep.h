// Block coordinate descent on the glasso's covariance W: each column in turn becomes W b, where b
// is the lasso of that column of the correlation matrix on the rest of W.
#pragma once

#include "core/linalg/swept_matrix.h"
#include "core/penalised/lasso.h"
#include "core/penalised/penalised_problem.h"

namespace ggm {

// The regression of one variable on the others. Its members count from the component's first node.
struct NodeRegression {
  WorkingSet set;
  double variance = 1;  // Of the residual.
};

// One component's view of the solver's state.
struct GlassoComponent {
  const PenalisedProblem& problem;
  double lambda;
  NodeRange nodes;
  SweptMatrix covariance;
  NodeRegression* regressions;
  double& relaxation;  // The factor of over-relaxation, learnt as the sweeps go.

  [[nodiscard]] double target_variance(int k) const {
    return 1 + lambda * problem.weights.diagonal[nodes.first + k];
  }
  [[nodiscard]] double correlation(Edge pair) const {
    const int* order = &problem.order[nodes.first];
    return problem.correlation(order[pair.from], order[pair.to]);
  }
  [[nodiscard]] double penalty(Edge pair) const {
    double penalty = 0;
    problem.weights.fill_penalties(lambda, nodes.first + pair.to, nodes.first + pair.from,
                                   Eigen::Map<Vector>(&penalty, 1));
    return penalty;
  }
};

struct SweepOptions {
  double lasso_tolerance;
  double keep_share;  // As in LassoOptions.
  double relaxation;  // Above 1, each column moves past its update.
  bool renew_sets;    // Whether variables may join the working sets.
};

struct SweepResult {
  double change = 0;  // The largest in W.
  // An update that would make W indefinite raises its diagonal entry instead, until a later sweep
  // can lower it.
  bool propped = false;
  double least_variance = kForbidden;  // Of the regressions' residuals.
};

SweepResult sweep_columns(GlassoComponent& component, const SweepOptions& options, Lasso& lasso,
                          const Runtime& runtime);

// The precision matrix that the regressions imply, made symmetric. Its edges are not sorted.
SparseSymmetric implied_precision(const GlassoComponent& component);

// The regressions that a precision matrix implies.
void set_regressions(GlassoComponent& component, const SparseSymmetric& precision);

}  // namespace ggm
