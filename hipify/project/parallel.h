#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <thread>
#include <vector>

namespace hipify {

/// Calls `work(state, 0)` to `work(state, count - 1)`, which start in that order, on up to
/// `threads` threads. Each thread has a `state` of its own, from `makeState()`.
template <typename MakeState, typename Work>
void forEachInParallel(std::size_t count, unsigned threads, const MakeState& makeState,
                       const Work& work) {
  std::atomic<std::size_t> next = 0;
  const auto drain = [&] {
    auto state = makeState();
    for (std::size_t item = next++; item < count; item = next++) work(state, item);
  };
  std::vector<std::jthread> others;
  try {
    while (others.size() + 1 < std::min<std::size_t>(threads, count)) others.emplace_back(drain);
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): login nodes limit threads.
  }
  drain();
}

}  // namespace hipify
