#include "core/select/glasso_certificate.h"

#include <algorithm>

#include "core/linalg/sparse_cholesky.h"

namespace ggm {

std::optional<Certificate> certify(const GlassoComponent& component,
                                   const SparseSymmetric& precision, const Runtime& runtime) {
  const NodeRange nodes = component.nodes;
  SparseCholesky cholesky(nodes.size, precision.edges);
  if (!cholesky.factor(precision.diagonal, precision.values, runtime)) return std::nullopt;
  const Matrix inverse = cholesky.inverse(runtime);
  Certificate certificate{0, cholesky.log_det(), precision.diagonal.sum()};
  const auto record = [&](double violation) {
    certificate.residual = std::max(certificate.residual, violation);
  };
  Vector correlations(nodes.size);
  Vector penalties(nodes.size);
  int edge = 0;
  for (int j = 0; j < nodes.size; ++j) {
    record(std::abs(inverse(j, j) - component.target_variance(j)));
    if (j == 0) continue;
    component.problem.fill_correlations(nodes.first + j, nodes.first, correlations.head(j));
    component.problem.weights.fill_penalties(component.lambda, nodes.first + j, nodes.first,
                                             penalties.head(j));
    record(((inverse.col(j) - correlations).cwiseAbs() - penalties).head(j).maxCoeff());
    for (; edge < count_of(precision.edges) && precision.edges[edge].to == j; ++edge) {
      const int i = precision.edges[edge].from;
      const double value = precision.values[edge];
      record(std::abs(inverse(i, j) - correlations[i] - std::copysign(penalties[i], value)));
      certificate.trace += 2 * value * correlations[i];
    }
  }
  return certificate;
}

}  // namespace ggm
