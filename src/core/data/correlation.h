// Correlations from complete rows of observations.
#pragma once

#include "core/linalg/types.h"
#include "core/runtime/runtime.h"

namespace ggm {

struct Standardized {
  Matrix columns;  // Centred and of length 1, so that their dot products are correlations.
  Vector mean;
  Vector sd;  // With divisor n - 1.
};

Standardized standardize(const ConstMatrixRef& data, const Runtime& runtime);

// Fills `correlation` from standardized columns: exactly symmetric, with a unit diagonal.
void correlate(const ConstMatrixRef& columns, MatrixRef correlation, const Runtime& runtime);

// The dot product of the two columns that each pair joins.
Vector column_products(const ConstMatrixRef& columns, const std::vector<Edge>& pairs);

}  // namespace ggm
