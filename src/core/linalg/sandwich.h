// For a function of a sparse symmetric K, turns its gradient G into K G K on K's pattern. For
// tr(S K) - log det K that is Newton's step on a complete graph, and near it on any other.
#pragma once

#include <cmath>
#include <vector>

#include "core/linalg/types.h"
#include "core/runtime/runtime.h"

namespace ggm {

class Sandwich {
 public:
  Sandwich(int size, const std::vector<Edge>& edges);

  // Both vectors hold the diagonal and then one entry for each edge.
  void apply(const Vector& precision, Vector& gradient, const Runtime& runtime) const;

  // What that costs, in operations of a dense product.
  [[nodiscard]] double flops() const;

 private:
  struct Entry {
    int row;
    int parameter;
  };

  [[nodiscard]] double dense_flops() const { return 2e4 + 4 * std::pow(count_of(columns_), 3); }
  void apply_dense(const Vector& precision, Vector& gradient, const Runtime& runtime) const;

  std::vector<std::vector<Entry>> columns_;
  double sparse_flops_ = 0;
};

}  // namespace ggm
