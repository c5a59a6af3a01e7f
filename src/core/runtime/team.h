// Threads that stand by between the parallel loops of one call. Starting a thread takes longer than
// many of those loops do. None outlives the call, so a fork finds no thread missing.
#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace ggm {

class Team {
 public:
  // It must not throw, and must return at once when no work is left.
  using Job = std::function<void(int worker)>;

  ~Team();

  [[nodiscard]] bool has_started() const { return !helpers_.empty(); }

  // Runs job(0) here, and job(worker) on each helper that turns up before that returns. Then waits
  // for those helpers, calling `while_waiting` every so often.
  void run(int helper_count, const Job& job, const std::function<void()>& while_waiting);

 private:
  void help(int worker);
  template <typename Condition>
  bool comes_true_soon(const Condition& condition);
  void announce();

  std::vector<std::thread> helpers_;
  std::atomic<const Job*> job_{nullptr};
  std::atomic<unsigned> round_{0};
  std::atomic<int> busy_{0};
  std::atomic<bool> dismissed_{false};
  std::mutex mutex_;
  std::condition_variable changed_;
};

}  // namespace ggm
