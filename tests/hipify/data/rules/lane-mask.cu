#define FULL 0xFFFFFFFFu
__device__ unsigned next();
__device__ int helper(unsigned mask, int value) { return __shfl_sync(mask, value, 0); }
__global__ void masks(int* out, unsigned given) {
  const unsigned all = ~0U;
  const unsigned active = __activemask();  // expect: ballot-width
  out[0] = __shfl_sync(FULL, out[1], 0) + __shfl_up_sync(all, out[1], 1, 8);
  out[1] = __shfl_sync(active, out[2], 0) + __any_sync(-1, out[3]) + helper(FULL, 1);
  out[2] = __shfl_sync(given, out[2], 0);  // expect: lane-mask
  out[3] = __reduce_add_sync(0xff, out[3]);  // expect: lane-mask
  out[4] = __shfl_sync(next(), out[4], 0);  // expect: lane-mask
  out[5] = __shfl_down(out[5], 1) + __all(out[6]);
  { unsigned m = 0xffffffff; out[6] = __shfl_sync(m, out[0], 0); }
  { unsigned m = 0xf; out[7] = __shfl_sync(m, out[0], 0); }  // expect: lane-mask
}
// gives: __shfl(out[1], 0, 32) + hipify_shfl_up(all, out[1], 1, 8);
// gives: hipify_any(-1, out[3])
// gives: __shfl_down(out[5], 1, 32) + hipify_all(0xffffffff, out[6]);
#define SHUFFLE(...) __shfl_xor_sync(FULL, __VA_ARGS__)
// gives: hipify_shfl_xor(FULL, __VA_ARGS__)
__device__ int swap(int value) {
  if (threadIdx.x % 2) return __shfl_xor_sync(FULL, value, 1);  // expect: lane-mask
  else return -__shfl_xor_sync(FULL, value, 1);
}
__device__ int byBlock(int value) {
  if (blockIdx.x % 2) return __shfl_xor_sync(FULL, value, 1);
  else return -__shfl_xor_sync(FULL, value, 1);
}
