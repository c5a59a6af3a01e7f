// The graphical lasso: maximise log det K - trace(S K) - lambda sum(weight |K|).
#pragma once

#include <vector>

#include "core/select/glasso_component.h"
#include "core/select/linkage.h"

namespace ggm {

// Fits at falling values of lambda, each starting from the last.
class GlassoPath {
 public:
  GlassoPath(const ConstMatrixRef& correlation, const PenaltyWeights& weights,
             double smallest_lambda, const GlassoOptions& options, const Runtime& runtime);

  GlassoFit fit(double lambda);

 private:
  // Where a node's diagonal entry of W lies, and how far apart the columns around it are.
  struct Slot {
    Index offset;
    Index stride;
  };

  void lay_out(double smallest_lambda);
  GlassoComponent component(NodeRange nodes, double lambda);
  void start_cold(GlassoComponent& component) const;
  void start_warm(GlassoComponent& component);

  GlassoOptions options_;
  const Runtime& runtime_;
  Linkage linkage_;
  PenalisedProblem problem_;
  // One square of W for each component at the smallest lambda, touched only as components grow.
  Vector covariances_;
  std::vector<Slot> slots_;
  std::vector<NodeRegression> regressions_;
  std::vector<NodeRange> last_component_;  // Of each node. Empty before the first fit.
  std::vector<Lasso> lassos_;
};

// One fit from standardized columns, given its components. Each thread holds only one component's
// correlations at a time.
GlassoFit glasso_by_components(const ConstMatrixRef& columns,
                               const std::vector<std::vector<int>>& components,
                               const PenaltyWeights& weights, double lambda,
                               const GlassoOptions& options, const Runtime& runtime);

}  // namespace ggm
