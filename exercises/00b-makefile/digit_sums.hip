#include <hip/hip_runtime.h>

#include "check.h"
#include "digit_sums.h"

__global__ void addDigits(int first, int count, int* sums) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count) return;
  int sum = 0;
  for (int rest = first + i; rest > 0; rest /= 10) sum += rest % 10;
  sums[i] = sum;
}

void digitSums(int first, int count, int* sums) {
  size_t bytes = count * sizeof(int);
  int* deviceSums;
  CHECK(hipMalloc(&deviceSums, bytes));
  addDigits<<<(count + 255) / 256, 256>>>(first, count, deviceSums);
  CHECK(hipGetLastError());
  CHECK(hipMemcpy(sums, deviceSums, bytes, hipMemcpyDeviceToHost));
  CHECK(hipFree(deviceSums));
}
