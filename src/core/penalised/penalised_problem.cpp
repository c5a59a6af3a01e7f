#include "core/penalised/penalised_problem.h"

namespace ggm {

void PenaltyWeights::list(Edge pair, double weight) {
  listed[pair.from].push_back({pair.to, weight});
  listed[pair.to].push_back({pair.from, weight});
}

PenaltyWeights PenaltyWeights::among(const std::vector<int>& nodes) const {
  const int size = count_of(nodes);
  std::vector<int> place(listed.size(), -1);
  for (int k = 0; k < size; ++k) place[nodes[k]] = k;
  PenaltyWeights kept{{}, Vector(size), matrix, matrix_stride, {}, common, Vector(size)};
  kept.listed.resize(size);
  for (int k = 0; k < size; ++k) {
    kept.scale[k] = scale[nodes[k]];
    kept.diagonal[k] = diagonal[nodes[k]];
    if (matrix != nullptr) kept.matrix_rows.push_back(matrix_rows[nodes[k]]);
    kept.listed[k].reserve(listed[nodes[k]].size());
    for (const Listed entry : listed[nodes[k]]) {
      if (place[entry.other] >= 0) kept.listed[k].push_back({place[entry.other], entry.weight});
    }
  }
  return kept;
}

void PenaltyWeights::fill_penalties(double lambda, int node, int first, VectorRef penalties) const {
  const Index size = penalties.size();
  const auto set = [&](int other, double penalty) {
    if (other >= first && other < first + size) penalties[other - first] = penalty;
  };
  penalties = (lambda * common * scale[node]) * scale.segment(first, size);
  if (matrix != nullptr) {
    const double* column = matrix + matrix_rows[node] * matrix_stride;
    for (Index i = 0; i < size; ++i) penalties[i] *= column[matrix_rows[first + i]];
  }
  for (const Listed entry : listed[node]) set(entry.other, lambda * entry.weight);
  set(node, kForbidden);
}

PenalisedProblem PenalisedProblem::among(int first, std::vector<int> nodes) const {
  for (int& node : nodes) node += first;
  PenaltyWeights kept = weights.among(nodes);
  for (int& node : nodes) node = order[node];
  return {correlation, std::move(nodes), std::move(kept)};
}

void PenalisedProblem::fill_correlations(int node, int first, VectorRef correlations) const {
  const double* column = correlation.col(order[node]).data();
  const int* rows = order.data() + first;
  double* filled = correlations.data();
  const Index size = correlations.size();
  // The processor can't foresee reads in this order.
  if (size * kLine > correlation.rows()) {
    for (Index i = 0; i < correlation.rows(); i += kLine) __builtin_prefetch(column + i);
  }
#pragma GCC unroll 4
  for (Index i = 0; i < size; ++i) filled[i] = column[rows[i]];
}

}  // namespace ggm
