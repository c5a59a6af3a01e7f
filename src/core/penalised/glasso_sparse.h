// The glasso on a sparse Cholesky factor of K, for components with few edges. It never holds W.
//
// Each candidate pair is given the sign that its entry of K may take. The penalty is then linear,
// and the problem is a graph's likelihood with bounds at zero. Pairs that the certificate objects
// to become candidates for another round.
#pragma once

#include <optional>
#include <vector>

#include "core/penalised/glasso_component.h"

namespace ggm {

// Starts from the component's regressions and the `strong` pairs, and leaves the solution in the
// regressions. Gives up, changing nothing, where sweeps over W would be quicker.
std::optional<GlassoFit> solve_on_sparse_factor(GlassoComponent& component,
                                                const std::vector<Edge>& strong, double tolerance,
                                                const Runtime& runtime);

}  // namespace ggm
