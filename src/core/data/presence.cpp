#include "core/data/presence.h"

#include <cmath>

namespace ggm {

Presence::Presence(const ConstMatrixRef& data)
    : rows_(data.rows()), counts_(data.cols()), columns_(data.cols()) {
  for (Index j = 0; j < data.cols(); ++j) {
    columns_[j].resize((rows_ + kWordBits - 1) / kWordBits);
    for (Index i = 0; i < rows_; ++i) {
      if (std::isnan(data(i, j))) continue;
      columns_[j][i / kWordBits].set(i % kWordBits);
      ++counts_[j];
    }
  }
}

Index Presence::joint_rows(Edge pair) const {
  if (counts_[pair.from] == rows_) return counts_[pair.to];
  if (counts_[pair.to] == rows_) return counts_[pair.from];
  std::size_t both = 0;
  for (std::size_t word = 0; word < columns_[pair.from].size(); ++word) {
    both += (columns_[pair.from][word] & columns_[pair.to][word]).count();
  }
  return static_cast<Index>(both);
}

std::vector<Edge> Presence::pairs_with_fewer(Index rows, const Runtime& runtime) const {
  std::vector<Edge> pairs;
  for (int from = 0; from < count_of(counts_); ++from) {
    runtime.check_interrupt();
    for (int to = from + 1; to < count_of(counts_); ++to) {
      const bool must_overlap = counts_[from] + counts_[to] - rows_ >= rows;
      if (!must_overlap && joint_rows({from, to}) < rows) pairs.push_back({from, to});
    }
  }
  return pairs;
}

}  // namespace ggm
