#include <cuda_fp16.h>
__device__ bool within(__half x, __half top) { return x <= top; }  // expect: half-precision
__device__ bool differ(__half x, __half y) { return x != y; }
__device__ bool both(__half2 x, __half2 y) { return x != y; }  // expect: half-precision
__device__ bool plain(int i, int n) { return i >= n; }
template <typename T> __device__ bool atLeast(T a, T b) { return a >= b; }  // expect: half-precision
__device__ bool uses(__half h) { return atLeast(h, h) && atLeast(1LL, 2LL); }
template <typename T> __device__ bool unknown(T a, T b) { return a <= b; }  // expect: half-precision
__device__ int sign(__half2_raw bits) { return bits.y >> 15; }  // expect: half-precision
// gives: return float(x) <= float(top);
// gives: return hipify_compare_both<hipify_neu>(x, y);
// gives: return hipify_at_least(a, b);
// gives: return hipify_bits(bits.y) >> 15;
