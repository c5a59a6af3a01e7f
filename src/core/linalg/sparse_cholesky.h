// The Cholesky factor of a sparse positive definite matrix A, and the entries of inverse(A) on A's
// own pattern by Takahashi's recurrence, which Eigen's solvers lack. Once fill makes the remaining
// columns nearly dense they form one dense tail, which runs on the vector kernels.
#pragma once

#include <vector>

#include "core/linalg/types.h"
#include "core/runtime/runtime.h"

namespace ggm {

class SparseCholesky {
 public:
  // Plans for any matrix with these edges, which may be in any order.
  SparseCholesky(int size, const std::vector<Edge>& edges);

  // Whether the matrix is positive definite. Only then may the calls below follow.
  [[nodiscard]] bool factor(const ConstVectorRef& diagonal, const ConstVectorRef& values,
                            const Runtime& runtime);

  [[nodiscard]] double log_det() const;

  // inverse(A) on the diagonal and the edges.
  void inverse_on_pattern(VectorRef diagonal, VectorRef values, const Runtime& runtime);

  // rows becomes rows inverse(A).
  void solve_rows(MatrixRef rows, const Runtime& runtime);

  // Each column of inverse(A) once, in any order and on any thread, without holding them all.
  using ColumnVisitor = std::function<void(int node, const ConstVectorRef& column, int worker)>;
  void for_each_inverse_column(const ColumnVisitor& visit, const Runtime& runtime);

  // The whole of inverse(A), exactly symmetric.
  Matrix inverse(const Runtime& runtime);

 private:
  [[nodiscard]] int head_size() const { return count_of(starts_) - 1; }
  [[nodiscard]] int tail_size() const { return count_of(order_) - head_size(); }
  [[nodiscard]] Index slot(int row, int column) const;
  [[nodiscard]] Eigen::Map<Matrix> tail_of(Vector& entries) const;
  template <typename Visit>
  void for_each_pair_below(int column, const Visit& visit) const;
  void plan_head(const std::vector<Edge>& edges, const std::vector<int>& position);
  void invert_tail(const Runtime& runtime);
  void start_inverse_rows(int top, MatrixRef panel) const;
  void complete_inverse_rows(MatrixRef panel) const;
  void solve_panel(MatrixRef rows, const Runtime& runtime);

  std::vector<int> order_;
  // The head's columns, each with its diagonal first. Rows are positions in order_.
  std::vector<Index> starts_{0};
  std::vector<int> rows_;
  std::vector<Index> diagonal_slots_;
  std::vector<Index> edge_slots_;
  // Both hold the head's entries and then the tail's square.
  Vector factor_;
  Vector inverse_;
  bool tail_inverted_ = false;
};

}  // namespace ggm
