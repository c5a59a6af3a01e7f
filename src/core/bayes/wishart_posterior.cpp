#include "core/bayes/wishart_posterior.h"

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "core/linalg/cholesky.h"
#include "core/linalg/sorted.h"

namespace ggm {
namespace {

std::vector<int> with(std::vector<int> nodes, int node) {
  toggle(nodes, node);
  return nodes;
}

Matrix factor_among(const SampleCorrelations& correlations, const std::vector<int>& nodes,
                    const Runtime& runtime) {
  Matrix block = correlations.among(nodes, runtime);
  if (!factor_in_place(block, runtime)) throw std::invalid_argument("A clique is singular.");
  return block;
}

// For each entry in the lower triangle of a clique's block, its row in a column of draws.
Eigen::MatrixXi draw_rows(const std::vector<int>& nodes, int size, const std::vector<Edge>& edges) {
  Eigen::MatrixXi rows(nodes.size(), nodes.size());
  for (int j = 0; j < count_of(nodes); ++j) {
    rows(j, j) = nodes[j];
    for (int i = j + 1; i < count_of(nodes); ++i) {
      rows(i, j) = size + place_of(edges, Edge::between(nodes[i], nodes[j]));
    }
  }
  return rows;
}

}  // namespace

void PosteriorMean::add_graph(const JunctionTree& tree, double weight) {
  for (const std::vector<int>& clique : tree.cliques) sets_[clique] += weight;
  for (const std::vector<int>& separator : tree.separators) sets_[separator] -= weight;
}

void PosteriorMean::add_edge(Edge edge, const std::vector<int>& common, double weight) {
  edges_[{edge, common}] += weight;
}

SparseSymmetric PosteriorMean::precision(const SampleCorrelations& correlations, double n,
                                         const Runtime& runtime) const {
  std::map<std::vector<int>, double> sets = sets_;
  for (const auto& [move, weight] : edges_) {
    const auto& [edge, common] = move;
    sets[with(with(common, edge.from), edge.to)] += weight;
    sets[with(common, edge.from)] -= weight;
    sets[with(common, edge.to)] -= weight;
    sets[common] += weight;
  }
  Vector diagonal = Vector::Zero(correlations.size());
  std::map<Edge, double> values;
  for (const auto& [nodes, weight] : sets) {
    if (nodes.empty() || weight == 0) continue;
    runtime.check_interrupt();
    Matrix block = factor_among(correlations, nodes, runtime);
    invert_from_factor(block, runtime);
    block *= weight * (n + count_of(nodes) - 2) / (n - 1);
    for (int j = 0; j < count_of(nodes); ++j) {
      diagonal[nodes[j]] += block(j, j);
      for (int i = j + 1; i < count_of(nodes); ++i) values[{nodes[j], nodes[i]}] += block(i, j);
    }
  }
  return sparse_from(std::move(diagonal), values);
}

// With nu R = L L' on a clique, each new node adds u u' to K, where L' u is that node's variates.
Matrix posterior_draws(const SampleCorrelations& correlations, double n, const JunctionTree& tree,
                       const ConstMatrixRef& variates, const Runtime& runtime) {
  const std::vector<Edge> edges = tree.edges();
  Matrix draws = Matrix::Zero(variates.rows(), variates.cols());
  Index first = 0;
  for (int k = 0; k < count_of(tree.cliques); ++k) {
    std::vector<int> nodes = tree.separators[k];
    tree.append_residual(k, nodes);
    const Matrix factor = std::sqrt(n - 1) * factor_among(correlations, nodes, runtime);
    const Eigen::MatrixXi rows = draw_rows(nodes, correlations.size(), edges);
    for (Index size = count_of(tree.separators[k]) + 1; size <= count_of(nodes); first += size++) {
      const Matrix u = factor.topLeftCorner(size, size)
                           .transpose()
                           .triangularView<Eigen::Upper>()
                           .solve(variates.middleRows(first, size));
      runtime.check_interrupt();
      for (Index draw = 0; draw < draws.cols(); ++draw) {
        for (Index j = 0; j < size; ++j) {
          for (Index i = j; i < size; ++i) draws(rows(i, j), draw) += u(i, draw) * u(j, draw);
        }
      }
    }
  }
  return draws;
}

}  // namespace ggm
