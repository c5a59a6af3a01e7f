#include "core/penalised/neighbourhood.h"

#include <algorithm>
#include <utility>

#include "core/graph/graph.h"
#include "core/linalg/cholesky.h"
#include "core/penalised/lasso.h"

namespace ggm {
namespace {

constexpr int kMaxTightenings = 6;
constexpr double kKeepShare = 0.85;
constexpr double kFlopsPerEntry = 100;

// Fits at falling values of lambda, each starting from the last.
class NeighbourhoodPath {
 public:
  NeighbourhoodPath(const ConstMatrixRef& correlation, PenaltyWeights weights,
                    const NeighbourhoodOptions& options, const Runtime& runtime);

  NeighbourhoodFit fit(double lambda);

 private:
  struct NodeFit {
    double residual;
    double variance;
  };

  NodeFit regress(int node, double lambda, Lasso& lasso);
  [[nodiscard]] std::vector<Edge> chosen_pairs() const;

  ConstMatrixRef correlation_;
  PenaltyWeights weights_;
  NeighbourhoodOptions options_;
  const Runtime& runtime_;
  std::vector<WorkingSet> regressions_;
  std::vector<Lasso> lassos_;
};

NeighbourhoodPath::NeighbourhoodPath(const ConstMatrixRef& correlation, PenaltyWeights weights,
                                     const NeighbourhoodOptions& options, const Runtime& runtime)
    : correlation_(correlation),
      weights_(std::move(weights)),
      options_(options),
      runtime_(runtime),
      regressions_(correlation.cols()),
      lassos_(runtime.threads()) {}

NeighbourhoodPath::NodeFit NeighbourhoodPath::regress(int node, double lambda, Lasso& lasso) {
  WorkingSet& set = regressions_[node];
  lasso.resize(count_of(regressions_));
  lasso.target() = correlation_.col(node);
  weights_.fill_penalties(lambda, node, 0, lasso.penalties());
  LassoOptions options{options_.tolerance / 2, kKeepShare, nullptr};
  NodeFit fit{kForbidden, 1};
  for (int attempt = 0; attempt < kMaxTightenings && fit.residual > options_.tolerance; ++attempt) {
    fit.residual = lasso.solve(correlation_, set, options, runtime_);
    options.tolerance /= 4;
  }
  for (int k = 0; k < count_of(set.members); ++k) {
    const int member = set.members[k];
    fit.variance += set.coefficients[k] * (lasso.fitted()[member] - 2 * lasso.target()[member]);
  }
  return fit;
}

// Sorted, with a pair twice where both regressions keep it.
std::vector<Edge> NeighbourhoodPath::chosen_pairs() const {
  std::vector<Edge> pairs;
  for (int node = 0; node < count_of(regressions_); ++node) {
    const WorkingSet& set = regressions_[node];
    for (int k = 0; k < count_of(set.members); ++k) {
      if (set.coefficients[k] != 0) pairs.push_back(Edge::between(node, set.members[k]));
    }
  }
  sort_edges(pairs);
  return pairs;
}

NeighbourhoodFit NeighbourhoodPath::fit(double lambda) {
  std::vector<NodeFit> nodes(regressions_.size());
  const auto regress_node = [&](Index node, int worker) {
    nodes[node] = regress(static_cast<int>(node), lambda, lassos_[worker]);
  };
  runtime_.parallel_for(count_of(nodes), regress_node,
                        kFlopsPerEntry * static_cast<double>(correlation_.size()));

  NeighbourhoodFit fit;
  for (const NodeFit node : nodes) {
    fit.residual = std::max(fit.residual, node.residual);
    fit.log_variance += std::log(std::max(node.variance, kSingularPivot));
  }
  const std::vector<Edge> pairs = chosen_pairs();
  fit.coefficient_count = count_of(pairs);
  for (int k = 0; k < count_of(pairs); ++k) {
    const bool repeated = k > 0 && pairs[k] == pairs[k - 1];
    if (repeated == (options_.rule == EdgeRule::kAnd)) fit.edges.push_back(pairs[k]);
  }
  return fit;
}

}  // namespace

void follow_neighbourhood_path(const ConstMatrixRef& correlation, PenaltyWeights weights,
                               const std::vector<double>& lambdas,
                               const NeighbourhoodOptions& options, const Runtime& runtime,
                               const std::function<bool(const NeighbourhoodFit&)>& take) {
  NeighbourhoodPath path(correlation, std::move(weights), options, runtime);
  for (int k = 0; k < count_of(lambdas) && take(path.fit(lambdas[k])); ++k) {
    runtime.set_progress((k + 1.0) / count_of(lambdas));
    runtime.check_interrupt();
  }
}

}  // namespace ggm
