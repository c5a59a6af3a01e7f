#include "core/fit/sample_correlations.h"

#include "core/linalg/correlation.h"
#include "core/linalg/kernels.h"

namespace ggm {

double SampleCorrelations::between(int a, int b) const {
  if (source_ == Source::kMatrix) return stored_(a, b);
  return kernels().dot(stored_.col(a).data(), stored_.col(b).data(), stored_.rows());
}

Matrix SampleCorrelations::among(const std::vector<int>& nodes, const Runtime& runtime) const {
  if (source_ == Source::kMatrix) return gather(stored_, nodes, nodes);
  const int count = count_of(nodes);
  Matrix columns(stored_.rows(), count);
  for (int k = 0; k < count; ++k) columns.col(k) = stored_.col(nodes[k]);
  Matrix block(count, count);
  correlate(columns, block, runtime);
  return block;
}

}  // namespace ggm
