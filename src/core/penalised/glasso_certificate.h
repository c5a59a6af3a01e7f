// Checks a precision matrix K against the glasso's optimality conditions: inverse(K) - S equals the
// penalty times the sign of K where K is not zero, and is within the penalty elsewhere.
#pragma once

#include <optional>

#include "core/linalg/sparse_cholesky.h"
#include "core/penalised/glasso_sweep.h"

namespace ggm {

// A pair that should get an entry of K with this sign.
struct Entrant {
  Edge pair;
  double sign;
};

struct Certificate {
  double residual = 0;  // The largest violation.
  double log_det = 0;
  double trace = 0;               // Of S K.
  std::vector<Entrant> entrants;  // A few for each variable, at most.
};

// `cholesky` holds the matrix's factor.
Certificate certify(const GlassoComponent& component, const SparseSymmetric& precision,
                    SparseCholesky& cholesky, const Runtime& runtime);

// Nothing unless the matrix is positive definite.
std::optional<Certificate> certify(const GlassoComponent& component,
                                   const SparseSymmetric& precision, const Runtime& runtime);

}  // namespace ggm
