// What the device runtime tells the recorder. Each function does nothing unless hiplab records.
#pragma once

#include "backends/runtime/memory/allocation.h"
#include "backends/runtime/queues/task.h"

namespace hipcpu {

bool isRecording();

/// `width` and `rows` give the layout of pitched memory.
void recordAllocation(const Allocation& allocation, std::size_t width = 0, std::size_t rows = 1);
void recordRelease(const Allocation& allocation);
void recordOperand(const void* address, const char* type);
void recordExit();

/// Queues a task. While recording it also waits for it, so that tasks run one at a time.
void submitAndRecord(const TaskRef& task, const Frontier& after, bool inGraph);

}  // namespace hipcpu
