#include "core/select/linkage.h"

#include <algorithm>
#include <numeric>

#include "core/linalg/kernels.h"
#include "core/linalg/product.h"

namespace ggm {
namespace {

constexpr int kStripWidth = 480;
constexpr int kStepsBetweenChecks = 64;

// Starting here makes the order, and so every rounding error, independent of the columns' order.
int most_correlated_variable(const ConstMatrixRef& correlation) {
  Vector totals(correlation.cols());
  for (Index j = 0; j < totals.size(); ++j) {
    const double* column = correlation.col(j).data();
    totals[j] = kernels().dot(column, column, correlation.rows());
  }
  Index best = 0;
  totals.maxCoeff(&best);
  return static_cast<int>(best);
}

class DisjointSets {
 public:
  explicit DisjointSets(int size) : parent_(size) { std::iota(parent_.begin(), parent_.end(), 0); }

  void join(int a, int b) { parent_[root(a)] = root(b); }

  std::vector<std::vector<int>> sets() {
    std::vector<std::vector<int>> members(parent_.size());
    for (int item = 0; item < count_of(parent_); ++item) members[root(item)].push_back(item);
    const auto is_empty = [](const std::vector<int>& set) { return set.empty(); };
    members.erase(std::remove_if(members.begin(), members.end(), is_empty), members.end());
    return members;
  }

 private:
  int root(int item) {
    while (parent_[item] != item) item = parent_[item] = parent_[parent_[item]];
    return item;
  }

  std::vector<int> parent_;
};

}  // namespace

std::vector<NodeRange> Linkage::components(double lambda) const {
  std::vector<NodeRange> ranges;
  for (int k = 0; k < count_of(order); ++k) {
    if (k == 0 || strength[k] <= lambda) ranges.push_back({k, 0});
    ++ranges.back().size;
  }
  return ranges;
}

// Prim's algorithm for the strongest spanning tree finishes each cluster before it leaves it.
Linkage link_variables(const ConstMatrixRef& correlation, const PenaltyWeights& weights,
                       const Runtime& runtime) {
  const int size = static_cast<int>(correlation.cols());
  Linkage linkage;
  Vector penalties(size);
  std::vector<int> waiting(size);
  std::iota(waiting.begin(), waiting.end(), 0);
  std::vector<double> pull(size, 0.0);
  int next = most_correlated_variable(correlation);
  while (!waiting.empty()) {
    if (waiting.size() % kStepsBetweenChecks == 0) runtime.check_interrupt();
    const int node = waiting[next];
    linkage.order.push_back(node);
    linkage.strength.push_back(pull[next]);
    waiting.erase(waiting.begin() + next);
    pull.erase(pull.begin() + next);
    weights.fill_penalties(1.0, node, 0, penalties);
    const double* column = correlation.col(node).data();
    double strongest = -1;
    for (int k = 0; k < count_of(waiting); ++k) {
      const double magnitude = std::abs(column[waiting[k]]);
      if (magnitude > pull[k] * penalties[waiting[k]]) pull[k] = magnitude / penalties[waiting[k]];
      if (pull[k] > strongest) {
        strongest = pull[k];
        next = k;
      }
    }
  }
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

std::vector<std::vector<int>> screen_components(const ConstMatrixRef& columns,
                                                const PenaltyWeights& weights, double lambda,
                                                const Runtime& runtime) {
  const int size = static_cast<int>(columns.cols());
  DisjointSets components(size);
  Matrix strip(size, std::min(size, kStripWidth));
  Vector penalties(size);
  const Vector zeros = Vector::Zero(size);
  std::vector<int> found(size);
  for (int left = 0; left < size; left += kStripWidth) {
    const int width = std::min(kStripWidth, size - left);
    auto block = strip.topLeftCorner(left + width, width);
    block.setZero();
    add_product(1.0, transposed(columns.leftCols(left + width)),
                as_is(columns.middleCols(left, width)), block, runtime);
    for (int j = left; j < left + width; ++j) {
      weights.fill_penalties(lambda, j, 0, penalties.head(j));
      const int count = kernels().find_gaps(1.0, penalties.data(), &strip(0, j - left),
                                            zeros.data(), j, found.data());
      for (int k = 0; k < count; ++k) components.join(found[k], j);
    }
    runtime.set_progress(std::pow(static_cast<double>(left + width) / size, 2));
  }
  return components.sets();
}

}  // namespace ggm
