// The few variables that decide what the data say about one pair: its ends and their strongest
// neighbours. A large model is worked on one window at a time.
#pragma once

#include <vector>

#include "core/model/block.h"

namespace ggm {

class Windows {
 public:
  explicit Windows(const SparseSymmetric& precision);

  // Sorted, with at most this many neighbours of each end.
  [[nodiscard]] std::vector<int> around(const std::vector<int>& centre, int neighbours) const;

 private:
  std::vector<std::vector<int>> near_;  // Each node, followed by its neighbours, strongest first.
};

struct DesignPart {
  Design design;            // Its variables are positions in the window.
  std::vector<int> places;  // Their positions in the whole design.
};

DesignPart part_in_window(const Design& whole, const std::vector<int>& window);

}  // namespace ggm
