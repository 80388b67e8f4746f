// Arrays, and texture and surface objects, as the host makes them. Part of api.h.
#pragma once

enum HIPCPU_NAME(ChannelFormatKind) : int {
  HIPCPU_NAME(ChannelFormatKindSigned),
  HIPCPU_NAME(ChannelFormatKindUnsigned),
  HIPCPU_NAME(ChannelFormatKindFloat),
  HIPCPU_NAME(ChannelFormatKindNone),
};

enum HIPCPU_NAME(ResourceType) : int {
  HIPCPU_NAME(ResourceTypeArray),
  HIPCPU_NAME(ResourceTypeMipmappedArray),
  HIPCPU_NAME(ResourceTypeLinear),
  HIPCPU_NAME(ResourceTypePitch2D),
};

enum HIPCPU_NAME(TextureAddressMode) : int {
  HIPCPU_NAME(AddressModeWrap),
  HIPCPU_NAME(AddressModeClamp),
  HIPCPU_NAME(AddressModeMirror),
  HIPCPU_NAME(AddressModeBorder),
};

enum HIPCPU_NAME(TextureFilterMode) : int {
  HIPCPU_NAME(FilterModePoint),
  HIPCPU_NAME(FilterModeLinear),
};

enum HIPCPU_NAME(TextureReadMode) : int {
  HIPCPU_NAME(ReadModeElementType),
  HIPCPU_NAME(ReadModeNormalizedFloat),
};

enum HIPCPU_NAME(SurfaceBoundaryMode) : int {
  HIPCPU_NAME(BoundaryModeZero) = 0,
  HIPCPU_NAME(BoundaryModeClamp) = HIPCPU_EITHER(2, 1),
  HIPCPU_NAME(BoundaryModeTrap) = HIPCPU_EITHER(1, 2),
};

constexpr unsigned HIPCPU_NAME(ArrayDefault) = 0, HIPCPU_NAME(ArrayLayered) = 1,
                   HIPCPU_NAME(ArraySurfaceLoadStore) = 2, HIPCPU_NAME(ArrayCubemap) = 4,
                   HIPCPU_NAME(ArrayTextureGather) = 8;

using HIPCPU_NAME(Array_const_t) = const HIPCPU_NAME(Array) *;
using HIPCPU_NAME(TextureObject_t) = HIPCPU_EITHER(struct __hip_texture*, unsigned long long);
using HIPCPU_NAME(SurfaceObject_t) = HIPCPU_EITHER(struct __hip_surface*, unsigned long long);
struct HIPCPU_NAME(ResourceViewDesc);

struct HIPCPU_NAME(ChannelFormatDesc) {
  int x, y, z, w;
  HIPCPU_NAME(ChannelFormatKind) f;
};
#define HIPCPU_FORMAT HIPCPU_NAME(ChannelFormatDesc)

struct HIPCPU_NAME(ResourceDesc) {
  HIPCPU_NAME(ResourceType) resType;
  union {
    struct {
      HIPCPU_NAME(Array_t) array;
    } array;
    struct {
      void* devPtr;
      HIPCPU_FORMAT desc;
      size_t sizeInBytes;
    } linear;
    struct {
      void* devPtr;
      HIPCPU_FORMAT desc;
      size_t width, height, pitchInBytes;
    } pitch2D;
  } res;
};

struct HIPCPU_NAME(TextureDesc) {
  HIPCPU_NAME(TextureAddressMode) addressMode[3];
  HIPCPU_NAME(TextureFilterMode) filterMode;
  HIPCPU_NAME(TextureReadMode) readMode;
  int sRGB;
  float borderColor[4];
  int normalizedCoords;
  unsigned maxAnisotropy;
  HIPCPU_NAME(TextureFilterMode) mipmapFilterMode;
  float mipmapLevelBias, minMipmapLevelClamp, maxMipmapLevelClamp;
};

#define HIPCPU_ARRAY HIPCPU_NAME(Array_t)
#define HIPCPU_SOURCE HIPCPU_NAME(Array_const_t)
HIPCPU_CALL(MallocArray, HIPCPU_ARRAY* array, const HIPCPU_FORMAT* format, size_t width,
            size_t height = 0, unsigned flags = 0);
HIPCPU_CALL(Malloc3DArray, HIPCPU_ARRAY* array, const HIPCPU_FORMAT* format,
            HIPCPU_NAME(Extent) extent, unsigned flags HIPCPU_EITHER(, = 0));
HIPCPU_CALL(FreeArray, HIPCPU_ARRAY array);
HIPCPU_CALL(ArrayGetInfo, HIPCPU_FORMAT* format, HIPCPU_NAME(Extent) * extent, unsigned* flags,
            HIPCPU_ARRAY array);
HIPCPU_CALL(GetChannelDesc, HIPCPU_FORMAT* format, HIPCPU_SOURCE array);

