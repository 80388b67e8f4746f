// Each RECORD keeps one value for each thread, and the program prints a hash of them for each RECORD.
#pragma once
#include <cuda_runtime.h>

#include <cstdio>
#include <cstring>

constexpr int kRecords = 96, kBlocks = 2, kThreads = 256;
__device__ unsigned long long records[kRecords][kBlocks * kThreads];

template <typename T>
__device__ void record(int number, T value) {
  unsigned long long bits = 0;
  memcpy(&bits, &value, sizeof value);
  const int thread = threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
  records[number][blockIdx.x * kThreads + thread] = bits + 1;
}
#define RECORD(...) record(__COUNTER__ - kFirstRecord, __VA_ARGS__)
constexpr int kFirstRecord = __COUNTER__;

inline int printRecords() {
  static unsigned long long seen[kRecords][kBlocks * kThreads];
  if (cudaMemcpyFromSymbol(seen, records, sizeof seen) != cudaSuccess) return 1;
  for (int number = 0; number < kRecords; ++number) {
    unsigned long long hash = 0;
    for (unsigned long long bits : seen[number]) hash = (hash ^ hash >> 29 ^ bits) * 0x9e3779b97f4a7c15;
    if (hash != 0) printf("%d %016llx\n", number, hash);
  }
  return 0;
}
