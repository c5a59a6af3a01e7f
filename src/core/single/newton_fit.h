// Newton's method for the fit of a graph. Its cost is cubic in the number of parameters, and its
// convergence does not depend on the conditioning of the correlations.
#pragma once

#include "core/single/single_fit.h"
#include "core/single/sparse_likelihood.h"

namespace ggm {

enum class Existence { kCertain, kUnknown };

// Starts from a positive definite point.x, and leaves the fit there. Only where the fit is known
// to exist is a nearly singular one pursued; otherwise that is taken for no fit.
FitStatus fit_by_newton(SparseLikelihood& likelihood, Iterate& point, Existence existence,
                        const Runtime& runtime);

}  // namespace ggm
