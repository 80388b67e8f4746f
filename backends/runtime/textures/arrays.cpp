// Arrays are ordinary device memory here, so their copies are the ordinary ones.
#include "backends/runtime/textures/arrays.h"

#include <algorithm>
#include <set>

#include "backends/runtime/api/call.h"
#include "backends/runtime/format.h"
#include "backends/runtime/memory/allocation.h"
#include "backends/runtime/report/failure.h"
#include "backends/runtime/settings.h"
#include "backends/runtime/textures/image.h"

namespace hipcpu {
namespace {

constexpr std::size_t kCubeFaces = 6;

// Never destroyed, as the destructors of a program's globals may still call the runtime.
std::set<hipArray_const_t>& liveArrays() {
  static auto* const arrays = new std::set<hipArray_const_t>;
  return *arrays;
}

bool isShape(hipExtent extent, unsigned flags) {
  constexpr unsigned kKnown =
      hipArrayLayered | hipArraySurfaceLoadStore | hipArrayCubemap | hipArrayTextureGather;
  const bool layered = (flags & hipArrayLayered) != 0;
  const std::size_t longest = profile().isNvidia() ? 131072 : 16384;
  if ((flags & ~kKnown) != 0 || extent.width == 0 ||
      std::max({extent.width, extent.height, extent.depth}) > longest)
    return false;
  if (layered && extent.depth == 0) return false;
  if ((flags & hipArrayCubemap) != 0)
    return extent.width == extent.height &&
           (layered ? extent.depth % kCubeFaces == 0 : extent.depth == kCubeFaces);
  return layered || extent.height != 0 || extent.depth == 0;
}

hipError_t createArray(const Call& call, hipArray_t* array, const hipChannelFormatDesc* format,
                       hipExtent extent, unsigned flags) {
  if (!array || !format) return status(hipErrorInvalidValue);
  if (!hasDevice()) return status(hipErrorNoDevice);
  if (!isTexelFormat(*format)) return status(CudaError::InvalidChannelDescriptor);
  if (!isShape(extent, flags)) return status(hipErrorInvalidValue);
  Image image{.format = *format,
              .size = {extent.width, std::max<std::size_t>(extent.height, 1),
                       std::max<std::size_t>(extent.depth, 1)}};
  image.pitch = extent.width * image.texelBytes();
  const Allocation* allocation = allocate(image.pitch * image.size.height * image.size.depth,
                                          MemoryKind::Device, currentDevice, call.site());
  if (!allocation) return status(hipErrorOutOfMemory);
  image.data = pointerTo(allocation->begin);
  *array = new hipArray{image, extent, flags};
  liveArrays().insert(*array);
  return hipSuccess;
}

bool fits(std::size_t begin, std::size_t count, std::size_t size) {
  return begin <= size && count <= size - begin;
}

// The first byte of a box, whose x and width are in bytes; null unless the array holds it.
char* corner(hipArray_const_t array, hipPos at, hipExtent box) {
  if (!isArray(array)) return nullptr;
  const Image& image = array->image;
  if (fits(at.x, box.width, image.pitch) && fits(at.y, box.height, image.size.height) &&
      fits(at.z, box.depth, image.size.depth))
    return image.row(at.y, at.z) + at.x;
  if (!isActive(Check::CopySize)) return nullptr;
  fail({Check::CopySize,
        format("the copy covers %zu bytes x %zu x %zu from (%zu, %zu, %zu), but the array has %zu "
               "bytes x %zu x %zu",
               box.width, box.height, box.depth, at.x, at.y, at.z, image.pitch, image.size.height,
               image.size.depth),
        "with an array, @Memcpy3D takes the width in elements, and the 2-D copies take it in "
        "bytes"});
}

// The pitch of an array that `corner` has found.
std::size_t pitchOf(hipArray_const_t array) { return array->image.pitch; }

hipError_t resolveSide(hipArray_t& array, hipPos& position, hipPitchedPtr& memory, hipExtent box,
                       std::size_t texelBytes) {
  // CUDA also counts the pointer's x in elements, whatever its manual says.
  if ((array || profile().isNvidia()) &&
      __builtin_mul_overflow(position.x, texelBytes, &position.x))
    return hipErrorInvalidValue;
  if (!array) return hipSuccess;
  const Image& image = array->image;
  if (memory.ptr || image.texelBytes() != texelBytes || !corner(array, position, box))
    return hipErrorInvalidValue;
  memory = {image.data, image.pitch, image.pitch, image.size.height};
  array = nullptr;
  return hipSuccess;
}

}  // namespace

bool isArray(hipArray_const_t array) { return liveArrays().contains(array); }

bool isTexelFormat(const hipChannelFormatDesc& format) {
  const int bits = format.x;
  const bool whole =
      format.f == hipChannelFormatKindSigned || format.f == hipChannelFormatKindUnsigned;
  if (!whole && format.f != hipChannelFormatKindFloat) return false;
  if (bits != 32 && bits != 16 && (bits != 8 || !whole)) return false;
  if (format.z != 0 || format.w != 0)
    return format.y == bits && format.z == bits && format.w == bits;
  return format.y == 0 || format.y == bits;
}

hipError_t status(CudaError error) {
  return status(inDialect("@") == "cuda" ? static_cast<hipError_t>(error) : hipErrorInvalidValue);
}

hipError_t resolveArrays(hipMemcpy3DParms& copy) {
  if (!copy.srcArray && !copy.dstArray) return hipSuccess;
  for (const hipArray_const_t array : {copy.srcArray, copy.dstArray}) {
    if (array && !isArray(array)) return hipErrorInvalidHandle;
  }
  const std::size_t texelBytes =
      (copy.srcArray ? copy.srcArray : copy.dstArray)->image.texelBytes();
  if (__builtin_mul_overflow(copy.extent.width, texelBytes, &copy.extent.width))
    return hipErrorInvalidValue;
  const hipError_t error =
      resolveSide(copy.srcArray, copy.srcPos, copy.srcPtr, copy.extent, texelBytes);
  return error != hipSuccess
             ? error
             : resolveSide(copy.dstArray, copy.dstPos, copy.dstPtr, copy.extent, texelBytes);
}

}  // namespace hipcpu

