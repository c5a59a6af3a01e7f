// Block coordinate ascent on log det(R + ridge I). The ridge starts high enough to make any guess
// positive definite and is lowered to zero, so no feasible start is needed.
#include "core/fit/completion.h"

#include <algorithm>
#include <cmath>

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
  if (!factor_in_place(inverse, runtime, kSingularPivot)) return false;
  invert_from_factor(inverse, runtime);
  return true;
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

// Moves the unknown cells of one variable to their best values, and returns the largest move.
double update_variable(int node, const std::vector<int>& unknown, MatrixRef correlation,
                       Matrix& inverse, const Runtime& runtime) {
  const double precision = inverse(node, node);
  Vector residual = inverse.col(node) / precision;
  const Vector slopes = gather(residual, unknown, {0});
  Matrix block = gather(inverse, unknown, unknown) - precision * slopes * slopes.transpose();
  if (!factor_in_place(block, runtime)) return 0;
  Vector move = slopes;
  solve_with_factor(block, move);

  add_outer(-precision, residual, inverse);
  for (int k = 0; k < count_of(unknown); ++k) {
    correlation(node, unknown[k]) = correlation(unknown[k], node) += move[k];
    residual -= move[k] * inverse.col(unknown[k]);
  }
  add_outer(1 / (1 / precision + move.dot(slopes)), residual, inverse);
  return move.cwiseAbs().maxCoeff();
}

double sweep(const std::vector<std::vector<int>>& unknown_of, const MatrixRef& correlation,
             Matrix& inverse, const Runtime& runtime) {
  double change = 0;
  for (int node = 0; node < count_of(unknown_of); ++node) {
    if (unknown_of[node].empty()) continue;
    runtime.check_interrupt();
    change =
        std::max(change, update_variable(node, unknown_of[node], correlation, inverse, runtime));
  }
  return change;
}

}  // namespace

void complete_correlation(MatrixRef correlation, const std::vector<Edge>& unknown,
                          const Runtime& runtime) {
  std::vector<std::vector<int>> unknown_of(correlation.rows());
  for (const Edge edge : unknown) {
    unknown_of[edge.from].push_back(edge.to);
    unknown_of[edge.to].push_back(edge.from);
  }
  Matrix inverse;
  double ridge = 0;
  while (!invert_with_ridge(correlation, ridge, inverse, runtime)) {
    if (ridge > static_cast<double>(correlation.rows())) return;
    ridge = 2 * ridge + 0.125;
  }
  for (int round = 0; round < kMaxRounds; ++round) {
    double change = 0;
    for (int k = 0; k < kSweepsPerRidge; ++k) {
      change = sweep(unknown_of, correlation, inverse, runtime);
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
