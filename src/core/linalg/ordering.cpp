#include "core/linalg/ordering.h"

#include <Eigen/OrderingMethods>
#include <Eigen/SparseCore>
#include <numeric>

namespace ggm {

std::vector<int> ranks_of(const std::vector<int>& order) {
  std::vector<int> ranks(order.size());
  for (int rank = 0; rank < count_of(order); ++rank) ranks[order[rank]] = rank;
  return ranks;
}

std::vector<Edge> sorted_by(int Edge::*end, const std::vector<Edge>& edges, int size) {
  std::vector<std::size_t> starts(size + 1);
  for (const Edge edge : edges) ++starts[edge.*end + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<Edge> sorted(edges.size());
  for (const Edge edge : edges) sorted[starts[edge.*end]++] = edge;
  return sorted;
}

std::vector<int> fill_reducing_order(int size, const std::vector<Edge>& edges) {
  if (size == 0) return {};
  std::vector<Eigen::Triplet<float>> entries;
  entries.reserve(size + edges.size());
  // Eigen orders a node with no diagonal entry last, as if it were dense.
  for (int node = 0; node < size; ++node) entries.emplace_back(node, node, 1.0F);
  for (const Edge edge : edges) entries.emplace_back(edge.to, edge.from, 1.0F);
  Eigen::SparseMatrix<float> pattern(size, size);
  pattern.setFromTriplets(entries.begin(), entries.end());
  Eigen::AMDOrdering<int>::PermutationType order;
  Eigen::AMDOrdering<int>()(pattern.selfadjointView<Eigen::Lower>(), order);
  return {order.indices().data(), order.indices().data() + size};
}

}  // namespace ggm
