// Prints the limits of each GPU that a kernel's author must know.
#include <hip/hip_runtime.h>

#include <cstdio>

#include "harness.h"

int main() {
  int count = 0;
  CHECK(hipGetDeviceCount(&count));
  for (int id = 0; id < count; ++id) {
    hipDeviceProp_t device{};
    CHECK(hipGetDeviceProperties(&device, id));
    std::printf("Device %d: %s\n", id, device.name);
    std::printf("  compute units: %d\n", device.multiProcessorCount);
    std::printf("  lanes in a wavefront: %d\n", device.warpSize);
    std::printf("  most threads in a block: %d\n", device.maxThreadsPerBlock);
    std::printf("  shared memory for a block: %zu KiB\n", device.sharedMemPerBlock / 1024);
  }
}
