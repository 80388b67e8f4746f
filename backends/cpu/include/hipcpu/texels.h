// What a kernel asks the runtime when it uses a texture or a surface. The runtime says where the
// texels are, and the kernel loads them itself, so that the checks and counters see the accesses.
#pragma once

#include "variables.h"

namespace hipcpu {

enum class Lookup { Element, Line, Plane, Volume, LayeredLine, LayeredPlane, Cube, Gather };

/// The texels that one lookup blends.
struct Footprint {
  int count;
  Size texelBytes;
  struct Texel {
    const void* address;  ///< Null for the border.
    int weight;           ///< Of 256.
    unsigned char bytes[16];
  } texels[8];
};

/// `index` is the element or the layer.
void findTexels(Footprint& footprint, Size texture, Lookup lookup, float x, float y, float z,
                int index);
/// Each channel gets the bits of a float or an integer.
void blendTexels(const Footprint& footprint, Size texture, unsigned (&channels)[4]);
void gatherTexels(const Footprint& footprint, Size texture, int channel, unsigned (&channels)[4]);

enum class Boundary { Zero, Clamp, Trap };

/// Null for an access that is to be dropped. `x` is in bytes.
void* findSurfaceBytes(Size surface, Size bytes, int x, int y, int z, Boundary boundary);

}  // namespace hipcpu
