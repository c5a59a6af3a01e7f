// The Fisher information of several blocks about K's diagonal and edges, in that order. Where every
// block fits its own scale for a variable, that variable's diagonal entry is arbitrary, and is held
// fixed.
#pragma once

#include <vector>

#include "core/model/block.h"

namespace ggm {

// Above this many parameters, fits and standard errors do without the whole matrix.
inline constexpr int kDenseParameterLimit = 1500;
// With more variables than this, many cheap steps cost less than one information matrix.
inline constexpr int kFewVariables = 80;

// Adds the blocks' information about `entries`, which start with the whole diagonal. `lower` has a
// row for each entry and a column for each of the first few, and `own` has the information of each
// of the others with itself. Returns false where a block's covariance is singular.
//
// With M = Sigma[, V] inverse(Sigma[V, V]) Sigma[V, ], a block has size * (M_ia M_jb + M_ib M_ja)
// between ij and ab, halved for each diagonal entry, less what its own parameters absorb.
[[nodiscard]] bool add_information(const Matrix& sigma, const Matrix& precision,
                                   const std::vector<Design>& designs,
                                   const std::vector<Edge>& entries, Matrix& lower, Vector& own,
                                   const Runtime& runtime);

class Information {
 public:
  // `additions` are absent edges, whose information with the parameters is wanted too.
  Information(const Matrix& sigma, const std::vector<Design>& designs,
              const std::vector<Edge>& edges, const std::vector<Edge>& additions,
              const Runtime& runtime);

  // Whether the blocks identify the parameters. Only then may the calls below follow.
  [[nodiscard]] bool is_regular() const { return regular_; }

  // Multiplies by the inverse of the information.
  void solve(Vector& direction) const;
  [[nodiscard]] Matrix inverse(const Runtime& runtime) const;

  // Between each addition and the parameters, and of each addition with itself.
  [[nodiscard]] ConstMatrixRef cross() const { return block_.bottomRows(own_.size()); }
  [[nodiscard]] const Vector& own() const { return own_; }

 private:
  void fix_arbitrary_scales(const std::vector<Design>& designs, int size);

  Matrix block_;  // The parameters and then the additions, by the parameters. Its top is a factor.
  Vector own_;
  std::vector<int> fixed_;
  bool regular_ = true;
};

}  // namespace ggm
