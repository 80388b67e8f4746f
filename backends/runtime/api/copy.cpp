// Copies and fills. Each is a box of rows, of which the plain kinds have one.
#include <cstring>

#include "backends/runtime/api/call.h"
#include "backends/runtime/format.h"
#include "backends/runtime/observers/access.h"
#include "backends/runtime/report/failure.h"
#include "backends/runtime/report/trace.h"

using namespace hipcpu;

namespace {

enum class Mode { Blocking, Async };

struct Side {
  Side(const void* pointer, std::size_t pitch = 0, std::size_t slicePitch = 0)
      : begin(addressOf(pointer)),
        pitch(pitch),
        slicePitch(slicePitch),
        allocation(allocationAt(begin)) {}

  [[nodiscard]] Span row(hipExtent extent, std::size_t y, std::size_t z) const {
    return {begin + y * pitch + z * slicePitch, extent.width};
  }
  [[nodiscard]] Span whole(hipExtent extent) const {
    return {begin, row(extent, extent.height - 1, extent.depth - 1).end() - begin};
  }
  [[nodiscard]] bool isOnlyOnDevice() const { return allocation && !allocation->hostMayTouch(); }
  [[nodiscard]] bool isPinned() const {
    return allocation && allocation->kind == MemoryKind::Pinned;
  }
  [[nodiscard]] bool isTracked() const { return allocation && allocation->shadow; }

