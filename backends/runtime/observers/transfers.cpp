#include "backends/runtime/observers/transfers.h"

namespace hipcpu {
namespace {

// The first access to `span` that `run` does not follow; kNever if there is none. Flags are meant
// to be read and set at any time.
Epoch firstUnordered(const Run& run, const Allocation& allocation, Span span,
                     Stamp ShadowWord::* side) {
  Epoch found = kNever;
  Epoch followed = kNever;
  allocation.forEachWord(span, [&](const ShadowWord& word, unsigned bytes) {
    const Stamp stamp = word.*side;
    const bool isFlag = stamp.isSignal() && (side == &ShadowWord::read || span.bytes <= 8) &&
                        stamp.kind() != Stamp::Kind::Sum;
    if (found != kNever || stamp.epoch() == followed || (stamp.bytes() & bytes) == 0 || isFlag)
      return;
    (run.follows(stamp.epoch()) ? followed : found) = stamp.epoch();
  });
  return found;
}

[[noreturn]] void failUnordered(const Run& run, bool write, Epoch other, bool otherWrote) {
  Failure failure = unorderedStreams(run.operation(), write, operationOf(other), otherWrote);
  failure.site = run.operation().site;
  fail(failure);
}

}  // namespace

void observeBulkRead(const Run& run, const Allocation& allocation, Span span, bool remember) {
  if (run.mayRace()) {
    const Epoch writer = firstUnordered(run, allocation, span, &ShadowWord::write);
    if (writer != kNever) failUnordered(run, false, writer, true);
  }
  if (!remember) return;
  const Stamp stamp = Stamp(run.epoch(), 0, 0).as(Stamp::Kind::Copy);
  allocation.forEachWord(span,
                         [&](ShadowWord& word, unsigned bytes) { word.read = stamp.on(bytes); });
}

void observeBulkWrite(const Run& run, const Allocation& allocation, Span span, Stamp::Kind kind,
                      const std::function<bool()>& changesValues) {
  if (run.mayRace()) {
    const Epoch writer = firstUnordered(run, allocation, span, &ShadowWord::write);
    const Epoch reader = firstUnordered(run, allocation, span, &ShadowWord::read);
    if ((writer != kNever || reader != kNever) && changesValues())
      failUnordered(run, true, writer != kNever ? writer : reader, writer != kNever);
  }
  const Stamp stamp = Stamp(run.epoch(), 0, 0).as(kind);
  allocation.forEachWord(span,
                         [&](ShadowWord& word, unsigned bytes) { word.write = stamp.on(bytes); });
}

void carryUnwritten(const Allocation& to, Span target, const Allocation& from, Span source) {
  if (!to.poisoned || !from.poisoned || (source.begin | target.begin) % 4 != 0) return;
  for (std::size_t offset = 0; offset + 4 <= source.bytes; offset += 4) {
    if (!to.shadowed.holds(target.begin + offset)) return;
    if (isPoisoned(source.begin + offset) && from.isUnwritten({source.begin + offset, 4}))
      to.shadowAt(target.begin + offset).write = {};
  }
}

}  // namespace hipcpu
