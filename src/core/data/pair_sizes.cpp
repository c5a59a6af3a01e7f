#include "core/data/pair_sizes.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace ggm {
namespace {

// Scattered gaps leave sizes this far below the largest by chance. They keep a share of 1.
constexpr double kEvenSizeRatio = 0.7;

}  // namespace

CommonSize common_size(int variables, const std::function<double(Edge pair)>& pair_size,
                       const Runtime& runtime) {
  std::vector<double> best(variables);
  runtime.parallel_for(
      variables,
      [&](Index node, int /*worker*/) {
        for (int other = 0; other < variables; ++other) {
          if (other == node) continue;
          best[node] =
              std::max(best[node], pair_size(Edge::between(static_cast<int>(node), other)));
        }
      },
      kFlopsPerSparseVisit * variables * variables);
  const double least_even = kEvenSizeRatio * *std::max_element(best.begin(), best.end());
  double pairs = 0;
  double squares = 0;
  for (int to = 1; to < variables; ++to) {
    runtime.check_interrupt();
    for (int from = 0; from < to; ++from) {
      const double size = std::min(best[from], best[to]) < least_even ? 0 : pair_size({from, to});
      if (size == 0) continue;
      pairs += 1;
      squares += 1 / (size * size);
    }
  }
  CommonSize common{pairs > 0 ? std::sqrt(pairs / squares) : 0, Vector::Ones(variables)};
  for (int node = 0; node < variables; ++node) {
    if (best[node] < least_even)
      common.shares[node] = std::clamp(best[node] / common.size, 1e-6, 1.0);
  }
  return common;
}

}  // namespace ggm
