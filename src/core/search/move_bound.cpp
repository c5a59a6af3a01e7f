#include "core/search/move_bound.h"

#include <algorithm>
#include <cmath>
#include <iterator>

#include "core/linalg/cholesky.h"

namespace ggm {
namespace {

// A larger separator costs more to condition on than the refit that it might save.
constexpr int kLargestSeparator = 40;

}  // namespace

bool MoveBound::exceeds(const TrackedFit& fit, const Graph& graph, Edge edge, double ceiling) {
  // Beside a node with many neighbours, a refit reaches the same bound as quickly.
  const auto exceeds_beside = [&](int node) {
    return 3 * graph.degree(node) <= graph.size() &&
           change_given(fit, edge, graph.neighbours(node)) > ceiling;
  };
  return exceeds_beside(edge.from) || exceeds_beside(edge.to) ||
         (!fit.has_edge(edge) && change_given(fit, edge, midway_separator(graph, edge)) > ceiling);
}

double MoveBound::change_given(const TrackedFit& fit, Edge edge,
                               const std::vector<int>& separator) {
  if (count_of(separator) > kLargestSeparator) return -kInfinity;
  nodes_.clear();
  std::copy_if(separator.begin(), separator.end(), std::back_inserter(nodes_),
               [&](int node) { return node != edge.from && node != edge.to; });
  nodes_.insert(nodes_.end(), {edge.from, edge.to});
  const int count = count_of(nodes_);
  block_.resize(nodes_.size() * nodes_.size());
  Eigen::Map<Matrix> factor(block_.data(), count, count);
  for (int j = 0; j < count; ++j) {
    for (int i = j; i < count; ++i) factor(i, j) = fit.covariance(nodes_[i], nodes_[j]);
  }
  if (!factor_in_place(factor, runtime_)) return -kInfinity;
  if (fit.has_edge(edge)) {
    return std::log1p(std::pow(factor(count - 1, count - 2) / factor(count - 1, count - 1), 2));
  }
  // The ends are independent given the separator, so their pivots are their deviations given it.
  const double gap = correlation_(edge.to, edge.from) - fit.covariance(edge.to, edge.from);
  const double partial = gap / (factor(count - 2, count - 2) * factor(count - 1, count - 1));
  return std::abs(partial) < 1 ? std::log(1 - partial * partial) : -kInfinity;
}

// Two regions grow from the ends at once. A node that touches both joins neither, and separates.
const std::vector<int>& MoveBound::midway_separator(const Graph& graph, Edge edge) {
  touches_.assign(graph.size(), {});
  touches_[edge.from].from = touches_[edge.to].to = true;
  queue_ = {edge.from, edge.to};
  separator_.clear();
  for (int next = 0; next < count_of(queue_) && count_of(separator_) <= kLargestSeparator; ++next) {
    const Touches own = touches_[queue_[next]];
    if (own.from && own.to) {
      separator_.push_back(queue_[next]);
      continue;
    }
    for (const int neighbour : graph.neighbours(queue_[next])) {
      Touches& theirs = touches_[neighbour];
      if (!theirs.from && !theirs.to) queue_.push_back(neighbour);
      theirs = {theirs.from || own.from, theirs.to || own.to};
    }
  }
  return separator_;
}

}  // namespace ggm
