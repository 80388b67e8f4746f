// Predicts how far the kernels of several devices would run at the same time.
#pragma once

#include <cstdint>
#include <map>
#include <thread>

namespace hipcpu {

/// Each device runs one kernel at a time, in the order in which they were queued. Time is counted
/// in the threads that are launched, and all other work takes none.
class KernelTimeline {
 public:
  using Time = std::uint64_t;

  // Each places a command whose dependencies end at `ready`, and returns when it ends.
  Time place(Time ready);
  Time placeKernel(Time ready, int device, std::uint64_t threads);

  /// Nothing that the calling thread queues from now on starts before `time`.
  void hostWaitsUntil(Time time);

  /// The threads in the longest chain of kernels.
  [[nodiscard]] Time end() const;

 private:
  std::map<int, Time> deviceFreeAt_;
  /// A program may give each device a host thread, whose waits hold up no other.
  std::map<std::thread::id, Time> hostFreeAt_;
};

}  // namespace hipcpu
