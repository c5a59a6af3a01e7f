#include "core/penalised/linkage.h"

#include <algorithm>
#include <utility>

#include "core/linalg/kernels.h"
#include "core/linalg/ordering.h"

namespace ggm {
namespace {

constexpr int kStepsBetweenChecks = 64;
constexpr Index kTiesPerVariable = 8;
constexpr double kPlaced = -1;
// Zero would make the bound of a forbidden pair undefined.
constexpr double kLeastBar = 1e-100;

// Starting here makes the order, and so every rounding error, independent of the columns' order.
int most_correlated_variable(const ConstMatrixRef& correlation, const Runtime& runtime) {
  Vector totals(correlation.cols());
  const auto add_up = [&](Index j, int /*worker*/) {
    const double* column = correlation.col(j).data();
    totals[j] = kernels().dot(column, column, correlation.rows());
  };
  runtime.parallel_for(totals.size(), std::cref(add_up),
                       kFlopsPerMove * static_cast<double>(correlation.size()));
  Index best = 0;
  totals.maxCoeff(&best);
  return static_cast<int>(best);
}

void keep_strongest_ties(Linkage& linkage, Index count) {
  std::vector<Tie>& ties = linkage.ties;
  if (count_of(ties) <= count) return;
  std::nth_element(ties.begin(), ties.begin() + count, ties.end(),
                   [](const Tie& a, const Tie& b) { return a.strength > b.strength; });
  linkage.tie_floor = ties[count].strength;
  ties.resize(count);
}

// Until now the ties hold variables, not places.
void place_ties(Linkage& linkage) {
  const std::vector<int> places = ranks_of(linkage.order);
  for (Tie& tie : linkage.ties)
    tie.pair = Edge::between(places[tie.pair.from], places[tie.pair.to]);
  std::sort(linkage.ties.begin(), linkage.ties.end(),
            [](const Tie& a, const Tie& b) { return a.pair.to < b.pair.to; });
}

}  // namespace

std::vector<NodeRange> Linkage::components(double lambda) const {
  std::vector<NodeRange> ranges;
  for (int k = 0; k < count_of(order); ++k) {
    if (k == 0 || strength[k] <= lambda) ranges.push_back({k, 0});
    ++ranges.back().size;
  }
  return ranges;
}

std::vector<Edge> Linkage::tied_pairs(NodeRange nodes, double lambda) const {
  std::vector<Edge> pairs;
  auto tie = std::partition_point(ties.begin(), ties.end(),
                                  [&](const Tie& other) { return other.pair.to < nodes.first; });
  for (; tie != ties.end() && tie->pair.to < nodes.end(); ++tie) {
    if (tie->strength > lambda && tie->pair.from >= nodes.first) {
      pairs.push_back({tie->pair.from - nodes.first, tie->pair.to - nodes.first});
    }
  }
  return pairs;
}

// Prim's algorithm for the strongest spanning tree finishes each cluster before it leaves it.
Linkage link_variables(const ConstMatrixRef& correlation, const PenaltyWeights& weights,
                       double smallest_lambda, const Runtime& runtime) {
  const int size = static_cast<int>(correlation.cols());
  const Index tie_count = kTiesPerVariable * size;
  Linkage linkage;
  linkage.tie_floor = smallest_lambda;
  // The strongest tie of each variable to those placed, and the least that would be news.
  Vector pulls = Vector::Zero(size);
  Vector bars = Vector::Constant(size, kLeastBar);
  Vector penalties(size);
  Vector bounds(size);
  const Vector zeros = Vector::Zero(size);
  std::vector<int> found(size);
  int node = most_correlated_variable(correlation, runtime);
  for (int step = 1; step <= size; ++step) {
    if (step % kStepsBetweenChecks == 0) runtime.check_interrupt();
    linkage.order.push_back(node);
    linkage.strength.push_back(std::exchange(pulls[node], kPlaced));
    bars[node] = 1 / kLeastBar;
    weights.fill_penalties(1.0, node, 0, penalties);
    bounds = bars.cwiseProduct(penalties);
    const double* column = correlation.col(node).data();
    const int count =
        kernels().find_gaps(1.0, bounds.data(), column, zeros.data(), size, found.data());
    for (int k = 0; k < count; ++k) {
      const int other = found[k];
      if (pulls[other] == kPlaced || column[other] == 0) continue;
      const double strength = std::abs(column[other]) / penalties[other];
      pulls[other] = std::max(pulls[other], strength);
      bars[other] = std::max(std::min(pulls[other], linkage.tie_floor), kLeastBar);
      if (strength > linkage.tie_floor) linkage.ties.push_back({{node, other}, strength});
    }
    node = static_cast<int>(std::find(pulls.data(), pulls.data() + size, pulls.maxCoeff()) -
                            pulls.data());
    if (count_of(linkage.ties) > 2 * tie_count) keep_strongest_ties(linkage, tie_count);
  }
  keep_strongest_ties(linkage, tie_count);
  place_ties(linkage);
  return linkage;
}

double largest_useful_lambda(const ConstMatrixRef& correlation, const PenaltyWeights& weights,
                             const Runtime& runtime) {
  Vector penalties(correlation.cols());
  double largest = 0;
  for (int j = 1; j < correlation.cols(); ++j) {
    if (j % kStepsBetweenChecks == 0) runtime.check_interrupt();
    weights.fill_penalties(1.0, j, 0, penalties.head(j));
    for (int i = 0; i < j; ++i) {
      if (penalties[i] > 0) largest = std::max(largest, std::abs(correlation(i, j)) / penalties[i]);
    }
  }
  return largest;
}

}  // namespace ggm
