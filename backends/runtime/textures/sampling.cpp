// What a texture unit does: it finds the texels at a coordinate, converts them and blends them.
// The weights are rounded as an NVIDIA H100 rounds them.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "backends/cpu/include/hipcpu/device_math.h"
#include "backends/cpu/include/hipcpu/texels.h"
#include "backends/runtime/format.h"
#include "backends/runtime/report/failure.h"
#include "backends/runtime/settings.h"
#include "backends/runtime/textures/image.h"

namespace hipcpu {
namespace {

using Index = std::int64_t;
using Channels = std::array<unsigned, 4>;

constexpr int kWhole = 256;  // A weight has 8 bits after the point.
constexpr Index kBorder = -1;
constexpr int kCubeFaces = 6;

const ImageObject& objectOf(Size handle, bool isSurface) {
  if (const ImageObject* object = findObject(handle, isSurface)) return *object;
  fail({Check::InvalidTexture,
        format("the kernel uses a %s object that was never created, or has been destroyed",
               isSurface ? "surface" : "texture"),
        format("check the result of @Create%sObject, and destroy the object after its last use",
               isSurface ? "Surface" : "Texture")});
}

// The hardware gives no error for these, and no defined result.
void checkLookup(const ImageObject& texture, Lookup lookup) {
  const auto require = [](bool holds, const char* message, const char* fix) {
    if (!holds) fail({Check::InvalidTexture, message, fix});
  };
  const bool isLinear = texture.resource.resType == hipResourceTypeLinear;
  require(isLinear || lookup != Lookup::Element,
          "tex1Dfetch reads a texture that is not linear memory", "use tex1D, tex2D or tex3D");
  require(!isLinear || lookup == Lookup::Element, "the kernel samples a texture of linear memory",
          "use tex1Dfetch, or put the data in an array");
  require(lookup != Lookup::Cube || (texture.arrayFlags & hipArrayCubemap) != 0,
          "texCubemap reads a texture that is no cubemap", "allocate the array with @ArrayCubemap");
}

Index addressed(Index i, Index size, hipTextureAddressMode mode) {
  if (i >= 0 && i < size) return i;
  if (mode == hipAddressModeBorder) return kBorder;
  if (mode == hipAddressModeClamp) return i < 0 ? 0 : size - 1;
  const Index period = mode == hipAddressModeWrap ? size : 2 * size;
  const Index place = (i % period + period) % period;
  return place < size ? place : period - 1 - place;
}

// The hardware first cuts a normalised coordinate to a fixed point, so 1 / 7.0f is in the first of
// seven texels, although that float is a little more than a seventh.
double inTexels(double normalised, Index size) {
  const double steps = size <= 8192 ? 0x1p21 : size <= 65536 ? 0x1p22 : 0x1p23;
  return std::floor(normalised * steps) / steps * static_cast<double>(size);
}

/// The two texels between which a coordinate lies, and the weight of the second.
struct Axis {
  Index texels[2] = {0, 0};
  int weight = 0;
};

Axis locate(double coordinate, Index size, hipTextureAddressMode mode, bool normalised,
            bool blends) {
  constexpr double kFarthest = 0x1p40;
  if (!normalised && mode != hipAddressModeBorder) mode = hipAddressModeClamp;
  if (normalised) coordinate = inTexels(coordinate, size);
  const double place = std::isnan(coordinate) ? 0 : std::clamp(coordinate, -kFarthest, kFarthest);
  if (!blends) return {{addressed(static_cast<Index>(std::floor(place)), size, mode)}};
  const auto fixed = static_cast<Index>(std::floor((place - 0.5) * kWhole + 0.5));
  const Index first = fixed >> 8;
  const bool isClamped = mode == hipAddressModeClamp && (first < 0 || first >= size - 1);
  return {{addressed(first, size, mode), addressed(first + 1, size, mode)},
          isClamped ? 0 : static_cast<int>(fixed - first * kWhole)};
}

int times(int a, int b) { return (a * b + kWhole / 2) / kWhole; }

struct CubePlace {
  int face;
  double x, y;
};

// The face that a direction points at, in the order +x, -x, +y, -y, +z, -z.
CubePlace onCube(double x, double y, double z) {
  const auto place = [](int axis, double major, double s, double t) {
    return CubePlace{2 * axis + (major < 0), (s / std::fabs(major) + 1) / 2,
                     (t / std::fabs(major) + 1) / 2};
  };
  if (std::fabs(z) >= std::max(std::fabs(x), std::fabs(y))) return place(2, z, z < 0 ? -x : x, -y);
  if (std::fabs(y) >= std::fabs(x)) return place(1, y, x, y < 0 ? -z : z);
  return place(0, x, x < 0 ? z : -z, -y);
}

std::array<Axis, 3> locate(const ImageObject& texture, Lookup lookup, float x, float y, float z,
                           int index) {
  const hipExtent size = texture.image.size;
  const hipTextureDesc& how = texture.sampling;
  const bool blends = how.filterMode == hipFilterModeLinear || lookup == Lookup::Gather;
  const auto along = [&](int axis, float coordinate, Size texels) {
    return locate(coordinate, static_cast<Index>(texels), how.addressMode[axis],
                  how.normalizedCoords != 0, blends);
  };
  // A negative layer is a very large one.
  const auto layerOf = [&](Size layers) {
    return static_cast<Index>(std::min<Size>(index, layers - 1));
  };
  switch (lookup) {
    case Lookup::Element:
      return {Axis{{addressed(index, static_cast<Index>(size.width), hipAddressModeBorder)}}};
    case Lookup::Line:
      // NVIDIA samples a line as a plane at y = 0, so a border in y takes half of the weight.
      return {along(0, x, size.width), profile().isNvidia() ? along(1, 0, 1) : Axis{}};
    case Lookup::Plane:
    case Lookup::Gather:
      return {along(0, x, size.width), along(1, y, size.height)};
    case Lookup::Volume:
      return {along(0, x, size.width), along(1, y, size.height), along(2, z, size.depth)};
    case Lookup::LayeredLine:
      return {along(0, x, size.width), Axis{}, Axis{{layerOf(size.depth)}}};
    case Lookup::LayeredPlane:
      return {along(0, x, size.width), along(1, y, size.height), Axis{{layerOf(size.depth)}}};
    case Lookup::Cube:
      break;
  }
  const CubePlace place = onCube(x, y, z);
  const auto onFace = [&](double coordinate) {
    return locate(coordinate, static_cast<Index>(size.width), how.addressMode[0], true, blends);
  };
  return {onFace(place.x), onFace(place.y),
          Axis{{layerOf(size.depth / kCubeFaces) * kCubeFaces + place.face}}};
}

bool givesFloats(const ImageObject& texture) {
  const hipChannelFormatDesc& format = texture.image.format;
  return format.f == hipChannelFormatKindFloat ||
         (texture.sampling.readMode == hipReadModeNormalizedFloat && format.x != 32);
}

unsigned convert(const ImageObject& texture, const unsigned char* bytes) {
  constexpr int kHalfFractionBits = 10;
  const hipChannelFormatDesc& format = texture.image.format;
  unsigned bits = 0;
  std::memcpy(&bits, bytes, format.x / 8);
  if (format.x == 32) return bits;
  if (format.f == hipChannelFormatKindFloat)
    return std::bit_cast<unsigned>(fromSmallFloat(bits, kHalfFractionBits));
  const bool isSigned = format.f == hipChannelFormatKindSigned;
  const int largest = (1 << (format.x - isSigned)) - 1;
  const int value = static_cast<int>(bits) > largest ? static_cast<int>(bits) - (1 << format.x)
                                                     : static_cast<int>(bits);
  if (!givesFloats(texture)) return value;
  return std::bit_cast<unsigned>(
      std::max(static_cast<float>(value) / static_cast<float>(largest), -1.0F));
}

Channels channelsOf(const ImageObject& texture, const Footprint::Texel& texel) {
  const Image& image = texture.image;
  const Size channelBytes = image.format.x / 8;
  Channels channels{};
  for (Size i = 0; i * channelBytes < image.texelBytes(); ++i) {
    if (texel.address) {
      channels[i] = convert(texture, texel.bytes + i * channelBytes);
    } else if (texture.resource.resType != hipResourceTypeLinear) {
      channels[i] = std::bit_cast<unsigned>(texture.sampling.borderColor[i]);
    }
  }
  return channels;
}

}  // namespace

void findTexels(Footprint& footprint, Size texture, Lookup lookup, float x, float y, float z,
                int index) {
  const ImageObject& object = objectOf(texture, false);
  const Image& image = object.image;
  checkLookup(object, lookup);
  const std::array<Axis, 3> axes = locate(object, lookup, x, y, z, index);
  footprint.count = 0;
  footprint.texelBytes = image.texelBytes();
  // A texel with no weight is not read, so it need not have been written.
  const auto add = [&](int i, int j, int k, int weight) {
    if (weight == 0) return;
    const Index column = axes[0].texels[i], row = axes[1].texels[j], slice = axes[2].texels[k];
    Footprint::Texel& texel = footprint.texels[footprint.count++];
    texel.weight = weight;
    texel.address = std::min({column, row, slice}) == kBorder
                        ? nullptr
                        : image.row(row, slice) + column * image.texelBytes();
  };
  if (lookup == Lookup::Gather) {
    for (const auto [i, j] : {std::array{0, 1}, {1, 1}, {1, 0}, {0, 0}}) add(i, j, 0, kWhole);
    return;
  }
  // A slice's weight is split between its columns, and theirs between their rows, with no loss.
  for (const int k : {0, 1}) {
    const int slice = k == 1 ? axes[2].weight : kWhole - axes[2].weight;
    const int right = times(slice, axes[0].weight), left = slice - right;
    const int nearest = times(left, kWhole - axes[1].weight),
              farthest = times(right, axes[1].weight);
    add(0, 0, k, nearest);
    add(1, 0, k, right - farthest);
    add(0, 1, k, left - nearest);
    add(1, 1, k, farthest);
  }
}

void blendTexels(const Footprint& footprint, Size texture, unsigned (&channels)[4]) {
  const ImageObject& object = objectOf(texture, false);
  if (footprint.count == 1) {
    std::ranges::copy(channelsOf(object, footprint.texels[0]), channels);
    return;
  }
  double sums[4] = {};
  for (int i = 0; i < footprint.count; ++i) {
    const Channels texel = channelsOf(object, footprint.texels[i]);
    for (int c = 0; c < 4; ++c)
      sums[c] += double{std::bit_cast<float>(texel[c])} * footprint.texels[i].weight;
  }
  for (int c = 0; c < 4; ++c)
    channels[c] = std::bit_cast<unsigned>(static_cast<float>(sums[c] / kWhole));
}

void gatherTexels(const Footprint& footprint, Size texture, int channel, unsigned (&channels)[4]) {
  const ImageObject& object = objectOf(texture, false);
  for (int i = 0; i < 4; ++i) channels[i] = channelsOf(object, footprint.texels[i])[channel & 3];
}

void* findSurfaceBytes(Size surface, Size bytes, int x, int y, int z, Boundary boundary) {
  const Image& image = objectOf(surface, true).image;
  const auto size = static_cast<Index>(bytes);
  if (x % size != 0 && isActive(Check::MisalignedAccess)) {
    fail({Check::MisalignedAccess,
          format("the kernel uses %zu bytes of a surface at x = %d, which is no multiple of that",
                 bytes, x),
          "give x in bytes, as x * sizeof(T)"});
  }
  const hipTextureAddressMode mode =
      boundary == Boundary::Clamp ? hipAddressModeClamp : hipAddressModeBorder;
  const Index column = addressed(x / size, static_cast<Index>(image.pitch / bytes), mode);
  const Index row = addressed(y, static_cast<Index>(image.size.height), mode);
  const Index slice = addressed(z, static_cast<Index>(image.size.depth), mode);
  if (std::min({column, row, slice}) != kBorder) return image.row(row, slice) + column * size;
  if (boundary != Boundary::Trap) return nullptr;
  fail({Check::Trap,
        format("the kernel uses (%d, %d, %d) of a surface that has %zu bytes x %zu x %zu", x, y, z,
               image.pitch, image.size.height, image.size.depth),
        "guard the coordinates, or pass cudaBoundaryModeZero or cudaBoundaryModeClamp"});
}

}  // namespace hipcpu
