#include "core/model/meta_regression.h"

#include <cmath>
#include <optional>

#include "core/linalg/product.h"

namespace ggm {
namespace {

// Below this share of its scale, a quantity is the error of arithmetic.
constexpr double kNegligibleShare = 1e-8;

// A row for each cluster: the sum of its studies' `rows`, each times its `factor`.
Matrix cluster_totals(const EdgeStudies& edge, const Vector& factors, const ConstMatrixRef& rows) {
  Matrix totals = Matrix::Zero(edge.cluster_count(), rows.cols());
  for (int c = 0; c < edge.cluster_count(); ++c) {
    for (int k = edge.starts[c]; k < edge.starts[c + 1]; ++k) {
      totals.row(c) += factors[k] * rows.row(k);
    }
  }
  return totals;
}

// The covariance of the weighted values, times `columns`.
Matrix times_covariance(const EdgeStudies& edge, double between, const ConstMatrixRef& columns) {
  const Matrix totals = cluster_totals(edge, edge.roots, columns);
  Matrix result(columns.rows(), columns.cols());
  for (int c = 0; c < edge.cluster_count(); ++c) {
    for (int k = edge.starts[c]; k < edge.starts[c + 1]; ++k) {
      result.row(k) = edge.sampling[k] * columns.row(k) + between * edge.roots[k] * totals.row(c);
    }
  }
  return result;
}

// The multipliers of the weighted values that estimate `contrast`, if any do.
std::optional<Vector> multipliers_for(const EdgeRegression& fit, const ConstVectorRef& contrast) {
  Vector multipliers = Vector::Zero(fit.basis.rows());
  for (Index j = 0; j < contrast.size(); ++j) {
    const double lacking = contrast[j] - multipliers.dot(fit.weighted.col(j));
    const double pivot = fit.basis.col(j).dot(fit.weighted.col(j));
    const double scale = std::abs(contrast[j]) + multipliers.norm() * fit.weighted.col(j).norm();
    if (pivot > 0) {
      multipliers += lacking / pivot * fit.basis.col(j);
    } else if (std::abs(lacking) > kNegligibleShare * scale) {
      return std::nullopt;
    }
  }
  return multipliers;
}

struct InfluenceMoments {
  double trace;
  double squares;  // The sum of the squared entries.
};

// Of the covariance of the clusters' influences, which is diag(own) + left * right'.
InfluenceMoments influence_moments(const Vector& own, const Matrix& left, const Matrix& right,
                                   const Runtime& runtime) {
  const Vector diagonal = left.cwiseProduct(right).rowwise().sum();
  const Matrix inner = product(transposed(right), as_is(left), runtime);
  return {own.sum() + diagonal.sum(),
          own.squaredNorm() + 2 * own.dot(diagonal) + inner.cwiseProduct(inner.transpose()).sum()};
}

void estimate_edge(const EffectTable& table, const ContrastProblem& problem, Index e,
                   ContrastEstimates& found, const Runtime& runtime) {
  const EdgeStudies edge(table, e);
  if (edge.studies.empty()) return;
  const EdgeRegression fit(edge, problem.design);
  const Matrix spread_basis = times_covariance(edge, problem.between[e], fit.basis);
  const Matrix of_fit = product(transposed(fit.basis), as_is(spread_basis), runtime);
  Matrix left(edge.cluster_count(), 2 * fit.basis.cols());
  Matrix right = left;
  for (Index m = 0; m < problem.contrasts.cols(); ++m) {
    const std::optional<Vector> solved = multipliers_for(fit, problem.contrasts.col(m));
    if (!solved) continue;
    const Vector& multipliers = *solved;
    const Vector spread = times_covariance(edge, problem.between[e], multipliers);
    const Vector own = cluster_totals(edge, multipliers, spread);
    const Matrix absorbed = cluster_totals(edge, multipliers, fit.basis);
    const Matrix shared = cluster_totals(edge, spread, fit.basis);
    left << absorbed, shared;
    right << product(as_is(absorbed), as_is(of_fit), runtime) - shared, -absorbed;
    const auto [expected, squares] = influence_moments(own, left, right, runtime);
    const bool checked = expected > kNegligibleShare * own.sum();
    const double observed = cluster_totals(edge, multipliers, fit.residuals).squaredNorm();
    found.estimate(e, m) = multipliers.dot(edge.values);
    found.modelled(e, m) = own.sum();
    found.sampling(e, m) = multipliers.cwiseAbs2().dot(edge.sampling);
    found.ratio(e, m) = checked ? observed / expected : 0;
    found.degrees(e, m) = checked ? std::max(expected * expected / squares, 1.0) : 0;
  }
}

double regression_flops(const EffectTable& table, const ConstMatrixRef& design) {
  return kFlopsPerSparseVisit * static_cast<double>(table.values.size() * design.cols());
}

}  // namespace

ResidualScatter residual_scatter(const EffectTable& table, const ConstMatrixRef& design,
                                 const Runtime& runtime) {
  ResidualScatter scatter{Vector::Zero(table.values.cols()), Vector::Zero(table.values.cols())};
  const auto assess = [&](Index e, int /*worker*/) {
    const EdgeStudies edge(table, e);
    const EdgeRegression fit(edge, design);
    const double whole = edge.roots.squaredNorm();
    const double unit = whole - cluster_totals(edge, edge.roots, fit.basis).squaredNorm();
    if (unit <= kNegligibleShare * whole) return;
    const Vector leverage = fit.basis.rowwise().squaredNorm();
    scatter.unit[e] = unit;
    scatter.excess[e] =
        fit.residuals.squaredNorm() - edge.sampling.sum() + edge.sampling.dot(leverage);
  };
  runtime.parallel_for(table.values.cols(), assess, regression_flops(table, design));
  return scatter;
}

ContrastEstimates estimate_contrasts(const EffectTable& table, const ContrastProblem& problem,
                                     const Runtime& runtime) {
  const Matrix unknown = Matrix::Constant(table.values.cols(), problem.contrasts.cols(), kNaN);
  ContrastEstimates found{unknown, unknown, unknown, unknown, unknown};
  runtime.parallel_for(
      unknown.rows(),
      [&](Index e, int /*worker*/) { estimate_edge(table, problem, e, found, runtime); },
      regression_flops(table, problem.design) * static_cast<double>(unknown.cols()));
  return found;
}

}  // namespace ggm
