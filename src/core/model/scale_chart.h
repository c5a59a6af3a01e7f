// Redundant coordinates for K = D B D: B's diagonal, B's edges, and then log D.
//
// A study that fits its own scales is blind to D, so the likelihood can have a long valley along D,
// curved in K's entries. Strong correlations make another valley, which is straight in them. A step
// follows both when D takes the part of it that changes the variances, and B the rest.
#pragma once

#include <vector>

#include "core/linalg/types.h"

namespace ggm {

class ScaleChart {
 public:
  ScaleChart(int size, const std::vector<Edge>& edges);

  // Returns the coordinates of K with D = 1. Until split_steps(), steps leave D alone.
  Vector centre_on(const Vector& entries);
  void split_steps(const Matrix& covariance);

  [[nodiscard]] Vector entries(const Vector& coordinates) const;
  [[nodiscard]] Vector gradient(const Vector& coordinates, const Vector& entries_gradient) const;

  // At the centre: the coordinates' step for one in K's entries, and the transpose of that map.
  [[nodiscard]] Vector step_from(const Vector& entries_step) const;
  [[nodiscard]] Vector gradient_for_entries(const Vector& gradient) const;

 private:
  // For each entry, the sum of the values of its two nodes; and the transpose of that map.
  [[nodiscard]] Vector sum_of_ends(const Vector& by_node) const;
  [[nodiscard]] Vector sum_by_node(const Vector& by_entry) const;

  int size_;
  std::vector<Edge> entries_;
  Vector centre_;
  Matrix scale_slopes_;  // Of log D in each entry of K. It has no rows while steps are not split.
};

}  // namespace ggm
