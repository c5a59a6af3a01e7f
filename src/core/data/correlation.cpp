#include "core/data/correlation.h"

#include <cmath>

#include "core/linalg/kernels.h"
#include "core/linalg/product.h"

namespace ggm {

Standardized standardize(const ConstMatrixRef& data, const Runtime& runtime) {
  Standardized result{large_matrix(data.rows(), data.cols()), Vector(data.cols()),
                      Vector(data.cols())};
  const auto standardize_column = [&](Index j, int /*worker*/) {
    auto column = result.columns.col(j);
    // Shifting by a member first keeps every digit of the spread when the mean is huge.
    column = data.col(j).array() - data(0, j);
    const double shift = column.mean();
    column.array() -= shift;
    const double length = column.norm();
    if (length > 0) column /= length;
    result.mean[j] = data(0, j) + shift;
    result.sd[j] = length / std::sqrt(static_cast<double>(data.rows() - 1));
  };
  runtime.parallel_for(data.cols(), standardize_column,
                       kFlopsPerMove * static_cast<double>(data.size()));
  return result;
}

void correlate(const ConstMatrixRef& columns, MatrixRef correlation, const Runtime& runtime) {
  runtime.parallel_for(
      correlation.cols(), [&](Index j, int /*worker*/) { correlation.col(j).setZero(); },
      kFlopsPerMove * static_cast<double>(correlation.size()));
  add_product(1.0, transposed(columns), as_is(columns), correlation, runtime, Part::kLower);
  mirror_lower(correlation, runtime);
  correlation.diagonal().setOnes();
}

Vector column_products(const ConstMatrixRef& columns, const std::vector<Edge>& pairs) {
  const auto dot = kernels().dot;
  Vector products(count_of(pairs));
  for (int k = 0; k < count_of(pairs); ++k) {
    products[k] =
        dot(columns.col(pairs[k].from).data(), columns.col(pairs[k].to).data(), columns.rows());
  }
  return products;
}

}  // namespace ggm
