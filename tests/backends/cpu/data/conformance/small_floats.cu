#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

#include "conformance.h"

// Every seventh value is special. The others have any bits, or are near one.
__device__ float any(int i) {
  const float special[] = {0.0f, -0.0f, INFINITY, -INFINITY, NAN, 65520.0f, 2.5f, -3.5f, 448.0f, 1e-7f, 6e4f};
  if (i % 7 == 0) return special[i / 7 % 11];
  return i % 3 == 0 ? __uint_as_float(scramble(i)) : ldexpf(static_cast<int>(scramble(i)), i % 29 - 45);
}
// The payload of a NaN is no part of the comparison.
__device__ unsigned bitsOf(float x) { return isnan(x) ? 1 : __float_as_uint(x); }
template <typename P>
__device__ unsigned pairBits(P p) { return bitsOf(__low2float(p)) * 3 + bitsOf(__high2float(p)) * 5; }

template <typename T>
__device__ unsigned packed(T result) { return result; }
template <typename T, typename... Rest>
__device__ unsigned packed(T result, Rest... rest) { return packed(rest...) * 31 + result; }

enum Group { kArithmetic, kFused, kSaturated, kExtremes, kWhole, kTests, kOperators, kPairs, kPairTests, kPairOperators, kGroups };

template <typename T, typename P>
__global__ void operations(unsigned* out, int group) {
  const int i = threadIdx.x + blockIdx.x * blockDim.x;
  const T a = any(i), b = any(i % 5 ? i * 7 / 3 : i), c = any(i / 2 + 77);
  const P p(a, b), q(b, i % 2 ? b : c), r(c, a);
  T stepped = a;
  stepped++, stepped *= b;
  switch (group) {
    case kArithmetic: out[i] = packed(bitsOf(__hadd_rn(a, b)), bitsOf(__hsub(a, b)), bitsOf(__hmul(a, b)), bitsOf(__hneg(a)), bitsOf(__habs(a)), bitsOf(stepped)); break;
    case kFused: out[i] = packed(bitsOf(__hfma(a, b, c)), bitsOf(__hfma(T(7), T(37 + i % 9 * 2), T(-1e-7f))), bitsOf(__hfma_relu(a, b, c))); break;
    case kSaturated: out[i] = packed(bitsOf(__hadd_sat(a, b)), bitsOf(__hsub_sat(a, b)), bitsOf(__hmul_sat(a, b)), bitsOf(__hfma_sat(a, b, c))); break;
    case kExtremes: out[i] = packed(bitsOf(__hmin(a, b)), bitsOf(__hmax(a, b)), bitsOf(__hmin_nan(a, b)), bitsOf(__hmax_nan(a, __hneg(a)))); break;
    case kWhole: out[i] = packed(bitsOf(hfloor(a)), bitsOf(hceil(a)), bitsOf(hrint(a)), bitsOf(htrunc(a))); break;
    case kTests: out[i] = packed(__heq(a, b), __hne(a, b), __hlt(a, b), __hle(a, b), __hgt(a, b), __hge(a, b), __hequ(a, b), __hneu(a, b), __hltu(a, b), __hleu(a, b), __hgtu(a, b), __hgeu(a, b), __hisnan(a), __hisinf(a)); break;
    case kOperators: out[i] = packed(a == b, a != b, a < b, a <= b, a > b, a >= b); break;
    case kPairs: out[i] = packed(pairBits(p + q), pairBits(__hfma2(p, q, r)), pairBits(__hmax2(p, q)), pairBits(__hmin2_nan(p, q)), pairBits(__lowhigh2highlow(p)), pairBits(__hcmadd(p, q, r))); break;
    case kPairTests: out[i] = packed(pairBits(__hgt2(p, q)), pairBits(__hne2(p, q)), pairBits(__hleu2(p, q)), pairBits(__hisnan2(p)), __hbne2(p, q), __hbneu2(p, q), __hbgeu2(p, q), __hlt2_mask(p, q), __hequ2_mask(p, q)); break;
    default: out[i] = packed(p == q, p != q, p < q, p <= q, p > q, p >= q);
  }
}

template <typename T, typename P>
__global__ void sums(T* single, P* pair) {
  atomicAdd(&single[threadIdx.x % 3], T(1));
  atomicAdd(pair, P(__shfl_xor_sync(~0U, T(threadIdx.x % 2), 1), T(2)));
}

template <typename T, typename P>
void compare(const char* name) {
  for (int group = 0; group < kGroups; ++group) {
    Array<unsigned> out(4096);
    operations<T, P><<<16, 256>>>(out.data, group);
    std::printf("%s group %d", name, group);
    show("", out);
  }
  Array<T> single(3);
  Array<P> pair(1);
  sums<<<1, 64>>>(single.data, pair.data);
  show("atomic sums", single), show("atomic sums of pairs", pair);
}

#define ROUNDINGS(name, x) packed(bitsOf(name##_rn(x)), bitsOf(name##_rz(x)), bitsOf(name##_ru(x)), bitsOf(name##_rd(x)))
#define WHOLES(name, x) name##_rn(x) + 3ULL * name##_rz(x) + 5ULL * name##_ru(x) + 7ULL * name##_rd(x)

int main() {
  compare<half, half2>("half");
  compare<nv_bfloat16, nv_bfloat162>("bfloat16");

  EACH(unsigned, ROUNDINGS(__float2half, any(i)))
  EACH(unsigned, ROUNDINGS(__float2bfloat16, any(i)))
  EACH(unsigned, ROUNDINGS(__int2half, static_cast<int>(scramble(i)) >> i % 32))
  EACH(unsigned, ROUNDINGS(__ll2bfloat16, (1LL << 62) + (1LL * i << 53) + i % 3 - 1))
  EACH(unsigned, bitsOf(__double2half(1 + i / 2048.0 + 1e-12)) + bitsOf(__double2bfloat16(1 + i / 256.0 + 1e-12)))
  EACH(unsigned long long, WHOLES(__half2int, half(any(i))))
  EACH(unsigned long long, WHOLES(__half2ushort, half(any(i))))
  EACH(unsigned long long, WHOLES(__half2ll, half(any(i))))
  EACH(unsigned long long, WHOLES(__bfloat162uint, nv_bfloat16(any(i))))
  EACH(unsigned long long, WHOLES(__float2ull, any(i)))
  EACH(unsigned long long, WHOLES(__double2int, any(i)))
  EACH(unsigned, packed(__nv_fp8_e4m3(any(i)).__x, __nv_fp8_e5m2(any(i)).__x))
  EACH(unsigned, packed(__nv_cvt_float_to_fp8(any(i), __NV_NOSAT, __NV_E4M3), __nv_cvt_float_to_fp8(any(i), __NV_NOSAT, __NV_E5M2)))
  EACH(unsigned, packed(bitsOf(half(__nv_cvt_fp8_to_halfraw(i + 64, __NV_E4M3))), bitsOf(half(__nv_cvt_fp8_to_halfraw(i + 64, __NV_E5M2)))))
  EACH(unsigned, __nv_fp8x4_e4m3(make_float4(any(i), 1, -2, i)).__x + bitsOf(float2(__nv_fp8x2_e5m2(make_float2(3, any(i)))).y))
}
