#include <hip/hip_runtime.h>

#include "check.h"
#include "mark_primes.h"

__global__ void tryDivisors(int first, int count, int* isPrime) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count) return;
  int number = first + i;
  int prime = number >= 2;
  for (int divisor = 2; prime && divisor <= number / divisor; ++divisor) {
    prime = number % divisor != 0;
  }
  isPrime[i] = prime;
}

void markPrimes(int first, int count, int* isPrime) {
  size_t bytes = count * sizeof(int);
  int* deviceIsPrime;
  CHECK(hipMalloc(&deviceIsPrime, bytes));
  tryDivisors<<<(count + 255) / 256, 256>>>(first, count, deviceIsPrime);
  CHECK(hipGetLastError());
  CHECK(hipMemcpy(isPrime, deviceIsPrime, bytes, hipMemcpyDeviceToHost));
  CHECK(hipFree(deviceIsPrime));
}
