// The Cholesky factor of a sparse positive definite matrix A, and the entries of inverse(A) on A's
// own pattern by Takahashi's recurrence, which Eigen's solvers lack. The dense tail of the factor
// runs on the vector kernels.
#pragma once

#include <vector>

#include "core/linalg/factor_pattern.h"
#include "core/linalg/product.h"
#include "core/runtime/runtime.h"

namespace ggm {

class SparseCholesky {
 public:
  // Plans for any matrix with these edges, which may be in any order.
  SparseCholesky(int size, const std::vector<Edge>& edges);

  // What factor() and inverse_on_pattern() cost together, in operations of a dense product.
  [[nodiscard]] double flops() const { return pattern_.flops; }

  // Whether the matrix is positive definite. Only then may the calls below follow.
  [[nodiscard]] bool factor(const ConstVectorRef& diagonal, const ConstVectorRef& values,
                            const Runtime& runtime);

  [[nodiscard]] double log_det() const;

  // inverse(A) on the diagonal and the edges.
  void inverse_on_pattern(VectorRef diagonal, VectorRef values, const Runtime& runtime);

  // rows becomes rows inverse(A).
  void solve_rows(MatrixRef rows, const Runtime& runtime);

  // The nodes, as they are eliminated.
  [[nodiscard]] const std::vector<int>& order() const { return pattern_.order; }

  // Each column of inverse(A) once, on any thread, without holding them all. Rows and columns go by
  // their position in order(). Under kLower, the entries above the diagonal are unset.
  using ColumnVisitor = std::function<void(int position, const ConstVectorRef& column, int worker)>;
  void for_each_inverse_column(Part part, const ColumnVisitor& visit, const Runtime& runtime);

  // The whole of inverse(A), exactly symmetric.
  void write_inverse(MatrixRef whole, const Runtime& runtime);
  Matrix inverse(const Runtime& runtime);

 private:
  [[nodiscard]] int head_size() const { return count_of(pattern_.starts) - 1; }
  [[nodiscard]] int tail_size() const { return count_of(pattern_.order) - head_size(); }
  [[nodiscard]] Index slot(int row, int column) const;
  [[nodiscard]] Eigen::Map<Matrix> tail_of(Vector& entries) const;
  template <typename Visit>
  void for_each_pair_below(int column, const Visit& visit) const;
  void invert_tail(const Runtime& runtime);
  void start_inverse_rows(int top, MatrixRef panel) const;
  void complete_inverse_rows(int first, MatrixRef panel) const;
  void solve_panel(MatrixRef rows, const Runtime& runtime);

  FactorPattern pattern_;
  std::vector<Index> diagonal_slots_;
  std::vector<Index> edge_slots_;
  // Both hold the head's entries and then the tail's square.
  Vector factor_;
  Vector inverse_;
  bool tail_inverted_ = false;
};

}  // namespace ggm
