// The texture references that CUDA 12 removed. HIP's own are deprecated, and need image hardware.
#include <hip/hip_runtime.h>

// NOLINTBEGIN(bugprone-macro-parentheses)

// hipify_texture: a texture reference. Linear memory is read with plain loads, which any GPU has.
// Arrays and pitched memory are read through a texture object.
#include <type_traits>
#ifndef hipTextureType1D
#define hipTextureType1D 1
#define hipTextureType2D 2
#define hipTextureType3D 3
#endif

struct hipify_binding {
  const void* memory;
  size_t bytes;
  hipTextureObject_t object;
};

// The host's copy of a __device__ variable starts as zeros, which must stand for clamping.
struct hipify_address_mode {
  int from_clamp;
  void operator=(hipTextureAddressMode mode) { from_clamp = mode ^ hipAddressModeClamp; }
  operator hipTextureAddressMode() const {
    return static_cast<hipTextureAddressMode>(from_clamp ^ hipAddressModeClamp);
  }
};

template <typename T, int Dimensions = 1, hipTextureReadMode Mode = hipReadModeElementType>
struct hipify_texture {
  hipify_binding binding;  // Only kernels read this, and only the host reads the rest.
  int normalized;
  hipTextureFilterMode filterMode;
  hipify_address_mode addressMode[3];
  int sRGB;
  static hipChannelFormatDesc channelDesc;

  // A launch keeps the binding that it started with, so earlier work must end first.
  hipError_t bind(hipify_binding next) const {
    const void* symbol = this;
    hipify_binding old{};
    hipError_t status = hipDeviceSynchronize();
    if (status == hipSuccess) status = hipMemcpyFromSymbol(&old, symbol, sizeof old);
    if (status == hipSuccess) status = hipMemcpyToSymbol(symbol, &next, sizeof next);
    return status == hipSuccess && old.object ? hipDestroyTextureObject(old.object) : status;
  }
  hipError_t bind(const hipResourceDesc& resource) const {
    hipTextureDesc sampling{};
    for (int axis = 0; axis < 3; ++axis) {
      const hipTextureAddressMode mode = addressMode[axis];
      const bool repeats = mode == hipAddressModeWrap || mode == hipAddressModeMirror;
      sampling.addressMode[axis] = repeats && !normalized ? hipAddressModeClamp : mode;
    }
    sampling.filterMode = filterMode;
    sampling.readMode = Mode;
    sampling.sRGB = sRGB;
    sampling.normalizedCoords = normalized;
    hipTextureObject_t object{};
    const hipError_t status = hipCreateTextureObject(&object, &resource, &sampling, nullptr);
    return status == hipSuccess ? bind(hipify_binding{nullptr, 0, object}) : status;
  }
};
template <typename T, int Dimensions, hipTextureReadMode Mode>
hipChannelFormatDesc hipify_texture<T, Dimensions, Mode>::channelDesc = hipCreateChannelDesc<T>();

