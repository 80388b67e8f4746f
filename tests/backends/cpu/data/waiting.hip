// `waiting NAME` runs one program whose threads, blocks, streams or host wait for each other.
// Those that can never finish mark the lines that must be reported with "waits in NAME".
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_runtime.h>
#include <sys/wait.h>
#include <unistd.h>

#include <string>

__global__ void waitForFlag(volatile int* flag, int* out) {
  while (*flag == 0) {  // waits in flagNeverSet, sameStream
  }
  *out = 7;
}
__global__ void setFlag(volatile int* flag, int* data) {
  if (data) *data = 7;
  __threadfence_system();
  *flag = 1;
}
__global__ void countWhileWaiting(volatile int* flag, int* out) {
  long turns = 0;
  for (; *flag == 0; ++turns) {  // waits in counting
  }
  *out = turns >= 0 ? 7 : 0;
}

// Each thread waits for the next one, so they finish from the last to the first.
__global__ void chainOfThreads(int* out) {
  __shared__ int turn, sum;
  if (threadIdx.x == 0) turn = blockDim.x - 1, sum = 0;
  __syncthreads();
again:
  if (atomicAdd(&turn, 0) != threadIdx.x) goto again;
  sum = sum * 3 % 1000 + threadIdx.x;
  __threadfence_block();
  atomicSub(&turn, 1);
  __syncthreads();
  if (threadIdx.x == 0) *out = sum;
}

// The first lane holds the lock while it waits for the last one.
__global__ void lockInShared(int* out) {
  __shared__ int lock, count, arrived;
  if (threadIdx.x == 0) lock = count = arrived = 0;
  __syncthreads();
  atomicAdd(&arrived, 1);
  while (atomicCAS(&lock, 0, 1) != 0) {
  }
  while (atomicAdd(&arrived, 0) < blockDim.x) {
  }
  ++count;
  atomicExch(&lock, 0);
  // The lanes that are done wait here for those that still spin.
  const int lanes = __popcll(__ballot(1));
  __syncthreads();
  if (threadIdx.x == 0) *out = count * 100 + lanes / warpSize;
}

// Each block keeps its own shared memory while the others run.
__global__ void homeMadeBarrier(int* arrived, int* out) {
  extern __shared__ int dynamic[];
  __shared__ int own[64];
  own[threadIdx.x] = dynamic[threadIdx.x] = blockIdx.x;
  for (int round = 1; round <= 3; ++round) {
    __syncthreads();
    if (threadIdx.x == 0) {
      atomicAdd(arrived, 1);
      while (atomicAdd(arrived, 0) < round * gridDim.x) {  // waits in tooManyBlocks
      }
    }
    __syncthreads();  // waits in tooManyBlocks
  }
  atomicAdd(out, own[63 - threadIdx.x] + dynamic[63 - threadIdx.x]);
}

// A scan in which each block waits for the one before it, with more blocks than fit at once.
__global__ void lookBack(volatile int* sums) {
  int before = 0;
  while (blockIdx.x > 0 && (before = sums[blockIdx.x - 1]) == 0) {
  }
  sums[blockIdx.x] = before + 1;
}

__global__ void barrierInSpin(volatile int* flags, int* out) {
  __shared__ int seen;
  if (threadIdx.x == 0 && blockIdx.x == gridDim.x - 1) flags[0] = 1;
  do {
    __syncthreads();
    if (threadIdx.x == 0) seen = flags[0];
    __syncthreads();
  } while (!seen);
  atomicAdd(out, 1);
}

// All of this loop's state is in memory, so it looks like spinning, but it gets on.
__global__ void workQueue(int* next, int* out) {
  while (atomicAdd(next, 1) < 300000) atomicAdd(out, 1);
}

__global__ void skipsGridBarrier() {
  if (blockIdx.x != 0) cooperative_groups::this_grid().sync();  // waits in skipsGridBarrier
}

__device__ __noinline__ int recurse(int depth) {
  volatile char bytes[64];
  bytes[0] = 1;
  return depth == 0 ? 0 : recurse(depth - 1) + bytes[0];
}
__global__ void deepAfterBarrier(int* out) {
  __syncthreads();
  atomicAdd(out, recurse(900));
}

// A device's clock counts its cycles, so this takes milliseconds.
__global__ void waitForClock(int* out) {
  const long long before = clock64();
  for (const clock_t start = clock(); clock() - start < 10000000;) {
  }
  *out = clock64() - before < 5000000000 ? 7 : 0;
}

__global__ void say(char letter) { printf("%c", letter); }

