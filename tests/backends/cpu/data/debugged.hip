#include <hip/hip_runtime.h>

__global__ void saxpy(int n, float a, float* y) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] += a;
}

template <typename T>
__global__ void deduced(int n, const T* x, T* y) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] += x[i];
}

__global__ void overloaded(double*) {}
__global__ void overloaded(int n, float* y) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] += __shfl(2, 0);
}

int main() {
  float* y;
  hipMallocManaged(&y, 100 * sizeof(float));
  hipMemset(y, 0, 100 * sizeof(float));
  saxpy<<<2, 64>>>(100, 2, y);
  deduced<<<2, 64>>>(100, y, y);
  hipLaunchKernelGGL(overloaded, 2, 64, 0, 0, 100, y);
  hipDeviceSynchronize();
  printf("y[99] = %g\n", y[99]);
  hipFree(y);
}
