// Where the Cholesky factor of a sparse matrix is not zero. The columns that fill makes nearly
// dense come last, as one dense tail. The others are the head.
#pragma once

#include <vector>

#include "core/linalg/types.h"

namespace ggm {

struct FactorPattern {
  std::vector<int> order;  // The nodes, as they are eliminated.
  // The head's columns, each with its diagonal first. Rows are positions in `order`, and rise.
  std::vector<Index> starts{0};
  std::vector<int> rows;
  // What the factor and its selected inverse cost, in operations of a dense product.
  double flops = 0;
};

// The edges may be in any order.
FactorPattern factor_pattern(int size, const std::vector<Edge>& edges);

}  // namespace ggm
