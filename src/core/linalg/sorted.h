// Sorted vectors of distinct items, such as nodes or edges.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

namespace ggm {

// Where the item is, or would go.
template <typename Item>
int place_of(const std::vector<Item>& sorted, Item item) {
  return static_cast<int>(std::lower_bound(sorted.begin(), sorted.end(), item) - sorted.begin());
}

template <typename Item>
std::optional<int> find_in(const std::vector<Item>& sorted, Item item) {
  const int place = place_of(sorted, item);
  if (place < static_cast<int>(sorted.size()) && sorted[place] == item) return place;
  return std::nullopt;
}

// Adds the item if it is absent, and removes it if it is present.
template <typename Item>
void toggle(std::vector<Item>& sorted, Item item) {
  const auto place = sorted.begin() + place_of(sorted, item);
  if (place != sorted.end() && *place == item) {
    sorted.erase(place);
  } else {
    sorted.insert(place, item);
  }
}

}  // namespace ggm
