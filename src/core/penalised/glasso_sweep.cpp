#include "core/penalised/glasso_sweep.h"

#include <algorithm>

#include "core/linalg/kernels.h"

namespace ggm {
namespace {

// A residual variance may fall to this share of itself in one sweep.
constexpr double kVarianceFall = 0.5;
constexpr int kSmallBatch = 8;
constexpr int kLargeBatch = 32;
constexpr int kSweptColumnsPerTask = 128;

double precision_entry(const NodeRegression& regression, int other) {
  const std::vector<int>& members = regression.set.members;
  const auto found = std::find(members.begin(), members.end(), other);
  if (found == members.end()) return 0;
  return -regression.set.coefficients[found - members.begin()] / regression.variance;
}

void update_column(GlassoComponent& component, int column, const LassoOptions& lasso_options,
                   const SweepOptions& options, Lasso& lasso, SweepResult& result,
                   const Runtime& runtime) {
  const NodeRange nodes = component.nodes;
  NodeRegression& regression = component.regressions[column];
  if (options.renew_sets) {
    component.problem.fill_correlations(nodes.first + column, nodes.first, lasso.target());
    component.problem.weights.fill_penalties(component.lambda, nodes.first + column, nodes.first,
                                             lasso.penalties());
    lasso.solve(component.covariance, regression.set, lasso_options, runtime);
  } else {
    lasso.refine(component.covariance, regression.set, lasso_options, runtime);
  }

  VectorRef fitted = lasso.fitted();
  double explained = 0;
  for (int k = 0; k < count_of(regression.set.members); ++k) {
    explained += regression.set.coefficients[k] * fitted[regression.set.members[k]];
  }
  const double variance = component.target_variance(column) - explained;
  const bool propped = variance < kVarianceFall * regression.variance;
  regression.variance = propped ? kVarianceFall * regression.variance : variance;
  result.propped = result.propped || propped;
  result.least_variance = std::min(result.least_variance, regression.variance);
  fitted[column] = explained + regression.variance;
  lasso_options.prepare(column);
  const double change = kernels().move_towards(propped ? 1.0 : options.relaxation, fitted.data(),
                                               &component.covariance(0, column), nodes.size);
  component.covariance(column, column) = fitted[column];
  result.change = std::max(result.change, change);
}

}  // namespace

// Until its batch ends, a row reaches a column only when that column is about to be read.
SweepResult sweep_columns(GlassoComponent& component, const SweepOptions& options, Lasso& lasso,
                          const Runtime& runtime) {
  const int size = component.nodes.size;
  SweptMatrix& covariance = component.covariance;
  const int batch = size > kCachedSize ? kLargeBatch : kSmallBatch;
  int first = 0;
  int column = 0;
  const auto catch_up = [&](int other) {
    copy_to_rows(covariance, other >= first && other < column ? other + 1 : first, column, other);
  };
  const LassoOptions lasso_options{options.lasso_tolerance, options.keep_share,
                                   std::cref(catch_up)};
  SweepResult result;
  lasso.resize(size);
  for (; first < size; first = column) {
    if (first > 0) runtime.check_interrupt();
    for (; column < std::min(first + batch, size); ++column) {
      update_column(component, column, lasso_options, options, lasso, result, runtime);
    }
    const auto catch_up_run = [&](Index left, Index right, int /*worker*/) {
      for (auto other = static_cast<int>(left); other < right; ++other) catch_up(other);
    };
    runtime.parallel_for_runs(size, kSweptColumnsPerTask, catch_up_run,
                              size > kCachedSize ? kFlopsPerMove * size * size : 0);
  }
  return result;
}

// Of a pair's two regressions, the later decides whether it is an edge. The value is their mean.
SparseSymmetric implied_precision(const GlassoComponent& component) {
  SparseSymmetric precision{Vector(component.nodes.size), {}, {}};
  std::vector<double> values;
  for (int j = 0; j < component.nodes.size; ++j) {
    const NodeRegression& regression = component.regressions[j];
    precision.diagonal[j] = 1 / regression.variance;
    for (int k = 0; k < count_of(regression.set.members); ++k) {
      if (regression.set.members[k] > j || regression.set.coefficients[k] == 0) continue;
      precision.edges.push_back({regression.set.members[k], j});
      const double earlier = precision_entry(component.regressions[regression.set.members[k]], j);
      values.push_back((earlier - regression.set.coefficients[k] / regression.variance) / 2);
    }
  }
  precision.values = Eigen::Map<const Vector>(values.data(), count_of(values));
  return precision;
}

void set_regressions(GlassoComponent& component, const SparseSymmetric& precision) {
  for (int j = 0; j < component.nodes.size; ++j) {
    component.regressions[j] = {{}, 1 / precision.diagonal[j]};
  }
  const auto add = [&](int node, int member, double value) {
    NodeRegression& regression = component.regressions[node];
    regression.set.members.push_back(member);
    regression.set.coefficients.push_back(-value * regression.variance);
  };
  for (int k = 0; k < count_of(precision.edges); ++k) {
    const auto [from, to] = precision.edges[k];
    add(from, to, precision.values[k]);
    add(to, from, precision.values[k]);
  }
}

}  // namespace ggm
