// Texture and surface objects. A handle is a small number, so a kernel can tell a wrong one.
#include <algorithm>

#include "backends/runtime/api/call.h"
#include "backends/runtime/memory/allocation.h"
#include "backends/runtime/settings.h"
#include "backends/runtime/textures/image.h"

namespace hipcpu {
namespace {

constexpr std::size_t kMaxObjects = std::size_t{1} << 20;  // As many as CUDA allows.
const ImageObject* objects[kMaxObjects];

// Handles are used in turn, so that one stays invalid long after it is destroyed.
template <typename Handle>
hipError_t addObject(Handle* handle, const ImageObject& object) {
  static std::size_t latest = 0;
  for (std::size_t tries = 0; tries < kMaxObjects; ++tries) {
    latest = (latest + 1) % kMaxObjects;
    if (latest == 0 || objects[latest]) continue;
    objects[latest] = new ImageObject(object);
    *handle = reinterpret_cast<Handle>(pointerTo(latest));
    return hipSuccess;
  }
  return status(hipErrorOutOfMemory);
}

hipError_t destroyObject(std::size_t handle, bool isSurface) {
  if (handle == 0) return hipSuccess;
  // Kernels that are still queued may use it. ROCm waits here too, as it frees the descriptor.
  if (const hipError_t error = hipDeviceSynchronize()) return error;
  if (!findObject(handle, isSurface)) return status(hipErrorInvalidValue);
  delete objects[handle];
  objects[handle] = nullptr;
  return hipSuccess;
}

hipError_t describeMemory(Image& image, const hipResourceDesc& resource) {
  const bool pitched = resource.resType == hipResourceTypePitch2D;
  const auto& line = resource.res.linear;
  const auto& plane = resource.res.pitch2D;
  image.data = static_cast<char*>(pitched ? plane.devPtr : line.devPtr);
  image.format = pitched ? plane.desc : line.desc;
  if (!isTexelFormat(image.format)) return status(CudaError::InvalidChannelDescriptor);
  image.pitch = pitched ? plane.pitchInBytes : line.sizeInBytes;
  image.size = pitched ? hipExtent{plane.width, plane.height, 1}
                       : hipExtent{image.pitch / image.texelBytes(), 1, 1};

  // On a GPU, every allocation is aligned for a texture.
  const Allocation* allocation = allocationAt(addressOf(image.data));
  const Address start = addressOf(image.data) - (allocation ? allocation->begin : 0);
  const std::size_t startAlignment = profile().isNvidia() ? 512 : 256;
  const std::size_t pitchAlignment = profile().isNvidia() ? 32 : 256;
  const bool aligned =
      start % startAlignment == 0 && (!pitched || image.pitch % pitchAlignment == 0);
  const bool fits = image.size.width != 0 && image.size.height != 0 &&
                    image.size.width <= image.pitch / image.texelBytes();
  return status(image.data && aligned && fits ? hipSuccess : hipErrorInvalidValue);
}

hipError_t describe(ImageObject& object, const hipResourceDesc& resource) {
  object.resource = resource;
  if (resource.resType == hipResourceTypeLinear || resource.resType == hipResourceTypePitch2D)
    return describeMemory(object.image, resource);
  if (resource.resType == hipResourceTypeMipmappedArray) return status(hipErrorNotSupported);
  const hipArray_const_t array = resource.res.array.array;
  if (resource.resType != hipResourceTypeArray || !isArray(array))
    return status(hipErrorInvalidValue);
  object.image = array->image;
  object.arrayFlags = array->flags;
  return hipSuccess;
}

hipError_t checkSampling(const ImageObject& texture) {
  const hipTextureDesc& sampling = texture.sampling;
  const hipChannelFormatDesc& format = texture.image.format;
  const auto isMode = [](unsigned mode) { return mode <= hipAddressModeBorder; };
  if (!std::ranges::all_of(sampling.addressMode, isMode)) return status(hipErrorInvalidValue);
  if (sampling.sRGB != 0) return status(hipErrorNotSupported);
  const bool normalises = sampling.readMode == hipReadModeNormalizedFloat;
  // ROCm reads such a format as it is.
  if (normalises && format.x == 32 && profile().isNvidia())
    return status(CudaError::InvalidNormSetting);
  const bool givesFloats = format.f == hipChannelFormatKindFloat || (normalises && format.x != 32);
  if (sampling.filterMode == hipFilterModeLinear && !givesFloats &&
      texture.resource.resType != hipResourceTypeLinear)
    return status(CudaError::InvalidFilterSetting);
  return hipSuccess;
}

}  // namespace

const ImageObject* findObject(std::size_t handle, bool isSurface) {
  const ImageObject* object = handle < kMaxObjects ? objects[handle] : nullptr;
  return object && object->isSurface == isSurface ? object : nullptr;
}

}  // namespace hipcpu

using namespace hipcpu;

hipError_t hipCreateTextureObject(hipTextureObject_t* texture, const hipResourceDesc* resource,
                                  const hipTextureDesc* sampling, const hipResourceViewDesc* view) {
  Call call;
  if (!texture || !resource || !sampling) return status(hipErrorInvalidValue);
  if (view) return status(hipErrorNotSupported);
  ImageObject object{.sampling = *sampling};
  if (const hipError_t error = describe(object, *resource)) return error;
  if (const hipError_t error = checkSampling(object)) return error;
  return addObject(texture, object);
}

hipError_t hipCreateSurfaceObject(hipSurfaceObject_t* surface, const hipResourceDesc* resource) {
  Call call;
  if (!surface || !resource || resource->resType != hipResourceTypeArray)
    return status(hipErrorInvalidValue);
  ImageObject object{.isSurface = true};
  if (const hipError_t error = describe(object, *resource)) return error;
  return addObject(surface, object);
}

hipError_t hipDestroyTextureObject(hipTextureObject_t texture) {
  Call call;
  return destroyObject(addressOf(texture), false);
}

hipError_t hipDestroySurfaceObject(hipSurfaceObject_t surface) {
  Call call;
  return destroyObject(addressOf(surface), true);
}

hipError_t hipGetTextureObjectResourceDesc(hipResourceDesc* resource, hipTextureObject_t texture) {
  Call call;
  const ImageObject* object = findObject(addressOf(texture), false);
  return object ? storeResult(resource, object->resource) : status(hipErrorInvalidValue);
}

hipError_t hipGetTextureObjectTextureDesc(hipTextureDesc* sampling, hipTextureObject_t texture) {
  Call call;
  const ImageObject* object = findObject(addressOf(texture), false);
  return object ? storeResult(sampling, object->sampling) : status(hipErrorInvalidValue);
}
