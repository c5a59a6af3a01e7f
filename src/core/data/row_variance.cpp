#include "core/data/row_variance.h"

#include <algorithm>
#include <cmath>

#include "core/linalg/kernels.h"
#include "core/linalg/product.h"

namespace ggm {
namespace {

constexpr double kFewestRowsForVariance = 8;
// The jackknife's correction is unbounded for one wild row, and stops here.
constexpr double kLargestLeverage = 0.5;
constexpr double kLeastUnexplained = 1e-6;

Matrix zero_filled(const Matrix& values) { return values.array().isNaN().select(0.0, values); }

// The powers 0 to 4 of a column's values, with zeros for its gaps. Each value is scaled as it would
// be with its row left out, less what normal rows would gain by that.
Matrix jackknife_powers(const ConstVectorRef& column) {
  const auto rows = static_cast<double>(column.size() - column.array().isNaN().count());
  Matrix powers = Matrix::Zero(column.size(), 5);
  for (Index i = 0; i < column.size(); ++i) {
    if (std::isnan(column[i])) continue;
    const double leverage = std::min(column[i] * column[i] / rows, kLargestLeverage);
    const double value = column[i] * std::sqrt(std::max(1 - 2 / rows, 0.5) / (1 - leverage));
    powers(i, 0) = 1;
    for (int k = 1; k < 5; ++k) powers(i, k) = powers(i, k - 1) * value;
  }
  return powers;
}

}  // namespace

Matrix standard_columns(const ConstMatrixRef& data) {
  Matrix standard = data;
  for (Index j = 0; j < data.cols(); ++j) {
    auto column = standard.col(j).array();
    const auto rows = static_cast<double>(data.rows() - column.isNaN().count());
    column -= column.isNaN().select(0.0, column).sum() / rows;
    const double spread = std::sqrt(column.isNaN().select(0.0, column).square().sum() / rows);
    if (spread > 0) column /= spread;
  }
  return standard;
}

Vector departures_from_normal(const Matrix& standard) {
  Vector departures = Vector::Constant(standard.cols(), 2);
  for (Index j = 0; j < standard.cols(); ++j) {
    double n = 0;
    double cubes = 0;
    double fourths = 0;
    for (Index i = 0; i < standard.rows(); ++i) {
      const double value = standard(i, j);
      if (std::isnan(value)) continue;
      n += 1;
      cubes += value * value * value;
      fourths += value * value * value * value;
    }
    if (n < kFewestRowsForVariance) continue;
    // With the exact means and variances of the two in a sample of n.
    const double skewness = cubes / n;
    const double kurtosis = fourths / n - 3 * (n - 1) / (n + 1);
    departures[j] =
        skewness * skewness * (n + 1) * (n + 3) / (6 * (n - 2)) +
        std::pow(kurtosis * (n + 1), 2) * (n + 3) * (n + 5) / (24 * n * (n - 2) * (n - 3));
  }
  return departures;
}

Vector correlation_variance_ratios(const Matrix& standard, const std::vector<Edge>& pairs,
                                   const Runtime& runtime) {
  std::vector<Matrix> powers(standard.cols());
  runtime.parallel_for(
      standard.cols(),
      [&](Index j, int /*worker*/) { powers[j] = jackknife_powers(standard.col(j)); },
      10 * kFlopsPerMove * static_cast<double>(standard.size()));
  Vector ratios = Vector::Ones(count_of(pairs));
  const auto fill_run = [&](Index first, Index end, int /*worker*/) {
    for (Index k = first; k < end; ++k) {
      const auto sum = [&](int a, int b) {
        return kernels().dot(&powers[pairs[k].from](0, a), &powers[pairs[k].to](0, b),
                             standard.rows());
      };
      const double rows = sum(0, 0);
      const double scale = std::sqrt(sum(2, 0) * sum(0, 2));
      if (rows < kFewestRowsForVariance || scale == 0) continue;
      const double r = sum(1, 1) / scale;
      const double squares = (1 + r * r / 2) * sum(2, 2) - r * (sum(3, 1) + sum(1, 3)) +
                             r * r / 4 * (sum(4, 0) + sum(0, 4));
      ratios[k] = squares / rows / std::pow(std::max(1 - r * r, kLeastUnexplained), 2);
    }
  };
  runtime.parallel_for_runs(
      count_of(pairs), 256, fill_run,
      5 * kFlopsPerMove * static_cast<double>(standard.rows() * ratios.size()));
  return ratios;
}

// The products of two rows' influences have a mean square of tr(C^2), for C their covariance.
double correlation_dependence(const Matrix& standard, const std::vector<Edge>& pairs,
                              const Runtime& runtime) {
  const Index rows = standard.rows();
  Matrix influences(rows, count_of(pairs));
  for (int k = 0; k < count_of(pairs); ++k) {
    const auto x = standard.col(pairs[k].from).array();
    const auto y = standard.col(pairs[k].to).array();
    const Vector products = zero_filled(x * y);
    const Vector squares = zero_filled((x.square() + y.square()) / 2);
    const double r = products.sum() / std::max(squares.sum(), kLeastUnexplained);
    influences.col(k) = (products - r * squares) / std::max(1 - r * r, kLeastUnexplained);
  }
  const Matrix products = product(as_is(influences), transposed(influences), runtime);
  const double between = products.squaredNorm() - products.diagonal().squaredNorm();
  return between > 0 ? count_of(pairs) * between / std::pow(products.trace(), 2) : 1;
}

Matrix standard_residuals(const Matrix& standard, const SparseSymmetric& precision,
                          double leverage) {
  const Matrix values = zero_filled(standard);
  Matrix residuals = values * precision.diagonal.asDiagonal();
  for (int e = 0; e < count_of(precision.edges); ++e) {
    const auto [from, to] = precision.edges[e];
    kernels().add_scaled(precision.values[e], &values(0, from), &residuals(0, to), values.rows());
    kernels().add_scaled(precision.values[e], &values(0, to), &residuals(0, from), values.rows());
  }
  const Vector distances = values.cwiseProduct(residuals).rowwise().sum();
  residuals.array().colwise() /= (1 - (leverage * distances.array()).min(kLargestLeverage)).sqrt();
  return standard_columns(Matrix(standard.array().isNaN().select(kNaN, residuals)));
}

}  // namespace ggm
