// The correlations may be singular, so W starts with a raised diagonal, and each regression keeps
// its residual variance above a floor by leaving that entry raised. The floor sinks for as long as
// it binds. If it binds all the way down, no fit exists.
#include "core/single/node_regressions.h"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "core/graph/batches.h"
#include "core/linalg/aligned.h"
#include "core/linalg/cholesky.h"
#include "core/linalg/kernels.h"
#include "core/linalg/swept_matrix.h"

namespace ggm {
namespace {

constexpr double kStartingRidge = 0.05;
constexpr double kStartingFloor = 0.01;
constexpr double kFloorDecay = 0.7;
constexpr double kLowestFloor = 1e-8;
constexpr int kMaxSweeps = 200;
// Too long a step costs less than too short a one, so Young's factor is moved nearer to 2.
constexpr double kRelaxationGap = 0.86;
constexpr int kLargestBatch = 64;
constexpr int kColumnsPerTask = 32;

// Steps longer by a factor below 2 still raise log det W.
class Relaxation {
 public:
  [[nodiscard]] double factor() const { return factor_; }

  void observe(double change) {
    const double rate = change / std::exchange(last_change_, change);
    if (++sweeps_ % 3 != 0 || rate >= 1 || rate <= std::pow(factor_ - 1, 0.75)) return;
    factor_ = std::min(2 - (2 - best_relaxation(rate, factor_)) * kRelaxationGap, 1.9);
  }

 private:
  double factor_ = 1;
  double last_change_ = 1;
  int sweeps_ = 0;
};

// Nodes that are not joined can be regressed at once, with the result of taking them in turn. The
// nodes are numbered by their place in such batches.
class NodeRegressions {
 public:
  NodeRegressions(const SampleCorrelations& correlations, const std::vector<int>& nodes,
                  const Graph& graph, const Runtime& runtime)
      : runtime_(runtime),
        batches_(unjoined_batches(graph, kLargestBatch)),
        places_(ranks_of(batches_.order)),
        regressions_(graph.size()),
        storage_(swept_stride(size()) * size()),
        covariance_(swept_square(storage_.data(), size(), swept_stride(size()))),
        workspaces_(runtime.threads()) {
    std::vector<int> variables(size());
    for (int node = 0; node < size(); ++node) {
      variables[places_[node]] = nodes[node];
      std::vector<int>& neighbours = regressions_[places_[node]].neighbours;
      neighbours = graph.neighbours(node);
      for (int& neighbour : neighbours) neighbour = places_[neighbour];
    }
    correlations.fill(variables, covariance_, runtime);
    covariance_.diagonal().array() += kStartingRidge;
    flops_per_node_ = regression_sweep_flops(graph) / size();
  }

  bool run(double tolerance) {
    for (int sweep = 0; sweep < kMaxSweeps; ++sweep) {
      floor_binds_ = false;
      for (int k = 1; k < count_of(batches_.starts); ++k) {
        runtime_.check_interrupt();
        if (!update_batch(batches_.starts[k - 1], batches_.starts[k])) return false;
      }
      double largest = 0;
      double total = 0;
      for (const Regression& regression : regressions_) {
        largest = std::max(largest, regression.squared_change);
        total += regression.squared_change;
      }
      // Only a W that meets its constraints still does after a longer step.
      if (floor_binds_) {
        relaxation_ = {};
        floor_ *= kFloorDecay;
      } else {
        relaxation_.observe(std::sqrt(total));
      }
      if (floor_ < kLowestFloor) return false;
      if (!floor_binds_ && std::sqrt(largest) < tolerance) break;
    }
    return true;
  }

  // Each edge gets the mean of what its two regressions say.
  [[nodiscard]] Vector parameters(const std::vector<Edge>& edges) const {
    Vector parameters(size() + count_of(edges));
    for (int node = 0; node < size(); ++node) {
      parameters[node] = 1 / regressions_[places_[node]].variance;
    }
    // Sorted edges meet each node's neighbours in their order.
    std::vector<int> seen(size());
    const auto next_entry = [&](int node) {
      const Regression& regression = regressions_[places_[node]];
      return -regression.coefficients[seen[node]++] / regression.variance;
    };
    for (int k = 0; k < count_of(edges); ++k) {
      parameters[size() + k] = (next_entry(edges[k].from) + next_entry(edges[k].to)) / 2;
    }
    return parameters;
  }

 private:
  struct Regression {
    std::vector<int> neighbours;
    Vector coefficients;
    double variance = 1;  // Of the residual.
    double step_length = 1;
    double squared_change = 0;
  };

