// The objective tr(S K) - log det K of one study, evaluated on a sparse Cholesky factor of K.
// Its parameters are K's diagonal and then K's entry for each edge.
#pragma once

#include <vector>

#include "core/linalg/sandwich.h"
#include "core/linalg/sparse_cholesky.h"
#include "core/optim/lbfgs.h"

namespace ggm {

class SparseLikelihood final : public Objective {
 public:
  // `sample` is S on the graph. The search stops when inverse(K) is within `tolerance` of it.
  SparseLikelihood(SparseSymmetric sample, double tolerance, const Runtime& runtime);

  bool evaluate(Iterate& point) override;
  void precondition(const Iterate& point, Vector& direction) override;
  bool should_stop(const Iterate& point, double expected_gain) override;

  [[nodiscard]] int size() const { return static_cast<int>(sample_.diagonal.size()); }
  [[nodiscard]] const std::vector<Edge>& edges() const { return sample_.edges; }
  // About what one step of minimize() costs.
  [[nodiscard]] double step_flops() const;
  // Of the last point evaluated.
  SparseCholesky& factor() { return factor_; }

 private:
  SparseSymmetric sample_;
  double tolerance_;
  const Runtime& runtime_;
  SparseCholesky factor_;
  Sandwich sandwich_;
};

}  // namespace ggm
