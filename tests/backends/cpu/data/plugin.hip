// A program, and with -DLIBRARY the library that it loads and gives a device pointer to.
#include <dlfcn.h>
#include <hip/hip_runtime.h>

static __global__ void add(int* value, int amount) {
  __shared__ int staged;
  staged = amount;
  *value += staged + threadIdx.x;
}

#ifdef LIBRARY
extern "C" void addForty(int* value, hipStream_t stream) { add<<<1, 1, 0, stream>>>(value, 40); }
#else
int main(int, char** argv) {
  int* value;
  hipStream_t stream;
  hipStreamCreate(&stream);
  hipMalloc(&value, sizeof(int));
  hipMemset(value, 0, sizeof(int));
  void* library = dlopen(argv[1], RTLD_NOW);
  reinterpret_cast<void (*)(int*, hipStream_t)>(dlsym(library, "addForty"))(value, stream);
  dlclose(library);
  add<<<1, 1>>>(value, 2);
  int result = 0;
  hipMemcpy(&result, value, sizeof result, hipMemcpyDeviceToHost);
  hipFree(value);
  printf("%d\n", result);
}
#endif
