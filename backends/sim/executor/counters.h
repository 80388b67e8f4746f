// The counters of executed instructions, under the names that rocprof gives them.
#pragma once

#include "backends/runtime/observers/counters.h"
#include "backends/runtime/queues/executor.h"
#include "backends/sim/isa/wavefront.h"

namespace hipsim {

/// Adds those of a block that has ended.
void addCounts(hipcpu::Counts& total, const InstructionCounts& block, u64 wavefronts);

hipcpu::NamedCounts profilerCounters(const hipcpu::Counts& total);

}  // namespace hipsim
