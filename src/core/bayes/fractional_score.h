// The change in the fractional marginal likelihood of a decomposable graph from one edge.
//
// With nu = n - 1, adding an edge whose ends have s common neighbours, and partial correlation r
// given those, multiplies it by
//   Gamma((nu + s + 1) / 2) Gamma((s + 1) / 2) / (nu Gamma((nu + s) / 2) Gamma((s + 2) / 2))
// times (1 - r^2)^(-(nu - 1) / 2).
#pragma once

#include <vector>

#include "core/linalg/types.h"

namespace ggm {

inline constexpr double kImpossible = -kInfinity;

// Each thread needs its own copy. `correlation` must outlive it.
class FractionalScore {
 public:
  FractionalScore(const ConstMatrixRef& correlation, double n, int largest_clique);

  // The log of that factor; kImpossible if the edge's clique is too large or singular.
  double edge_gain(int a, int b, const std::vector<int>& common);

  // The same for an edge that the graph has. The edges of one large clique share one inverse.
  double present_edge_gain(int a, int b, const std::vector<int>& common);

  // An edge with no common neighbours needs a squared correlation above this to exceed `gain`.
  [[nodiscard]] double least_squared_correlation(double gain) const;

  [[nodiscard]] const double* correlations_with(int node) const {
    return correlation_.col(node).data();
  }

 private:
  bool extend_factor(int row, int node);
  bool invert_clique();

  Eigen::Map<const Matrix, 0, Eigen::OuterStride<>> correlation_;
  double exponent_;
  std::vector<double> constants_;
  // The Cholesky factor of the last clique, by rows, with reciprocals on the diagonal. Successive
  // cliques often start with the same nodes, whose rows are kept.
  std::vector<int> factored_;
  std::vector<double> factor_;
  // The inverse of the factor of `inverted_`, which is sorted.
  std::vector<int> clique_;
  std::vector<int> inverted_;
  Matrix inverse_;
};

}  // namespace ggm
