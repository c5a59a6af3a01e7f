#include "core/fit/missing.h"

#include <algorithm>
#include <cmath>

#include "core/fit/gap_em.h"
#include "core/linalg/cholesky.h"
#include "core/linalg/correlation.h"
#include "core/linalg/presence.h"
#include "core/linalg/product.h"

namespace ggm {
namespace {

// Without enough complete rows, a fit that gets this close to singular is running away.
constexpr double kRunawayVariance = 1e-6;
constexpr int kRunawayCycles = 100;
// Of the weights tried on masked expression data, this one kept correlations at their true size.
constexpr double kPriorVariablesPerRow = 2;
constexpr double kSimilarRowsTolerance = 1e-4;
// Makes a singular correlation matrix positive definite.
constexpr double kDefiniteShrinkage = 1e-4;

// The values that are present, with mean 0 and variance 1 in each column.
Standardized standardize_present(const ConstMatrixRef& data) {
  Standardized result{data, Vector(data.cols()), Vector(data.cols())};
  for (Index j = 0; j < data.cols(); ++j) {
    auto column = result.columns.col(j).array();
    const auto count = static_cast<double>((!column.isNaN()).count());
    const double member = column.isNaN().select(-HUGE_VAL, column).maxCoeff();
    column -= member;
    const double shift = column.isNaN().select(0.0, column).sum() / count;
    column -= shift;
    result.mean[j] = member + shift;
    result.sd[j] = std::sqrt(column.isNaN().select(0.0, column.square()).sum() / (count - 1));
    column /= result.sd[j];
  }
  return result;
}

// With the variables as the vectors, the covariance to learn is between rows, and so is small.
GapEstimate estimate_from_similar_rows(const Standardized& scaled, MatrixRef correlation,
                                       const Runtime& runtime) {
  GapModel model(scaled.columns);
  EmOptions options;
  options.prior_weight = kPriorVariablesPerRow * static_cast<double>(scaled.columns.rows());
  options.free_level = true;
  options.tolerance = kSimilarRowsTolerance;
  const EmStatus status = fit_by_em(model, options, runtime).status;
  correlate(standardize(model.filled(), runtime).columns, correlation, runtime);
  correlation *= 1 - kDefiniteShrinkage;
  correlation.diagonal().setOnes();

  const Eigen::ArrayXd present = (!scaled.columns.array().isNaN()).cast<double>().rowwise().sum();
  const auto size = static_cast<double>(correlation.rows());
  const double mean_joint_rows = (present * (present - 1)).sum() / (size * (size - 1));
  return {GapMethod::kSimilarRows, status == EmStatus::kConverged, scaled.mean, scaled.sd,
          mean_joint_rows};
}

// A row informs about an edge in proportion to the precision that it retains at both ends. The
// harmonic mean over pairs gives the right variance on average.
double effective_size(const Matrix& retained, const Presence& presence, Index fewest_rows,
                      const Runtime& runtime) {
  const Matrix information = product(as_is(retained), transposed(retained), runtime);
  double pairs = 0;
  double variance = 0;
  for (int to = 1; to < retained.rows(); ++to) {
    for (int from = 0; from < to; ++from) {
      if (presence.joint_rows({from, to}) < fewest_rows) continue;
      pairs += 1;
      variance += 1 / std::max(information(from, to), 1.0);
    }
  }
  return pairs > 0 ? pairs / variance : 0;
}

// Maximum likelihood where it exists, and otherwise the ridge fit.
EmFit fit_rows(GapModel& model, const Matrix& data, GapMethod& method, const Runtime& runtime) {
  const auto missing = data.array().isNaN();
  const Index size = data.cols();
  method = GapMethod::kLikelihood;
  EmOptions options;
  // These rows bound the likelihood, so a singular fit means that the columns are collinear.
  if ((!missing.rowwise().any()).count() > size) {
    options.smallest_variance = kSingularPivot / 100;
    return fit_by_em(model, options, runtime);
  }
  if ((!missing).colwise().count().minCoeff() > size) {
    options.smallest_variance = kRunawayVariance;
    options.max_cycles = kRunawayCycles;
    EmFit fit = fit_by_em(model, options, runtime);
    if (fit.status == EmStatus::kConverged) return fit;
  }
  method = GapMethod::kRidge;
  EmOptions ridge;
  ridge.prior_weight = static_cast<double>(size);
  return fit_by_em(model, ridge, runtime);
}

}  // namespace

GapEstimate estimate_with_gaps(const ConstMatrixRef& data, Index fewest_rows, MatrixRef correlation,
                               const Runtime& runtime) {
  const Standardized scaled = standardize_present(data);
  const Index size = data.cols();
  if (data.rows() <= size) return estimate_from_similar_rows(scaled, correlation, runtime);

  // A last entry that is always 1 brings the means into the second moments.
  Matrix vectors = Matrix::Ones(size + 1, data.rows());
  vectors.topRows(size) = scaled.columns.transpose();
  GapModel model(std::move(vectors));
  GapEstimate estimate;
  const EmFit fit = fit_rows(model, scaled.columns, estimate.method, runtime);
  estimate.converged = fit.status != EmStatus::kOutOfCycles;

  const Vector mean = fit.moments.col(size).head(size);
  correlation = fit.moments.topLeftCorner(size, size) - mean * mean.transpose();
  const Vector sd = correlation.diagonal().cwiseSqrt();
  correlation.array() /= (sd * sd.transpose()).array();
  mirror_lower(correlation);
  correlation.diagonal().setOnes();
  const auto rows = static_cast<double>(data.rows());
  estimate.mean = scaled.mean + mean.cwiseProduct(scaled.sd);
  estimate.sd = sd.cwiseProduct(scaled.sd) * std::sqrt(rows / (rows - 1));
  estimate.effective_size =
      effective_size(model.retained_precision(fit.precision, runtime).topRows(size), Presence(data),
                     fewest_rows, runtime);
  return estimate;
}

}  // namespace ggm
