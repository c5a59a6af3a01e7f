// The low eigenvalues of a correlation matrix. Factors and products do the work, because they run
// on threads and can be interrupted, which a library's eigendecomposition can't.
#pragma once

#include "core/linalg/types.h"
#include "core/runtime/runtime.h"

namespace ggm {

// Whether each variable keeps over `least_variance` given those before it.
bool is_regular(Matrix correlation, double least_variance, const Runtime& runtime);

// Allows for the error of arithmetic in a singular matrix.
bool is_semidefinite(const ConstMatrixRef& correlation, const Runtime& runtime);

// The smallest eigenvalue of a matrix that is not semidefinite, to about five digits.
double negative_eigenvalue(const ConstMatrixRef& correlation, const Runtime& runtime);

// Replaces the eigenvalues under `below`, which is positive, and restores the unit diagonal.
Matrix replace_eigenvalues(const ConstMatrixRef& correlation, double below, double by,
                           const Runtime& runtime);

// From the lower triangle of a covariance matrix. Returns the standard deviations.
Vector scale_to_correlation(MatrixRef covariance);

}  // namespace ggm
