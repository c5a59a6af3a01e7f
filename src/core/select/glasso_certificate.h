// Checks a precision matrix K against the glasso's optimality conditions: inverse(K) - S equals the
// penalty times the sign of K where K is not zero, and is within the penalty elsewhere.
#pragma once

#include <optional>

#include "core/select/glasso_sweep.h"

namespace ggm {

struct Certificate {
  double residual = 0;  // The largest violation.
  double log_det = 0;
  double trace = 0;  // Of S K.
};

// Nothing unless the matrix is positive definite. Its edges rise in `to`.
std::optional<Certificate> certify(const GlassoComponent& component,
                                   const SparseSymmetric& precision, const Runtime& runtime);

}  // namespace ggm
