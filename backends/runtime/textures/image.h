// Texels in device memory, and the objects through which kernels reach them.
#pragma once

#include <cstddef>

#include "backends/cpu/include/hipcpu/api.h"

namespace hipcpu {

struct Image {
  char* data = nullptr;
  hipChannelFormatDesc format{};
  hipExtent size{1, 1, 1};  ///< In texels. Layers and a cube's faces count as depth.
  std::size_t pitch = 0;

  [[nodiscard]] std::size_t texelBytes() const {
    return (format.x + format.y + format.z + format.w) / 8;
  }
  [[nodiscard]] char* row(std::size_t y, std::size_t z) const {
    return data + (y + z * size.height) * pitch;
  }
};

/// One, two or four channels of the same size and kind.
bool isTexelFormat(const hipChannelFormatDesc& format);

/// An error that only CUDA has a code for. ROCm calls each an invalid value.
enum class CudaError {
  InvalidChannelDescriptor = 20,
  InvalidFilterSetting = 26,
  InvalidNormSetting = 27
};
hipError_t status(CudaError error);

bool isArray(hipArray_const_t array);

/// A texture object or a surface object.
struct ImageObject {
  Image image;
  bool isSurface = false;
  unsigned arrayFlags = 0;
  hipResourceDesc resource{};
  hipTextureDesc sampling{};
};

/// Null unless `handle` names a live object of that kind. Kernels may call it.
const ImageObject* findObject(std::size_t handle, bool isSurface);

}  // namespace hipcpu

/// Its rows lie one after the other, with no padding.
struct hipArray {
  hipcpu::Image image;
  hipExtent extent;  ///< As the program gave it, with zeros for the dimensions that it lacks.
  unsigned flags;
};
