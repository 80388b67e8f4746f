// Work runs when it is enqueued. Vector clocks record what a GPU would have had to finish by
// then, so that a read of anything else is found every time, and not by luck.
#pragma once

#include <cstdint>
#include <vector>

#include "backends/runtime/memory/memory.h"

namespace hipcpu {

/// For each stream's slot, the last of its operations that is known to have finished.
using VectorClock = std::vector<std::uint64_t>;

struct Stream {
  int id = 0;  ///< 0 for a default stream.
  int device = 0;
  unsigned flags = 0;
  int priority = 0;
  std::size_t slot = 0;
  bool alive = true;
  VectorClock clock;
};

struct Event {
  unsigned flags = 0;
  bool recorded = false;
  std::uint64_t time = 0;
  VectorClock clock;
};

/// A launch, copy or fill in a stream.
struct Operation {
  Epoch epoch = kCompleted;
  const VectorClock* clock = nullptr;
  bool mayRace = false;  ///< Some other operation is not ordered before this one.
};

Stream* createStream(int device, unsigned flags, int priority);
/// The stream behind a handle, null being `device`'s default one; null for a bad handle.
Stream* findStream(Stream* handle, int device);

/// `what` names it in reports: "kernel saxpy", with `name` as its second word.
Operation beginOperation(Stream& stream, const char* what, const char* name, Site site);
/// What has finished once the stream gets to its present end.
const VectorClock& clockOf(Stream& stream);
void makeWait(Stream& stream, const VectorClock& clock);
void hostWaitsFor(const VectorClock& clock);
void hostWaitsForDevice(int device);

/// Stops the program if `reader` is not ordered after the operation that wrote `span`.
void checkOrdered(const Operation& reader, const Allocation& allocation, Span span);
/// The same for an access by the host.
void checkHostWaited(const Allocation& allocation, Span span, bool write);

enum class Watch {
  Result,     ///< An asynchronous copy is to fill it.
  Source,     ///< An asynchronous copy is to read it.
  Unwritten,  ///< It was copied from device memory that nothing wrote.
};
/// Keeps an eye on host memory after a copy.
void watch(Watch kind, Span span, Epoch copy, Site site);
void unwatch(Span span);
void checkWatches(Span span, bool write);
/// Holds all watched memory, and maybe more.
extern Span watchedBounds;

}  // namespace hipcpu
