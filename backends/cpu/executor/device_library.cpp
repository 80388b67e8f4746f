// The C and C++ library as device code sees it.
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <new>

#include "backends/cpu/executor/fiber_block.h"
#include "backends/runtime/format.h"
#include "backends/runtime/queues/scheduler.h"
#include "backends/runtime/report/device_output.h"

extern "C" [[noreturn]] void __assert_fail(const char*, const char*, unsigned,
                                           const char*) noexcept;

namespace hipcpu {
namespace {

void* allocateOnDevice(Size bytes, Site site) {
  const Allocation* allocation =
      allocate(bytes, MemoryKind::Device, runningBlock->launch->device, site);
  return allocation ? pointerTo(allocation->begin) : nullptr;
}

void freeOnDevice(void* pointer, Site site) {
  if (!pointer) return;
  // A race that is still open needs the memory.
  if (runningBlock->checked) runningBlock->observer.settleRaces();
  Allocation* allocation = allocationAt(addressOf(pointer));
  if (allocation && !allocation->freed && !allocation->variable &&
      allocation->begin == addressOf(pointer)) {
    release(*allocation, site);
  } else if (isActive(Check::InvalidFree)) {
    fail({Check::InvalidFree,
          "the kernel frees memory that it has freed already, or never allocated",
          "free each pointer from malloc or new once"});
  }
}

}  // namespace

int devicePrintf(const char* pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  char* text = nullptr;
  const int length =
      runningBlock ? vasprintf(&text, pattern, arguments) : std::vprintf(pattern, arguments);
  va_end(arguments);
  if (!runningBlock || length < 0) return length;
  addDeviceOutput({text, static_cast<std::size_t>(length)});
  std::free(text);
  return length;
}

long clockOfThisSide() { return runningBlock ? deviceClock() : std::clock(); }

void* deviceMalloc(Size bytes) {
  return runningBlock ? allocateOnDevice(bytes, __builtin_return_address(0)) : std::malloc(bytes);
}

void deviceFree(void* pointer) {
  if (!runningBlock) return std::free(pointer);
  freeOnDevice(pointer, __builtin_return_address(0));
}

void trap() { fail({Check::Trap, "the kernel traps", "look at the condition that leads here"}); }

}  // namespace hipcpu

using namespace hipcpu;

// The driver gives these names to `new` and `delete` in checked code.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and parameter lists.
#define NEW(name, parameters, onHost)                                                    \
  void* name parameters {                                                                \
    return runningBlock ? allocateOnDevice(bytes, __builtin_return_address(0)) : onHost; \
  }
#define DELETE(name, parameters, onHost)                \
  void name parameters {                                \
    if (!runningBlock) return onHost;                   \
    freeOnDevice(pointer, __builtin_return_address(0)); \
  }
// NOLINTEND(bugprone-macro-parentheses)

extern "C" {

NEW(hipcpu_new, (Size bytes), operator new(bytes))
NEW(hipcpu_new_array, (Size bytes), operator new[](bytes))
NEW(hipcpu_new_aligned, (Size bytes, std::align_val_t step), operator new(bytes, step))
NEW(hipcpu_new_array_aligned, (Size bytes, std::align_val_t step), operator new[](bytes, step))
NEW(hipcpu_new_nothrow, (Size bytes), operator new(bytes, std::nothrow))
NEW(hipcpu_new_array_nothrow, (Size bytes), operator new[](bytes, std::nothrow))
DELETE(hipcpu_delete, (void* pointer), operator delete(pointer))
DELETE(hipcpu_delete_array, (void* pointer), operator delete[](pointer))
DELETE(hipcpu_delete_aligned,
       (void* pointer, std::align_val_t step), operator delete(pointer, step))
DELETE(hipcpu_delete_array_aligned,
       (void* pointer, std::align_val_t step), operator delete[](pointer, step))
DELETE(hipcpu_delete_sized_aligned,
       (void* pointer, Size /*bytes*/, std::align_val_t step), operator delete(pointer, step))
DELETE(hipcpu_delete_array_sized_aligned,
       (void* pointer, Size /*bytes*/, std::align_val_t step), operator delete[](pointer, step))

void hipcpu_assert_fail(const char* condition, const char* file, unsigned line,
                        const char* function) noexcept {
  if (!runningBlock) {
    scheduler().catchUp();
    flushDeviceOutput();
    __assert_fail(condition, file, line, function);
  }
  fail({Check::Assertion, format("assertion `%s' failed", condition),
        "find why this thread breaks the condition"});
}

}  // extern "C"
