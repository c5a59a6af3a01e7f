// Solves the glasso on one component.
#pragma once

#include "core/linalg/cholesky.h"
#include "core/penalised/glasso_certificate.h"

namespace ggm {

// A rough cost of one fit by sweeps, for each entry of W.
inline constexpr double kGlassoFlopsPerEntry = 1000;

struct GlassoOptions {
  double tolerance = 1e-4;
};

// Unless there is no solution, the precision matrix is positive definite.
struct GlassoFit {
  SparseSymmetric precision;
  Certificate certificate;
  PathStatus status = PathStatus::kConverged;
};

// Continues from the component's state, whose covariance is positive semidefinite.
GlassoFit solve_component(GlassoComponent& component, const GlassoOptions& options, Lasso& lasso,
                          const Runtime& runtime);

// The fit of several disjoint sets of variables together.
class GlassoFitBuilder {
 public:
  explicit GlassoFitBuilder(int size) { whole_.precision.diagonal.resize(size); }

  // variables[k] is the number in the whole of the part's k-th variable.
  void add(const GlassoFit& part, const int* variables);

  [[nodiscard]] GlassoFit finish();

 private:
  GlassoFit whole_;
  std::vector<std::pair<Edge, double>> entries_;
};

}  // namespace ggm
