#include "core/select/glasso_certificate.h"

#include <algorithm>

#include "core/linalg/sparse_cholesky.h"

namespace ggm {
namespace {

struct ColumnCheck {
  double residual;
  double trace;
};

// Column j, down to the diagonal.
ColumnCheck check_column(const GlassoComponent& component, const SparseSymmetric& precision, int j,
                         const ConstVectorRef& inverse, Matrix& workspace) {
  ColumnCheck check{std::abs(inverse[j] - component.target_variance(j)), precision.diagonal[j]};
  if (j == 0) return check;
  const auto record = [&](double gap) { check.residual = std::max(check.residual, gap); };
  const int first = component.nodes.first;
  auto correlations = workspace.col(0).head(j);
  auto penalties = workspace.col(1).head(j);
  component.problem.fill_correlations(first + j, first, correlations);
  component.problem.weights.fill_penalties(component.lambda, first + j, first, penalties);
  record(((inverse.head(j) - correlations).cwiseAbs() - penalties).maxCoeff());
  const std::vector<Edge>& edges = precision.edges;
  auto edge = std::partition_point(edges.begin(), edges.end(), [&](Edge e) { return e.to < j; });
  for (; edge != edges.end() && edge->to == j; ++edge) {
    const int i = edge->from;
    const double value = precision.values[edge - edges.begin()];
    record(std::abs(inverse[i] - correlations[i] - std::copysign(penalties[i], value)));
    check.trace += 2 * value * correlations[i];
  }
  return check;
}

}  // namespace

std::optional<Certificate> certify(const GlassoComponent& component,
                                   const SparseSymmetric& precision, const Runtime& runtime) {
  const NodeRange nodes = component.nodes;
  SparseCholesky cholesky(nodes.size, precision.edges);
  if (!cholesky.factor(precision.diagonal, precision.values, runtime)) return std::nullopt;
  std::vector<ColumnCheck> checks(nodes.size);
  std::vector<Matrix> workspaces(runtime.threads());
  cholesky.for_each_inverse_column(
      [&](int j, const ConstVectorRef& inverse, int worker) {
        workspaces[worker].resize(nodes.size, 2);
        checks[j] = check_column(component, precision, j, inverse, workspaces[worker]);
      },
      runtime);
  Certificate certificate{0, cholesky.log_det(), 0};
  for (const ColumnCheck check : checks) {
    certificate.residual = std::max(certificate.residual, check.residual);
    certificate.trace += check.trace;
  }
  return certificate;
}

}  // namespace ggm