  Address begin;
  std::size_t pitch, slicePitch;
  const Allocation* allocation;
  std::size_t knownBytes = SIZE_MAX;  ///< Of a host buffer, where the compiler could tell.
};

Side sideOf(hipPitchedPtr memory, hipPos position) {
  const std::size_t slice = memory.pitch * memory.ysize;
  return {
      static_cast<char*>(memory.ptr) + position.x + position.y * memory.pitch + position.z * slice,
      memory.pitch, slice};
}

template <typename Action>
void forEachRow(hipExtent extent, Action action) {
  for (std::size_t z = 0; z < extent.depth; ++z) {
    for (std::size_t y = 0; y < extent.height; ++y) action(y, z);
  }
}

bool isEmpty(hipExtent extent) {
  return extent.width == 0 || extent.height == 0 || extent.depth == 0;
}

constexpr const char* kSizeFix =
    "give the size in bytes, as n * sizeof(T), for the allocation and the copy alike";

// Whether the rows lie inside their buffer. With checks, a buffer that is too small is fatal.
bool fits(const Side& side, hipExtent extent, const char* action) {
  const Span span = side.whole(extent);
  const Allocation* allocation = side.allocation;
  if (side.begin == 0) return false;
  if (allocation && allocation->freed) {
    if (checksEnabled) failAfterFree(action, *allocation);
    return false;
  }
  if (allocation ? allocation->holds(span) : span.bytes <= side.knownBytes) return true;
  if (!isActive(Check::CopySize)) return false;
  if (!allocation) {
    fail({Check::CopySize,
          format("%s %zu bytes, but the host buffer has %zu", action, span.bytes, side.knownBytes),
          kSizeFix});
  }
  std::vector<Note> notes;
  if (allocation->allocatedAt) notes.push_back({allocation->allocatedAt, "allocated here"});
  fail({Check::CopySize,
        format("%s %s %s", action, positionOutside(span, *allocation).c_str(),
               allocation->description().c_str()),
        kSizeFix, notes});
}

bool readsDevice(hipMemcpyKind kind) {
  return kind == hipMemcpyDeviceToHost || kind == hipMemcpyDeviceToDevice;
}
bool writesDevice(hipMemcpyKind kind) {
  return kind == hipMemcpyHostToDevice || kind == hipMemcpyDeviceToDevice;
}

hipMemcpyKind directionOf(const Side& to, const Side& from) {
  const auto onDevice = [](const Side& side) { return side.allocation && !side.isPinned(); };
  if (onDevice(from)) return onDevice(to) ? hipMemcpyDeviceToDevice : hipMemcpyDeviceToHost;
  return onDevice(to) ? hipMemcpyHostToDevice : hipMemcpyHostToHost;
}

// Pinned and managed memory count as either side.
bool matchesDirection(const Side& to, const Side& from, hipMemcpyKind kind) {
  const auto matches = [](const Side& side, bool device) {
    return device ? side.allocation != nullptr : !side.isOnlyOnDevice();
  };
  if (kind == hipMemcpyDefault) return true;
  if (matches(to, writesDevice(kind)) && matches(from, readsDevice(kind))) return true;
  if (!isActive(Check::CopyDirection)) {
    // ROCm goes by the pointers, and CUDA only insists on what is said to be device memory.
    if (!profile().isNvidia()) return true;
    return (to.allocation || !writesDevice(kind)) && (from.allocation || !readsDevice(kind));
  }
  constexpr const char* kNames[] = {"HostToHost", "HostToDevice", "DeviceToHost", "DeviceToDevice"};
  const hipMemcpyKind actual = directionOf(to, from);
  fail({Check::CopyDirection,
        format(
            "the copy says @Memcpy%s, but its source is %s memory and its destination is %s memory",
            kNames[kind], readsDevice(actual) ? "device" : "host",
            writesDevice(actual) ? "device" : "host"),
        actual == hipMemcpyHostToHost
            ? "allocate the device array with @Malloc, and pass that pointer"
            : format("the destination comes first; in this order the direction is @Memcpy%s",
                     kNames[actual])});
}

// A copy of what nothing wrote is still unwritten.
void markCopied(const Side& to, Span target, const Side& from, Span source, Epoch epoch) {
  to.allocation->markWritten(target, epoch);
  if (!to.allocation->poisoned || !from.isTracked() || (source.begin | target.begin) % 4 != 0)
    return;
  for (std::size_t offset = 0; offset + 4 <= source.bytes; offset += 4) {
    if (from.allocation->isUnwritten(source.begin + offset))
      to.allocation->lastWriteAt(target.begin + offset) = kNeverWritten;
  }
}

void watchHostSides(const Side& to, const Side& from, hipExtent extent, Mode mode, Epoch epoch,
                    Site site) {
  const Span target = to.row(extent, 0, 0);
  const Span source = from.row(extent, 0, 0);
  unwatch(to.whole(extent));
  if (!to.isOnlyOnDevice() && from.isTracked() && from.allocation->isUnwritten(source))
    watch(Watch::Unwritten, target, epoch, site);
  if (mode == Mode::Blocking) return;
  if (!to.allocation && from.allocation) watch(Watch::Result, target, epoch, site);
  if (from.isPinned()) watch(Watch::Source, source, epoch, site);
}

hipError_t copy(const Call& call, const Side& to, const Side& from, hipExtent extent,
                hipMemcpyKind kind, Mode mode = Mode::Blocking, Stream* handle = nullptr) {
  Stream* stream = call.stream(handle);
  if (!stream) return call.badStream();
  if (kind < hipMemcpyHostToHost || kind > hipMemcpyDefault)
    return status(hipErrorInvalidMemcpyDirection);
  if (isEmpty(extent)) return hipSuccess;
  if (extent.height > 1 && (extent.width > to.pitch || extent.width > from.pitch))
    return status(hipErrorInvalidPitchValue);
  if (to.begin == 0 || from.begin == 0 || !matchesDirection(to, from, kind) ||
      !fits(from, extent, "the copy reads") || !fits(to, extent, "the copy writes")) {
    return status(hipErrorInvalidValue);
  }

  const Operation operation = beginOperation(*stream, "a copy", "", call.site());
  forEachRow(extent, [&](std::size_t y, std::size_t z) {
    const Span target = to.row(extent, y, z);
    const Span source = from.row(extent, y, z);
    if (operation.mayRace && from.isTracked()) checkOrdered(operation, *from.allocation, source);
    std::memmove(pointerTo(target.begin), pointerTo(source.begin), extent.width);
    if (to.isTracked()) markCopied(to, target, from, source, operation.epoch);
  });
  if (checksEnabled) watchHostSides(to, from, extent, mode, operation.epoch, call.site());
  if (mode == Mode::Blocking) hostWaitsFor(stream->clock);
  recordCopy(static_cast<CopyKind>(directionOf(to, from)),
             extent.width * extent.height * extent.depth, mode == Mode::Async,
             to.isPinned() || from.isPinned(), *stream, call.start());
  return hipSuccess;
}

hipError_t fill(const Call& call, const Side& to, int value, hipExtent extent,
                Mode mode = Mode::Blocking, Stream* handle = nullptr) {
  Stream* stream = call.stream(handle);
  if (!stream) return call.badStream();
  if (isEmpty(extent)) return hipSuccess;
  if (to.begin != 0 && !to.allocation && isActive(Check::CopyDirection)) {
    fail({Check::CopyDirection, "@Memset is given host memory",
          "pass a pointer from @Malloc, or use memset"});
  }
  if (!to.allocation || (extent.height > 1 && extent.width > to.pitch) ||
      !fits(to, extent, "the memset writes"))
    return status(hipErrorInvalidValue);

  const Operation operation = beginOperation(*stream, "a memset", "", call.site());
  forEachRow(extent, [&](std::size_t y, std::size_t z) {
    std::memset(pointerTo(to.row(extent, y, z).begin), value, extent.width);
    if (to.isTracked()) to.allocation->markWritten(to.row(extent, y, z), operation.epoch);
  });
  if (mode == Mode::Blocking) hostWaitsFor(stream->clock);
  recordCopy(CopyKind::Memset, extent.width * extent.height * extent.depth, mode == Mode::Async,
             to.isPinned(), *stream, call.start());
  return hipSuccess;
}

hipError_t copy3D(const Call& call, const hipMemcpy3DParms* box, Mode mode, Stream* stream) {
  if (!box || box->srcArray || box->dstArray) return status(hipErrorInvalidValue);
  return copy(call, sideOf(box->dstPtr, box->dstPos), sideOf(box->srcPtr, box->srcPos), box->extent,
              box->kind, mode, stream);
}

// The part of a variable from `offset` on; with no allocation if `symbol` is not a variable.
Side variableSide(const void* symbol, std::size_t offset) {
  Side side(symbol);
  if (side.allocation && !side.allocation->variable) side.allocation = nullptr;
  side.begin += offset;
  return side;
}

hipError_t copyTo(const Call& call, const Side& variable, const void* from, std::size_t bytes,
                  hipMemcpyKind kind, Mode mode, Stream* stream) {
  if (!variable.allocation) return status(hipErrorInvalidSymbol);
  return copy(call, variable, from, {bytes, 1, 1}, kind, mode, stream);
}

hipError_t copyFrom(const Call& call, void* to, const Side& variable, std::size_t bytes,
                    hipMemcpyKind kind, Mode mode, Stream* stream) {
  if (!variable.allocation) return status(hipErrorInvalidSymbol);
  return copy(call, to, variable, {bytes, 1, 1}, kind, mode, stream);
}

}  // namespace

