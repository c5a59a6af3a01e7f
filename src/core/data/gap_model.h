// Independent normal vectors with mean zero, some of whose entries are missing.
//
// With precision K, the missing entries M of a vector given the rest O have covariance
// inverse(K_MM) and mean -inverse(K_MM) K_MO x_O, so a vector costs only as much as it lacks.
#pragma once

#include <optional>
#include <vector>

#include "core/linalg/types.h"
#include "core/runtime/runtime.h"

namespace ggm {

struct Expectation {
  Matrix filled_scatter;  // The sum of x x', with conditional means in the gaps.
  Matrix gap_covariance;  // The sum of the conditional covariances.
  double log_det = 0;     // The sum of log det K_MM.
};

class GapModel {
 public:
  // Each column is a vector, in which NaN marks a missing entry.
  explicit GapModel(Matrix vectors);

  // With the conditional means of the last expect() in the gaps, or zeros before it.
  [[nodiscard]] const Matrix& filled() const { return vectors_; }

  // The E step. Empty when some K_MM is not positive definite.
  std::optional<Expectation> expect(const Matrix& precision, const Runtime& runtime);

  // For each entry of each vector, the precision of that entry given the others that are present,
  // as a share of its precision given all others. It is 0 for a missing entry.
  [[nodiscard]] Matrix retained_precision(const Matrix& precision, const Runtime& runtime) const;

 private:
  struct Pattern {
    std::vector<int> missing;
    std::vector<int> vectors;
  };

  bool fill(const Pattern& pattern, const Matrix& precision, Expectation& sums,
            const Runtime& runtime);

  Matrix vectors_;
  std::vector<Pattern> patterns_;
  double flops_ = 0;
};

}  // namespace ggm