// In these copies, x and the width are in bytes.
HIPCPU_CALL(MemcpyToArray, HIPCPU_ARRAY to, size_t x, size_t y, const void* from, size_t bytes,
            HIPCPU_KIND kind);
HIPCPU_CALL(MemcpyFromArray, void* to, HIPCPU_SOURCE from, size_t x, size_t y, size_t bytes,
            HIPCPU_KIND kind);
HIPCPU_CALL(Memcpy2DToArray, HIPCPU_ARRAY to, size_t x, size_t y, const void* from, size_t pitch,
            size_t width, size_t height, HIPCPU_KIND kind);
HIPCPU_CALL(Memcpy2DToArrayAsync, HIPCPU_ARRAY to, size_t x, size_t y, const void* from,
            size_t pitch, size_t width, size_t height, HIPCPU_KIND kind, HIPCPU_STREAM);
HIPCPU_CALL(Memcpy2DFromArray, void* to, size_t pitch, HIPCPU_SOURCE from, size_t x, size_t y,
            size_t width, size_t height, HIPCPU_KIND kind);
HIPCPU_CALL(Memcpy2DFromArrayAsync, void* to, size_t pitch, HIPCPU_SOURCE from, size_t x, size_t y,
            size_t width, size_t height, HIPCPU_KIND kind, HIPCPU_STREAM);
HIPCPU_CALL(Memcpy2DArrayToArray, HIPCPU_ARRAY to, size_t toX, size_t toY, HIPCPU_SOURCE from,
            size_t fromX, size_t fromY, size_t width, size_t height,
            HIPCPU_KIND kind HIPCPU_EITHER(, = cudaMemcpyDeviceToDevice));
#undef HIPCPU_SOURCE
#undef HIPCPU_ARRAY

HIPCPU_CALL(CreateTextureObject, HIPCPU_NAME(TextureObject_t) * texture,
            const HIPCPU_NAME(ResourceDesc) * resource, const HIPCPU_NAME(TextureDesc) * sampling,
            const HIPCPU_NAME(ResourceViewDesc) * view);
HIPCPU_CALL(DestroyTextureObject, HIPCPU_NAME(TextureObject_t) texture);
HIPCPU_CALL(GetTextureObjectResourceDesc, HIPCPU_NAME(ResourceDesc) * resource,
            HIPCPU_NAME(TextureObject_t) texture);
HIPCPU_CALL(GetTextureObjectTextureDesc, HIPCPU_NAME(TextureDesc) * sampling,
            HIPCPU_NAME(TextureObject_t) texture);
HIPCPU_CALL(CreateSurfaceObject, HIPCPU_NAME(SurfaceObject_t) * surface,
            const HIPCPU_NAME(ResourceDesc) * resource);
HIPCPU_CALL(DestroySurfaceObject, HIPCPU_NAME(SurfaceObject_t) surface);

extern "C" HIPCPU_FORMAT HIPCPU_NAME(CreateChannelDesc)(int x, int y, int z, int w,
                                                        HIPCPU_NAME(ChannelFormatKind)
                                                            kind) __asm__("hipCreateChannelDesc");

namespace hipcpu {
/// The type of each channel of a number or a vector.
template <typename T, typename = void>
struct Channel {
  using Type = T;
};
template <typename T>
struct Channel<T, decltype(void(T::x))> {
  using Type = decltype(T::x);
};
}  // namespace hipcpu

template <typename T>
HIPCPU_FORMAT HIPCPU_NAME(CreateChannelDesc)() {
  using Part = typename hipcpu::Channel<T>::Type;
  constexpr int kBits = 8 * sizeof(Part), kCount = 8 * sizeof(T) / kBits;
  if constexpr (__is_class(Part) || kBits > 32 || kCount == 3) {
    return {0, 0, 0, 0, HIPCPU_NAME(ChannelFormatKindNone)};
  } else {
    const auto whole = Part(-1) < Part(0) ? HIPCPU_NAME(ChannelFormatKindSigned)
                                          : HIPCPU_NAME(ChannelFormatKindUnsigned);
    return {kBits, kCount > 1 ? kBits : 0, kCount > 2 ? kBits : 0, kCount > 2 ? kBits : 0,
            __is_same(Part, float) ? HIPCPU_NAME(ChannelFormatKindFloat) : whole};
  }
}

#define HIPCPU_HALF_FORMAT(name, ...)                           \
  inline HIPCPU_FORMAT HIPCPU_NAME(CreateChannelDesc##name)() { \
    return {__VA_ARGS__, HIPCPU_NAME(ChannelFormatKindFloat)};  \
  }
HIPCPU_HALF_FORMAT(Half, 16, 0, 0, 0)
HIPCPU_HALF_FORMAT(Half1, 16, 0, 0, 0)
HIPCPU_HALF_FORMAT(Half2, 16, 16, 0, 0)
HIPCPU_HALF_FORMAT(Half4, 16, 16, 16, 16)
#undef HIPCPU_HALF_FORMAT
#undef HIPCPU_FORMAT