hipError_t hipcpu_copy(void* to, const void* from, size_t bytes, hipMemcpyKind kind, size_t toBytes,
                       size_t fromBytes) {
  const Call call("hipMemcpy");
  Side target(to);
  Side source(from);
  target.knownBytes = toBytes;
  source.knownBytes = fromBytes;
  return copy(call, target, source, {bytes, 1, 1}, kind);
}

hipError_t hipMemcpy(void* to, const void* from, size_t bytes, hipMemcpyKind kind) {
  return copy(Call(), to, from, {bytes, 1, 1}, kind);
}

hipError_t hipMemcpyAsync(void* to, const void* from, size_t bytes, hipMemcpyKind kind,
                          Stream* stream) {
  return copy(Call(), to, from, {bytes, 1, 1}, kind, Mode::Async, stream);
}

hipError_t hipMemcpyWithStream(void* to, const void* from, size_t bytes, hipMemcpyKind kind,
                               Stream* stream) {
  return copy(Call(), to, from, {bytes, 1, 1}, kind, Mode::Blocking, stream);
}

hipError_t hipMemcpyHtoD(void* to, const void* from, size_t bytes) {
  return copy(Call(), to, from, {bytes, 1, 1}, hipMemcpyHostToDevice);
}
hipError_t hipMemcpyDtoH(void* to, const void* from, size_t bytes) {
  return copy(Call(), to, from, {bytes, 1, 1}, hipMemcpyDeviceToHost);
}
hipError_t hipMemcpyDtoD(void* to, const void* from, size_t bytes) {
  return copy(Call(), to, from, {bytes, 1, 1}, hipMemcpyDeviceToDevice);
}

