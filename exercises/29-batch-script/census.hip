// Each task says where it runs, and proves that it can use a GPU.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

#define CHECK(call)                                                                     \
  do {                                                                                  \
    const hipError_t status = (call);                                                   \
    if (status == hipSuccess) break;                                                    \
    std::fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, hipGetErrorString(status)); \
    std::exit(1);                                                                       \
  } while (0)

__global__ void countLanes(int* lanes) { *lanes = warpSize; }

const char* fromSlurm(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "?";
}

int main() {
  int gpus = 0;
  int* lanes = nullptr;
  CHECK(hipGetDeviceCount(&gpus));
  CHECK(hipMallocManaged(&lanes, sizeof(int)));
  countLanes<<<1, 1>>>(lanes);
  CHECK(hipGetLastError());
  CHECK(hipDeviceSynchronize());
  std::printf("task %s on node %s sees %d GPUs with %d lanes\n", fromSlurm("SLURM_PROCID"),
              fromSlurm("SLURM_NODEID"), gpus, *lanes);
  CHECK(hipFree(lanes));
}
