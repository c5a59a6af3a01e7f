#include "core/model/partial_correlation.h"

#include "core/linalg/product.h"
#include "core/model/information.h"
#include "core/single/curvature.h"

namespace ggm {

std::array<Slope, 3> partial_slopes(const SparseSymmetric& precision, int edge) {
  const auto [from, to] = precision.edges[edge];
  const Vector& diagonal = precision.diagonal;
  const double half = partial_correlation(precision, edge) / 2;
  return {{{count_of(diagonal) + edge, -1 / std::sqrt(diagonal[from] * diagonal[to])},
           {from, -half / diagonal[from]},
           {to, -half / diagonal[to]}}};
}

void add_cell_slopes(double factor, Edge cell, const Matrix& sigma,
                     const std::vector<Edge>& entries, double* slopes) {
  const double* a = &sigma(0, cell.from);
  const double* b = &sigma(0, cell.to);
  for (const auto [i, j] : entries) {
    *slopes++ -= factor * (i == j ? a[i] * b[i] : a[i] * b[j] + a[j] * b[i]);
  }
}

Matrix target_slopes(const SparseSymmetric& precision, const Matrix& sigma,
                     const std::vector<Target>& targets) {
  const std::vector<Edge> entries =
      parameter_entries(count_of(precision.diagonal), precision.edges);
  Matrix slopes = Matrix::Zero(count_of(entries), count_of(targets));
  for (int k = 0; k < count_of(targets); ++k) {
    if (targets[k].measure == Measure::kPartialCorrelation) {
      for (const auto [entry, value] : partial_slopes(precision, targets[k].edge)) {
        slopes(entry, k) = value;
      }
      continue;
    }
    const auto [a, b] = precision.edges[targets[k].edge];
    const double scale = 1 / std::sqrt(sigma(a, a) * sigma(b, b));
    add_cell_slopes(scale, {a, b}, sigma, entries, &slopes(0, k));
    for (const int end : {a, b}) {
      const double factor = -scale * sigma(a, b) / sigma(end, end) / 2;
      add_cell_slopes(factor, {end, end}, sigma, entries, &slopes(0, k));
    }
  }
  return slopes;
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

Matrix correlation_covariances(const FittedModel& model, const Runtime& runtime) {
  const int edge_count = count_of(model.precision.edges);
  const Information information(model.covariance, model.designs, model.precision.edges, {},
                                runtime);
  if (!information.is_regular()) return Matrix::Constant(edge_count, edge_count, kNaN);
  std::vector<Target> targets(edge_count);
  for (int edge = 0; edge < edge_count; ++edge) targets[edge] = {edge, Measure::kCorrelation};
  const Matrix slopes = target_slopes(model.precision, model.covariance, targets);
  const Matrix directions = product(as_is(information.inverse(runtime)), as_is(slopes), runtime);
  Matrix covariance = product(transposed(slopes), as_is(directions), runtime);
  mirror_lower(covariance, runtime);
  return covariance;
}

}  // namespace ggm
