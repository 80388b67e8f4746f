#include "energy.h"

constexpr int kBlockSize = 64;
constexpr int kWarpSize = 32;

__global__ void sumSquares(const int* samples, int count, int* total) {
  __shared__ volatile int part[kBlockSize];
  const int tid = threadIdx.x;
  const int i = blockIdx.x * blockDim.x + tid;
  part[tid] = i < count ? samples[i] * samples[i] : 0;
  __syncthreads();

  // The first warp adds up the block's squares.
  if (tid >= kWarpSize) return;
  part[tid] += part[tid + 32];
  part[tid] += part[tid + 16];
  int sum = part[tid];
  for (int step = 8; step > 0; step /= 2) sum += __shfl_down_sync(0xffffffff, sum, step);
  if (tid == 0) atomicAdd(total, sum);
}

void addEnergy(const int* samples, int count, int* total) {
  sumSquares<<<(count + kBlockSize - 1) / kBlockSize, kBlockSize>>>(samples, count, total);
}
