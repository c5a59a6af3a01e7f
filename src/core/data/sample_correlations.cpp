#include "core/data/sample_correlations.h"

#include "core/data/correlation.h"
#include "core/linalg/kernels.h"

namespace ggm {

double SampleCorrelations::between(int a, int b) const {
  if (source_ == Source::kMatrix) return stored_(a, b);
  return kernels().dot(stored_.col(a).data(), stored_.col(b).data(), stored_.rows());
}

void SampleCorrelations::fill(const std::vector<int>& nodes, MatrixRef block,
                              const Runtime& runtime) const {
  const int count = count_of(nodes);
  if (source_ == Source::kColumns) {
    correlate(gather_columns(stored_, nodes), block, runtime);
    return;
  }
  const auto fill_column = [&](Index j, int /*worker*/) {
    for (int i = 0; i < count; ++i) block(i, j) = stored_(nodes[i], nodes[j]);
  };
  runtime.parallel_for(count, std::cref(fill_column), kFlopsPerMove * count * count);
}

Matrix SampleCorrelations::among(const std::vector<int>& nodes, const Runtime& runtime) const {
  Matrix block = large_matrix(count_of(nodes), count_of(nodes));
  fill(nodes, block, runtime);
  return block;
}

}  // namespace ggm
