#include "core/graph/batches.h"

#include <algorithm>
#include <numeric>

namespace ggm {

Batches unjoined_batches(const Graph& graph, int largest) {
  Batches batches;
  std::vector<int> blocked_in(graph.size(), -1);
  std::vector<int> waiting(graph.size());
  std::iota(waiting.begin(), waiting.end(), 0);
  // Taking the busiest nodes first leaves fewer batches.
  std::stable_sort(waiting.begin(), waiting.end(),
                   [&](int a, int b) { return graph.degree(a) > graph.degree(b); });
  for (int batch = 0; !waiting.empty(); ++batch) {
    int kept = 0;
    for (const int node : waiting) {
      const bool full = count_of(batches.order) - batches.starts.back() == largest;
      if (full || blocked_in[node] == batch) {
        waiting[kept++] = node;
        continue;
      }
      batches.order.push_back(node);
      for (const int neighbour : graph.neighbours(node)) blocked_in[neighbour] = batch;
    }
    waiting.resize(kept);
    batches.starts.push_back(count_of(batches.order));
  }
  return batches;
}

}  // namespace ggm
