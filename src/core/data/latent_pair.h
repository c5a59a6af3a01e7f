// The correlation of two normal variables of which either may be seen only in ordered categories:
// polychoric, polyserial or Pearson's. Each margin is fitted first, from all of its own values, and
// the correlation then maximises the likelihood of the rows that have both (Olsson's two steps).
#pragma once

#include <cstdint>
#include <vector>

#include "core/linalg/types.h"

namespace ggm {

inline constexpr int kMostCategories = 255;

struct LatentMargin {
  // For each row. A missing value has the code categories(), and the score NaN.
  std::vector<std::uint8_t> codes;
  Vector scores;                   // Standardised values.
  std::vector<double> thresholds;  // Between the categories; none if the variable is continuous.

  [[nodiscard]] bool is_ordinal() const { return !codes.empty(); }
  [[nodiscard]] int categories() const { return count_of(thresholds) + 1; }
};

struct LatentPair {
  double correlation;  // NaN if either variable is constant in the rows that have both.
  double rows;
};

// With `influence`, also fills in each row's influence on the estimate, which includes that through
// the margins. It is zero for a row that lacks either variable.
LatentPair fit_latent_pair(const LatentMargin& first, const LatentMargin& second,
                           Vector* influence = nullptr);

}  // namespace ggm
