#include "core/data/missing.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/data/correlation.h"
#include "core/data/gap_em.h"
#include "core/data/presence.h"
#include "core/linalg/cholesky.h"
#include "core/linalg/product.h"
#include "core/linalg/spectrum.h"

namespace ggm {
namespace {

// Without enough complete rows, a fit that gets this close to singular is running away.
constexpr double kRunawayVariance = 1e-6;
// Lighter priors gave more false edges than complete data, and heavier ones weakened true edges.
constexpr double kPriorRowsPerVariable = 0.3;
constexpr double kFewestPriorRows = 2;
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

double mean_joint_rows(const Matrix& data) {
  const Eigen::ArrayXd present = (!data.array().isNaN()).cast<double>().rowwise().sum();
  const auto size = static_cast<double>(data.cols());
  return (present * (present - 1)).sum() / (size * (size - 1));
}

// With the variables as the vectors, the covariance to learn is between rows, and so is small.
GapEstimate estimate_from_similar_rows(const Standardized& scaled, Index fewest_rows,
                                       MatrixRef correlation, const Runtime& runtime) {
  GapModel model(scaled.columns);
  EmOptions options;
  options.prior_weight = kPriorVariablesPerRow * static_cast<double>(scaled.columns.rows());
  options.free_level = true;
  options.tolerance = kSimilarRowsTolerance;
  const EmStatus status = fit_by_em(model, options, runtime).status;
  correlate(standardize(model.filled(), runtime).columns, correlation, runtime);
  correlation *= 1 - kDefiniteShrinkage;
  correlation.diagonal().setOnes();
  const Presence presence(scaled.columns);
  const auto pair_size = [&](Edge pair) {
    const Index rows = presence.joint_rows(pair);
    return rows < fewest_rows ? 0.0 : static_cast<double>(rows);
  };
  return {GapMethod::kSimilarRows, status == EmStatus::kConverged, scaled.mean, scaled.sd,
          common_size(static_cast<int>(correlation.cols()), pair_size, runtime)};
}

// A row informs about an edge in proportion to the precision that it retains at both ends.
CommonSize informative_rows(const GapModel& model, const EmFit& fit, const Presence& presence,
                            Index fewest_rows, const Runtime& runtime) {
  const Matrix retained = model.retained_precision(fit.precision, runtime);
  const Matrix information = product(as_is(retained), transposed(retained), runtime);
  const auto pair_size = [&](Edge pair) {
    return presence.joint_rows(pair) < fewest_rows ? 0
                                                   : std::max(information(pair.to, pair.from), 1.0);
  };
  CommonSize common = common_size(static_cast<int>(retained.rows()) - 1, pair_size, runtime);
  if (common.size == 0) common.size = static_cast<double>(presence.joint_rows({0, 0}));
  return common;
}

// Complete data pay one row for each variable that is conditioned on. Maximum likelihood with gaps
// pays more, as it also fits the predictions: in simulation, no more than this.
double residual_rows(double informative, double rows, double size) {
  return informative - size * std::min(rows / informative, 2.0);
}

struct RowFit {
  GapMethod method;
  EmFit em;
  CommonSize effective;
};

// Maximum likelihood where it exists, and otherwise the ridge fit.
RowFit fit_rows(const Matrix& data, Index fewest_rows, const Runtime& runtime) {
  // A last entry that is always 1 brings the means into the second moments.
  Matrix vectors = Matrix::Ones(data.cols() + 1, data.rows());
  vectors.topRows(data.cols()) = data.transpose();
  GapModel model(std::move(vectors));
  const Presence presence(data);
  const auto rows = static_cast<double>(data.rows());
  const auto size = static_cast<double>(data.cols());
  const auto complete = static_cast<double>((!data.array().isNaN().rowwise().any()).count());
  const auto rarest = static_cast<double>((!data.array().isNaN()).colwise().count().minCoeff());
  const auto is_ample = [&](double informative) {
    return residual_rows(informative, rows, size) > informative / 2;
  };

  // Enough complete rows bound the likelihood, so that a singular fit means collinear columns.
  // Without them its maximum is only local, and is kept when it is far from overfitting.
  const bool bounded = complete > size;
  if (bounded || (rarest > size && is_ample(mean_joint_rows(data)))) {
    EmOptions options;
    options.smallest_variance = bounded ? kSingularPivot / 100 : kRunawayVariance;
    EmFit fit = fit_by_em(model, options, runtime);
    CommonSize common = informative_rows(model, fit, presence, fewest_rows, runtime);
    if (bounded || (fit.status != EmStatus::kSingular && is_ample(common.size))) {
      const double matched = residual_rows(common.size, rows, size) * rows / (rows - size);
      common.size = std::max(matched, complete);
      return {GapMethod::kLikelihood, std::move(fit), std::move(common)};
    }
  }
  EmOptions ridge;
  ridge.prior_weight = std::max(kPriorRowsPerVariable * size, kFewestPriorRows);
  const EmFit fit = fit_by_em(model, ridge, runtime);
  return {GapMethod::kRidge, fit, informative_rows(model, fit, presence, fewest_rows, runtime)};
}

}  // namespace

GapEstimate estimate_with_gaps(const ConstMatrixRef& data, Index fewest_rows, MatrixRef correlation,
                               const Runtime& runtime) {
  const Standardized scaled = standardize_present(data);
  const Index size = data.cols();
  if (data.rows() <= size)
    return estimate_from_similar_rows(scaled, fewest_rows, correlation, runtime);

  const RowFit fit = fit_rows(scaled.columns, fewest_rows, runtime);
  const Vector mean = fit.em.moments.col(size).head(size);
  correlation = fit.em.moments.topLeftCorner(size, size) - mean * mean.transpose();
  const Vector sd = scale_to_correlation(correlation);
  const auto rows = static_cast<double>(data.rows());
  return {fit.method, fit.em.status != EmStatus::kOutOfCycles,
          scaled.mean + mean.cwiseProduct(scaled.sd),
          sd.cwiseProduct(scaled.sd) * std::sqrt(rows / (rows - 1)), fit.effective};
}

}  // namespace ggm
