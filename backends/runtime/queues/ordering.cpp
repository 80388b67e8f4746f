#include "backends/runtime/queues/ordering.h"

#include <algorithm>
#include <deque>
#include <limits>
#include <mutex>

#include "backends/runtime/api/call.h"
#include "backends/runtime/format.h"
#include "backends/runtime/report/failure.h"
#include "backends/runtime/settings.h"

namespace hipcpu {
namespace {

struct Record {
  std::size_t slot = 0;
  int streamId = 0;
  const char* what = "";
  const char* name = "";
  Site site = nullptr;
};

struct Timeline {
  std::deque<Stream> streams;  // The first are the devices' default streams.
  int streamsCreated = 0;
  VectorClock host;
  VectorClock issued;
  std::vector<Record> records = std::vector<Record>(kCompleted + 1);  // By epoch.
  std::uint64_t base = 0;  // An operation's number is its epoch plus this.
};

Timeline& timeline() {
  static Timeline* const instance = [] {
    auto* made = new Timeline;
    for (std::size_t i = 0; i < settings().devices.size(); ++i) {
      made->streams.push_back({.device = static_cast<int>(i), .slot = i});
    }
    return made;
  }();
  return *instance;
}

struct Watchpoint : Span {
  Watch kind = Watch::Result;
  Epoch copy = kCompleted;
  Site site = nullptr;
};

// Every host access may scan these without a lock, so they are few and never move.
constexpr unsigned kMaxWatches = 16;
Watchpoint watches[kMaxWatches];
unsigned watchCount = 0;
bool hasPendingWork = false;
unsigned epochGeneration = 0;

std::uint64_t at(const VectorClock& clock, std::size_t slot) {
  return slot < clock.size() ? clock[slot] : 0;
}

void join(VectorClock& into, const VectorClock& other) {
  if (into.size() < other.size()) into.resize(other.size());
  for (std::size_t i = 0; i < other.size(); ++i) into[i] = std::max(into[i], other[i]);
}

bool coversEverything(const VectorClock& clock) {
  const VectorClock& issued = timeline().issued;
  for (std::size_t i = 0; i < issued.size(); ++i) {
    if (at(clock, i) < issued[i]) return false;
  }
  return true;
}

bool covers(const VectorClock& clock, Epoch epoch) {
  return epoch <= kCompleted ||
         at(clock, timeline().records[epoch].slot) >= timeline().base + epoch;
}

template <typename Predicate>
void dropWatches(Predicate predicate) {
  watchCount = std::remove_if(watches, watches + watchCount, predicate) - watches;
  Span bounds;
  for (unsigned i = 0; i < watchCount; ++i) bounds.include(watches[i]);
  watchedBounds = bounds;
}

// When epochs run out, everything so far counts as finished.
void recycleEpochs() {
  for (const Allocation* allocation : liveAllocations()) {
    for (std::size_t i = 0; allocation->shadow && i < allocation->bytes / 4 + 2; ++i) {
      if (allocation->shadow[i] > kCompleted) allocation->shadow[i] = kCompleted;
    }
  }
  dropWatches([](const Watchpoint& watchpoint) { return watchpoint.kind != Watch::Unwritten; });
  timeline().base += timeline().records.size();
  timeline().records.resize(kCompleted + 1);
  ++epochGeneration;
}

// Neighbours may each write part of one word, so a word that `span` only shares proves nothing
// unless the words around it have the same writer.
template <typename IsOrdered>
Epoch unorderedWriter(const Allocation& allocation, Span span, IsOrdered isOrdered) {
  Epoch checked = kCompleted;
  for (Address word = span.begin & ~Address{3}; word < span.end(); word += 4) {
    const Epoch epoch = allocation.lastWriteAt(word);
    if (epoch == checked) continue;
    const auto differs = [&](Address other) {
      return allocation.holds(other) && allocation.lastWriteAt(other) != epoch;
    };
    if (!span.holds(Span{word, 4}) && (differs(word - 4) || differs(word + 4))) continue;
    if (!isOrdered(epoch)) return epoch;
    checked = epoch;
  }
  return kCompleted;
}

Note startedHere(Epoch epoch) {
  const Record& record = timeline().records[epoch];
  const std::string stream =
      record.streamId == 0 ? "the default stream" : format("stream %d", record.streamId);
  return {record.site,
          format("%s%s was started here, in %s", record.what, record.name, stream.c_str())};
}

[[noreturn]] void failToWait(const char* problem, Epoch epoch) {
  fail({Check::MissingSynchronisation,
        problem,
        "call @StreamSynchronize, @EventSynchronize or @DeviceSynchronize first",
        {startedHere(epoch)}});
}

}  // namespace

Span watchedBounds;

Stream* createStream(int device, unsigned flags, int priority) {
  std::deque<Stream>& streams = timeline().streams;
  // Slots are reused to keep clocks short, but only once the host has waited for their work.
  auto unused = std::ranges::find_if(streams, [](const Stream& stream) {
    return !stream.alive && at(timeline().host, stream.slot) >= at(stream.clock, stream.slot);
  });
  Stream& stream =
      unused != streams.end() ? *unused : streams.emplace_back(Stream{.slot = streams.size()});
  stream = {++timeline().streamsCreated, device, flags, priority, stream.slot};
  return &stream;
}

Stream* findStream(Stream* handle, int device) {
  if (!handle) return &timeline().streams[device];
  for (Stream& stream : timeline().streams) {
    if (&stream == handle) return stream.alive ? handle : nullptr;
  }
  return nullptr;
}

const VectorClock& clockOf(Stream& stream) {
  join(stream.clock, timeline().host);
  // The default stream and its device's blocking streams wait for each other.
  if (stream.id == 0) {
    for (const Stream& other : timeline().streams) {
      if (other.device == stream.device && other.flags == hipStreamDefault)
        join(stream.clock, other.clock);
    }
  } else if (stream.flags == hipStreamDefault) {
    join(stream.clock, timeline().streams[stream.device].clock);
  }
  return stream.clock;
}

Operation beginOperation(Stream& stream, const char* what, const char* name, Site site) {
  if (!checksEnabled) return {};
  Timeline& line = timeline();
  if (line.records.size() > std::numeric_limits<Epoch>::max()) recycleEpochs();
  const bool mayRace =
      !coversEverything(clockOf(stream)) && isActive(Check::MissingSynchronisation);
  const auto epoch = static_cast<Epoch>(line.records.size());
  line.records.push_back({stream.slot, stream.id, what, name, site});
  stream.clock.resize(line.streams.size());
  line.issued.resize(line.streams.size());
  stream.clock[stream.slot] = line.issued[stream.slot] = line.base + epoch;
  hasPendingWork = isActive(Check::MissingSynchronisation);
  return {epoch, &stream.clock, mayRace};
}

void makeWait(Stream& stream, const VectorClock& clock) { join(stream.clock, clock); }

void hostWaitsFor(const VectorClock& clock) {
  join(timeline().host, clock);
  hasPendingWork = hasPendingWork && !coversEverything(timeline().host);
  dropWatches([](const Watchpoint& watchpoint) {
    return watchpoint.kind != Watch::Unwritten && covers(timeline().host, watchpoint.copy);
  });
}

void hostWaitsForDevice(int device) {
  for (const Stream& stream : timeline().streams) {
    if (stream.device == device) hostWaitsFor(stream.clock);
  }
}

void checkOrdered(const Operation& reader, const Allocation& allocation, Span span) {
  const Epoch writer =
      unorderedWriter(allocation, span, [&](Epoch epoch) { return covers(*reader.clock, epoch); });
  if (writer == kCompleted) return;
  const Record& record = timeline().records[reader.epoch];
  fail({Check::MissingSynchronisation,
        format("%s%s reads a result of another stream without waiting for it", record.what,
               record.name),
        "use one stream for both, or order them with @EventRecord and @StreamWaitEvent",
        {startedHere(writer), startedHere(reader.epoch)}});
}

void checkHostWaited(const Allocation& allocation, Span span, bool write) {
  if (!hasPendingWork) return;
  const Epoch writer = unorderedWriter(allocation, span, [](Epoch epoch) {
    // Remembers the last writer that had finished, to spare the lock.
    static thread_local unsigned known = 0;
    const unsigned key = (epochGeneration << 16) | epoch;
    if (epoch <= kCompleted || key == known) return true;
    const std::lock_guard lock(apiMutex());
    if (!covers(timeline().host, epoch)) return false;
    known = key;
    return true;
  });
  if (writer == kCompleted) return;
  failToWait(write ? "the host writes memory that the device may still be writing"
                   : "the host reads a result before waiting for it",
             writer);
}

void watch(Watch kind, Span span, Epoch copy, Site site) {
  if (!isActive(kind == Watch::Unwritten ? Check::UninitialisedDeviceMemory
                                         : Check::MissingSynchronisation))
    return;
  if (watchCount == kMaxWatches) {
    std::shift_left(watches, watches + watchCount, 1);
    --watchCount;
  }
  watches[watchCount++] = {span, kind, copy, site};
  watchedBounds.include(span);
}

void unwatch(Span span) {
  dropWatches([&](const Watchpoint& watchpoint) {
    return watchpoint.kind == Watch::Unwritten && watchpoint.overlaps(span);
  });
}

void checkWatches(Span span, bool write) {
  const auto concerns = [&](const Watchpoint& watchpoint) {
    return watchpoint.overlaps(span) && (write || watchpoint.kind != Watch::Source);
  };
  if (std::none_of(watches, watches + watchCount, concerns)) return;
  const std::lock_guard lock(apiMutex());
  for (const Watchpoint* watchpoint = watches; watchpoint != watches + watchCount; ++watchpoint) {
    if (!concerns(*watchpoint)) continue;
    if (watchpoint->kind == Watch::Source) {
      failToWait("the host changes memory that an asynchronous copy may still be reading",
                 watchpoint->copy);
    }
    if (write) continue;
    if (watchpoint->kind == Watch::Result)
      failToWait("the host reads a result before waiting for it", watchpoint->copy);
    if (span.bytes >= 4 && isPoisoned(span.begin)) {
      fail({Check::UninitialisedDeviceMemory,
            "the host reads a copy of device memory that nothing wrote",
            "check that the kernel ran (@GetLastError) and writes this array",
            {{watchpoint->site, "copied here"}}});
    }
  }
  // The memory has been put to another use.
  dropWatches(concerns);
}

}  // namespace hipcpu
