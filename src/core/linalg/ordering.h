// Orders of nodes and of edges.
#pragma once

#include <vector>

#include "core/linalg/types.h"

namespace ggm {

// The place of each node in `order`.
std::vector<int> ranks_of(const std::vector<int>& order);

// The edges among `size` nodes, stably sorted by one end, in linear time.
std::vector<Edge> sorted_by(int Edge::*end, const std::vector<Edge>& edges, int size);

// The nodes in an order of elimination that makes little fill: approximate minimum degree.
std::vector<int> fill_reducing_order(int size, const std::vector<Edge>& edges);

}  // namespace ggm
