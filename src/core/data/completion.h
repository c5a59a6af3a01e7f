// The maximum-determinant completion of a correlation matrix with unknown cells. It is the one
// whose inverse is zero at those cells, so it adds no dependence that the known cells don't force.
#pragma once

#include <vector>

#include "core/linalg/types.h"
#include "core/runtime/runtime.h"

namespace ggm {

// Rewrites the `unknown` cells, whatever they hold. Where no completion is positive definite, it
// leaves one whose smallest eigenvalue is about as high as it can be.
void complete_correlation(MatrixRef correlation, const std::vector<Edge>& unknown,
                          const Runtime& runtime);

// Sets one variable's correlations with the `missing` ones so that `inverse`, which stays the
// inverse of `correlation`, equals `target` there. Returns the largest change.
double fill_variable(int node, const std::vector<int>& missing, const Vector& target,
                     MatrixRef correlation, Matrix& inverse, const Runtime& runtime);

}  // namespace ggm
