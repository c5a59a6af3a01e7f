// Where the sweeps start. They are sure to converge only from a feasible W: positive semidefinite,
// and within the penalty of S. An infeasible W is often nearer.
#pragma once

#include "core/penalised/glasso_sweep.h"

namespace ggm {

// Whether the penalty leaves little of the first variable's correlations. The sampling noise in S
// then makes it a poor start.
bool has_weak_ties(const GlassoComponent& component);

// These two forget the regressions. Only the second is feasible.
void start_from_identity(GlassoComponent& component);
void start_from_correlations(GlassoComponent& component);

// Makes the solution at `last_lambda` feasible, by moving it part of the way to S.
void make_feasible(GlassoComponent& component, double last_lambda);

// W from the regressions. Where they are too rough to imply one, the identity serves.
void restore_covariance(GlassoComponent& component, const Runtime& runtime);

}  // namespace ggm
