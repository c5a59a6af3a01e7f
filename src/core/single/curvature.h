// Second derivatives of log det in some entries of a symmetric matrix. An entry with from == to is
// on the diagonal, and such entries come first.
#pragma once

#include <vector>

#include "core/linalg/types.h"
#include "core/runtime/runtime.h"

namespace ggm {

// The diagonal, and then the edges.
std::vector<Edge> parameter_entries(int size, const std::vector<Edge>& edges);

// Adds weight * (M_ia M_jb + M_ib M_ja) between entries ij and ab, halved for each that is on the
// diagonal. `sums` has a row for each entry and a column for each of the first few, and only its
// lower triangle is written.
void add_entry_products(double weight, const Matrix& matrix, const std::vector<Edge>& entries,
                        Matrix& sums, const Runtime& runtime);

// The lower triangle of the Hessian of -log det A, given inverse(A).
Matrix log_det_curvature(const Matrix& inverse, const std::vector<Edge>& entries,
                         const Runtime& runtime);

}  // namespace ggm
