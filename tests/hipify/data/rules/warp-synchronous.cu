__device__ void unrolled(volatile int* s, int tid) {
  s[tid] += s[tid + 32];
  s[tid] += s[tid + 16];  // expect: warp-synchronous
  s[tid] += s[tid + 8];  // expect: warp-synchronous
}
__global__ void loops(int tid) {
  __shared__ int s[256];
  for (int step = 128; step > 32; step >>= 1) {
    if (tid < step) s[tid] += s[tid + step];
    __syncthreads();
  }
  for (int step = 32; step > 0; step >>= 1) s[tid] += s[tid + step];  // expect: warp-synchronous
}
__global__ void withBarriers(int tid) {
  __shared__ int s[64];
  s[tid] += s[tid + 2];
  __syncwarp();
  s[tid] += s[tid + 1];
}
// gives: hipify_syncwarp();
__global__ void transpose(float* data) {
  __shared__ float tile[8 * 8];
  float* column = &tile[threadIdx.x];
  float* row = tile + 8 * threadIdx.x;
  for (int i = 0; i < 8; ++i) column[8 * i] = data[8 * i + threadIdx.x];
  for (int i = 0; i < 8; ++i) data[8 * i + threadIdx.x] = row[i];  // expect: warp-synchronous
}
__global__ void transposeWithBarrier(float* data) {
  __shared__ float tile[8 * 8];
  float* column = &tile[threadIdx.x];
  float* row = tile + 8 * threadIdx.x;
  for (int i = 0; i < 8; ++i) column[8 * i] = data[8 * i + threadIdx.x];
  __syncthreads();
  for (int i = 0; i < 8; ++i) data[8 * i + threadIdx.x] = row[i];
}
__device__ void fill(float*);
__global__ void ownScratch(float* data) {
  extern __shared__ float scratch[];
  float* first = &scratch[2 * threadIdx.x];
  float* second = &scratch[2 * threadIdx.x + 1];
  fill(second);
  first[0] = data[0];
  data[threadIdx.x] = first[0] + second[0];
}
__device__ void resync() {}
__device__ void meet() { __syncwarp(); }
__device__ void byCallee(volatile int* s, int i) {
  s[i] += s[i + 4];
  meet();
  s[i] += s[i + 2];
  resync();
  s[i] += s[i + 1];  // expect: warp-synchronous
}
