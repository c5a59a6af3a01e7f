// A graph's nodes in batches within which no two are joined: a greedy colouring.
#pragma once

#include <vector>

#include "core/graph/graph.h"

namespace ggm {

struct Batches {
  std::vector<int> order;
  std::vector<int> starts{0};  // In `order`, followed by its length.
};

Batches unjoined_batches(const Graph& graph, int largest);

}  // namespace ggm
