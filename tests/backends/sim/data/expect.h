// What the test programs share.
#pragma once

#include <hip/hip_runtime.h>

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstring>

#define BOTH __host__ __device__

using i8 = int8_t;
using u8 = uint8_t;
using i16 = int16_t;
using u16 = uint16_t;
using i32 = int32_t;
using u32 = uint32_t;
using i64 = long long;
using u64 = unsigned long long;

inline int failures = 0;

inline void expect(bool holds, const char* what, long index = 0) {
  if (!holds && ++failures <= 20) printf("wrong: %s [%ld]\n", what, index);
}
#define EXPECT(condition, ...) expect(condition, #condition, ##__VA_ARGS__)

inline int done() {
  EXPECT(hipDeviceSynchronize() == hipSuccess);
  if (failures == 0) puts("ok");
  return failures != 0;
}

inline u64 randomBits() {
  static u64 state = 0;
  u64 x = state += 0x9e3779b97f4a7c15;
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return x ^ x >> 31;
}

template <typename T>
BOTH T fromBits(u64 bits) {
  T value;
  __builtin_memcpy(&value, &bits, sizeof value);
  return value;
}

// All NaNs count as one.
template <typename T>
BOTH u64 bitsOf(T value) {
  u64 bits = 0;
  __builtin_memcpy(&bits, &value, sizeof value);
  return value != value ? 1234567 : bits;
}

template <typename T>
struct Managed {
  explicit Managed(size_t count) {
    hipMallocManaged(&data, count * sizeof(T));
    memset(data, 0, count * sizeof(T));
  }
  Managed(const Managed&) = delete;
  ~Managed() { hipFree(data); }
  operator T*() const { return data; }
  T* data;
};

template <typename Body>
__global__ void each(Body body) {
  body(int(blockIdx.x * blockDim.x + threadIdx.x));
}

template <typename Body>
void onDevice(int blocks, int threads, Body body) {
  each<<<blocks, threads>>>(body);
  EXPECT(hipGetLastError() == hipSuccess);
  hipDeviceSynchronize();
}
