// Numbers that start on a cache line. A wide vector that straddles two lines takes twice as long to
// read, and far longer just after it was written.
#pragma once

#include <memory>

#include "core/linalg/types.h"

namespace ggm {

class AlignedNumbers {
 public:
  AlignedNumbers() = default;
  explicit AlignedNumbers(Index count) { make_room(count); }

  // They are unset after any call that makes more room.
  void make_room(Index count) {
    if (numbers_.size() >= count + kLine) return;
    numbers_.resize(count + kLine);
    prefer_large_pages(numbers_.data(), numbers_.size());
    void* start = numbers_.data();
    std::size_t bytes = kLine * sizeof(double);
    offset_ = static_cast<double*>(std::align(bytes, 0, start, bytes)) - numbers_.data();
  }

  double* data() { return numbers_.data() + offset_; }
  double& operator[](Index k) { return data()[k]; }
  double operator[](Index k) const { return numbers_[offset_ + k]; }
  Eigen::Map<Vector> head(Index count) { return {data(), count}; }

 private:
  Vector numbers_;
  Index offset_ = 0;
};

}  // namespace ggm
