// What a search over graphs in one study is given.
#pragma once

#include <vector>

#include "core/graph/graph.h"

namespace ggm {

// Ties go to the earlier variables.
struct SearchProblem {
  Matrix correlation;
  double n = 0;     // The sample size in tests and criteria.
  double rank = 0;  // The most that the correlation matrix can have: the rows less one.
  EdgeConstraints constraints;

  [[nodiscard]] int size() const { return static_cast<int>(correlation.rows()); }

  // The pairs that are neither forced nor forbidden.
  [[nodiscard]] std::vector<Edge> free_edges() const {
    return pairs_where([this](int a, int b) { return constraints.is_free(a, b); });
  }

  // The edges of the largest graph that the constraints allow.
  [[nodiscard]] std::vector<Edge> allowed_edges() const {
    return pairs_where([this](int a, int b) { return !constraints.forbidden.has_edge(a, b); });
  }

 private:
  template <typename Keep>
  [[nodiscard]] std::vector<Edge> pairs_where(const Keep& keep) const {
    std::vector<Edge> edges;
    for (int from = 0; from < size(); ++from) {
      for (int to = from + 1; to < size(); ++to) {
        if (keep(from, to)) edges.push_back({from, to});
      }
    }
    return edges;
  }
};

}  // namespace ggm
