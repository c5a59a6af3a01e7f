// One study as the joint likelihood sees it. Study k has covariance D Sigma[V, V] D, where V is its
// variables and D is diagonal.
#pragma once

#include <vector>

#include "core/graph/graph.h"
#include "core/linalg/types.h"
#include "core/runtime/runtime.h"

namespace ggm {

// What a study measured, which is all that its Fisher information depends on.
struct Design {
  std::vector<int> variables;  // Sorted.
  Graph unreported;            // Pairs with no correlation, by position in `variables`.
  bool free_scale = false;     // Whether D is fitted.
  double size = 0;

  [[nodiscard]] bool has_own_parameters() const {
    return free_scale || !unreported.edges().empty();
  }
};

struct Panel {
  Design design;
  Matrix root;         // root' root is the correlation matrix.
  Vector sd;           // The study's deviations in the units of Sigma: a start, if D is fitted.
  double log_det = 0;  // Of the correlation matrix. Needed only with unreported pairs.
};

struct CorrelationRoot {
  Matrix rows;     // The fewest whose cross-product is the matrix.
  double log_det;  // NaN for a singular matrix.
};

// Of a positive semidefinite matrix.
CorrelationRoot correlation_root(const ConstMatrixRef& correlation, const Runtime& runtime);

// A panel's D and unreported correlations, at their best values for the current Sigma.
//
// Filling the unreported cells with the values that Sigma explains best uses each reported cell
// once, and to second order is generalised least squares on the reported cells.
class PanelProfile {
 public:
  PanelProfile(const Panel& panel, const Runtime& runtime);

  [[nodiscard]] const Design& design() const { return panel_->design; }

  // Where the study has its own parameters, fits them to `precision`, the inverse of Sigma[V, V],
  // from the last values.
  void fit(const Matrix& precision, const Runtime& runtime);

  // Rows whose cross-product is the study's covariance in the units of Sigma.
  [[nodiscard]] Matrix scaled_root() const { return root() * sd_.asDiagonal(); }
  [[nodiscard]] const Vector& sd() const { return sd_; }

  // Records log det Sigma[V, V] + tr(S inverse(Sigma[V, V])), S being scaled_root()'s product.
  void set_fit(double log_det_plus_trace);

  // -2 log-likelihood per individual of the standardised study, without its constant.
  [[nodiscard]] double misfit() const { return misfit_; }

 private:
  [[nodiscard]] const Matrix& root() const {
    return filled_root_.size() > 0 ? filled_root_ : panel_->root;
  }
  void fit_sd(const Matrix& precision, const Runtime& runtime);
  double fill_unreported(const Matrix& precision, const Runtime& runtime);

  const Panel* panel_;
  Vector sd_;
  Matrix correlation_;
  Matrix filled_root_;
  double filling_cost_ = 0;
  double misfit_ = 0;
};

}  // namespace ggm
