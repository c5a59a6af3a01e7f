#pragma once

#include <algorithm>
#include <atomic>
#include <mutex>
#include <optional>
#include <utility>
#include <vector>

#include "core/single/tracked_fit.h"

namespace ggm {

// The cheapest graph that an exact search has met, shared by its threads. Of tied graphs it gives
// the one with the earliest edges, in whatever order they came.
class BestSoFar {
 public:
  // No graph that costs more than this can be the answer.
  [[nodiscard]] double ceiling() const { return ceiling_.load(std::memory_order_relaxed); }

  void offer(double cost, std::vector<Edge> edges) {
    const std::lock_guard<std::mutex> lock(mutex_);
    ceiling_ = std::min(ceiling(), cost + kTie);
    tied_.emplace_back(std::move(edges), cost);
    const auto beaten = [this](const Entry& entry) { return entry.second > ceiling(); };
    tied_.erase(std::remove_if(tied_.begin(), tied_.end(), beaten), tied_.end());
  }

  [[nodiscard]] std::optional<std::vector<Edge>> edges() const {
    if (tied_.empty()) return std::nullopt;
    return std::min_element(tied_.begin(), tied_.end())->first;
  }

 private:
  using Entry = std::pair<std::vector<Edge>, double>;

  std::atomic<double> ceiling_{kInfinity};
  std::mutex mutex_;
  std::vector<Entry> tied_;
};

}  // namespace ggm
