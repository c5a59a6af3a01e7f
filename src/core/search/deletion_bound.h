// A bound on what deleting any set D of some edges can save, when each is charged `charge`.
//
// Deleting D frees W on D, so W + Z is a valid bound for any Z on D. With P the precision matrix
// scaled to a unit diagonal, and no eigenvalue of P Z below -r,
//   log det (I + P Z) >= tr(P Z) - stretch(r) tr(P Z P Z) / 2.
// Give each edge a fixed step in Z, and share out the cross terms that work against it. What is
// left is a gain that each edge brings whatever else is deleted, and these gains add up. The cross
// terms that work for them add more, by x y >= x + y - 1 for the indicators of two deletions.
#pragma once

#include <vector>

#include "core/single/tracked_fit.h"

namespace ggm {

// Holds workspaces: one for each thread.
class DeletionBound {
 public:
  explicit DeletionBound(double charge) : charge_(charge) {}

  // Prepares for the first `count` of `edges`, or any fewer.
  void prepare(const TrackedFit& fit, const std::vector<Edge>& edges, int count);

  // The most by which deleting some of the first `count` edges can lower log det W + charges.
  double most_saved(int count);

 private:
  double stretch(int count);
  double overlap(int count, double factor);

  double charge_;
  int size_ = 0;
  std::vector<Edge> edges_;
  double spread_ = 1;  // At least the largest eigenvalue of P.
  Vector strengths_;   // Absolute partial correlations.
  Matrix conflicts_;   // The positive parts of the cross terms.
  Matrix supports_;    // Their negative parts.
  Vector steps_;
  Vector savings_;
};

}  // namespace ggm
