#pragma once

#include <vector>

#include "core/linalg/types.h"

namespace ggm {

// The nodes in an order of elimination that makes little fill: approximate minimum degree.
std::vector<int> fill_reducing_order(int size, const std::vector<Edge>& edges);

}  // namespace ggm
