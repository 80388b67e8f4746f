__device__ void acquire(int* lock) { while (atomicCAS(lock, 0, 1) != 0) {} }  // expect: spin-wait
__device__ void acquireAlone(int* lock) { while (atomicExch(lock, 1)) {} }
__device__ bool attempt(int* lock) { return atomicCAS(lock, 0, 1) == 0; }
__global__ void locks(int* lock, volatile int* turn) {
  acquire(lock);
  if (threadIdx.x == 0) acquireAlone(lock);
  while (!attempt(lock)) {}  // expect: spin-wait
  if (threadIdx.x % 32 == 0) {
    while (atomicCAS(lock, 0, 1)) __nanosleep(8);  // expect: spin-wait
  }
  for (;;) { if (atomicCAS(lock, 0, 1) == 0) break; }  // expect: spin-wait
  const int ticket = atomicAdd(lock, 1);
  while (*turn != ticket) {}  // expect: spin-wait
  int seen;
  do { seen = turn[threadIdx.x - 1]; } while (seen == 0);  // expect: spin-wait
  while (turn[blockIdx.x] == 0) {}
}
__global__ void harmless(int* cell, int* table, int key) {
  int old = *cell, assumed;
  do { assumed = old; old = atomicCAS(cell, assumed, assumed * 2); } while (old != assumed);
  int slot = key;
  while (atomicCAS(&table[slot], 0, key) != 0) slot = (slot + 1) % 1021;
  while (atomicAdd(cell, 1) < 100) {}
  bool done = false;
  while (!done) {
    if (atomicCAS(cell, 0, 1) == 0) { table[0] += 1; atomicExch(cell, 0); done = true; }
  }
  if (threadIdx.x != 0) return;
  while (atomicCAS(cell, 0, 1)) {}
}
#include <cuda/barrier>
using Barrier = cuda::barrier<cuda::thread_scope_block>;  // expect: libcu
__device__ void consume(Barrier& full) { full.arrive_and_wait(); }  // expect: spin-wait
__global__ void roles(Barrier* full, cuda::atomic<int>* flag, cuda::binary_semaphore<cuda::thread_scope_device>* lock) {
  full->arrive_and_wait();
  if (threadIdx.x / 32 == 1) consume(*full);
  if (threadIdx.x >= 128) full->arrive_and_wait();
  lock->acquire();  // expect: spin-wait
  if (threadIdx.x == 0) lock->acquire();
  while (flag->exchange(1) == 1) {}  // expect: spin-wait
  while (flag->load() == 0) {}
  if (threadIdx.x >= 32) {
    while (flag->load() == 0) {}  // expect: spin-wait
  }
  int seen = flag->load();
  while (!flag->compare_exchange_weak(seen, seen * 2)) {}
  if (threadIdx.x % 2 == 0) {
    full->arrive_and_drop();
    return;
  }
  full->arrive_and_wait();  // expect: spin-wait
}
