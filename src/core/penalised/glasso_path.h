// The state of the glasso's solver, kept from one penalty to the next.
#pragma once

#include <vector>

#include "core/penalised/glasso_component.h"
#include "core/penalised/linkage.h"

namespace ggm {

// Small components share the threads. A large or dominant one has them, and the memory, to itself.
void for_each_component(const std::vector<int>& sizes, const Runtime& runtime,
                        const Runtime::Task& task);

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
  void start_warm(GlassoComponent& component);
  GlassoFit sweep(GlassoComponent& component, Lasso& lasso);
  GlassoFit fit_component(NodeRange nodes, double lambda, Lasso& lasso);

  GlassoOptions options_;
  const Runtime& runtime_;
  Linkage linkage_;
  PenalisedProblem problem_;
  // One square of W for each component at the smallest lambda, touched only as components grow.
  AlignedNumbers covariances_;
  std::vector<Slot> slots_;
  std::vector<NodeRegression> regressions_;
  std::vector<double> relaxations_;        // A component uses that of its first node.
  std::vector<char> lacks_covariance_;     // Whether the last fit of a node left its W unwritten.
  std::vector<NodeRange> last_component_;  // Of each node. Empty before the first fit.
  double last_lambda_ = 0;
  std::vector<Lasso> lassos_;
};

}  // namespace ggm
