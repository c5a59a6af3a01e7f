// The unit of data in the joint likelihood: a set of variables V, their second moments and a
// weight. A block has covariance D Sigma[V, V] D, where D is diagonal. A study is one or more
// blocks.
#pragma once

#include <vector>

#include "core/graph/graph.h"
#include "core/linalg/types.h"
#include "core/runtime/runtime.h"

namespace ggm {

// What a block measured, which is all that its Fisher information depends on.
struct Design {
  std::vector<int> variables;    // Sorted.
  std::vector<Edge> unreported;  // Pairs with no correlation, by position in `variables`.
  bool free_scale = false;       // Whether D is fitted.
  double size = 0;               // The weight, in individuals.

  [[nodiscard]] bool has_own_parameters() const { return free_scale || !unreported.empty(); }
  // The others of `count` variables.
  [[nodiscard]] std::vector<int> unmeasured(int count) const;
};

struct Block {
  Design design;
  Matrix root;         // root' root is the second moments of the study's standardised variables.
  Vector sd;           // The study's deviations in the units of Sigma: a start, if D is fitted.
  double log_det = 0;  // Of those moments. Needed only with unreported pairs.
};

struct CorrelationRoot {
  Matrix rows;     // The fewest whose cross-product is the matrix.
  double log_det;  // NaN for a singular matrix.
};

// Of a positive semidefinite matrix.
CorrelationRoot correlation_root(const ConstMatrixRef& correlation, const Runtime& runtime);

// A block's D and unreported correlations, at their best values for the current Sigma.
//
// Filling the unreported cells with the values that Sigma explains best uses each reported cell
// once, and to second order is generalised least squares on the reported cells.
class BlockProfile {
 public:
  BlockProfile(const Block& block, const Runtime& runtime);

  [[nodiscard]] const Design& design() const { return block_->design; }

  // Where the block has its own parameters, fits them to `precision`, the inverse of Sigma[V, V],
  // from the last values.
  void fit(const Matrix& precision, const Runtime& runtime);

  [[nodiscard]] const Matrix& root() const {
    return filled_root_.size() > 0 ? filled_root_ : block_->root;
  }
  // Rows whose cross-product is the block's covariance in the units of Sigma.
  [[nodiscard]] Matrix scaled_root() const { return root() * sd_.asDiagonal(); }
  [[nodiscard]] const Vector& sd() const { return sd_; }

  // Records log det Sigma[V, V] + tr(S inverse(Sigma[V, V])), S being scaled_root()'s product.
  void set_fit(double log_det_plus_trace);

  // -2 log-likelihood per individual of the standardised block, without its constant.
  [[nodiscard]] double misfit() const { return misfit_; }

 private:
  void fit_sd(const Matrix& precision, const Runtime& runtime);
  double fill_unreported(const Matrix& precision, const Runtime& runtime);

  const Block* block_;
  Graph unreported_;
  Vector sd_;
  double log_sd_;  // Their sum.
  Matrix correlation_;
  Matrix filled_root_;
  double filling_cost_ = 0;
  double misfit_ = 0;
};

}  // namespace ggm
