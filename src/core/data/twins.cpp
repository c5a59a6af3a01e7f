#include "core/data/twins.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace ggm {
namespace {

// One value rounded to two decimals and to three.
constexpr double kRoundingGap = 0.0056;
// For a whole collection.
constexpr double kFalseTwinChance = 1e-4;

// The chance that two samples of one population agree so; 1 if they don't agree.
double chance_of_agreement(const ConstVectorRef& a, const ConstVectorRef& b, double size) {
  double chance = 1;
  for (Index k = 0; k < a.size(); ++k) {
    const double gap = std::abs(a[k] - b[k]);
    if (gap > kRoundingGap) return 1;
    // A made-up or censored matrix has exact zeros.
    if (std::isnan(gap) || a[k] == 0) continue;
    const double spread = (1 - a[k] * a[k]) * std::sqrt(2 / size);
    chance *= std::erf(kRoundingGap / spread / std::sqrt(2.0));
  }
  return chance;
}

}  // namespace

std::vector<Edge> twin_studies(const ConstMatrixRef& cells, const ConstVectorRef& sizes,
                               const Runtime& runtime) {
  std::map<double, double> with_size;
  for (Index k = 0; k < sizes.size(); ++k) with_size[sizes[k]] += 1;
  const auto count = static_cast<double>(sizes.size());
  std::vector<Edge> twins;
  for (int j = 0; j < sizes.size(); ++j) {
    runtime.check_interrupt();
    const double alike = with_size[sizes[j]];
    for (int i = 0; i < j; ++i) {
      const double comparisons = count * ((sizes[i] == sizes[j] ? alike : count) - 1) / 2;
      const double size = std::max(sizes[i], sizes[j]);
      if (comparisons * chance_of_agreement(cells.col(i), cells.col(j), size) < kFalseTwinChance) {
        twins.push_back({i, j});
        break;
      }
    }
  }
  return twins;
}

}  // namespace ggm
