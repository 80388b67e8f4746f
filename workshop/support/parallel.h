#pragma once

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace hiplab {

/// Calls `work` with each index below `count`. The first exception stops the rest, and is rethrown.
template <typename Work>
void inParallel(std::size_t count, unsigned jobs, const Work& work) {
  std::atomic<std::size_t> next = 0;
  std::exception_ptr firstError;
  std::mutex mutex;
  const auto worker = [&] {
    try {
      for (std::size_t index = next++; index < count; index = next++) work(index);
    } catch (...) {
      next = count;
      const std::scoped_lock lock(mutex);
      if (!firstError) firstError = std::current_exception();
    }
  };
  std::vector<std::thread> threads;
  while (threads.size() < std::min<std::size_t>(jobs, count)) threads.emplace_back(worker);
  for (std::thread& thread : threads) thread.join();
  if (firstError) std::rethrow_exception(firstError);
}

}  // namespace hiplab
