#include "core/single/refitter.h"

#include <cmath>

#include "core/linalg/cholesky.h"
#include "core/linalg/kernels.h"
#include "core/single/single_fit.h"

namespace ggm {
namespace {

// A round visits the nodes whose residual is at least this share of the largest.
constexpr double kWorthVisiting = 0.1;

// How many visits take as long as a typical fit afresh.
double affordable_visits(const TrackedFit& fit) {
  const double degree = fit.size() - fit.absent.sum() / fit.size();
  return 300 + 22 * (degree + 8 + degree * degree * (degree / 6 + 8) / fit.size());
}

}  // namespace

Refitter::Refitter(const Matrix& correlation, const Runtime& runtime)
    : correlation_(correlation),
      runtime_(runtime),
      block_(correlation.size()),
      solution_(correlation.rows()),
      column_(correlation.rows()) {}

bool Refitter::assign(TrackedFit& fit, const std::vector<Edge>& edges) {
  const GraphFit fresh = fit_graph(SampleCorrelations::of_matrix(correlation_), edges, runtime_);
  if (fresh.status != FitStatus::kConverged) return false;
  const Index size = correlation_.rows();
  fit.precision = fresh.precision.diagonal.asDiagonal();
  fit.absent = Matrix::Ones(size, size) - Matrix::Identity(size, size);
  for (int k = 0; k < count_of(edges); ++k) {
    const auto [a, b] = edges[k];
    fit.precision(a, b) = fit.precision(b, a) = fresh.precision.values[k];
    fit.absent(a, b) = fit.absent(b, a) = 0;
  }
  fit.covariance = fit.precision;
  if (!invert_in_place(fit.covariance, runtime_)) return false;
  fit.covariance.array() =
      fit.absent.array() * fit.covariance.array() + (1 - fit.absent.array()) * correlation_.array();
  fit.log_det = -fresh.log_det;
  refresh(fit);
  return true;
}

void Refitter::refresh(TrackedFit& fit) {
  Eigen::Map<Matrix> inverse(block_.data(), fit.size(), fit.size());
  inverse = fit.covariance;
  if (const std::optional<double> log_det = invert_in_place(inverse, runtime_)) {
    fit.log_det = *log_det;
    fit.precision = inverse;
  }
}

bool Refitter::toggle(TrackedFit& fit, Edge edge, double ceiling) {
  const auto [a, b] = edge;
  const bool adding = !fit.has_edge(edge);
  fit.absent(a, b) = fit.absent(b, a) = adding ? 0 : 1;
  const auto match_new_edge = [&](int node) {
    split_nodes(fit, node);
    return regress_on_neighbours(fit, node);
  };
  const bool feasible = !adding || match_new_edge(a) || match_new_edge(b);
  return (feasible || assign(fit, fit.edges())) && settle(fit, ceiling);
}

bool Refitter::settle(TrackedFit& fit, double ceiling, double tolerance) {
  return (ascend(fit, ceiling, tolerance) || assign(fit, fit.edges())) && fit.log_det <= ceiling;
}

// Returns whether the fit converged or passed the ceiling; otherwise a fresh fit is quicker.
bool Refitter::ascend(TrackedFit& fit, double ceiling, double tolerance) {
  const double most_visits = affordable_visits(fit);
  for (int visits = 0; visits < most_visits;) {
    if (fit.log_det > ceiling) return true;
    find_residuals(fit);
    if (!(residuals_.sum() > 2 * tolerance)) return std::isfinite(residuals_.sum());
    const double threshold = kWorthVisiting * residuals_.maxCoeff();
    for (int node = 0; node < fit.size() && fit.log_det <= ceiling; ++node) {
      if (residuals_[node] < threshold) continue;
      if (++visits % 64 == 0) runtime_.check_interrupt();
      split_nodes(fit, node);
      const bool by_neighbours = neighbours_.size() <= others_.size();
      if (!(by_neighbours ? regress_on_neighbours(fit, node) : clear_non_neighbours(fit, node))) {
        return false;
      }
    }
  }
  return false;
}

// The squared partial correlations on missing edges, by node. Their sum is about log_det's error.
void Refitter::find_residuals(const TrackedFit& fit) {
  scales_ = fit.precision.diagonal().cwiseInverse();
  residuals_.resize(fit.size());
  for (int node = 0; node < fit.size(); ++node) {
    residuals_[node] = scales_[node] * (fit.precision.col(node).array().square() *
                                        fit.absent.col(node).array() * scales_.array())
                                           .sum();
  }
}

void Refitter::split_nodes(const TrackedFit& fit, int node) {
  neighbours_.clear();
  others_.clear();
  for (int other = 0; other < fit.size(); ++other) {
    if (other != node) (fit.absent(other, node) == 0 ? neighbours_ : others_).push_back(other);
  }
}

// Solves matrix[nodes, nodes] solution = right[nodes], and returns whether it could.
bool Refitter::solve_block(const Matrix& matrix, const std::vector<int>& nodes,
                           const double* right) {
  const int count = count_of(nodes);
  Eigen::Map<Matrix> block(block_.data(), count, count);
  for (int j = 0; j < count; ++j) {
    const double* source = &matrix(0, nodes[j]);
    for (int i = j; i < count; ++i) block(i, j) = source[nodes[i]];
    solution_[j] = right[nodes[j]];
  }
  if (!factor_in_place(block, runtime_)) return false;
  solve_with_factor(block, solution_.head(count));
  return true;
}

// Changes nothing when it fails.
bool Refitter::regress_on_neighbours(TrackedFit& fit, int node) {
  if (!solve_block(fit.covariance, neighbours_, &correlation_(0, node))) return false;
  double variance = 1;
  for (int k = 0; k < count_of(neighbours_); ++k) {
    variance -= solution_[k] * correlation_(neighbours_[k], node);
  }
  if (!(variance > kSingularPivot)) return false;
  replace_column(fit, node, variance);
  return true;
}

// The same regression through K's block on the non-neighbours, for when that is the smaller.
bool Refitter::clear_non_neighbours(TrackedFit& fit, int node) {
  if (!solve_block(fit.precision, others_, &fit.precision(0, node))) return false;
  column_ = -fit.precision.col(node);
  kernels().add_columns(fit.precision.data(), fit.size(), others_.data(), solution_.data(),
                        count_of(others_), column_.data(), fit.size());
  const double variance = -1 / column_[node];
  for (int k = 0; k < count_of(neighbours_); ++k) solution_[k] = variance * column_[neighbours_[k]];
  replace_column(fit, node, variance);
  return true;
}

// Gives the node the regression in solution_, with this residual variance.
void Refitter::replace_column(TrackedFit& fit, int node, double variance) {
  const Kernels& kernel = kernels();
  const int size = fit.size();
  const int degree = count_of(neighbours_);
  column_.setZero();
  kernel.add_columns(fit.covariance.data(), size, neighbours_.data(), solution_.data(), degree,
                     column_.data(), size);
  for (const int other : others_) {
    fit.covariance(other, node) = fit.covariance(node, other) = column_[other];
  }
  for (const int other : neighbours_) {
    fit.covariance(other, node) = fit.covariance(node, other) = correlation_(other, node);
  }

  // K loses the old regression's rank-one term and gains the new one's.
  column_ = fit.precision.col(node);
  const double old_variance = 1 / column_[node];
  fit.log_det += std::log(variance * column_[node]);
  for (int other = 0; other < size; ++other) {
    if (other == node) continue;
    kernel.add_scaled(-column_[other] * old_variance, column_.data(), &fit.precision(0, other),
                      size);
  }
  column_.setZero();
  column_[node] = 1 / variance;
  for (int k = 0; k < degree; ++k) column_[neighbours_[k]] = -solution_[k] / variance;
  for (int k = 0; k < degree; ++k) {
    kernel.add_scaled(-solution_[k], column_.data(), &fit.precision(0, neighbours_[k]), size);
  }
  fit.precision.col(node) = column_;
  fit.precision.row(node) = column_;
}

}  // namespace ggm