  [[nodiscard]] int size() const { return count_of(regressions_); }

  bool update_batch(int first, int end) {
    std::atomic<bool> regular{true};
    const auto update = [&](Index k, int worker) {
      if (!regress(first + static_cast<int>(k), workspaces_[worker])) regular = false;
    };
    runtime_.parallel_for(end - first, std::cref(update), flops_per_node_ * (end - first));
    if (!regular) return false;
    for (int node = first; node < end; ++node) {
      floor_binds_ = floor_binds_ || regressions_[node].variance <= floor_;
    }
    const auto pass_on = [&](Index left, Index right, int /*worker*/) {
      for (auto node = static_cast<int>(left); node < right; ++node) {
        if (node < first || node >= end) {
          copy_to_rows(covariance_, first, end, node);
        } else {
          for (int later = node + 1; later < end; ++later) move_pair(node, later);
        }
      }
    };
    runtime_.parallel_for_runs(size(), kColumnsPerTask, pass_on,
                               kFlopsPerMove * size() * (end - first));
    return true;
  }

  bool regress(int node, AlignedNumbers& workspace) {
    Regression& regression = regressions_[node];
    const std::vector<int>& neighbours = regression.neighbours;
    const Index degree = count_of(neighbours);
    workspace.make_room(size() + degree * (degree + 1));
    Eigen::Map<Vector> targets(workspace.data() + size(), degree);
    Eigen::Map<Matrix> block(targets.data() + degree, degree, degree);
    for (int j = 0; j < degree; ++j) {
      const double* source = &covariance_(0, neighbours[j]);
      for (int i = j; i < degree; ++i) block(i, j) = source[neighbours[i]];
      targets[j] = covariance_(neighbours[j], node);
    }
    if (!factor_in_place(block, runtime_)) return false;
    regression.coefficients = targets;
    solve_with_factor(block, regression.coefficients);
    const double explained = regression.coefficients.dot(targets);
    regression.variance = std::max(1 - explained, floor_);
    regression.step_length =
        floor_binds_ || regression.variance <= floor_ ? 1 : relaxation_.factor();
    move_column(node, explained + regression.variance, workspace.head(size()));
    return true;
  }

  // Moves W's column for the node to what its regression implies, or a little beyond.
  void move_column(int node, double variance, VectorRef step) {
    const Kernels& kernel = kernels();
    Regression& regression = regressions_[node];
    const std::vector<int>& neighbours = regression.neighbours;
    auto column = covariance_.col(node);
    step = -column;
    kernel.add_columns(covariance_.data(), covariance_.outerStride(), neighbours.data(),
                       regression.coefficients.data(), count_of(neighbours), step.data(), size());
    for (const int neighbour : neighbours) step[neighbour] = 0;
    step[node] = variance - column[node];
    regression.squared_change = kernel.dot(step.data(), step.data(), size());
    kernel.add_scaled(regression.step_length, step.data(), column.data(), size());
  }

  // Redoes the later node's step in the one entry where it should have seen the earlier one's.
  void move_pair(int earlier, int later) {
    const Regression& regression = regressions_[later];
    const double* column = &covariance_(0, earlier);
    double step = -column[later];
    for (int k = 0; k < count_of(regression.neighbours); ++k) {
      step += regression.coefficients[k] * column[regression.neighbours[k]];
    }
    covariance_(earlier, later) = covariance_(later, earlier) += regression.step_length * step;
  }

  const Runtime& runtime_;
  Batches batches_;
  std::vector<int> places_;
  std::vector<Regression> regressions_;
  AlignedNumbers storage_;
  SweptMatrix covariance_;
  std::vector<AlignedNumbers> workspaces_;
  double flops_per_node_;
  double floor_ = kStartingFloor;
  bool floor_binds_ = false;
  Relaxation relaxation_;
};

}  // namespace

double regression_sweep_flops(const Graph& graph) {
  double flops = 0;
  for (int node = 0; node < graph.size(); ++node) {
    const double degree = graph.degree(node);
    flops += graph.size() * (8 * degree + 60) + degree * degree * (degree + 150);
  }
  return flops;
}

std::optional<Vector> fit_by_regressions(const SampleCorrelations& correlations,
                                         const std::vector<int>& nodes, const Graph& graph,
                                         double tolerance, const Runtime& runtime) {
  NodeRegressions regressions(correlations, nodes, graph, runtime);
  if (!regressions.run(tolerance)) return std::nullopt;
  return regressions.parameters(graph.edges());
}

}  // namespace ggm
