#include "core/runtime/team.h"

#include <chrono>

namespace ggm {
namespace {

// A few times as long as a sleeping thread takes to wake.
constexpr std::chrono::microseconds kAlert{500};
constexpr std::chrono::milliseconds kNap{50};

}  // namespace

Team::~Team() {
  if (!has_started()) return;
  dismissed_ = true;
  announce();
  for (std::thread& helper : helpers_) helper.join();
}

void Team::run(int helper_count, const Job& job, const std::function<void()>& while_waiting) {
  while (static_cast<int>(helpers_.size()) < helper_count) {
    helpers_.emplace_back(&Team::help, this, static_cast<int>(helpers_.size()) + 1);
  }
  job_ = &job;
  ++round_;
  announce();
  job(0);
  job_ = nullptr;
  while (!comes_true_soon([&] { return busy_ == 0; })) while_waiting();
}

void Team::help(int worker) {
  unsigned seen = 0;
  while (!dismissed_) {
    if (!comes_true_soon([&] { return round_ != seen || dismissed_; })) continue;
    seen = round_;
    // Counted before the job is read, so that run() can't miss a helper that has it.
    ++busy_;
    if (const Job* job = job_) (*job)(worker);
    if (--busy_ == 0) announce();
  }
}

template <typename Condition>
bool Team::comes_true_soon(const Condition& condition) {
  const auto bedtime = std::chrono::steady_clock::now() + kAlert;
  while (std::chrono::steady_clock::now() < bedtime) {
    if (condition()) return true;
    std::this_thread::yield();
  }
  std::unique_lock<std::mutex> lock(mutex_);
  return changed_.wait_for(lock, kNap, condition);
}

void Team::announce() {
  const std::lock_guard<std::mutex> lock(mutex_);
  changed_.notify_all();
}

}  // namespace ggm
