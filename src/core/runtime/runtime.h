// What a long computation needs from its caller: a thread count, and a hook that can stop it.
#pragma once

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <functional>
#include <limits>
#include <thread>

#include "core/runtime/team.h"

namespace ggm {

// In parallel_for()'s measure of work, the cost of reading or writing one entry of a large matrix.
inline constexpr double kFlopsPerMove = 20;

class Runtime {
 public:
  // Receives the share of the work done, negative while unknown, and throws to stop the work.
  // It runs only on the thread that made the Runtime.
  using Hook = std::function<void(double progress)>;
  // `worker` is below threads(), and no two running tasks share one: use it to index workspaces.
  using Task = std::function<void(std::ptrdiff_t task, int worker)>;

  explicit Runtime(int threads = 1, Hook hook = nullptr);

  [[nodiscard]] int threads() const { return threads_; }

  // Throws when the work must stop. Safe on any thread, and as cheap as reading the clock.
  void check_interrupt() const;

  // Records the share of the work done, from any thread, for the hook's next call.
  void set_progress(double share) const { progress_.store(share, std::memory_order_relaxed); }

  // Runs tasks 0 to count - 1, starting them in order, and rethrows the first exception.
  // It stays on the calling thread inside another loop, and where `flops`, a rough total for all
  // tasks, would not repay sharing them.
  void parallel_for(std::ptrdiff_t count, const Task& task,
                    double flops = std::numeric_limits<double>::infinity()) const;

  // The same for 0 to length - 1 in runs of `run`, calling task(first, end, worker) for each.
  template <typename RunTask>
  void parallel_for_runs(std::ptrdiff_t length, std::ptrdiff_t run, const RunTask& task,
                         double flops) const {
    const auto take_run = [&](std::ptrdiff_t index, int worker) {
      task(index * run, std::min((index + 1) * run, length), worker);
    };
    parallel_for((length + run - 1) / run, std::cref(take_run), flops);
  }

 private:
  using Clock = std::chrono::steady_clock;

  void run_on_threads(std::ptrdiff_t count, const Task& task) const;

  int threads_;
  Hook hook_;
  std::thread::id owner_ = std::this_thread::get_id();
  mutable Clock::time_point last_poll_ = Clock::now();
  mutable std::atomic<double> progress_{-1.0};
  mutable std::atomic<bool> in_loop_{false};
  mutable std::atomic<bool> stopping_{false};
  mutable Team team_;
};

}  // namespace ggm
