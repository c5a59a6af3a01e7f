// Block coordinate ascent on log det(R + ridge I). The ridge starts high enough to make any guess
// positive definite and is lowered to zero, so no feasible start is needed.
#include "core/data/completion.h"

#include <algorithm>
#include <cmath>

#include "core/graph/graph.h"
#include "core/linalg/cholesky.h"
#include "core/linalg/kernels.h"

namespace ggm {
namespace {

constexpr int kMaxRounds = 2000;
constexpr int kSweepsPerRidge = 3;
constexpr int kPowerSteps = 10;
// The share of the smallest eigenvalue by which the ridge falls in a round.
constexpr double kStepShare = 0.3;
constexpr double kTolerance = 1e-11;
constexpr double kSmallestStep = 1e-7;

// Sets `inverse` to that of R + ridge I, if that is positive definite.
bool invert_with_ridge(const ConstMatrixRef& correlation, double ridge, Matrix& inverse,
                       const Runtime& runtime) {
  inverse = correlation;
  inverse.diagonal().array() += ridge;
  return invert_in_place(inverse, runtime, kSingularPivot).has_value();
}

// Roughly, and from below.
double largest_eigenvalue(const Matrix& matrix) {
  Index start = 0;
  matrix.diagonal().maxCoeff(&start);
  Vector image = matrix.col(start);
  for (int k = 0; k < kPowerSteps; ++k) image = matrix * image.normalized();
  return image.norm();
}

// matrix += factor * x x'.
void add_outer(double factor, const Vector& x, Matrix& matrix) {
  for (Index j = 0; j < x.size(); ++j) {
    kernels().add_scaled(factor * x[j], x.data(), matrix.col(j).data(), x.size());
  }
}

double sweep(const Graph& unknown, const MatrixRef& correlation, Matrix& inverse,
             const Runtime& runtime) {
  double change = 0;
  for (int node = 0; node < unknown.size(); ++node) {
    if (unknown.degree(node) == 0) continue;
    runtime.check_interrupt();
    const Vector zeros = Vector::Zero(unknown.degree(node));
    change = std::max(change, fill_variable(node, unknown.neighbours(node), zeros, correlation,
                                            inverse, runtime));
  }
  return change;
}

}  // namespace

double fill_variable(int node, const std::vector<int>& missing, const Vector& target,
                     MatrixRef correlation, Matrix& inverse, const Runtime& runtime) {
  Vector slopes = -inverse.col(node) / inverse(node, node);
  double residual = 1 / inverse(node, node);
  add_outer(-1 / residual, slopes, inverse);  // Now the inverse without this variable.
  Matrix block = gather(inverse, missing, missing);
  if (!factor_in_place(block, runtime)) {
    add_outer(1 / residual, slopes, inverse);
    return 0;
  }
  const Vector old_slopes = gather(slopes, missing, {0});
  Vector to_neutral = old_slopes;
  Vector pull = target;
  solve_with_factor(block, to_neutral);
  solve_with_factor(block, pull);
  const double neutral_residual = residual + old_slopes.dot(to_neutral);
  residual = 2 * neutral_residual / (1 + std::sqrt(1 + 4 * target.dot(pull) * neutral_residual));
  const Vector change = -to_neutral - residual * pull;
  for (int k = 0; k < count_of(missing); ++k) {
    correlation(node, missing[k]) = correlation(missing[k], node) += change[k];
    slopes += change[k] * inverse.col(missing[k]);
  }
  add_outer(1 / residual, slopes, inverse);
  return change.cwiseAbs().maxCoeff();
}

void complete_correlation(MatrixRef correlation, const std::vector<Edge>& unknown,
                          const Runtime& runtime) {
  const Graph cells(static_cast<int>(correlation.rows()), unknown);
  Matrix inverse;
  double ridge = 0;
  while (!invert_with_ridge(correlation, ridge, inverse, runtime)) {
    if (ridge > static_cast<double>(correlation.rows())) return;
    ridge = 2 * ridge + 0.125;
  }
  for (int round = 0; round < kMaxRounds; ++round) {
    double change = 0;
    for (int k = 0; k < kSweepsPerRidge; ++k) {
      change = sweep(cells, correlation, inverse, runtime);
    }
    if (ridge == 0 && change < kTolerance) return;
    double step = kStepShare / largest_eigenvalue(inverse);
    while (!invert_with_ridge(correlation, std::max(ridge - step, 0.0), inverse, runtime)) {
      step /= 4;
      if (step < kSmallestStep) return;
    }
    if (ridge > step && step < kSmallestStep) return;
    ridge = std::max(ridge - step, 0.0);
  }
}

}  // namespace ggm
