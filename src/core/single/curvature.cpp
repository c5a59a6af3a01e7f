#include "core/single/curvature.h"

namespace ggm {

std::vector<Edge> parameter_entries(int size, const std::vector<Edge>& edges) {
  std::vector<Edge> entries;
  entries.reserve(size + edges.size());
  for (int node = 0; node < size; ++node) entries.push_back({node, node});
  entries.insert(entries.end(), edges.begin(), edges.end());
  return entries;
}

void add_entry_products(double weight, const Matrix& matrix, const std::vector<Edge>& entries,
                        Matrix& sums, const Runtime& runtime) {
  const auto add_column = [&](Index column, int /*worker*/) {
    const double* a = matrix.col(entries[column].from).data();
    const double* b = matrix.col(entries[column].to).data();
    const double factor = a == b ? weight / 2 : weight;
    double* target = &sums(0, column);
    Index row = column;
    for (; row < sums.rows() && entries[row].from == entries[row].to; ++row) {
      target[row] += factor * a[entries[row].from] * b[entries[row].from];
    }
    for (; row < sums.rows(); ++row) {
      const auto [i, j] = entries[row];
      target[row] += factor * (a[i] * b[j] + a[j] * b[i]);
    }
  };
  runtime.parallel_for(sums.cols(), std::cref(add_column),
                       kFlopsPerMove * static_cast<double>(sums.size()));
}

Matrix log_det_curvature(const Matrix& inverse, const std::vector<Edge>& entries,
                         const Runtime& runtime) {
  Matrix hessian = Matrix::Zero(count_of(entries), count_of(entries));
  add_entry_products(2, inverse, entries, hessian, runtime);
  return hessian;
}

}  // namespace ggm
