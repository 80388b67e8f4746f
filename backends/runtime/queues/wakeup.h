// A condition variable whose waiters stay awake for a moment, since waking a thread takes longer
// than most kernels of a workshop do.
#pragma once

#include <sched.h>

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>

#include "backends/runtime/timer.h"

namespace hipcpu {

class Wakeup {
 public:
  /// Call these two with the waiters' mutex held.
  void notifyAll() {
    ++version_;
    condition_.notify_all();
  }
  void notify(std::size_t waiters) {
    ++version_;
    while (waiters-- > 0) condition_.notify_one();
  }

  /// May return early.
  void waitFor(std::unique_lock<std::mutex>& lock, std::uint64_t nanoseconds) {
    constexpr std::uint64_t kAwakeNanoseconds = 50'000;
    const unsigned seen = version_;
    lock.unlock();
    for (const std::uint64_t end = now() + kAwakeNanoseconds; version_ == seen && now() < end;)
      sched_yield();
    lock.lock();
    if (version_ != seen) return;
    // Waiting on the steady clock would need glibc 2.30.
    condition_.wait_until(lock,
                          std::chrono::system_clock::now() + std::chrono::nanoseconds(nanoseconds));
  }

 private:
  std::condition_variable condition_;
  std::atomic<unsigned> version_{0};
};

}  // namespace hipcpu
