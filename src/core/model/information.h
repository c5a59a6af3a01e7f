// The Fisher information of several studies about K's diagonal and edges, in that order.
//
// With M = Sigma[, V] inverse(Sigma[V, V]) Sigma[V, ], a study contributes
// size * (M_ia M_jb + M_ib M_ja) between ij and ab, halved for each diagonal entry, less what its
// own scales and unreported correlations absorb. Where every study fits its own scale for a
// variable, that variable's diagonal entry is arbitrary, and is held fixed.
#pragma once

#include <vector>

#include "core/model/panel.h"

namespace ggm {

// Above this many parameters, fits and standard errors do without the whole matrix.
inline constexpr int kDenseParameterLimit = 1500;
// With more variables than this, many cheap steps cost less than one information matrix.
inline constexpr int kFewVariables = 80;

class Information {
 public:
  // `additions` are absent edges, whose information with the parameters is wanted too.
  Information(const Matrix& sigma, const std::vector<Design>& designs,
              const std::vector<Edge>& edges, const std::vector<Edge>& additions,
              const Runtime& runtime);

  // Whether the studies identify the parameters. Only then may the calls below follow.
  [[nodiscard]] bool is_regular() const { return regular_; }

  // Multiplies by the inverse of the information.
  void solve(Vector& direction) const;
  [[nodiscard]] Matrix inverse(const Runtime& runtime) const;

  // Between each addition and the parameters, and of each addition with itself.
  [[nodiscard]] ConstMatrixRef cross() const { return block_.bottomRows(own_.size()); }
  [[nodiscard]] const Vector& own() const { return own_; }

 private:
  bool add_study(const Matrix& sigma, const Design& design, const Runtime& runtime);
  void add_products(const Matrix& explained, double size, const Runtime& runtime);
  void fix_arbitrary_scales(const std::vector<Design>& designs, int size);

  std::vector<Edge> entries_;  // The parameters, and then the additions.
  Matrix block_;               // All entries by the parameters. Its top becomes a factor.
  Vector own_;
  std::vector<int> fixed_;
  bool regular_ = true;
};

}  // namespace ggm
