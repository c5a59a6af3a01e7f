// One block's score for some entries of K, and what its own scales and unreported correlations take
// from its information about them.
#pragma once

#include <vector>

#include "core/model/block.h"

namespace ggm {

class DesignInformation {
 public:
  // `entries` start with the whole diagonal. The arguments outlive the object.
  DesignInformation(const Matrix& sigma, const Design& design, const std::vector<Edge>& entries,
                    const Runtime& runtime);

  // Only then may the calls below follow.
  [[nodiscard]] bool is_regular() const { return regular_; }

  // Subtracts what the block's own parameters absorb, from sums as in add_information().
  void subtract_absorbed(Matrix& lower, Vector& own) const;

  // The slope of the log-likelihood in each entry, for a block with these second moments.
  [[nodiscard]] Vector score(const Matrix& moments) const;

  // Adds how the score moves with the log scale of each variable, in a column for each.
  void add_scale_slopes(Matrix& slopes) const;

 private:
  void find_nuisance();

  const Design& design_;
  const std::vector<Edge>& entries_;
  const Runtime& runtime_;
  const std::vector<Edge>& cells_;  // The unreported pairs.
  Matrix block_;                    // Sigma[V, V].
  Matrix precision_;
  Matrix columns_;  // Sigma[, V].
  Matrix slopes_;   // Of every variable on V.
  // The factor of the information about the block's own parameters, and under it, whitened, their
  // information with the entries and with the scales.
  Matrix factor_;
  Matrix absorbed_;
  Matrix absorbed_scales_;
  bool regular_ = false;
};

}  // namespace ggm