using namespace hipcpu;

hipChannelFormatDesc hipCreateChannelDesc(int x, int y, int z, int w, hipChannelFormatKind kind) {
  return {x, y, z, w, kind};
}

hipError_t hipMallocArray(hipArray_t* array, const hipChannelFormatDesc* format, size_t width,
                          size_t height, unsigned flags) {
  return createArray(Call(), array, format, {width, height, 0}, flags);
}

hipError_t hipMalloc3DArray(hipArray_t* array, const hipChannelFormatDesc* format, hipExtent extent,
                            unsigned flags) {
  return createArray(Call(), array, format, extent, flags);
}

hipError_t hipFreeArray(hipArray_t array) {
  Call call;
  if (!array) return hipSuccess;
  if (liveArrays().erase(array) == 0) {
    if (!isActive(Check::InvalidFree)) return status(hipErrorInvalidValue);
    fail({Check::InvalidFree, "this frees an array that is already freed, or was never allocated",
          "free each array from @MallocArray once"});
  }
  char* const data = array->image.data;
  delete array;
  return hipFree(data);
}

hipError_t hipArrayGetInfo(hipChannelFormatDesc* format, hipExtent* extent, unsigned* flags,
                           hipArray_t array) {
  Call call;
  if (!isArray(array)) return status(hipErrorInvalidHandle);
  if (format) *format = array->image.format;
  if (extent) *extent = array->extent;
  if (flags) *flags = array->flags;
  return hipSuccess;
}

hipError_t hipGetChannelDesc(hipChannelFormatDesc* format, hipArray_const_t array) {
  Call call;
  return isArray(array) ? storeResult(format, array->image.format) : status(hipErrorInvalidHandle);
}

// These two run on from the end of one row to the next.
hipError_t hipMemcpyToArray(hipArray_t to, size_t x, size_t y, const void* from, size_t bytes,
                            hipMemcpyKind kind) {
  Call call;
  char* first = corner(to, {x, y, 0}, {0, 1, 1});
  return first ? hipMemcpy(first, from, bytes, kind) : status(hipErrorInvalidValue);
}

hipError_t hipMemcpyFromArray(void* to, hipArray_const_t from, size_t x, size_t y, size_t bytes,
                              hipMemcpyKind kind) {
  Call call;
  const char* first = corner(from, {x, y, 0}, {0, 1, 1});
  return first ? hipMemcpy(to, first, bytes, kind) : status(hipErrorInvalidValue);
}

hipError_t hipMemcpy2DToArray(hipArray_t to, size_t x, size_t y, const void* from, size_t pitch,
                              size_t width, size_t height, hipMemcpyKind kind) {
  Call call;
  char* first = corner(to, {x, y, 0}, {width, height, 1});
  if (!first) return status(hipErrorInvalidValue);
  return hipMemcpy2D(first, pitchOf(to), from, pitch, width, height, kind);
}

hipError_t hipMemcpy2DToArrayAsync(hipArray_t to, size_t x, size_t y, const void* from,
                                   size_t pitch, size_t width, size_t height, hipMemcpyKind kind,
                                   Stream* stream) {
  Call call;
  char* first = corner(to, {x, y, 0}, {width, height, 1});
  if (!first) return status(hipErrorInvalidValue);
  return hipMemcpy2DAsync(first, pitchOf(to), from, pitch, width, height, kind, stream);
}

hipError_t hipMemcpy2DFromArray(void* to, size_t pitch, hipArray_const_t from, size_t x, size_t y,
                                size_t width, size_t height, hipMemcpyKind kind) {
  Call call;
  const char* first = corner(from, {x, y, 0}, {width, height, 1});
  if (!first) return status(hipErrorInvalidValue);
  return hipMemcpy2D(to, pitch, first, pitchOf(from), width, height, kind);
}

hipError_t hipMemcpy2DFromArrayAsync(void* to, size_t pitch, hipArray_const_t from, size_t x,
                                     size_t y, size_t width, size_t height, hipMemcpyKind kind,
                                     Stream* stream) {
  Call call;
  const char* first = corner(from, {x, y, 0}, {width, height, 1});
  if (!first) return status(hipErrorInvalidValue);
  return hipMemcpy2DAsync(to, pitch, first, pitchOf(from), width, height, kind, stream);
}

hipError_t hipMemcpy2DArrayToArray(hipArray_t to, size_t toX, size_t toY, hipArray_const_t from,
                                   size_t fromX, size_t fromY, size_t width, size_t height,
                                   hipMemcpyKind kind) {
  Call call;
  char* target = corner(to, {toX, toY, 0}, {width, height, 1});
  const char* source = corner(from, {fromX, fromY, 0}, {width, height, 1});
  if (!target || !source) return status(hipErrorInvalidValue);
  return hipMemcpy2D(target, pitchOf(to), source, pitchOf(from), width, height, kind);
}