hipError_t hipMemcpyPeer(void* to, int toDevice, const void* from, int fromDevice, size_t bytes) {
  const Call call;
  if (!isDevice(toDevice) || !isDevice(fromDevice)) return status(hipErrorInvalidDevice);
  hostWaitsForDevice(toDevice);
  hostWaitsForDevice(fromDevice);
  return copy(call, to, from, {bytes, 1, 1}, hipMemcpyDeviceToDevice);
}

hipError_t hipMemcpyPeerAsync(void* to, int toDevice, const void* from, int fromDevice,
                              size_t bytes, Stream* stream) {
  if (!isDevice(toDevice) || !isDevice(fromDevice)) return status(hipErrorInvalidDevice);
  return copy(Call(), to, from, {bytes, 1, 1}, hipMemcpyDeviceToDevice, Mode::Async, stream);
}

hipError_t hipMemcpy2D(void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width,
                       size_t height, hipMemcpyKind kind) {
  return copy(Call(), {to, toPitch}, {from, fromPitch}, {width, height, 1}, kind);
}

hipError_t hipMemcpy2DAsync(void* to, size_t toPitch, const void* from, size_t fromPitch,
                            size_t width, size_t height, hipMemcpyKind kind, Stream* stream) {
  return copy(Call(), {to, toPitch}, {from, fromPitch}, {width, height, 1}, kind, Mode::Async,
              stream);
}

hipError_t hipMemcpy3D(const hipMemcpy3DParms* box) {
  return copy3D(Call(), box, Mode::Blocking, nullptr);
}
hipError_t hipMemcpy3DAsync(const hipMemcpy3DParms* box, Stream* stream) {
  return copy3D(Call(), box, Mode::Async, stream);
}

hipError_t hipMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset,
                             hipMemcpyKind kind) {
  return copyTo(Call(), variableSide(symbol, offset), from, bytes, kind, Mode::Blocking, nullptr);
}

hipError_t hipMemcpyToSymbolAsync(const void* symbol, const void* from, size_t bytes, size_t offset,
                                  hipMemcpyKind kind, Stream* stream) {
  return copyTo(Call(), variableSide(symbol, offset), from, bytes, kind, Mode::Async, stream);
}

hipError_t hipMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset,
                               hipMemcpyKind kind) {
  return copyFrom(Call(), to, variableSide(symbol, offset), bytes, kind, Mode::Blocking, nullptr);
}

hipError_t hipMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes, size_t offset,
                                    hipMemcpyKind kind, Stream* stream) {
  return copyFrom(Call(), to, variableSide(symbol, offset), bytes, kind, Mode::Async, stream);
}

hipError_t hipMemset(void* to, int value, size_t bytes) {
  return fill(Call(), to, value, {bytes, 1, 1});
}

hipError_t hipMemsetAsync(void* to, int value, size_t bytes, Stream* stream) {
  return fill(Call(), to, value, {bytes, 1, 1}, Mode::Async, stream);
}

hipError_t hipMemset2D(void* to, size_t pitch, int value, size_t width, size_t height) {
  return fill(Call(), {to, pitch}, value, {width, height, 1});
}

hipError_t hipMemset2DAsync(void* to, size_t pitch, int value, size_t width, size_t height,
                            Stream* stream) {
  return fill(Call(), {to, pitch}, value, {width, height, 1}, Mode::Async, stream);
}

hipError_t hipMemset3D(hipPitchedPtr to, int value, hipExtent extent) {
  return fill(Call(), sideOf(to, {}), value, extent);
}
