#include "core/linalg/sandwich.h"

#include <algorithm>
#include <cmath>

#include "core/linalg/product.h"

namespace ggm {

Sandwich::Sandwich(int size, const std::vector<Edge>& edges) : columns_(size) {
  for (int node = 0; node < size; ++node) columns_[node].push_back({node, node});
  for (int k = 0; k < count_of(edges); ++k) {
    columns_[edges[k].from].push_back({edges[k].to, size + k});
    columns_[edges[k].to].push_back({edges[k].from, size + k});
  }
  for (const std::vector<Entry>& column : columns_) {
    sparse_flops_ += kFlopsPerSparseVisit * 1.5 * std::pow(count_of(column), 2);
  }
}

double Sandwich::flops() const { return std::min(sparse_flops_, dense_flops()); }

void Sandwich::apply_dense(const Vector& precision, Vector& gradient,
                           const Runtime& runtime) const {
  const int size = count_of(columns_);
  Matrix outer = Matrix::Zero(size, size);
  Matrix middle = outer;
  for (int node = 0; node < size; ++node) {
    for (const auto [row, parameter] : columns_[node]) {
      outer(row, node) = precision[parameter];
      middle(row, node) = gradient[parameter] / (row == node ? 1 : 2);
    }
  }
  middle = product(as_is(outer), as_is(product(as_is(middle), as_is(outer), runtime)), runtime);
  for (int node = 0; node < size; ++node) {
    for (const auto [row, parameter] : columns_[node]) gradient[parameter] = middle(row, node);
  }
}

void Sandwich::apply(const Vector& precision, Vector& gradient, const Runtime& runtime) const {
  if (dense_flops() < sparse_flops_) return apply_dense(precision, gradient, runtime);
  const int size = count_of(columns_);
  Vector middle = gradient;
  middle.tail(middle.size() - size) /= 2;  // An edge stands for two entries of the matrix.
  Vector column = Vector::Zero(size);
  for (int node = 0; node < size; ++node) {
    for (const Entry right : columns_[node]) {
      const double weight = precision[right.parameter];
      for (const Entry entry : columns_[right.row])
        column[entry.row] += middle[entry.parameter] * weight;
    }
    for (const Entry target : columns_[node]) {
      if (target.row < node) continue;
      double total = 0;
      for (const Entry left : columns_[target.row])
        total += precision[left.parameter] * column[left.row];
      gradient[target.parameter] = total;
    }
    for (const Entry right : columns_[node]) {
      for (const Entry entry : columns_[right.row]) column[entry.row] = 0;
    }
  }
}

}  // namespace ggm
