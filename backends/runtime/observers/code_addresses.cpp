#include "backends/runtime/observers/code_addresses.h"

#include <link.h>
#include <unwind.h>

#include <mutex>
#include <set>

#include "backends/runtime/format.h"
#include "backends/runtime/report/failure.h"

namespace hipcpu {
namespace {

// Larger copies are arrays of data, not tables of functions.
constexpr std::size_t kLargestScanned = 64 << 10;
// A program that is not position-independent lies below this, where ordinary integers do too.
constexpr Address kLowestUnmistakable = Address{1} << 40;
constexpr Address kHighestAddress = Address{1} << 48;

struct KnownAddresses {
  std::mutex mutex;
  std::set<Address> fromDevice;
  std::vector<Span> images;
};

KnownAddresses& known() {
  static KnownAddresses* const instance = new KnownAddresses;
  return *instance;
}

Address wordAt(Address where) {
  Address value = 0;
  std::memcpy(&value, pointerTo(where), sizeof value);
  return value;
}

bool isFunction(Address address) {
  return addressOf(_Unwind_FindEnclosingFunction(pointerTo(address + 1))) == address;
}

// A variable's initialiser is the device's, as is whatever a kernel stores.
bool isDevicesValue(const Allocation& allocation, Address where) {
  if (!allocation.shadowed.holds(where)) return true;
  const Stamp write = allocation.shadowAt(where).write;
  return write.isByKernel() || (allocation.variable && write.epoch() == kNever);
}

bool cameFromDevice(Address value) {
  const std::lock_guard lock(known().mutex);
  return known().fromDevice.contains(value);
}

constexpr const char* kFunctionFix =
    "store the function's address in a __device__ variable, and fetch it with @MemcpyFromSymbol; "
    "or pass a function object";

}  // namespace

Span imageAround(const void* address) {
  const std::lock_guard lock(known().mutex);
  for (const Span image : known().images) {
    if (image.holds(addressOf(address))) return image;
  }
  Span found{addressOf(address), 0};
  dl_iterate_phdr(
      [](dl_phdr_info* module, std::size_t, void* data) {
        Span image;
        for (const auto* header = module->dlpi_phdr;
             header != module->dlpi_phdr + module->dlpi_phnum; ++header) {
          if (header->p_type == PT_GNU_RELRO ||
              (header->p_type == PT_LOAD && (header->p_flags & PF_W) == 0))
            image.include({module->dlpi_addr + header->p_vaddr, header->p_memsz});
        }
        Span& result = *static_cast<Span*>(data);
        if (!image.holds(result.begin)) return 0;
        result = image;
        return 1;
      },
      &found);
  if (found.bytes == 0 || found.begin < kLowestUnmistakable) return {};
  return known().images.emplace_back(found);
}

void noteCodeAddressesIn(const Allocation& allocation, Span span) {
  if (span.bytes > kLargestScanned) return;
  for (Address where = span.begin; where + sizeof(Address) <= span.end();
       where += sizeof(Address)) {
    const Address value = wordAt(where);
    if (value < kLowestUnmistakable || value >= kHighestAddress || arena.holds(value) ||
        !isDevicesValue(allocation, where))
      continue;
    if (imageAround(pointerTo(value)).bytes == 0) continue;
    const std::lock_guard lock(known().mutex);
    known().fromDevice.insert(value);
  }
}

void checkLoadedCodeAddress(const Allocation& allocation, Address where, Site site) {
  const Address value = wordAt(where);
  if (isDevicesValue(allocation, where) || !isActive(Check::HostCodeInKernel) ||
      cameFromDevice(value))
    return;
  if (isFunction(value)) {
    fail({Check::HostCodeInKernel,
          "the kernel loads the host's address of a function from " + allocation.description(),
          kFunctionFix,
          {},
          site});
  }
  if (value % sizeof(Address) == 0 && isFunction(wordAt(value))) {
    fail({Check::HostCodeInKernel,
          "the kernel calls a virtual function of an object that the host constructed, in " +
              allocation.description(),
          "an object keeps the virtual table of the side that made it: construct it in a kernel",
          {},
          site});
  }
}

void checkFunctionArgument(const char* kernel, Address function, Site site) {
  if (function < kLowestUnmistakable || !isActive(Check::HostCodeInKernel) ||
      cameFromDevice(function))
    return;
  fail({Check::HostCodeInKernel,
        format("kernel %s is given the host's address of a function", kernel),
        kFunctionFix,
        {},
        site});
}

}  // namespace hipcpu
