#include "backends/runtime/queues/library_kernel.h"

#include "backends/runtime/format.h"
#include "backends/runtime/memory/copies.h"
#include "backends/runtime/observers/bounds.h"
#include "backends/runtime/observers/transfers.h"
#include "backends/runtime/settings.h"

namespace hipcpu {

void LibraryKernel::check(const char* operand, bool write, Rows rows, hipExtent extent) {
  if (!checksEnabled || extent.width == 0 || extent.height == 0) return;
  const Access access = write ? Access::Write : Access::Read;
  const Site site = task_.operation.site;
  const std::string action = format("for %s, %s %s", operand, task_.operation.name, verbOf(access));
  const Allocation* allocation = allocationAt(rows.begin);
  if (!allocation) {
    if (rows.begin < kNullRegion) {
      fail({Check::NullPointer, action + " through a null pointer",
            "allocate the array with @Malloc first, and check the result"});
    }
    if (hasUntrackedMemory || !isActive(Check::HostMemoryInKernel)) return;
    fail({Check::HostMemoryInKernel, action + format(" host memory (address %#zx)", rows.begin),
          "pass a pointer from @Malloc, and copy the data there with @Memcpy"});
  }
  if (allocation->freed) failAfterFree(action, *allocation);
  checkDeviceOf(*allocation, task_.device, access, site);
  forEachRow(extent, [&](std::size_t y, std::size_t z) {
    const Span row = rows.row(extent, y, z);
    if (!allocation->holds(row)) {
      if (isActive(Check::OutOfBounds)) failOutside(action, row, *allocation);
    } else if (write) {
      observeBulkWrite(run_, *allocation, row, Stamp::Kind::Plain, [] { return true; });
    } else {
      observeBulkRead(run_, *allocation, row, true);
      checkWritten(action, row, *allocation, site);
    }
  });
}

void LibraryKernel::reads(const char* operand, const void* first, std::size_t bytes,
                          std::size_t rows, std::size_t pitch) {
  check(operand, false, {addressOf(first), pitch}, {bytes, rows, 1});
}

void LibraryKernel::writes(const char* operand, void* first, std::size_t bytes, std::size_t rows,
                           std::size_t pitch) {
  check(operand, true, {addressOf(first), pitch}, {bytes, rows, 1});
}

hipError_t enqueueLibraryKernel(const Call& call, Stream* handle, const char* name,
                                std::function<void(LibraryKernel&)> work) {
  return enqueue(call, handle, makeCommand(LibraryCall{name, std::move(work)}, call.site()));
}

}  // namespace hipcpu
