// Turns the gradient in K into a step, by adding up Newton's step for each edge's two variables
// alone. That is nearly Newton's whole step on a tree, however strong the correlations, whereas the
// sandwich then overshoots.
#pragma once

#include <vector>

#include "core/linalg/types.h"

namespace ggm {

// Both vectors hold the diagonal and then one entry for each edge.
Vector pairwise_step(const std::vector<Edge>& edges, const Vector& covariance,
                     const Vector& gradient);

}  // namespace ggm
