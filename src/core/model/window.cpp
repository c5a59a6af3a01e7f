#include "core/model/window.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/linalg/sorted.h"
#include "core/model/partial_correlation.h"

namespace ggm {

Windows::Windows(const SparseSymmetric& precision) : near_(precision.diagonal.size()) {
  std::vector<std::pair<double, Edge>> by_strength;
  by_strength.reserve(precision.edges.size());
  for (int e = 0; e < count_of(precision.edges); ++e) {
    by_strength.emplace_back(-std::abs(partial_correlation(precision, e)), precision.edges[e]);
  }
  std::sort(by_strength.begin(), by_strength.end());
  for (int node = 0; node < count_of(near_); ++node) near_[node].push_back(node);
  for (const auto& [strength, edge] : by_strength) {
    near_[edge.from].push_back(edge.to);
    near_[edge.to].push_back(edge.from);
  }
}

std::vector<int> Windows::around(const std::vector<int>& centre, int neighbours) const {
  std::vector<int> nodes;
  for (const int end : centre) {
    const std::vector<int>& near = near_[end];
    nodes.insert(nodes.end(), near.begin(),
                 near.begin() + std::min(count_of(near), neighbours + 1));
  }
  std::sort(nodes.begin(), nodes.end());
  nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
  return nodes;
}

DesignPart part_in_window(const Design& whole, const std::vector<int>& window) {
  DesignPart part{{{}, {}, whole.free_scale, whole.size}, {}};
  part.places.reserve(window.size());
  part.design.variables.reserve(window.size());
  for (int k = 0; k < count_of(window); ++k) {
    const std::optional<int> place = find_in(whole.variables, window[k]);
    if (!place) continue;
    part.design.variables.push_back(k);
    part.places.push_back(*place);
  }
  for (int from = 0; from < count_of(part.places) && !whole.unreported.empty(); ++from) {
    for (int to = from + 1; to < count_of(part.places); ++to) {
      const Edge pair{part.places[from], part.places[to]};
      if (find_in(whole.unreported, pair)) part.design.unreported.push_back({from, to});
    }
  }
  return part;
}

}  // namespace ggm
