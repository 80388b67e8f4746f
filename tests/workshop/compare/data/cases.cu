// One case for each first argument. Built with -DPORT, it differs as the case says.
#include <cublas_v2.h>
#include <unistd.h>

#include <cstdlib>
#include <string>

#ifdef PORT
const bool kPort = true;
#else
const bool kPort = false;
#endif

__global__ void add(float* x, size_t n, float value) {
  for (size_t i = threadIdx.x; i < n; i += blockDim.x) x[i] += value;
}
__global__ void untyped(void* x, float value) { ((float*)x)[threadIdx.x] = value; }
__global__ void gather(float* x, const int* index) { x[0] = x[*index]; }
__global__ void enqueue(float* x, int* count) { x[atomicAdd(count, 1)] = kPort ? 31 - threadIdx.x : threadIdx.x; }

int main(int, char** argv) {
  const std::string name = argv[1];
  const size_t n = argv[2] ? atoll(argv[2]) : 64;
  float* x = nullptr;
  cudaMalloc(&x, n * sizeof(float));
  if (name == "launches") {
    const int count = atoi(argv[3]), faulty = kPort ? atoi(argv[4]) : 0;
    for (int i = 1; i <= count; ++i) add<<<1, 64>>>(x, n, i == faulty ? 1000 : 1);
  } else if (name == "fewer") {
    for (int i = 0; i < (kPort ? 1 : 2); ++i) add<<<1, 64>>>(x, n, i == 0 ? 1 : 64 - float(n));
  } else if (name == "untyped") {
    untyped<<<1, 64>>>(x, kPort ? 1.000001f : 1);
  } else if (name == "seeded") {
    srand(getpid());
    float values[64];
    for (float& value : values) value = rand() % 1000;
    cudaMemcpy(x, values, sizeof values, cudaMemcpyHostToDevice);
    add<<<1, 64>>>(x, n, 1);
  } else if (name == "zeros") {
    int* index = nullptr;
    cudaMalloc(&index, sizeof(int));
    add<<<1, 64>>>(x, n, 1);
    gather<<<1, 1>>>(x, index);
  } else if (name == "lanes") {
    int* count = nullptr;
    cudaMalloc(&count, sizeof(int));
    cudaMemset(count, 0, sizeof(int));
    enqueue<<<1, 32>>>(x, count);
  } else if (name == "blas") {
    cublasHandle_t handle;
    cublasCreate(&handle);
    const float alpha = kPort && argv[2] ? 3 : 2;
    cublasSscal(handle, n, &alpha, x, 1);
  } else if (name == "crash") {
    add<<<1, 64>>>(nullptr, n, 1);
  } else if (name == "sleep") {
    sleep(100);
  }
  float first = 0;
  return cudaMemcpy(&first, x, sizeof first, cudaMemcpyDeviceToHost);
}
