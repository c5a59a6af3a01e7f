// Which pairs of variables a collection of studies never saw together.
#pragma once

#include <vector>

#include "core/linalg/types.h"
#include "core/runtime/runtime.h"

namespace ggm {

struct Coverage {
  std::vector<int> variables;
  std::vector<Edge> gaps;  // The pairs it did not see, by position in `variables`.
};

std::vector<Edge> uncovered_pairs(int size, const std::vector<Coverage>& studies,
                                  const Runtime& runtime);

}  // namespace ggm
