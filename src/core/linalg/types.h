// The matrix types of the core. Indices start at 0.
#pragma once

#include <Eigen/Core>
#include <limits>
#include <map>
#include <tuple>
#include <vector>

#include "core/runtime/pages.h"

namespace ggm {

using Index = Eigen::Index;
using Matrix = Eigen::MatrixXd;
using Vector = Eigen::VectorXd;
using MatrixRef = Eigen::Ref<Matrix>;
using ConstMatrixRef = Eigen::Ref<const Matrix>;
using VectorRef = Eigen::Ref<Vector>;
using ConstVectorRef = Eigen::Ref<const Vector>;

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
inline constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();

inline constexpr Index kLine = 8;  // Numbers in a cache line.

// An indexed multiplication takes as long as this many operations of a dense product.
inline constexpr double kFlopsPerSparseVisit = 40;

// A pair of variables, with from < to. Lists of edges are sorted unless they say otherwise.
struct Edge {
  int from;
  int to;

  static Edge between(int a, int b) { return a < b ? Edge{a, b} : Edge{b, a}; }
  friend bool operator==(Edge a, Edge b) { return a.from == b.from && a.to == b.to; }
  friend bool operator<(Edge a, Edge b) { return std::tie(a.from, a.to) < std::tie(b.from, b.to); }
};

// A symmetric matrix that is zero off its diagonal and edges, such as a precision matrix.
struct SparseSymmetric {
  Vector diagonal;
  std::vector<Edge> edges;
  Vector values;  // One for each edge.
};

template <typename Container>
int count_of(const Container& items) {
  return static_cast<int>(items.size());
}

inline SparseSymmetric sparse_from(Vector diagonal, const std::map<Edge, double>& entries) {
  SparseSymmetric matrix{std::move(diagonal), {}, Vector(count_of(entries))};
  for (const auto& [edge, value] : entries) {
    matrix.values[count_of(matrix.edges)] = value;
    matrix.edges.push_back(edge);
  }
  return matrix;
}

// With its entries unset.
inline Matrix large_matrix(Index rows, Index columns) {
  Matrix matrix(rows, columns);
  prefer_large_pages(matrix.data(), matrix.size());
  return matrix;
}

// matrix[rows, columns].
inline Matrix gather(const ConstMatrixRef& matrix, const std::vector<int>& rows,
                     const std::vector<int>& columns) {
  Matrix block = large_matrix(count_of(rows), count_of(columns));
  for (int j = 0; j < count_of(columns); ++j) {
    for (int i = 0; i < count_of(rows); ++i) block(i, j) = matrix(rows[i], columns[j]);
  }
  return block;
}

// matrix[nodes, nodes] += factor * block.
inline void add_among(double factor, const Matrix& block, const std::vector<int>& nodes,
                      Matrix& matrix) {
  for (int j = 0; j < count_of(nodes); ++j) {
    for (int i = 0; i < count_of(nodes); ++i) matrix(nodes[i], nodes[j]) += factor * block(i, j);
  }
}

// matrix[, columns].
inline Matrix gather_columns(const ConstMatrixRef& matrix, const std::vector<int>& columns) {
  Matrix block = large_matrix(matrix.rows(), count_of(columns));
  for (int j = 0; j < count_of(columns); ++j) block.col(j) = matrix.col(columns[j]);
  return block;
}

}  // namespace ggm
