#include "core/graph/shortest_paths.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <queue>
#include <utility>

namespace ggm {
namespace {

// Paths whose lengths differ by less than this share are tied, as in igraph.
constexpr double kTiedLengths = 1e-10;

struct Link {
  int node;
  int edge;
};

class PathsFromSource {
 public:
  explicit PathsFromSource(const std::vector<std::vector<Link>>& links)
      : links_(links), distance_(links.size()), paths_(links.size()), onward_(links.size()) {}

  // Returns the sum of the distances, and adds each node's share of the paths to `betweenness`.
  double visit(int source, const ConstVectorRef& lengths, VectorRef betweenness) {
    settle(source, lengths);
    double total = 0;
    for (auto node = settled_.rbegin(); node != settled_.rend(); ++node) {
      onward_[*node] = 0;
      for (const Link link : links_[*node]) {
        if (!continues(*node, link, lengths)) continue;
        onward_[*node] += paths_[*node] / paths_[link.node] * (1 + onward_[link.node]);
      }
      // Each pair is visited from both of its ends.
      if (*node != source) betweenness[*node] += onward_[*node] / 2;
      total += distance_[*node];
    }
    return total;
  }

 private:
  [[nodiscard]] bool continues(int node, Link link, const ConstVectorRef& lengths) const {
    const double beyond = distance_[link.node];
    return beyond > distance_[node] &&
           distance_[node] + lengths[link.edge] <= beyond * (1 + kTiedLengths);
  }

  void settle(int source, const ConstVectorRef& lengths) {
    std::fill(distance_.begin(), distance_.end(), kInfinity);
    std::fill(paths_.begin(), paths_.end(), 0.0);
    settled_.clear();
    distance_[source] = 0;
    paths_[source] = 1;
    queue_.emplace(0, source);
    while (!queue_.empty()) {
      const auto [reached, node] = queue_.top();
      queue_.pop();
      if (reached > distance_[node]) continue;
      settled_.push_back(node);
      for (const auto [next, edge] : links_[node]) {
        const double through = reached + lengths[edge];
        if (through < distance_[next]) {
          distance_[next] = through;
          queue_.emplace(through, next);
        } else if (continues(next, {node, edge}, lengths)) {
          paths_[node] += paths_[next];
        }
      }
    }
  }

  using Reached = std::pair<double, int>;

  const std::vector<std::vector<Link>>& links_;
  std::vector<double> distance_;
  std::vector<double> paths_;
  std::vector<double> onward_;
  std::vector<int> settled_;
  std::priority_queue<Reached, std::vector<Reached>, std::greater<>> queue_;
};

}  // namespace

PathCentralities path_centralities(int size, const std::vector<Edge>& edges,
                                   const ConstMatrixRef& lengths, const Runtime& runtime) {
  std::vector<std::vector<Link>> links(size);
  for (int e = 0; e < count_of(edges); ++e) {
    links[edges[e].from].push_back({edges[e].to, e});
    links[edges[e].to].push_back({edges[e].from, e});
  }
  PathCentralities found{Matrix(size, lengths.cols()), Matrix::Zero(size, lengths.cols())};
  const auto measure = [&](Index set, int /*worker*/) {
    PathsFromSource paths(links);
    for (int source = 0; source < size; ++source) {
      runtime.check_interrupt();
      found.distance(source, set) =
          paths.visit(source, lengths.col(set), found.betweenness.col(set));
    }
  };
  runtime.parallel_for(lengths.cols(), measure,
                       kFlopsPerSparseVisit * size * static_cast<double>(lengths.size()));
  return found;
}

}  // namespace ggm
