// The state of the simulated devices that programs can change.
#pragma once

#include <cstddef>

namespace hipcpu {

bool hasDevice();
bool isDevice(int device);

/// Whether kernels on `device` may touch the memory of `peer`.
bool& peerAccess(int device, int peer);

struct Limits {
  std::size_t stackBytes = 1024;
  std::size_t printfBytes = 1 << 20;
  std::size_t heapBytes = 8 << 20;
};
extern Limits limits;

}  // namespace hipcpu
