// Each program prints what it sees. The .expected files hold what an NVIDIA H100 or H200 printed.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstring>
#include <vector>

#define CODE(call) std::printf("%s: %s\n", #call, cudaGetErrorName(call))

// Managed memory that starts as zeros.
template <typename T>
struct Array {
  explicit Array(size_t size) : size(size) {
    cudaMallocManaged(&data, size * sizeof(T));
    std::memset(static_cast<void*>(data), 0, size * sizeof(T));
  }
  ~Array() { cudaFree(data); }
  T& operator[](size_t i) const { return data[i]; }

  T* data = nullptr;
  size_t size;
};

inline void show(const char* label, const void* data, size_t bytes) {
  std::uint64_t hash = 14695981039346656037ULL;
  for (size_t i = 0; i < bytes; ++i) hash = (hash ^ static_cast<const unsigned char*>(data)[i]) * 1099511628211ULL;
  std::printf("%s: %016llx\n", label, static_cast<unsigned long long>(hash));
}

template <typename T>
void show(const char* label, const Array<T>& array) {
  cudaDeviceSynchronize();
  show(label, array.data, array.size * sizeof(T));
}

template <typename T, typename F>
__global__ void evaluate(T* out, F f) {
  const int i = threadIdx.x + blockDim.x * blockIdx.x;
  out[i] = f(i);
}

// Prints a hash of an expression's value in each of 2 x 96 threads, whose number is i.
#define EACH(T, ...)                                                              \
  {                                                                               \
    Array<T> out(192);                                                            \
    evaluate<<<2, 96>>>(out.data, [] __device__(int i) -> T { return __VA_ARGS__; }); \
    show(#__VA_ARGS__, out);                                                      \
  }

__host__ __device__ inline unsigned scramble(unsigned i) {
  i = (i + 1) * 2654435761U;
  return (i ^ i >> 15) * 2246822519U;
}
