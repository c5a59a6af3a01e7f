#include "core/model/pooled_correlation.h"

#include <algorithm>
#include <cmath>

#include "core/linalg/product.h"

namespace ggm {

double pool_correlations(const std::vector<Panel>& panels, MatrixRef pooled,
                         const Runtime& runtime) {
  // Until the end, the lower triangle sums size * correlation, and the upper sums the sizes.
  pooled.setZero();
  for (const Panel& panel : panels) {
    const std::vector<int>& variables = panel.design.variables;
    Matrix weighted = Matrix::Zero(count_of(variables), count_of(variables));
    add_product(panel.design.size, transposed(panel.root), as_is(panel.root), weighted, runtime,
                Part::kLower);
    for (int j = 0; j < count_of(variables); ++j) {
      runtime.check_interrupt();
      for (int i = 0; i < j; ++i) pooled(variables[i], variables[j]) += panel.design.size;
      for (int i = j + 1; i < count_of(variables); ++i)
        pooled(variables[i], variables[j]) += weighted(i, j);
    }
  }
  double largest = 0;
  for (Index j = 1; j < pooled.cols(); ++j)
    largest = std::max(largest, pooled.col(j).head(j).maxCoeff());
  for (Index j = 0; j < pooled.cols(); ++j) {
    runtime.check_interrupt();
    for (Index i = j + 1; i < pooled.rows(); ++i) {
      if (pooled(j, i) > 0) pooled(i, j) /= std::sqrt(pooled(j, i) * largest);
    }
  }
  mirror_lower(pooled, runtime);
  pooled.diagonal().setOnes();
  return largest;
}

}  // namespace ggm
