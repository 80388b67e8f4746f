// mirror FIRST COUNT: prints COUNT numbers from FIRST on, each with its digits reversed.
#include <hip/hip_runtime.h>
#include <stdio.h>
#include <stdlib.h>

#define CHECK(call)                                                                  \
  do {                                                                               \
    hipError_t status = (call);                                                      \
    if (status != hipSuccess) {                                                      \
      fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, hipGetErrorString(status)); \
      exit(1);                                                                       \
    }                                                                                \
  } while (0)

__global__ void mirror(int count, unsigned* numbers) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count) return;
  unsigned reversed = 0;
  for (unsigned rest = numbers[i]; rest > 0; rest /= 10) reversed = 10 * reversed + rest % 10;
  numbers[i] = reversed;
}

int main(int argc, char** argv) {
  int count = argc == 3 ? strtol(argv[2], nullptr, 10) : 0;
  if (count < 1) {
    fprintf(stderr, "usage: mirror FIRST COUNT\n");
    return 2;
  }
  unsigned first = strtoul(argv[1], nullptr, 10);
  size_t bytes = count * sizeof(unsigned);
  unsigned* numbers = (unsigned*)malloc(bytes);
  if (numbers == nullptr) return 1;
  for (int i = 0; i < count; ++i) numbers[i] = first + i;

  unsigned* deviceNumbers;
  CHECK(hipMalloc(&deviceNumbers, bytes));
  CHECK(hipMemcpy(deviceNumbers, numbers, bytes, hipMemcpyHostToDevice));
  mirror<<<(count + 255) / 256, 256>>>(count, deviceNumbers);
  CHECK(hipGetLastError());
  CHECK(hipMemcpy(numbers, deviceNumbers, bytes, hipMemcpyDeviceToHost));
  CHECK(hipFree(deviceNumbers));

  for (int i = 0; i < count; ++i) printf("%u\n", numbers[i]);
  free(numbers);
  return 0;
}
