// Predicts how far a program's copies would overlap on a GPU.
#pragma once

#include <cstdint>
#include <map>
#include <utility>

namespace hipcpu {

/// Each device has one copy engine for each direction, which takes its copies in the order in
/// which they were queued. Time is counted in bytes, and all other work takes none.
class CopyTimeline {
 public:
  using Time = std::uint64_t;
  enum class Engine { ToDevice, ToHost };

  // Each places a command whose dependencies end at `ready`, and returns when it ends.
  [[nodiscard]] Time place(Time ready) const;
  /// A copy `blocks` the host if it is synchronous, or if the host's memory is not pinned.
  Time placeCopy(Time ready, int device, Engine engine, std::uint64_t bytes, bool blocks);

  /// Nothing that is queued from now on starts before `time`.
  void hostWaitsUntil(Time time);

  /// The bytes in the longest chain of copies.
  [[nodiscard]] Time end() const { return end_; }

 private:
  std::map<std::pair<int, Engine>, Time> engineFreeAt_;
  Time hostFreeAt_ = 0;
  Time end_ = 0;
};

}  // namespace hipcpu
