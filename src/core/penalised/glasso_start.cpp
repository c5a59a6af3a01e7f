#include "core/penalised/glasso_start.h"

#include <algorithm>

#include "core/linalg/kernels.h"
#include "core/linalg/sparse_cholesky.h"

namespace ggm {
namespace {

// A guess at the residual variances under S, low enough not to hold the first sweep back.
constexpr double kColdVariance = 0.02;
constexpr double kWeakTies = 0.5;

}  // namespace

bool has_weak_ties(const GlassoComponent& component) {
  const NodeRange nodes = component.nodes;
  Vector correlations(nodes.size);
  Vector penalties(nodes.size);
  component.problem.fill_correlations(nodes.first, nodes.first, correlations);
  component.problem.weights.fill_penalties(component.lambda, nodes.first, nodes.first, penalties);
  return (correlations.cwiseAbs() - penalties).cwiseMax(0.0).squaredNorm() < kWeakTies;
}

void start_from_identity(GlassoComponent& component) {
  for (int k = 0; k < component.nodes.size; ++k) {
    component.covariance.col(k).setZero();
    component.covariance(k, k) = component.target_variance(k);
    component.regressions[k] = {};
  }
}

void start_from_correlations(GlassoComponent& component) {
  const NodeRange nodes = component.nodes;
  for (int k = 0; k < nodes.size; ++k) {
    component.problem.fill_correlations(nodes.first + k, nodes.first, component.covariance.col(k));
    component.covariance(k, k) = component.target_variance(k);
    component.regressions[k] = {{}, kColdVariance};
  }
}

void make_feasible(GlassoComponent& component, double last_lambda) {
  const NodeRange nodes = component.nodes;
  const double kept = component.lambda / last_lambda;
  Vector correlations(nodes.size);
  for (int k = 0; k < nodes.size; ++k) {
    component.problem.fill_correlations(nodes.first + k, nodes.first, correlations);
    kernels().move_towards(1 - kept, correlations.data(), &component.covariance(0, k), nodes.size);
    // Adding a multiple of S can only raise a residual variance above this.
    component.regressions[k].variance *= kept;
  }
}

void restore_covariance(GlassoComponent& component, const Runtime& runtime) {
  const SparseSymmetric precision = implied_precision(component);
  SparseCholesky cholesky(component.nodes.size, precision.edges);
  if (cholesky.factor(precision.diagonal, precision.values, runtime)) {
    cholesky.write_inverse(component.covariance, runtime);
  } else {
    component.covariance.setIdentity();
  }
}

}  // namespace ggm
