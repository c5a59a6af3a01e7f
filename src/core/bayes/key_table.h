// A hash table for keys that are already random bits. It is one flat array, because a search spends
// half its time allocating the nodes of the standard tables.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace ggm {

template <typename Value>
class KeyTable {
 public:
  // Null where the key is absent.
  [[nodiscard]] const Value* find(std::uint64_t key) const {
    const Slot& slot = slots_[place_of(key)];
    return slot.used ? &slot.value : nullptr;
  }

  // Inserts `value` unless the key is there, and returns what the table holds.
  Value& insert(std::uint64_t key, Value value) {
    if (2 * used_ >= slots_.size()) grow();
    Slot& slot = slots_[place_of(key)];
    if (!slot.used) {
      slot = {key, value, true};
      ++used_;
    }
    return slot.value;
  }

  void clear() {
    std::fill(slots_.begin(), slots_.end(), Slot{});
    used_ = 0;
  }

 private:
  struct Slot {
    std::uint64_t key = 0;
    Value value{};
    bool used = false;
  };

  [[nodiscard]] std::size_t place_of(std::uint64_t key) const {
    const std::size_t mask = slots_.size() - 1;
    auto place = static_cast<std::size_t>(key & mask);
    while (slots_[place].used && slots_[place].key != key) place = (place + 1) & mask;
    return place;
  }

  void grow() {
    const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
    for (const Slot& slot : old) {
      if (slot.used) slots_[place_of(slot.key)] = slot;
    }
  }

  // The size is a power of two, and at most half the slots are used.
  std::vector<Slot> slots_ = std::vector<Slot>(16);
  std::size_t used_ = 0;
};

}  // namespace ggm
