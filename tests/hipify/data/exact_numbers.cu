// Prints a hash of each intrinsic's results on seeded inputs, many of them at the edges of their
// type. exact_numbers.txt is what this printed on an H100, compiled by nvcc 13.0.
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cstdio>
#include <cstring>

using Bits = unsigned long long;
constexpr int kSamples = 1 << 14;

struct Inputs {
  float f[3];
  double d[3];
  __half h[3];
  __nv_bfloat16 b[3];
  __half2 hh[3];
  __nv_bfloat162 bb[3];
  long long n;
};

__host__ __device__ Bits mix(Bits x) {
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return x ^ x >> 31;
}

// The exponent is mostly near 0, an extreme or anything, and the fraction often short or full.
template <typename T>
__device__ T draw(Bits& state, int fractionBits) {
  const Bits pick = mix(state += 0x9e3779b97f4a7c15);
  const Bits top = (1ULL << (8 * sizeof(T) - 1 - fractionBits)) - 1;
  const Bits small = pick >> 8 & 3;
  const Bits exponents[] = {top / 2 + small, top / 2 - small, small,
                            top - small,     pick >> 16,      top / 2 + (pick >> 16) % 66,
                            top / 4 + small, top / 2};
  const Bits fractions[] = {mix(pick), 0, ~small, small << (fractionBits - 2), mix(pick), small};
  const Bits bits = ((pick >> 63) * (top + 1) + (exponents[pick % 8] & top)) << fractionBits |
                    (fractions[(pick >> 32) % 6] & ((1ULL << fractionBits) - 1));
  T value;
  memcpy(static_cast<void*>(&value), &bits, sizeof(T));
  return value;
}

__device__ Inputs inputsOf(Bits state) {
  Inputs in;
  for (int i = 0; i < 3; ++i) {
    in.f[i] = draw<float>(state, 23);
    in.d[i] = draw<double>(state, 52);
    in.h[i] = draw<__half>(state, 10);
    in.b[i] = draw<__nv_bfloat16>(state, 7);
    in.hh[i] = __half2(in.h[i], draw<__half>(state, 10));
    in.bb[i] = __nv_bfloat162(in.b[i], draw<__nv_bfloat16>(state, 7));
  }
  in.n = static_cast<long long>(mix(state)) >> (40 + state % 23);
  return in;
}

// All NaNs count as one.
__device__ Bits bitsOf(double value) { return value != value ? 1 : __double_as_longlong(value); }
__device__ Bits bitsOf(float value) { return bitsOf(double{value}); }
__device__ Bits bitsOf(__half value) { return bitsOf(__half2float(value)); }
__device__ Bits bitsOf(__nv_bfloat16 value) { return bitsOf(__bfloat162float(value)); }
__device__ Bits bitsOf(__half2 value) { return mix(bitsOf(value.x)) + bitsOf(value.y); }
__device__ Bits bitsOf(__nv_bfloat162 value) { return mix(bitsOf(value.x)) + bitsOf(value.y); }
template <typename Integer>
__device__ Bits bitsOf(Integer value) { return value; }

__device__ int comparisons(__half2 a, __half2 b) {
  return (a <= b) + 2 * (a >= b) + 4 * (a != b);
}
__device__ int comparisons(__nv_bfloat162 a, __nv_bfloat162 b) {
  return (a <= b) + 2 * (a >= b) + 4 * (a != b);
}

