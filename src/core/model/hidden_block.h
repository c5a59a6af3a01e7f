// The variables M that one block did not measure. Given its own, V, they have precision K[M, M] and
// mean -inverse(K[M, M]) K[M, V] x.
#pragma once

#include <vector>

#include "core/linalg/sparse_cholesky.h"
#include "core/model/block.h"

namespace ggm {

class HiddenBlock {
 public:
  // The profile outlives the object.
  HiddenBlock(const BlockProfile& profile, int size, const std::vector<Edge>& edges);

  // Whether K[M, M] is positive definite. Only then may the calls below follow.
  [[nodiscard]] bool factor(const SparseSymmetric& precision, const Runtime& runtime);

  [[nodiscard]] double log_det() const { return cholesky_.log_det(); }

  // inverse(Sigma[V, V]).
  Matrix marginal_precision(const SparseSymmetric& precision, const Runtime& runtime);

  // Extends the block's rows to M by their conditional means, and returns their products on the
  // diagonal and the edges. Only then may the calls below follow.
  const Vector& complete(const SparseSymmetric& precision, const Runtime& runtime);

  [[nodiscard]] Matrix completed_rows() const;

  // Adds the conditional covariance to moments on the diagonal and the edges.
  void add_covariance(Vector& moments, const Runtime& runtime);
  // Adds `factor` times it to a matrix over all variables.
  void add_covariance(double factor, Matrix& moments, const Runtime& runtime);

  // The conditional covariance of the last `count` variables of M.
  Matrix last_covariance(Index count, const Runtime& runtime);

  // The products of any pairs, with their conditional covariance.
  Vector expected_products(const std::vector<Edge>& pairs, const Runtime& runtime);

 private:
  [[nodiscard]] bool is_hidden(int node) const { return places_[node] < 0; }
  [[nodiscard]] int hidden_place(int node) const { return -1 - places_[node]; }
  std::vector<Edge> find_inner_edges(const std::vector<Edge>& edges);
  // For rows over V, each column of which is multiplied by its `sd`.
  Matrix conditional_means(const Matrix& rows, const Vector& sd, const SparseSymmetric& precision,
                           const Runtime& runtime);
  [[nodiscard]] double product_of(int a, int b) const;

  const BlockProfile* profile_;
  std::vector<int> nodes_;   // M.
  std::vector<int> places_;  // Each variable's in V, or -1 less its place in M.
  std::vector<int> inner_edges_;
  std::vector<int> crossing_edges_;
  SparseCholesky cholesky_;
  Matrix means_;
  Vector products_;
};

}  // namespace ggm
