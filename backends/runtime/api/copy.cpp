// Copies and fills: their arguments are checked here, when they are queued.
#include "backends/runtime/api/copy.h"

#include "backends/runtime/api/enqueue.h"
#include "backends/runtime/format.h"
#include "backends/runtime/memory/copies.h"
#include "backends/runtime/observers/bounds.h"
#include "backends/runtime/observers/host_accesses.h"
#include "backends/runtime/settings.h"
#include "backends/runtime/textures/arrays.h"

using namespace hipcpu;

namespace {

enum class Mode { Blocking, Async };

// Ordinary host memory up to this size is copied aside, so that the host need not wait.
constexpr std::size_t kLargestStaged = std::size_t{64} << 20;

struct Side : Rows {
  Side(const void* pointer, std::size_t pitch = 0, std::size_t slicePitch = 0)
      : Rows{addressOf(pointer), pitch, slicePitch}, allocation(allocationAt(begin)) {}

  [[nodiscard]] bool isOnlyOnDevice() const { return allocation && !allocation->hostMayTouch(); }

  const Allocation* allocation;
  std::size_t knownBytes = SIZE_MAX;  ///< Of a host buffer, where the compiler could tell.
};

Side sideOf(hipPitchedPtr memory, hipPos position) {
  const std::size_t slice = memory.pitch * memory.ysize;
  return {
      static_cast<char*>(memory.ptr) + position.x + position.y * memory.pitch + position.z * slice,
      memory.pitch, slice};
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
  const hipMemcpyKind actual = directionOf(to.allocation, from.allocation);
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

hipError_t validate(const Side& to, const Side& from, hipExtent extent, hipMemcpyKind kind) {
  if (kind < hipMemcpyHostToHost || kind > hipMemcpyDefault)
    return status(hipErrorInvalidMemcpyDirection);
  if (isEmpty(extent)) return hipSuccess;
  if (extent.height > 1 && (extent.width > to.pitch || extent.width > from.pitch))
    return status(hipErrorInvalidPitchValue);
  const bool valid = to.begin != 0 && from.begin != 0 && matchesDirection(to, from, kind) &&
                     fits(from, extent, "the copy reads") && fits(to, extent, "the copy writes");
  return valid ? hipSuccess : status(hipErrorInvalidValue);
}

hipError_t makeCopy(const Call& call, const Side& to, const Side& from, hipExtent extent,
                    hipMemcpyKind kind, CommandRef& command) {
  command = isEmpty(extent) ? makeCommand(Marker{}, call.site())
                            : makeCommand(Copy{to, from, extent}, call.site());
  return validate(to, from, extent, kind);
}

void stageSource(Copy& copy) {
  auto staged = std::make_shared<Bytes>();
  staged->reserve(copy.extent.width * copy.extent.height * copy.extent.depth);
  forEachRow(copy.extent, [&](std::size_t y, std::size_t z) {
    const Span row = copy.from.row(copy.extent, y, z);
    staged->insert(staged->end(), pointerTo(row.begin), pointerTo(row.end()));
  });
  copy.from = {addressOf(staged->data()), copy.extent.width,
               copy.extent.width * copy.extent.height};
  copy.staged = std::move(staged);
}

hipError_t runNow(const Call& call, Stream* handle, const CommandRef& command) {
  TaskRef task;
  if (const hipError_t error = checkNotCaptured(*call.stream(handle))) return error;
  if (const hipError_t error = enqueue(call, handle, command, &task)) return error;
  waitFor(call, {task});
  return call.finish();
}

hipError_t copy(const Call& call, const Side& to, const Side& from, hipExtent extent,
                hipMemcpyKind kind, Mode mode = Mode::Blocking, Stream* handle = nullptr) {
  const Stream* stream = call.stream(handle);
  if (!stream) return call.badStream();
  if (const hipError_t error = validate(to, from, extent, kind); error || isEmpty(extent))
    return error;
  Copy command{to, from, extent, mode == Mode::Async};
  if (mode == Mode::Blocking) return runNow(call, handle, makeCommand(command, call.site()));
  if (stream->captured.isActive()) return enqueue(call, handle, makeCommand(command, call.site()));

  // As on a GPU, the call is done with ordinary host memory when it returns.
  const bool staged =
      !from.allocation && to.allocation && from.whole(extent).bytes <= kLargestStaged;
  if (staged) stageSource(command);
  TaskRef task;
  if (const hipError_t error = enqueue(call, handle, makeCommand(command, call.site()), &task))
    return error;
  if (!staged && (!from.allocation || !to.allocation)) waitUnofficially(call, {task});
  if (from.allocation && !to.allocation)
    watch(Watch::Result, to.row(extent, 0, 0), task->operation);
  return call.finish();
}

hipError_t fill(const Call& call, const Fill& work, Stream* handle) {
  if (!call.stream(handle)) return call.badStream();
  CommandRef command;
  if (const hipError_t error = makeFill(call, work, command); error || isEmpty(work.extent))
    return error;
  return work.async ? call.finish(enqueue(call, handle, command)) : runNow(call, handle, command);
}

hipError_t fill(const Call& call, const Side& to, int value, hipExtent extent,
                Mode mode = Mode::Blocking, Stream* handle = nullptr) {
  return fill(call, {to, extent, static_cast<std::uint8_t>(value), 1, mode == Mode::Async}, handle);
}

template <typename T>
hipError_t fillWords(const Call& call, void* to, T value, std::size_t count, Mode mode,
                     Stream* handle) {
  return fill(call, {Side(to), {count * sizeof(T), 1, 1}, value, sizeof(T), mode == Mode::Async},
              handle);
}

hipError_t copy3D(const Call& call, const hipMemcpy3DParms* given, Mode mode, Stream* stream) {
  if (!given) return status(hipErrorInvalidValue);
  hipMemcpy3DParms box = *given;
  if (const hipError_t error = resolveArrays(box)) return status(error);
  return copy(call, sideOf(box.dstPtr, box.dstPos), sideOf(box.srcPtr, box.srcPos), box.extent,
              box.kind, mode, stream);
}

// The part of a variable from `offset` on; with no allocation if `symbol` is not a variable.
Side variableSide(const void* symbol, std::size_t offset) {
  const Allocation* const variable = variableAt(symbol);
  Side side(variable && !variable->holds(addressOf(symbol)) ? pointerTo(variable->begin) : symbol);
  if (!variable) side.allocation = nullptr;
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

hipError_t hipcpu::makeCopy(const Call& call, const hipMemcpy3DParms* given, CommandRef& command) {
  if (!given) return status(hipErrorInvalidValue);
  hipMemcpy3DParms box = *given;
  if (const hipError_t error = resolveArrays(box)) return status(error);
  return ::makeCopy(call, sideOf(box.dstPtr, box.dstPos), sideOf(box.srcPtr, box.srcPos),
                    box.extent, box.kind, command);
}

hipError_t hipcpu::makeCopy(const Call& call, void* to, const void* from, std::size_t bytes,
                            hipMemcpyKind kind, CommandRef& command) {
  return ::makeCopy(call, Side(to), Side(from), {bytes, 1, 1}, kind, command);
}

hipError_t hipcpu::makeFill(const Call& call, Fill fill, CommandRef& command) {
  if (isEmpty(fill.extent)) {
    command = makeCommand(Marker{}, call.site());
    return hipSuccess;
  }
  const Side to(pointerTo(fill.to.begin), fill.to.pitch, fill.to.slicePitch);
  if (to.begin != 0 && !to.allocation && isActive(Check::CopyDirection)) {
    fail({Check::CopyDirection, "@Memset is given host memory",
          "pass a pointer from @Malloc, or use memset"});
  }
  if (!to.allocation || (fill.extent.height > 1 && fill.extent.width > to.pitch) ||
      !fits(to, fill.extent, "the memset writes"))
    return status(hipErrorInvalidValue);
  command = makeCommand(fill, call.site());
  return hipSuccess;
}

void* hipcpu::insideVariable(const void* symbol, std::size_t offset) {
  const Side side = variableSide(symbol, offset);
  return side.allocation ? pointerTo(side.begin) : nullptr;
}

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

hipError_t hipMemcpyHtoDAsync(void* to, void* from, size_t bytes, Stream* stream) {
  return copy(Call(), to, from, {bytes, 1, 1}, hipMemcpyHostToDevice, Mode::Async, stream);
}
hipError_t hipMemcpyDtoHAsync(void* to, void* from, size_t bytes, Stream* stream) {
  return copy(Call(), to, from, {bytes, 1, 1}, hipMemcpyDeviceToHost, Mode::Async, stream);
}
hipError_t hipMemcpyDtoDAsync(void* to, void* from, size_t bytes, Stream* stream) {
  return copy(Call(), to, from, {bytes, 1, 1}, hipMemcpyDeviceToDevice, Mode::Async, stream);
}

hipError_t hipMemcpyPeer(void* to, int toDevice, const void* from, int fromDevice, size_t bytes) {
  const Call call;
  if (!isDevice(toDevice) || !isDevice(fromDevice)) return status(hipErrorInvalidDevice);
  waitForDevice(call, toDevice);
  waitForDevice(call, fromDevice);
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

hipError_t hipMemset3DAsync(hipPitchedPtr to, int value, hipExtent extent, Stream* stream) {
  return fill(Call(), sideOf(to, {}), value, extent, Mode::Async, stream);
}

hipError_t hipMemsetD8(void* to, unsigned char value, size_t count) {
  return fillWords<std::uint8_t>(Call(), to, value, count, Mode::Blocking, nullptr);
}
hipError_t hipMemsetD8Async(void* to, unsigned char value, size_t count, Stream* stream) {
  return fillWords<std::uint8_t>(Call(), to, value, count, Mode::Async, stream);
}
hipError_t hipMemsetD16(void* to, unsigned short value, size_t count) {
  return fillWords<std::uint16_t>(Call(), to, value, count, Mode::Blocking, nullptr);
}
hipError_t hipMemsetD16Async(void* to, unsigned short value, size_t count, Stream* stream) {
  return fillWords<std::uint16_t>(Call(), to, value, count, Mode::Async, stream);
}
hipError_t hipMemsetD32(void* to, int value, size_t count) {
  return fillWords<std::uint32_t>(Call(), to, value, count, Mode::Blocking, nullptr);
}
hipError_t hipMemsetD32Async(void* to, int value, size_t count, Stream* stream) {
  return fillWords<std::uint32_t>(Call(), to, value, count, Mode::Async, stream);
}