#define CASES(X) \
  X(__fadd_rn(f[0], f[1])) \
  X(__fsub_rn(f[0], f[1])) \
  X(__fmul_rn(f[0], f[1])) \
  X(__fdiv_rn(f[0], f[1])) \
  X(__fsqrt_rn(f[0])) \
  X(__frcp_rn(f[0])) \
  X(__dadd_rn(d[0], d[1])) \
  X(__dsub_rn(d[0], d[1])) \
  X(__dmul_rn(d[0], d[1])) \
  X(__ddiv_rn(d[0], d[1])) \
  X(__dsqrt_rn(d[0])) \
  X(__drcp_rn(d[0])) \
  X(__fmaf_rn(f[0], f[1], f[2])) \
  X(__fma_rn(d[0], d[1], d[2])) \
  X(__fma_rn(d[0], d[1], -__dmul_rn(d[0], d[1]))) \
  X(__float2ll_rn(f[0])) \
  X(__double2ll_rn(d[0])) \
  X(__float2ull_rn(f[0])) \
  X(__double2ull_rn(d[0])) \
  X(__float2half_rn(f[0])) \
  X(__int2half_rn(int(n))) \
  X(__ull2half_rn(Bits(n))) \
  X(__short2half_rn(short(n))) \
  X(__half2short_rn(h[0])) \
  X(__bfloat162short_rn(b[0])) \
  X(__half2ushort_rn(h[0])) \
  X(__bfloat162ushort_rn(b[0])) \
  X(__half2int_rn(h[0])) \
  X(__bfloat162int_rn(b[0])) \
  X(__half2uint_rn(h[0])) \
  X(__bfloat162uint_rn(b[0])) \
  X(__half2ll_rn(h[0])) \
  X(__bfloat162ll_rn(b[0])) \
  X(__half2ull_rn(h[0])) \
  X(__bfloat162ull_rn(b[0])) \
  X(__fadd_rz(f[0], f[1])) \
  X(__fsub_rz(f[0], f[1])) \
  X(__fmul_rz(f[0], f[1])) \
  X(__fdiv_rz(f[0], f[1])) \
  X(__fsqrt_rz(f[0])) \
  X(__frcp_rz(f[0])) \
  X(__dadd_rz(d[0], d[1])) \
  X(__dsub_rz(d[0], d[1])) \
  X(__dmul_rz(d[0], d[1])) \
  X(__ddiv_rz(d[0], d[1])) \
  X(__dsqrt_rz(d[0])) \
  X(__drcp_rz(d[0])) \
  X(__fmaf_rz(f[0], f[1], f[2])) \
  X(__fma_rz(d[0], d[1], d[2])) \
  X(__fma_rz(d[0], d[1], -__dmul_rn(d[0], d[1]))) \
  X(__float2ll_rz(f[0])) \
  X(__double2ll_rz(d[0])) \
  X(__float2ull_rz(f[0])) \
  X(__double2ull_rz(d[0])) \
  X(__float2half_rz(f[0])) \
  X(__int2half_rz(int(n))) \
  X(__ull2half_rz(Bits(n))) \
  X(__short2half_rz(short(n))) \
  X(__half2int_rz(h[0])) \
  X(__bfloat162int_rz(b[0])) \
  X(__fadd_rd(f[0], f[1])) \
  X(__fsub_rd(f[0], f[1])) \
  X(__fmul_rd(f[0], f[1])) \
  X(__fdiv_rd(f[0], f[1])) \
  X(__fsqrt_rd(f[0])) \
  X(__frcp_rd(f[0])) \
  X(__dadd_rd(d[0], d[1])) \
  X(__dsub_rd(d[0], d[1])) \
  X(__dmul_rd(d[0], d[1])) \
  X(__ddiv_rd(d[0], d[1])) \
  X(__dsqrt_rd(d[0])) \
  X(__drcp_rd(d[0])) \
  X(__fmaf_rd(f[0], f[1], f[2])) \
  X(__fma_rd(d[0], d[1], d[2])) \
  X(__fma_rd(d[0], d[1], -__dmul_rn(d[0], d[1]))) \
  X(__float2ll_rd(f[0])) \
  X(__double2ll_rd(d[0])) \
  X(__float2ull_rd(f[0])) \
  X(__double2ull_rd(d[0])) \
  X(__float2half_rd(f[0])) \
  X(__int2half_rd(int(n))) \
  X(__ull2half_rd(Bits(n))) \
  X(__short2half_rd(short(n))) \
  X(__half2short_rd(h[0])) \
  X(__bfloat162short_rd(b[0])) \
  X(__half2ushort_rd(h[0])) \
  X(__bfloat162ushort_rd(b[0])) \
  X(__half2int_rd(h[0])) \
  X(__bfloat162int_rd(b[0])) \
  X(__half2uint_rd(h[0])) \
  X(__bfloat162uint_rd(b[0])) \
  X(__half2ll_rd(h[0])) \
  X(__bfloat162ll_rd(b[0])) \
  X(__half2ull_rd(h[0])) \
  X(__bfloat162ull_rd(b[0])) \
  X(__fadd_ru(f[0], f[1])) \
  X(__fsub_ru(f[0], f[1])) \
  X(__fmul_ru(f[0], f[1])) \
  X(__fdiv_ru(f[0], f[1])) \
  X(__fsqrt_ru(f[0])) \
  X(__frcp_ru(f[0])) \
  X(__dadd_ru(d[0], d[1])) \
  X(__dsub_ru(d[0], d[1])) \
  X(__dmul_ru(d[0], d[1])) \
  X(__ddiv_ru(d[0], d[1])) \
  X(__dsqrt_ru(d[0])) \
  X(__drcp_ru(d[0])) \
  X(__fmaf_ru(f[0], f[1], f[2])) \
  X(__fma_ru(d[0], d[1], d[2])) \
  X(__fma_ru(d[0], d[1], -__dmul_rn(d[0], d[1]))) \
  X(__float2ll_ru(f[0])) \
  X(__double2ll_ru(d[0])) \
  X(__float2ull_ru(f[0])) \
  X(__double2ull_ru(d[0])) \
  X(__float2half_ru(f[0])) \
  X(__int2half_ru(int(n))) \
  X(__ull2half_ru(Bits(n))) \
  X(__short2half_ru(short(n))) \
  X(__half2int_ru(h[0])) \
  X(__bfloat162int_ru(b[0])) \
  X(__frsqrt_rn(f[0])) \
  X(__saturatef(f[0])) \
  X(__fadd_rn(__fmul_rn(f[0], f[1]), f[2])) \
  X(__hne(h[0], h[1])) \
  X(h[0] <= h[1]) \
  X(h[0] >= h[1]) \
  X(__hisinf(h[0])) \
  X(__hisnan2(hh[0])) \
  X(__hne2(hh[0], hh[1])) \
  X(__hbne2(hh[0], hh[1])) \
  X(__hgt2(hh[0], hh[1])) \
  X(__hequ2(hh[0], hh[1])) \
  X(__hbequ2(hh[0], hh[1])) \
  X(__hneu2(hh[0], hh[1])) \
  X(__hbneu2(hh[0], hh[1])) \
  X(__hleu2(hh[0], hh[1])) \
  X(__hbleu2(hh[0], hh[1])) \
  X(__hgeu2(hh[0], hh[1])) \
  X(__hbgeu2(hh[0], hh[1])) \
  X(__hltu2(hh[0], hh[1])) \
  X(__hbltu2(hh[0], hh[1])) \
  X(__hgtu2(hh[0], hh[1])) \
  X(__hbgtu2(hh[0], hh[1])) \
  X(comparisons(hh[0], hh[1])) \
  X(__hadd_sat(h[0], h[1])) \
  X(__hsub_sat(h[0], h[1])) \
  X(__hmul_sat(h[0], h[1])) \
  X(__hmul2_sat(hh[0], hh[1])) \
  X(__hfma2_sat(hh[0], hh[1], hh[2])) \
  X(__hmax_nan(h[0], h[1])) \
  X(__hmin_nan(h[0], h[1])) \
  X(__hne(b[0], b[1])) \
  X(b[0] <= b[1]) \
  X(b[0] >= b[1]) \
  X(__hisinf(b[0])) \
  X(__hisnan2(bb[0])) \
  X(__hne2(bb[0], bb[1])) \
  X(__hbne2(bb[0], bb[1])) \
  X(__hgt2(bb[0], bb[1])) \
  X(__hequ2(bb[0], bb[1])) \
  X(__hbequ2(bb[0], bb[1])) \
  X(__hneu2(bb[0], bb[1])) \
  X(__hbneu2(bb[0], bb[1])) \
  X(__hleu2(bb[0], bb[1])) \
  X(__hbleu2(bb[0], bb[1])) \
  X(__hgeu2(bb[0], bb[1])) \
  X(__hbgeu2(bb[0], bb[1])) \
  X(__hltu2(bb[0], bb[1])) \
  X(__hbltu2(bb[0], bb[1])) \
  X(__hgtu2(bb[0], bb[1])) \
  X(__hbgtu2(bb[0], bb[1])) \
  X(comparisons(bb[0], bb[1])) \
  X(__hadd_sat(b[0], b[1])) \
  X(__hsub_sat(b[0], b[1])) \
  X(__hmul_sat(b[0], b[1])) \
  X(__hmul2_sat(bb[0], bb[1])) \
  X(__hmax_nan(b[0], b[1])) \
  X(__hmin_nan(b[0], b[1]))

#define NAME(...) #__VA_ARGS__,
#define RECORD(...) atomicAdd(hash++, mix(bitsOf(__VA_ARGS__) + mix(sample)));

__global__ void compute(Bits* hash) {
  const Bits sample = blockIdx.x * blockDim.x + threadIdx.x;
  const Inputs in = inputsOf(mix(sample));
  const auto [f, d, h, b, hh, bb, n] = in;
  CASES(RECORD)
}

int main() {
  const char* const names[] = {CASES(NAME)};
  const int count = sizeof(names) / sizeof(names[0]);
  Bits* hashes = nullptr;
  if (cudaMallocManaged(&hashes, count * sizeof(Bits)) != cudaSuccess) return 1;
  std::memset(hashes, 0, count * sizeof(Bits));
  compute<<<kSamples / 64, 64>>>(hashes);
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  for (int i = 0; i < count; ++i) std::printf("%016llx %s\n", hashes[i], names[i]);
  return cudaFree(hashes) != cudaSuccess;
}
