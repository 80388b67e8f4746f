// The checks on memory that is read or written in bulk, by a copy, a fill or a library's routine.
#pragma once

#include "backends/runtime/memory/allocation.h"
#include "backends/runtime/observers/history.h"

namespace hipcpu {

/// Call it before the read. With `remember`, a write that overtakes the read is found too.
void observeBulkRead(const Run& run, const Allocation& allocation, Span span, bool remember);

/// Call it before the write. Two streams may write the same values, so a conflict with another
/// write is no mistake unless `changesValues` says so.
void observeBulkWrite(const Run& run, const Allocation& allocation, Span span, Stamp::Kind kind,
                      const std::function<bool()>& changesValues);

/// After a copy: what was unwritten in `from` is unwritten in `to`.
void carryUnwritten(const Allocation& to, Span target, const Allocation& from, Span source);

}  // namespace hipcpu
