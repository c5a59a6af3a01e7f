// The studies' values of one edge, weighted so that least squares on them is ordinary.
#pragma once

#include <vector>

#include "core/linalg/types.h"

namespace ggm {

// Each matrix has a row for each study and a column for each edge.
struct EffectTable {
  ConstMatrixRef values;
  ConstMatrixRef weights;   // About one over the variance; 0 where the study lacks the edge.
  ConstMatrixRef sampling;  // The sampling variance.
  std::vector<std::vector<int>> clusters;  // The studies of each.
};

// Only the studies that have the edge, with those of a cluster together.
struct EdgeStudies {
  EdgeStudies(const EffectTable& table, Index edge);

  [[nodiscard]] int cluster_count() const { return count_of(starts) - 1; }
  // The studies' rows of `design`, each times its root.
  void weigh(const ConstMatrixRef& design, MatrixRef weighted) const;

  std::vector<int> studies;
  std::vector<int> starts;  // Of each cluster, and then the end.
  Vector roots;             // Of the weights.
  Vector values;            // Times the roots.
  Vector sampling;          // Times the weights.
};

// Takes the first `known` columns, which are orthonormal or zero, out of the next, and scales that
// to length 1, or to 0 if nothing is left. Returns whether anything is.
bool extend_basis(MatrixRef columns, Index known);

// Least squares of an edge's values on a design, which may lose rank among its studies.
struct EdgeRegression {
  EdgeRegression(const EdgeStudies& edge, const ConstMatrixRef& design);

  Matrix weighted;  // The design.
  Matrix basis;     // With a column of zeros for each of its columns that adds nothing.
  Vector residuals;
  int rank = 0;
};

}  // namespace ggm
