// How far a sample's correlations vary, from each row's influence on them, over what they would in
// normal data. The influence of standardised values (x, y) is xy - r (x^2 + y^2) / 2.
#pragma once

#include <vector>

#include "core/linalg/types.h"
#include "core/runtime/runtime.h"

namespace ggm {

// Each column with mean 0 and mean square 1. Here and below, NaN marks a missing value.
Matrix standard_columns(const ConstMatrixRef& data);

// For each column, Jarque and Bera's statistic, whose mean in normal data is 2.
Vector departures_from_normal(const Matrix& standard);

// A ratio for each pair. It is 1 for a pair with too few rows to tell.
Vector correlation_variance_ratios(const Matrix& standard, const std::vector<Edge>& pairs,
                                   const Runtime& runtime);

// The mean over pairs of the squared correlations of its estimate with those of all `pairs`, itself
// included. It multiplies the variance of a sum of their squared errors.
double correlation_dependence(const Matrix& standard, const std::vector<Edge>& pairs,
                              const Runtime& runtime);

// The standardised residuals of each variable on its neighbours in `precision`. Their correlations
// vary as the partial correlations do. A fit leans towards its own rows, so each is moved back out
// by its leverage, which is `leverage` times its squared distance.
Matrix standard_residuals(const Matrix& standard, const SparseSymmetric& precision,
                          double leverage);

}  // namespace ggm