#define HIPIFY_TEXTURE_TEMPLATE template <typename T, int Dimensions, hipTextureReadMode Mode>
#define HIPIFY_TEXTURE const hipify_texture<T, Dimensions, Mode>
HIPIFY_TEXTURE_TEMPLATE hipError_t hipBindTexture(size_t* offset, HIPIFY_TEXTURE& reference,
                                                  const void* memory, size_t bytes = ~size_t(0)) {
  if (offset) *offset = 0;
  return reference.bind(hipify_binding{memory, bytes, {}});
}
HIPIFY_TEXTURE_TEMPLATE hipError_t hipBindTexture(size_t* offset, HIPIFY_TEXTURE& reference,
                                                  const void* memory,
                                                  const hipChannelFormatDesc& format,
                                                  size_t bytes = ~size_t(0)) {
  // The loads convert nothing, so halves cannot be read as floats.
  const size_t bits = format.x + format.y + format.z + format.w;
  return bits == 8 * sizeof(T) ? hipBindTexture(offset, reference, memory, bytes)
                               : hipErrorInvalidValue;
}
HIPIFY_TEXTURE_TEMPLATE hipError_t hipBindTexture(size_t* offset, HIPIFY_TEXTURE* reference,
                                                  const void* memory,
                                                  const hipChannelFormatDesc* format,
                                                  size_t bytes = ~size_t(0)) {
  return hipBindTexture(offset, *reference, memory, *format, bytes);
}
HIPIFY_TEXTURE_TEMPLATE hipError_t hipBindTexture2D(size_t* offset, HIPIFY_TEXTURE& reference,
                                                    const void* memory,
                                                    const hipChannelFormatDesc& format,
                                                    size_t width, size_t height, size_t pitch) {
  if (offset) *offset = 0;
  hipResourceDesc resource{};
  resource.resType = hipResourceTypePitch2D;
  resource.res.pitch2D = {const_cast<void*>(memory), format, width, height, pitch};
  return reference.bind(resource);
}
HIPIFY_TEXTURE_TEMPLATE hipError_t hipBindTexture2D(size_t* offset, HIPIFY_TEXTURE& reference,
                                                    const void* memory, size_t width, size_t height,
                                                    size_t pitch) {
  return hipBindTexture2D(offset, reference, memory, reference.channelDesc, width, height, pitch);
}
HIPIFY_TEXTURE_TEMPLATE hipError_t hipBindTexture2D(size_t* offset, HIPIFY_TEXTURE* reference,
                                                    const void* memory,
                                                    const hipChannelFormatDesc* format,
                                                    size_t width, size_t height, size_t pitch) {
  return hipBindTexture2D(offset, *reference, memory, *format, width, height, pitch);
}
// An array knows its own format.
HIPIFY_TEXTURE_TEMPLATE hipError_t hipBindTextureToArray(HIPIFY_TEXTURE& reference,
                                                         hipArray_const_t array,
                                                         const hipChannelFormatDesc& = {}) {
  hipResourceDesc resource{};
  resource.resType = hipResourceTypeArray;
  resource.res.array.array = const_cast<hipArray_t>(array);
  return reference.bind(resource);
}
HIPIFY_TEXTURE_TEMPLATE hipError_t hipBindTextureToArray(HIPIFY_TEXTURE* reference,
                                                         hipArray_const_t array,
                                                         const hipChannelFormatDesc*) {
  return hipBindTextureToArray(*reference, array);
}
HIPIFY_TEXTURE_TEMPLATE hipError_t hipUnbindTexture(HIPIFY_TEXTURE& reference) {
  return reference.bind(hipify_binding{});
}
HIPIFY_TEXTURE_TEMPLATE hipError_t hipUnbindTexture(HIPIFY_TEXTURE* reference) {
  return hipUnbindTexture(*reference);
}

// What a fetch makes of an element: the element, or fractions of its type's largest value.
template <hipTextureReadMode Mode>
struct hipify_texel {
  template <typename T>
  __device__ static T of(T element) {
    return element;
  }
};
template <>
struct hipify_texel<hipReadModeNormalizedFloat> {
  template <typename T, typename std::enable_if<std::is_integral<T>::value, int>::type = 0>
  __device__ static float of(T element) {
    constexpr int largest = (1 << (8 * sizeof(T) - std::is_signed<T>::value)) - 1;
    const float fraction = static_cast<float>(element) / largest;
    return fraction < -1 ? -1 : fraction;
  }
#define HIPIFY_FRACTIONS(name)                                                     \
  __device__ static float1 of(name##1 v) { return make_float1(of(v.x)); }          \
  __device__ static float2 of(name##2 v) { return make_float2(of(v.x), of(v.y)); } \
  __device__ static float4 of(name##4 v) { return make_float4(of(v.x), of(v.y), of(v.z), of(v.w)); }
  HIPIFY_FRACTIONS(char)
  HIPIFY_FRACTIONS(uchar)
  HIPIFY_FRACTIONS(short)
  HIPIFY_FRACTIONS(ushort)
#undef HIPIFY_FRACTIONS
};

HIPIFY_TEXTURE_TEMPLATE __device__ auto tex1Dfetch(HIPIFY_TEXTURE& reference, int index) {
  const bool is_inside = index >= 0 && size_t(index) < reference.binding.bytes / sizeof(T);
  const T* elements = static_cast<const T*>(reference.binding.memory);
  return hipify_texel<Mode>::of(is_inside ? elements[index] : T{});
}
#define HIPIFY_FETCH(name)                                                                  \
  template <typename T, int Dimensions, hipTextureReadMode Mode, typename... Place>         \
  __device__ auto name(HIPIFY_TEXTURE& reference, Place... place) {                         \
    return name<decltype(hipify_texel<Mode>::of(T{}))>(reference.binding.object, place...); \
  }
HIPIFY_FETCH(tex1D)
HIPIFY_FETCH(tex2D)
HIPIFY_FETCH(tex3D)
HIPIFY_FETCH(tex1DLayered)
HIPIFY_FETCH(tex2DLayered)
#ifndef __HIP_CPU__
HIPIFY_FETCH(texCubemap)
HIPIFY_FETCH(texCubemapLayered)
#endif
#undef HIPIFY_FETCH
#undef HIPIFY_TEXTURE
#undef HIPIFY_TEXTURE_TEMPLATE
// NOLINTEND(bugprone-macro-parentheses)
