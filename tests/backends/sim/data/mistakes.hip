// Each mistake is chosen by its name, which also marks the line that the report must give.
#include <hip/hip_runtime.h>

#include <cassert>
#include <string>

__global__ void overrun(int* p) { p[threadIdx.x] = 1; }  // overrun null freed host
__global__ void increment(int* p) { p[threadIdx.x] += 1; }  // unwritten
__global__ void check(int* p) { assert(threadIdx.x != 5); }  // assertion
__global__ void trap(int* p) { __builtin_trap(); }  // trap
__global__ void assembly(int* p) { asm volatile("s_sethalt 1"); }  // assembly
__global__ void jump(void (*function)()) { function(); }  // jump

__global__ void race(int* p) {
  __shared__ int tile[128];
  tile[threadIdx.x] = threadIdx.x;  // race
  p[threadIdx.x % 64] = tile[threadIdx.x ^ 64];
}

__global__ void shared(int* p, int shift, int writers) {
  __shared__ int tile[64];
  if (threadIdx.x < writers) tile[threadIdx.x] = threadIdx.x;
  __syncthreads();
  p[threadIdx.x] = tile[threadIdx.x + shift];  // shared-overrun shared-unwritten
}

__global__ void local(int* p, int index) {
  volatile int values[40] = {};
  p[0] = values[index];  // local
}

__global__ void lock(int* p) {
  while (atomicCAS(p, 0, 1) != 0) {}  // lock
  p[1] += 1;
  atomicExch(p, 0);
}

int main(int, char** words) {
  const std::string name = words[1];
  int *p, onHost[64];
  hipMalloc(&p, 64 * sizeof(int));
  if (name != "unwritten") hipMemset(p, 0, 64 * sizeof(int));
  if (name == "freed") hipFree(p);
  if (name == "overrun") overrun<<<1, 65>>>(p);
  if (name == "freed") overrun<<<1, 64>>>(p);
  if (name == "null") overrun<<<1, 64>>>(nullptr);
  if (name == "host") overrun<<<1, 64>>>(onHost);
  if (name == "unwritten") increment<<<1, 64>>>(p);
  if (name == "assertion") check<<<1, 64>>>(p);
  if (name == "trap") trap<<<1, 64>>>(p);
  if (name == "assembly") assembly<<<1, 64>>>(p);
  if (name == "jump") jump<<<1, 64>>>(abort);
  if (name == "race") race<<<1, 128>>>(p);
  if (name == "shared-overrun") shared<<<1, 64>>>(p, 1, 64);
  if (name == "shared-unwritten") shared<<<1, 64>>>(p, 0, 60);
  if (name == "local") local<<<1, 1>>>(p, 1000);
  if (name == "lock") lock<<<1, 64>>>(p);
  if (name == "function") hipMemAddressFree(p, 0);  // function
  if (name == "none") shared<<<2, 64>>>(p, 0, 64);
  hipDeviceSynchronize();
  hipFree(p);
}
