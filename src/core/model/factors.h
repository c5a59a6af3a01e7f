// Variables that are L f + e, for hidden factors f with identity covariance, and residuals e with
// a sparse precision matrix.
#pragma once

#include "core/model/joint_likelihood.h"

namespace ggm {

struct FactorModel {
  SparseSymmetric precision;
  Matrix loadings;  // L, which may have no column.
};

Matrix times(const SparseSymmetric& matrix, const Matrix& columns);

// The precision matrix of the variables and then the factors, each of which is joined to all.
SparseSymmetric whole_precision(const FactorModel& model);

// For each block, rows whose cross-product is the expected moments of its residuals. The problem's
// size counts the factors, and its profiles are fitted to the model.
std::vector<Matrix> residual_roots(const JointProblem& problem, const FactorModel& model);

}  // namespace ggm
