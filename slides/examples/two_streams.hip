// One stream uploads a mask while another draws, and an event joins them.
#include "check.h"

__global__ void draw(int* frame) { frame[threadIdx.x] = threadIdx.x; }
__global__ void applyMask(const int* mask, int* frame) {
  frame[threadIdx.x] &= mask[threadIdx.x];
}

int main() {
  const size_t size = 256 * sizeof(int);
  int *pinnedMask, *mask, *frame;
  check(hipHostMalloc(&pinnedMask, size));
  check(hipMalloc(&mask, size));
  check(hipMallocManaged(&frame, size));
  for (int p = 0; p < 256; ++p) pinnedMask[p] = 15;
  hipStream_t loader, painter;
  hipEvent_t loaded;
  check(hipStreamCreate(&loader));
  check(hipStreamCreate(&painter));
  check(hipEventCreate(&loaded));

  check(hipMemcpyAsync(mask, pinnedMask, size, hipMemcpyHostToDevice, loader));
  check(hipEventRecord(loaded, loader));
  draw<<<1, 256, 0, painter>>>(frame);  // May run during the copy.

  check(hipStreamWaitEvent(painter, loaded, 0));  // The stream waits, not the host.
  applyMask<<<1, 256, 0, painter>>>(mask, frame);
  check(hipStreamSynchronize(painter));

  for (int p = 0; p < 256; ++p) assert(frame[p] == p % 16);
  check(hipEventDestroy(loaded));
  check(hipStreamDestroy(loader));
  check(hipStreamDestroy(painter));
  check(hipHostFree(pinnedMask));
  check(hipFree(mask));
  check(hipFree(frame));
}
