// Random numbers that depend on a seed and a task alone, never on the thread that runs the task.
#pragma once

#include <cstdint>
#include <random>

namespace ggm {

class RandomStream {
 public:
  RandomStream(std::uint32_t seed, std::uint32_t task) : engine_(seeded(seed, task)) {}

  // On [0, 1). The standard leaves its distributions to each library, but fixes the engine's bits.
  double uniform() { return static_cast<double>(engine_() >> 11U) * 0x1.0p-53; }

  // One of 0 to count - 1.
  int below(int count) { return static_cast<int>(uniform() * count); }

 private:
  static std::mt19937_64 seeded(std::uint32_t seed, std::uint32_t task) {
    std::seed_seq sequence{seed, task};
    return std::mt19937_64(sequence);
  }

  std::mt19937_64 engine_;
};

}  // namespace ggm
