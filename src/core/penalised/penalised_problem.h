// A correlation matrix with a weight on each entry: the penalty there is lambda times the weight.
#pragma once

#include <cmath>
#include <vector>

#include "core/linalg/types.h"

namespace ggm {

// The weight of a forbidden pair. A forced pair has weight 0.
inline constexpr double kForbidden = kInfinity;

struct PenaltyWeights {
  struct Listed {
    int other;
    double weight;
  };

  // A listed pair has its own weight. Any other has scale[i] scale[j] times its entry in `matrix`,
  // or times `common` where there is no matrix.
  std::vector<std::vector<Listed>> listed;
  Vector scale;
  const double* matrix = nullptr;  // Square and symmetric, in the caller's memory.
  Index matrix_stride = 0;
  std::vector<int> matrix_rows;
  double common = 1;
  Vector diagonal;

  // Later entries for a pair replace earlier ones.
  void list(Edge pair, double weight);

  // The weights among `nodes`, numbered by their place in that list.
  [[nodiscard]] PenaltyWeights among(const std::vector<int>& nodes) const;

  // The penalties between `node` and the nodes from `first` on. The node's own is kForbidden.
  void fill_penalties(double lambda, int node, int first, VectorRef penalties) const;
};

// Consecutive nodes of a problem.
struct NodeRange {
  int first;
  int size;

  [[nodiscard]] int end() const { return first + size; }
};

// Reads the caller's correlation matrix in place, with its variables in another order.
struct PenalisedProblem {
  ConstMatrixRef correlation;
  std::vector<int> order;
  PenaltyWeights weights;  // Numbered by place in `order`.

  // The problem among the nodes `first` + nodes[k], numbered by k.
  [[nodiscard]] PenalisedProblem among(int first, std::vector<int> nodes) const;

  // The correlations between `node` and the nodes from `first` on.
  void fill_correlations(int node, int first, VectorRef correlations) const;
};

enum class PathStatus { kConverged, kNotConverged, kNoSolution };

}  // namespace ggm
