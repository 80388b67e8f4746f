#include "backends/runtime/observers/kernel_values.h"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <mutex>

#include "backends/runtime/memory/allocation.h"
#include "backends/runtime/settings.h"
#include "support/values_log.h"

namespace hipcpu {
namespace {

namespace layout = hiplab::values_log;
using Kind = layout::Record::Kind;

class Log {
 public:
  void add(Kind kind, unsigned array, Span span, const void* contents) {
    const bool fits = bytes_ + span.bytes <= layout::kLargest;
    if (!file_ || isCut_) return;
    const layout::Record record{fits ? kind : Kind::Cut, array, span.begin, fits ? span.bytes : 0};
    std::fwrite(&record, sizeof record, 1, file_);
    std::fwrite(contents, 1, record.bytes, file_);
    bytes_ += sizeof record + record.bytes;
    isCut_ = !fits;
  }

  void flush() {
    if (file_ && (std::fflush(file_) != 0 || std::ferror(file_) != 0)) giveUp();
  }

  Log() : path_(pathOfThisProcess(settings().valuesPath)), file_(std::fopen(path_.c_str(), "we")) {
    if (!file_ || std::fputs(layout::kSignature, file_) < 0) giveUp();
  }

  std::mutex mutex;

 private:
  // Half a log would make it seem that the kernels stored less than they did.
  void giveUp() {
    std::fprintf(stderr, "%s: error: cannot write %s: %s; check HIP_CPU_VALUES\n", backEnd().tool,
                 path_.c_str(), std::strerror(errno));
    std::remove(path_.c_str());
    file_ = nullptr;
  }

  std::string path_;
  std::FILE* file_;
  std::size_t bytes_ = 0;
  bool isCut_ = false;
};

Log& theLog() {
  static Log* const instance = new Log;
  return *instance;
}

bool isWanted() { return checksEnabled && !settings().valuesPath.empty(); }

// Tells an operation's stamps from others. Neighbouring words nearly always share their epoch.
class OwnStamps {
 public:
  explicit OwnStamps(const Operation& operation) : number_(operation.number) {}

  bool include(Stamp stamp) {
    if (stamp.epoch() != known_) {
      known_ = stamp.epoch();
      isOwn_ = known_ > kCompleted && operationOf(known_).number == number_;
    }
    return isOwn_;
  }

 private:
  std::uint64_t number_;
  Epoch known_ = kNever;
  bool isOwn_ = false;
};

// Calls `visit` with each run of whole words for which `isTouched` holds.
template <typename Predicate, typename Visit>
void forEachRun(const Allocation& allocation, Predicate isTouched, Visit visit) {
  Span run;
  for (Address word = allocation.begin; allocation.shadowed.holds(Span{word, 4}); word += 4) {
    if (!isTouched(word)) continue;
    if (run.end() != word) {
      if (run.bytes != 0) visit(run);
      run = {word, 0};
    }
    run.bytes += 4;
  }
  if (run.bytes != 0) visit(run);
}

// A double may change in one half only, so a word goes with its neighbour.
bool hasChanged(const Allocation& allocation, const Bytes& before, Address word) {
  const Span pair{word & ~Address{7}, 8};
  const auto differs = [&](Span span) {
    return std::memcmp(&before[span.begin - allocation.begin], pointerTo(span.begin), span.bytes) !=
           0;
  };
  return allocation.shadowed.holds(pair) ? differs(pair) : differs({word, 4});
}

}  // namespace

KernelValues::KernelValues(const Operation& operation, const Bytes& arguments)
    : operation_(operation) {
  if (!isWanted()) return;
  arguments_ = arguments;
  forEachAllocation([&](const Allocation& allocation) {
    // The program may have freed host memory that is still registered.
    if (allocation.reserved.bytes == 0 && !allocation.variable) return;
    const char* const first = pointerTo(allocation.begin);
    before_[allocation.begin].assign(first, first + allocation.shadowed.bytes);
  });
}

const Bytes* KernelValues::contentsBefore(const Allocation& allocation) const {
  const auto found = before_.find(allocation.begin);
  const bool isSame = found != before_.end() && found->second.size() == allocation.shadowed.bytes;
  return isSame ? &found->second : nullptr;
}

void KernelValues::finish() const {
  if (!isWanted()) return;
  Log& log = theLog();
  const std::lock_guard lock(log.mutex);
  log.add(Kind::Launch, 0, {0, std::strlen(operation_.name)}, operation_.name);
  if (!arguments_.empty()) log.add(Kind::Given, 0, {0, arguments_.size()}, arguments_.data());
  OwnStamps own(operation_);
  forEachAllocation([&](const Allocation& allocation) {
    const Bytes* before = contentsBefore(allocation);
    const auto wasRead = [&](Address word) { return own.include(allocation.shadowAt(word).read); };
    if (!before) return;
    forEachRun(allocation, wasRead, [&](Span run) {
      log.add(Kind::Given, 0, run, &(*before)[run.begin - allocation.begin]);
    });
  });
  unsigned arrays = 0;
  forEachAllocation([&](const Allocation& allocation) {
    const Bytes* before = contentsBefore(allocation);
    // g++ calls no hook where it stores a structure that a function returns.
    const auto wasStored = [&](Address word) {
      return own.include(allocation.shadowAt(word).write) ||
             (before && hasChanged(allocation, *before, word));
    };
    const unsigned array = arrays;
    forEachRun(allocation, wasStored, [&](Span run) {
      log.add(Kind::Stored, array, run, pointerTo(run.begin));
      if (allocation.hostMayTouch()) log.add(Kind::Fetched, 0, run, pointerTo(run.begin));
      arrays = array + 1;
    });
  });
  log.flush();
}

void logFetchedValues(Span contents) {
  if (!isWanted()) return;
  Log& log = theLog();
  const std::lock_guard lock(log.mutex);
  log.add(Kind::Fetched, 0, contents, pointerTo(contents.begin));
  log.flush();
}

}  // namespace hipcpu
