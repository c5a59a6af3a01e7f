// Correlations and partial correlations as functions of K, and their covariance by the delta
// method.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include "core/model/block.h"

namespace ggm {

struct FittedModel {
  const SparseSymmetric& precision;
  const Matrix& covariance;
  const std::vector<Design>& designs;
};

inline double partial_correlation(const SparseSymmetric& precision, int edge) {
  const auto [from, to] = precision.edges[edge];
  return -precision.values[edge] / std::sqrt(precision.diagonal[from] * precision.diagonal[to]);
}

struct Slope {
  int entry;  // K's diagonal comes first, and then its edges.
  double value;
};

// Of an edge's partial correlation. It depends on no other entry.
std::array<Slope, 3> partial_slopes(const SparseSymmetric& precision, int edge);

// Adds `factor` times the slope of Sigma's cell in each of the `entries` of K.
void add_cell_slopes(double factor, Edge cell, const Matrix& sigma,
                     const std::vector<Edge>& entries, double* slopes);

enum class Measure : std::uint8_t { kPartialCorrelation, kCorrelation };

struct Target {
  int edge;
  Measure measure;
};

// A row for each entry and a column for each target.
Matrix target_slopes(const SparseSymmetric& precision, const Matrix& sigma,
                     const std::vector<Target>& targets);

// Of two edges, from the covariance of K's entries.
double partial_covariance(const SparseSymmetric& precision, const Matrix& of_entries, int first,
                          int second);

// Of all edges, from the Fisher information; NaN if they are not identified.
Matrix partial_covariances(const FittedModel& model, const Runtime& runtime);

// The same for their ordinary correlations.
Matrix correlation_covariances(const FittedModel& model, const Runtime& runtime);

}  // namespace ggm
