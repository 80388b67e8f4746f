#define WARP_SIZE 32  // expect: warp-size
constexpr int kTile = 32;

__device__ float total(float v) {
  for (int step = 16; step > 0; step >>= 1) v += __shfl_down_sync(~0U, v, step);  // expect: warp-size
  return v;
}
// gives: __shfl_down(v, step, 32)
__device__ int place() { return threadIdx.x % WARP_SIZE; }  // expect: warp-size
__device__ int laneOfTile() { return threadIdx.x % kTile; }

__global__ void rows(float* out, const unsigned* keys) {
  const int gid = blockIdx.x * blockDim.x + threadIdx.x;
  const int a = gid & (WARP_SIZE - 1);  // expect: warp-size
  const int b = gid >> 5;  // expect: warp-size
  const unsigned tid = keys[gid];
  const unsigned word = tid / 32;
  out[b] = total(a + word + place());
}

__global__ void tiled(float* out) { out[threadIdx.x / kTile] = laneOfTile(); }
__global__ void explicitWidth(float* out) {
  out[threadIdx.x % 32] = __shfl_sync(0xffffffff, out[0], 31, 32);
}
template <int Width>
__global__ void last(float* out) {
  out[threadIdx.x / Width] = __shfl_sync(0xffffffff, out[0], Width - 1);  // expect: warp-size
}
void run(float* out) { last<2 * 16><<<1, 64>>>(out); }
