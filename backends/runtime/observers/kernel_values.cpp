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

// Calls `visit` with each run of whole words on whose `side` the operation left its stamp.
template <typename Visit>
void forEachRun(const Allocation& allocation, const Operation& operation, Stamp ShadowWord::* side,
                Visit visit) {
  Epoch known = kNever;
  bool isOwn = false;
  Span run;
  for (Address word = allocation.begin; allocation.shadowed.holds(Span{word, 4}); word += 4) {
    const Epoch epoch = (allocation.shadowAt(word).*side).epoch();
    if (epoch != known) {
      known = epoch;
      isOwn = epoch > kCompleted && operationOf(epoch).number == operation.number;
    }
    if (!isOwn) continue;
    if (run.end() != word) {
      if (run.bytes != 0) visit(run);
      run = {word, 0};
    }
    run.bytes += 4;
  }
  if (run.bytes != 0) visit(run);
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

void KernelValues::finish() const {
  if (!isWanted()) return;
  Log& log = theLog();
  const std::lock_guard lock(log.mutex);
  log.add(Kind::Launch, 0, {0, std::strlen(operation_.name)}, operation_.name);
  if (!arguments_.empty()) log.add(Kind::Given, 0, {0, arguments_.size()}, arguments_.data());
  forEachAllocation([&](const Allocation& allocation) {
    const auto before = before_.find(allocation.begin);
    if (before == before_.end() || before->second.size() != allocation.shadowed.bytes) return;
    forEachRun(allocation, operation_, &ShadowWord::read, [&](Span run) {
      log.add(Kind::Given, 0, run, &before->second[run.begin - allocation.begin]);
    });
  });
  unsigned arrays = 0;
  forEachAllocation([&](const Allocation& allocation) {
    const unsigned array = arrays;
    forEachRun(allocation, operation_, &ShadowWord::write, [&](Span run) {
      log.add(Kind::Stored, array, run, pointerTo(run.begin));
      arrays = array + 1;
    });
  });
  log.flush();
}

}  // namespace hipcpu