int main(int, char** argv) {
  const std::string name = argv[1];
  int *cells, *sums;
  hipHostMalloc(&cells, 2 * sizeof(int));
  hipMalloc(&sums, 20000 * sizeof(int));
  hipMemset(sums, 0, 20000 * sizeof(int));
  int *flag = cells, *out = cells + 1;
  *flag = *out = 0;
  hipStream_t a, b;
  hipStreamCreateWithFlags(&a, hipStreamNonBlocking);
  hipStreamCreateWithFlags(&b, hipStreamNonBlocking);

  if (name == "kernelWaitsForHost") {
    hipEvent_t done;
    hipEventCreate(&done);
    waitForFlag<<<1, 1, 0, a>>>(flag, out);
    hipEventRecord(done, a);
    usleep(20000);
    float milliseconds;
    printf("%s %s %s ", hipGetErrorName(hipStreamQuery(a)), hipGetErrorName(hipEventQuery(done)),
           hipGetErrorName(hipEventElapsedTime(&milliseconds, done, done)));
    *flag = 1;
    while (hipStreamQuery(a) == hipErrorNotReady) {
    }
  }
  if (name == "hostWaitsForKernel") {
    setFlag<<<1, 1>>>(flag, out);
    while (*static_cast<volatile int*>(flag) == 0) {
    }
    printf("%d ", *out);
  }
  if (name == "kernelWaitsForKernel") waitForFlag<<<1, 1, 0, a>>>(flag, out), setFlag<<<1, 1, 0, b>>>(flag, nullptr);
  if (name == "countsAndWaits") countWhileWaiting<<<1, 1, 0, a>>>(flag, out), setFlag<<<1, 1, 0, b>>>(flag, nullptr);
  if (name == "kernelWaitsForCopy") waitForFlag<<<1, 1, 0, a>>>(sums, out), hipMemsetAsync(sums, 1, 4, b);
  if (name == "kernelWaitsForCallback") {
    waitForFlag<<<1, 1, 0, a>>>(flag, out);
    hipLaunchHostFunc(b, [](void* flag) { *static_cast<volatile int*>(flag) = 1; }, flag);
  }
  if (name == "chainOfThreads") chainOfThreads<<<1, 100>>>(out);
  if (name == "lockInShared") lockInShared<<<1, 128>>>(out);
  if (name == "homeMadeBarrier") homeMadeBarrier<<<200, 64, 256>>>(sums, out);
  if (name == "lookBack") lookBack<<<20000, 1>>>(sums), hipMemcpy(out, sums + 19999, 4, hipMemcpyDefault);
  if (name == "barrierInSpin") barrierInSpin<<<5, 96>>>(sums, out);
  if (name == "clock") waitForClock<<<1, 1>>>(out);
  if (name == "workQueue") workQueue<<<4, 64>>>(sums, out);
  if (name == "deepAfterBarrier") hipDeviceSetLimit(hipLimitStackSize, 120 << 10), deepAfterBarrier<<<1, 64>>>(out);
  if (name == "fork") {
    setFlag<<<1, 1>>>(flag, nullptr);
    if (fork() == 0) workQueue<<<1, 1>>>(sums, out), hipDeviceSynchronize(), _exit(*out == 300000 ? 7 : 1);
    wait(out);
    *out = WEXITSTATUS(*out);
  }
  if (name == "order") {
    for (const char letter : {'a', 'b', 'c'}) say<<<1, 1, 0, a>>>(letter);
    for (const char letter : {'x', 'y', 'z'}) say<<<1, 1, 0, b>>>(letter);
    printf("host ");
  }
  if (name == "lastError") {
    say<<<1, 2000>>>('?');
    hipDeviceSynchronize();
    printf("%s ", hipGetErrorName(hipGetLastError()));
  }

  if (name == "flagNeverSet") waitForFlag<<<2, 64>>>(flag, out);
  if (name == "sameStream") waitForFlag<<<1, 1>>>(flag, out), setFlag<<<1, 1>>>(flag, nullptr);
  if (name == "tooManyBlocks") homeMadeBarrier<<<120, 64, 40000>>>(sums, out);
  if (name == "counting") countWhileWaiting<<<1, 1>>>(flag, out);
  if (name == "skipsGridBarrier") hipLaunchCooperativeKernel(skipsGridBarrier, 3, 64, nullptr, 0, nullptr);
  if (name == "hostSpins") {
    while (*static_cast<volatile int*>(flag) == 0) {  // waits in hostSpins
    }
  }

  hipDeviceSynchronize();  // waits in flagNeverSet, sameStream, tooManyBlocks, counting, skipsGridBarrier
  printf("%d\n", *out);
  hipHostFree(cells), hipFree(sums);
}
