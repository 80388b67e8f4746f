__device__ void note(int* cell) { atomicOr(cell + 1, 4); }
__global__ void mark(int* flags, int* count, int* best) { note(flags); atomicAdd(count, 1); atomicMax(best, *count); }
void run() {
  int *flags, *count, *best;
  cudaHostAlloc(&flags, 8, cudaHostAllocMapped);  // expect: host-atomic
  cudaMallocHost(&count, 4);
  cudaMalloc(&best, 4);
  mark<<<1, 1>>>(flags, count, best);
}
