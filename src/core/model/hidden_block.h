// The variables M that one study did not measure. Given its own, V, they have precision K[M, M] and
// mean -inverse(K[M, M]) K[M, V] x.
#pragma once

#include <vector>

#include "core/linalg/sparse_cholesky.h"
#include "core/model/panel.h"

namespace ggm {

class HiddenBlock {
 public:
  HiddenBlock(const Design& design, int size, const std::vector<Edge>& edges);

  // Whether K[M, M] is positive definite. Only then may the calls below follow.
  [[nodiscard]] bool factor(const SparseSymmetric& precision, const Runtime& runtime);

  [[nodiscard]] double log_det() const { return cholesky_.log_det(); }

  // Rows over the study's variables, extended to all variables by their conditional means.
  Matrix complete(const Matrix& rows, const SparseSymmetric& precision, const Runtime& runtime);

  // inverse(Sigma[V, V]).
  Matrix marginal_precision(const SparseSymmetric& precision, const Runtime& runtime);

  // Adds the conditional covariance to moments on the diagonal and the edges, or on any pairs.
  void add_covariance(Vector& moments, const Runtime& runtime);
  void add_covariance(const std::vector<Edge>& pairs, Vector& moments, const Runtime& runtime);

 private:
  [[nodiscard]] bool is_hidden(int node) const { return position_[node] >= 0; }
  std::vector<Edge> find_inner_edges(const std::vector<Edge>& edges);

  const Design* design_;
  std::vector<int> position_;  // In nodes_, or -1 for a measured variable.
  std::vector<int> nodes_;
  std::vector<int> inner_edges_;
  SparseCholesky cholesky_;
};

}  // namespace ggm
