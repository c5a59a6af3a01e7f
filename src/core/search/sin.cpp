#include "core/search/sin.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace ggm {
namespace {

double sidak(double p_value, int tests) { return -std::expm1(tests * std::log1p(-p_value)); }

}  // namespace

Vector simultaneous_p_values(const ConstMatrixRef& precision, double n,
                             const std::vector<Edge>& pairs, Adjustment adjustment) {
  const int tests = count_of(pairs);
  const double scale = std::sqrt((n - static_cast<double>(precision.rows()) - 1) / 2);
  std::vector<std::pair<double, int>> ranked(tests);
  for (int k = 0; k < tests; ++k) {
    const auto [a, b] = pairs[k];
    const double partial = std::abs(precision(b, a)) / std::sqrt(precision(a, a) * precision(b, b));
    ranked[k] = {std::erfc(scale * std::atanh(std::min(partial, 1.0))), k};
  }
  Vector adjusted(tests);
  if (adjustment == Adjustment::kSingleStep) {
    for (const auto& [p_value, k] : ranked) adjusted[k] = sidak(p_value, tests);
    return adjusted;
  }
  std::sort(ranked.begin(), ranked.end());
  double largest = 0;
  int left = tests;
  for (const auto& [p_value, k] : ranked) {
    largest = std::max(largest, sidak(p_value, left--));
    adjusted[k] = largest;
  }
  return adjusted;
}

}  // namespace ggm
