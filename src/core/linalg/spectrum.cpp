#include "core/linalg/spectrum.h"

#include <cmath>

#include "core/linalg/cholesky.h"
#include "core/linalg/product.h"

namespace ggm {
namespace {

constexpr int kBisections = 21;
constexpr int kMaxSignSteps = 60;
// Eigenvalues this near the threshold, as a share of it, are replaced only in part.
constexpr double kSignResolution = 0.05;
constexpr double kSignTolerance = 1e-12;

bool is_definite_with(double ridge, Matrix matrix, const Runtime& runtime) {
  matrix.diagonal().array() += ridge;
  return factor_in_place(matrix, runtime);
}

// For symmetric matrices whose product is symmetric.
Matrix commuting_product(const Matrix& a, const Matrix& b, const Runtime& runtime) {
  Matrix result = Matrix::Zero(a.rows(), a.rows());
  add_product(1.0, as_is(a), as_is(b), result, runtime, Part::kLower);
  mirror_lower(result, runtime);
  return result;
}

// Sends each eigenvalue of size at least `least` to its sign. Each step is the odd cubic that
// brings the whole range of sizes nearest to 1.
Matrix matrix_sign(Matrix matrix, double least, const Runtime& runtime) {
  const double largest = matrix.norm();
  matrix /= largest;
  least /= largest;
  for (int step = 0; step < kMaxSignSteps && least < 1 - kSignTolerance; ++step) {
    const double scale = std::sqrt(3 / (1 + least + least * least));
    Matrix factor = commuting_product(matrix, matrix, runtime) * (-std::pow(scale, 3) / 2);
    factor.diagonal().array() += 1.5 * scale;
    matrix = commuting_product(matrix, factor, runtime);
    least *= 1.5 * scale - std::pow(scale, 3) * least * least / 2;
  }
  return matrix;
}

}  // namespace

bool is_regular(Matrix correlation, double least_variance, const Runtime& runtime) {
  return factor_in_place(correlation, runtime, least_variance);
}

bool is_semidefinite(const ConstMatrixRef& correlation, const Runtime& runtime) {
  return is_definite_with(kSingularPivot, correlation, runtime);
}

double negative_eigenvalue(const ConstMatrixRef& correlation, const Runtime& runtime) {
  double too_small = kSingularPivot;
  auto enough = static_cast<double>(correlation.rows());
  for (int step = 0; step < kBisections; ++step) {
    const double ridge = std::sqrt(too_small * enough);
    (is_definite_with(ridge, correlation, runtime) ? enough : too_small) = ridge;
  }
  return -enough;
}

Matrix replace_eigenvalues(const ConstMatrixRef& correlation, double below, double by,
                           const Runtime& runtime) {
  Matrix shifted = correlation;
  shifted.diagonal().array() -= below;
  Matrix projection = matrix_sign(shifted, kSignResolution * below, runtime) / 2;
  projection.diagonal().array() += 0.5;
  shifted.diagonal().array() += below - by;
  Matrix result =
      commuting_product(product(as_is(projection), as_is(shifted), runtime), projection, runtime);
  result.diagonal().array() += by;
  scale_to_correlation(result);
  return result;
}

Vector scale_to_correlation(MatrixRef covariance) {
  Vector sd = covariance.diagonal().cwiseSqrt();
  for (Index j = 0; j < sd.size(); ++j) covariance.col(j).array() /= sd.array() * sd[j];
  mirror_lower(covariance);
  covariance.diagonal().setOnes();
  return sd;
}

}  // namespace ggm
