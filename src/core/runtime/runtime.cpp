#include "core/runtime/runtime.h"

#include <algorithm>
#include <exception>
#include <utility>

namespace ggm {
namespace {

constexpr std::chrono::milliseconds kPollInterval{50};
constexpr double kFlopsWorthAThread = 4e6;
constexpr double kFlopsWorthSharing = 2e5;

// Unwinds a task because another one failed.
struct Stopped : std::exception {};

}  // namespace

Runtime::Runtime(int threads, Hook hook) : threads_(std::max(threads, 1)), hook_(std::move(hook)) {}

void Runtime::check_interrupt() const {
  if (stopping_.load(std::memory_order_relaxed)) throw Stopped();
  if (!hook_ || std::this_thread::get_id() != owner_) return;
  const Clock::time_point now = Clock::now();
  if (now - last_poll_ < kPollInterval) return;
  last_poll_ = now;
  hook_(progress_.load(std::memory_order_relaxed));
}

void Runtime::parallel_for(std::ptrdiff_t count, const Task& task, double flops) const {
  if (threads_ > 1 && count > 1 && !in_loop_ &&
      flops >= (team_.has_started() ? kFlopsWorthSharing : kFlopsWorthAThread)) {
    run_on_threads(count, task);
    return;
  }
  for (std::ptrdiff_t index = 0; index < count; ++index) {
    if (flops >= kFlopsWorthAThread) check_interrupt();
    task(index, 0);
  }
}

void Runtime::run_on_threads(std::ptrdiff_t count, const Task& task) const {
  std::atomic<std::ptrdiff_t> next{0};
  std::exception_ptr failure;
  const auto guarded = [&](const auto& work) {
    try {
      work();
    } catch (...) {
      if (!stopping_.exchange(true)) failure = std::current_exception();
    }
  };
  const auto take_tasks = [&](int worker) {
    guarded([&] {
      for (std::ptrdiff_t index = next++; index < count; index = next++) {
        check_interrupt();
        task(index, worker);
      }
    });
  };
  const auto poll = [&] { guarded([&] { check_interrupt(); }); };
  const auto helpers = static_cast<int>(std::min<std::ptrdiff_t>(threads_, count)) - 1;

  in_loop_ = true;
  guarded([&] { team_.run(helpers, std::cref(take_tasks), std::cref(poll)); });
  in_loop_ = false;
  stopping_ = false;
  if (failure) std::rethrow_exception(failure);
}

}  // namespace ggm
