#include "core/penalised/screening.h"

#include <algorithm>
#include <numeric>

#include "core/linalg/kernels.h"
#include "core/linalg/product.h"

namespace ggm {
namespace {

constexpr int kStripWidth = 480;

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
