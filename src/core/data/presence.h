// Which values of a matrix of observations are present, for counting rows by pair.
#pragma once

#include <bitset>
#include <vector>

#include "core/linalg/types.h"
#include "core/runtime/runtime.h"

namespace ggm {

class Presence {
 public:
  // NaN marks a missing value.
  explicit Presence(const ConstMatrixRef& data);

  // How many rows have both variables.
  [[nodiscard]] Index joint_rows(Edge pair) const;

  [[nodiscard]] std::vector<Edge> pairs_with_fewer(Index rows, const Runtime& runtime) const;

 private:
  static constexpr Index kWordBits = 64;

  Index rows_;
  std::vector<Index> counts_;
  std::vector<std::vector<std::bitset<kWordBits>>> columns_;
};

}  // namespace ggm
