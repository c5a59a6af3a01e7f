#include "core/model/partial_correlation.h"

#include "core/linalg/product.h"
#include "core/model/information.h"

namespace ggm {

std::array<Slope, 3> partial_slopes(const SparseSymmetric& precision, int edge) {
  const auto [from, to] = precision.edges[edge];
  const Vector& diagonal = precision.diagonal;
  const double half = partial_correlation(precision, edge) / 2;
  return {{{count_of(diagonal) + edge, -1 / std::sqrt(diagonal[from] * diagonal[to])},
           {from, -half / diagonal[from]},
           {to, -half / diagonal[to]}}};
}

double partial_covariance(const SparseSymmetric& precision, const Matrix& of_entries, int first,
                          int second) {
  const std::array<Slope, 3> others = partial_slopes(precision, second);
  double total = 0;
  for (const auto& [row, left] : partial_slopes(precision, first)) {
    for (const auto& [column, right] : others) total += left * of_entries(row, column) * right;
  }
  return total;
}

Matrix partial_covariances(const FittedModel& model, const Runtime& runtime) {
  const int edge_count = count_of(model.precision.edges);
  Matrix covariance = Matrix::Constant(edge_count, edge_count, kNaN);
  const Information information(model.covariance, model.designs, model.precision.edges, {},
                                runtime);
  if (!information.is_regular()) return covariance;
  const Matrix inverse = information.inverse(runtime);
  runtime.parallel_for(
      edge_count,
      [&](Index column, int /*worker*/) {
        for (int row = static_cast<int>(column); row < edge_count; ++row) {
          covariance(row, column) =
              partial_covariance(model.precision, inverse, static_cast<int>(column), row);
        }
      },
      1e3 * static_cast<double>(covariance.size()));
  mirror_lower(covariance, runtime);
  return covariance;
}

}  // namespace ggm
