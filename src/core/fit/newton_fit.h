// Newton's method for the fit of a graph. Its cost is cubic in the number of parameters, and its
// convergence does not depend on the conditioning of the correlations.
#pragma once

#include "core/fit/single_fit.h"
#include "core/fit/sparse_likelihood.h"

namespace ggm {

// Starts from a positive definite point.x, and leaves the fit there.
FitStatus fit_by_newton(SparseLikelihood& likelihood, Iterate& point, const Runtime& runtime);

}  // namespace ggm
