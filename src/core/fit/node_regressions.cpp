// The correlations may be singular, so W starts with a raised diagonal, and each regression keeps
// its residual variance above a floor by leaving that entry raised. The floor sinks for as long as
// it binds. If it binds all the way down, no fit exists.
#include "core/fit/node_regressions.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "core/linalg/cholesky.h"
#include "core/linalg/kernels.h"

namespace ggm {
namespace {

constexpr double kStartingRidge = 0.05;
constexpr double kStartingFloor = 0.01;
constexpr double kFloorDecay = 0.7;
constexpr double kLowestFloor = 1e-8;
constexpr int kMaxSweeps = 200;

// Steps longer by a factor below 2 still raise log det W. The factor is the best one for successive
// over-relaxation, worked out from the rate at which the changes shrink.
class Relaxation {
 public:
  [[nodiscard]] double factor() const { return factor_; }

  void observe(double change) {
    const double rate = change / std::exchange(last_change_, change);
    if (++sweeps_ % 3 != 0 || rate >= 1 || rate <= std::pow(factor_ - 1, 0.75)) return;
    const double plain_rate = std::pow((rate + factor_ - 1) / factor_, 2) / rate;
    factor_ = std::min(2 / (1 + std::sqrt(1 - plain_rate)), 1.9);
  }

 private:
  double factor_ = 1;
  double last_change_ = 1;
  int sweeps_ = 0;
};

class NodeRegressions {
 public:
  NodeRegressions(Matrix correlation, const Graph& graph, const Runtime& runtime)
      : graph_(graph),
        runtime_(runtime),
        covariance_(std::move(correlation)),
        coefficients_(graph.size()),
        residual_variances_(graph.size()),
        step_(graph.size()) {
    covariance_.diagonal().array() += kStartingRidge;
    int largest = 0;
    for (int node = 0; node < graph.size(); ++node) largest = std::max(largest, graph.degree(node));
    block_.resize(Index{largest} * largest);
    targets_.resize(largest);
  }

  std::optional<Vector> run(double tolerance) {
    for (int sweep = 0; sweep < kMaxSweeps; ++sweep) {
      change_ = 0;
      squared_change_ = 0;
      floor_binds_ = false;
      for (int node = 0; node < graph_.size(); ++node) {
        if (node % 32 == 31) runtime_.check_interrupt();
        if (!regress(node)) return std::nullopt;
      }
      // Only a W that meets its constraints still does after a longer step.
      if (floor_binds_) {
        relaxation_ = {};
        floor_ *= kFloorDecay;
      } else {
        relaxation_.observe(std::sqrt(squared_change_));
      }
      if (floor_ < kLowestFloor) return std::nullopt;
      if (!floor_binds_ && change_ < tolerance) break;
    }
    return parameters();
  }

 private:
  bool regress(int node) {
    const std::vector<int>& neighbours = graph_.neighbours(node);
    const int degree = count_of(neighbours);
    Eigen::Map<Matrix> block(block_.data(), degree, degree);
    for (int j = 0; j < degree; ++j) {
      const double* source = &covariance_(0, neighbours[j]);
      for (int i = j; i < degree; ++i) block(i, j) = source[neighbours[i]];
      targets_[j] = covariance_(neighbours[j], node);
    }
    if (!factor_in_place(block, runtime_)) return false;
    Vector& coefficients = coefficients_[node];
    coefficients = targets_.head(degree);
    solve_with_factor(block, coefficients);
    const double explained = coefficients.dot(targets_.head(degree));
    floor_binds_ = floor_binds_ || 1 - explained < floor_;
    residual_variances_[node] = std::max(1 - explained, floor_);

    move_column(node, explained + residual_variances_[node]);
    return true;
  }

  // Moves W's row and column for the node to what its regression implies, or a little beyond.
  void move_column(int node, double variance) {
    const Kernels& kernel = kernels();
    const std::vector<int>& neighbours = graph_.neighbours(node);
    const int size = graph_.size();
    auto column = covariance_.col(node);
    step_ = -column;
    kernel.add_columns(covariance_.data(), size, neighbours.data(), coefficients_[node].data(),
                       count_of(neighbours), step_.data(), size);
    for (const int neighbour : neighbours) step_[neighbour] = 0;
    step_[node] = variance - column[node];
    const double squared_length = kernel.dot(step_.data(), step_.data(), size);
    change_ = std::max(change_, std::sqrt(squared_length));
    squared_change_ += squared_length;
    kernel.add_scaled(floor_binds_ ? 1 : relaxation_.factor(), step_.data(), column.data(), size);
    covariance_.row(node) = column;
  }

  // Each edge gets the mean of what its two regressions say.
  [[nodiscard]] Vector parameters() const {
    const int size = graph_.size();
    const std::vector<Edge> edges = graph_.edges();
    Vector parameters(size + count_of(edges));
    parameters.head(size) = residual_variances_.cwiseInverse();
    // Sorted edges meet each node's neighbours in their order.
    std::vector<int> seen(size);
    const auto next_entry = [&](int node) {
      return -coefficients_[node][seen[node]++] / residual_variances_[node];
    };
    for (int k = 0; k < count_of(edges); ++k) {
      parameters[size + k] = (next_entry(edges[k].from) + next_entry(edges[k].to)) / 2;
    }
    return parameters;
  }

  const Graph& graph_;
  const Runtime& runtime_;
  Matrix covariance_;
  std::vector<Vector> coefficients_;
  Vector residual_variances_;
  Vector step_;
  Vector block_;
  Vector targets_;
  double floor_ = kStartingFloor;
  bool floor_binds_ = false;
  double change_ = 0;
  double squared_change_ = 0;
  Relaxation relaxation_;
};

}  // namespace

std::optional<Vector> fit_by_regressions(Matrix correlation, const Graph& graph, double tolerance,
                                         const Runtime& runtime) {
  return NodeRegressions(std::move(correlation), graph, runtime).run(tolerance);
}

}  // namespace ggm
