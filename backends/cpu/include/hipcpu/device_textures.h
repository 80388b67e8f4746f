// Reads of textures, and reads and writes of surfaces.
#pragma once

#include <string.h>

#include "api.h"
#include "texels.h"

namespace hipcpu {

template <typename T>
T sample(HIPCPU_NAME(TextureObject_t) texture, Lookup lookup, float x, float y, float z,
         int index) {
  using Part = typename Channel<T>::Type;
  static_assert(!__is_class(Part) && sizeof(Part) <= 4,
                "a texture gives floats or integers of up to 32 bits, or vectors of them");
  Footprint footprint;
  findTexels(footprint, (Size)texture, lookup, x, y, z, index);
  for (int i = 0; i < footprint.count; ++i) {
    Footprint::Texel& texel = footprint.texels[i];
    if (texel.address) memcpy(texel.bytes, texel.address, footprint.texelBytes);
  }
  unsigned channels[4];
  if (lookup == Lookup::Gather) {
    gatherTexels(footprint, (Size)texture, index, channels);
  } else {
    blendTexels(footprint, (Size)texture, channels);
  }
  // A narrow integer is the low bytes of its channel.
  T result;
  for (Size at = 0; at < sizeof(T); at += sizeof(Part))
    __builtin_memcpy(reinterpret_cast<char*>(&result) + at, channels + at / sizeof(Part),
                     sizeof(Part));
  return result;
}

template <typename T>
T readSurface(HIPCPU_NAME(SurfaceObject_t) surface, int x, int y, int z, Boundary boundary) {
  const void* place = findSurfaceBytes((Size)surface, sizeof(T), x, y, z, boundary);
  return place ? *static_cast<const T*>(place) : T{};
}

template <typename T>
void writeSurface(T value, HIPCPU_NAME(SurfaceObject_t) surface, int x, int y, int z,
                  Boundary boundary) {
  if (void* place = findSurfaceBytes((Size)surface, sizeof(T), x, y, z, boundary))
    *static_cast<T*>(place) = value;
}

}  // namespace hipcpu

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and lists.
#define HIPCPU_LIST(...) __VA_ARGS__
#define HIPCPU_TEXTURE(name, parameters, lookup, ...)                                  \
  template <typename T>                                                                \
  T name(HIPCPU_NAME(TextureObject_t) texture, HIPCPU_LIST parameters) {               \
    return hipcpu::sample<T>(texture, hipcpu::Lookup::lookup, __VA_ARGS__);            \
  }                                                                                    \
  template <typename T>                                                                \
  void name(T* result, HIPCPU_NAME(TextureObject_t) texture, HIPCPU_LIST parameters) { \
    *result = hipcpu::sample<T>(texture, hipcpu::Lookup::lookup, __VA_ARGS__);         \
  }
HIPCPU_TEXTURE(tex1Dfetch, (int x), Element, 0, 0, 0, x)
HIPCPU_TEXTURE(tex1D, (float x), Line, x, 0, 0, 0)
HIPCPU_TEXTURE(tex2D, (float x, float y), Plane, x, y, 0, 0)
HIPCPU_TEXTURE(tex3D, (float x, float y, float z), Volume, x, y, z, 0)
HIPCPU_TEXTURE(tex1DLayered, (float x, int layer), LayeredLine, x, 0, 0, layer)
HIPCPU_TEXTURE(tex2DLayered, (float x, float y, int layer), LayeredPlane, x, y, 0, layer)
HIPCPU_TEXTURE(texCubemap, (float x, float y, float z), Cube, x, y, z, 0)
HIPCPU_TEXTURE(texCubemapLayered, (float x, float y, float z, int layer), Cube, x, y, z, layer)
// ROCm 6.4 numbers the channels from 1, and takes 0 for the fourth.
HIPCPU_TEXTURE(tex2Dgather, (float x, float y, int channel = 0), Gather, x, y, 0,
               HIPCPU_EITHER(channel >= 1 && channel <= 3 ? channel - 1 : 3, channel))

#ifdef __HIP_CPU_CUDA__
#define HIPCPU_BOUNDARY cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap
#define HIPCPU_SURFACE(name, parameters, ...)                                          \
  template <typename T>                                                                \
  T name##read(cudaSurfaceObject_t surface, HIPCPU_LIST parameters, HIPCPU_BOUNDARY) { \
    return hipcpu::readSurface<T>(surface, __VA_ARGS__, hipcpu::Boundary(mode));       \
  }                                                                                    \
  template <typename T>                                                                \
  void name##read(T* result, cudaSurfaceObject_t surface, HIPCPU_LIST parameters,      \
                  HIPCPU_BOUNDARY) {                                                   \
    *result = hipcpu::readSurface<T>(surface, __VA_ARGS__, hipcpu::Boundary(mode));    \
  }                                                                                    \
  template <typename T>                                                                \
  void name##write(T value, cudaSurfaceObject_t surface, HIPCPU_LIST parameters,       \
                   HIPCPU_BOUNDARY) {                                                  \
    hipcpu::writeSurface(value, surface, __VA_ARGS__, hipcpu::Boundary(mode));         \
  }
#else
// ROCm has no choice of boundary: outside the array, it reads zeros and writes nothing.
#define HIPCPU_SURFACE(name, parameters, ...)                                       \
  template <typename T>                                                             \
  void name##read(T* result, hipSurfaceObject_t surface, HIPCPU_LIST parameters) {  \
    *result = hipcpu::readSurface<T>(surface, __VA_ARGS__, hipcpu::Boundary::Zero); \
  }                                                                                 \
  template <typename T>                                                             \
  void name##write(T value, hipSurfaceObject_t surface, HIPCPU_LIST parameters) {   \
    hipcpu::writeSurface(value, surface, __VA_ARGS__, hipcpu::Boundary::Zero);      \
  }
template <typename T>
void surf1Dread(T* result, hipSurfaceObject_t surface, int x, int /*ignoredMode*/) {
  *result = hipcpu::readSurface<T>(surface, x, 0, 0, hipcpu::Boundary::Zero);
}
#endif
// NOLINTEND(bugprone-macro-parentheses)
HIPCPU_SURFACE(surf1D, (int x), x, 0, 0)
HIPCPU_SURFACE(surf2D, (int x, int y), x, y, 0)
HIPCPU_SURFACE(surf3D, (int x, int y, int z), x, y, z)
HIPCPU_SURFACE(surf1DLayered, (int x, int layer), x, 0, layer)
HIPCPU_SURFACE(surf2DLayered, (int x, int y, int layer), x, y, layer)
HIPCPU_SURFACE(surfCubemap, (int x, int y, int face), x, y, face)

#undef HIPCPU_SURFACE
#undef HIPCPU_BOUNDARY
#undef HIPCPU_TEXTURE
#undef HIPCPU_LIST
