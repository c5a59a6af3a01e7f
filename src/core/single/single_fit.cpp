#include "core/single/single_fit.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "core/graph/prime_pieces.h"
#include "core/linalg/cholesky.h"
#include "core/single/prime_fit.h"

namespace ggm {
namespace {

// Sums the padded matrices of pieces and separators.
class PrecisionSum {
 public:
  PrecisionSum(int size, const std::vector<Edge>& edges)
      : sum_{Vector::Zero(size), edges, Vector::Zero(count_of(edges))}, first_edges_(size + 1) {
    for (const Edge edge : edges) ++first_edges_[edge.from + 1];
    for (int node = 0; node < size; ++node) first_edges_[node + 1] += first_edges_[node];
  }

  void add(double sign, const std::vector<int>& nodes, const Matrix& block) {
    for (int j = 0; j < count_of(nodes); ++j) {
      sum_.diagonal[nodes[j]] += sign * block(j, j);
      for (int i = j + 1; i < count_of(nodes); ++i) {
        value({nodes[j], nodes[i]}) += sign * block(i, j);
      }
    }
  }

  void add(const std::vector<int>& nodes, const SparseSymmetric& piece) {
    for (int j = 0; j < count_of(nodes); ++j) sum_.diagonal[nodes[j]] += piece.diagonal[j];
    for (int k = 0; k < count_of(piece.edges); ++k) {
      value({nodes[piece.edges[k].from], nodes[piece.edges[k].to]}) += piece.values[k];
    }
  }

  SparseSymmetric take() { return std::move(sum_); }

 private:
  double& value(Edge edge) {
    const auto edges = sum_.edges.begin();
    const auto place = std::lower_bound(edges + first_edges_[edge.from],
                                        edges + first_edges_[edge.from + 1], edge);
    return sum_.values[place - edges];
  }

  SparseSymmetric sum_;
  std::vector<int> first_edges_;
};

// Adds sign * inverse(S[nodes, nodes]) and its log determinant. Returns whether it exists.
bool add_complete(double sign, const std::vector<int>& nodes,
                  const SampleCorrelations& correlations, PrecisionSum& sum, double& log_det,
                  const Runtime& runtime) {
  if (nodes.empty()) return true;
  Matrix block = correlations.among(nodes, runtime);
  const std::optional<double> own = invert_in_place(block, runtime, kSingularPivot);
  if (!own) return false;
  log_det -= sign * *own;
  sum.add(sign, nodes, block);
  return true;
}

GraphFit failure(FitStatus status, const std::vector<int>& nodes) { return {status, {}, 0, nodes}; }

// Fits the incomplete pieces, each on one thread when there are several.
std::vector<GraphFit> fit_prime_pieces(const SampleCorrelations& correlations, const Graph& graph,
                                       const NodeSets& pieces, const Runtime& runtime) {
  std::vector<GraphFit> fits(pieces.size());
  const auto fit_piece = [&](Index k, int /*worker*/) {
    fits[k] = fit_prime(correlations, pieces[k], graph.induced(pieces[k]), runtime);
  };
  double flops = 0;
  double largest = 0;
  for (const std::vector<int>& piece : pieces) {
    const double cost = 1e4 * std::pow(count_of(piece), 1.5);
    flops += cost;
    largest = std::max(largest, cost);
  }
  // A piece that dwarfs the rest makes better use of the threads inside its own products.
  runtime.parallel_for(count_of(pieces), std::cref(fit_piece), largest > 0.8 * flops ? 0 : flops);
  return fits;
}

}  // namespace

GraphFit fit_graph(const SampleCorrelations& correlations, const std::vector<Edge>& edges,
                   const Runtime& runtime) {
  const Graph graph(correlations.size(), edges);
  JunctionTree tree = prime_pieces(graph, runtime);
  PrecisionSum sum(graph.size(), edges);
  double log_det = 0;
  NodeSets incomplete;
  for (int k = 0; k < count_of(tree.cliques); ++k) {
    runtime.check_interrupt();
    if (!is_complete(graph, tree.cliques[k])) {
      incomplete.push_back(std::move(tree.cliques[k]));
    } else if (!add_complete(1, tree.cliques[k], correlations, sum, log_det, runtime)) {
      return failure(FitStatus::kNoFit, tree.cliques[k]);
    }
    if (!add_complete(-1, tree.separators[k], correlations, sum, log_det, runtime)) {
      return failure(FitStatus::kNoFit, tree.separators[k]);
    }
  }
  const std::vector<GraphFit> fits = fit_prime_pieces(correlations, graph, incomplete, runtime);
  for (int k = 0; k < count_of(fits); ++k) {
    if (fits[k].status != FitStatus::kConverged) return failure(fits[k].status, incomplete[k]);
    sum.add(incomplete[k], fits[k].precision);
    log_det += fits[k].log_det;
  }
  return {FitStatus::kConverged, sum.take(), log_det, {}};
}

}  // namespace ggm
