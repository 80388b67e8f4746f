// A routine of a vendor's library, which runs in a stream as a kernel does.
#pragma once

#include "backends/runtime/api/enqueue.h"
#include "backends/runtime/queues/task.h"

namespace hipcpu {

class LibraryKernel {
 public:
  explicit LibraryKernel(const Task& task) : task_(task), run_(task.operation, task.clock) {}

  /// Each checks `rows` runs of `bytes`, `pitch` apart, as a kernel's access, before it happens.
  /// `operand` names it in a report.
  void reads(const char* operand, const void* first, std::size_t bytes, std::size_t rows = 1,
             std::size_t pitch = 0);
  void writes(const char* operand, void* first, std::size_t bytes, std::size_t rows = 1,
              std::size_t pitch = 0);

 private:
  void check(const char* operand, bool write, Rows rows, hipExtent extent);

  const Task& task_;
  Run run_;
};

/// `work` owns its arguments, runs later, and runs many times if a graph captures it.
hipError_t enqueueLibraryKernel(const Call& call, Stream* handle, const char* name,
                                std::function<void(LibraryKernel&)> work);

}  // namespace hipcpu
