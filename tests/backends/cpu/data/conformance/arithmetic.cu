#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cmath>

#include "conformance.h"

__device__ float real(int i) { return __int2float_rn(scramble(i)) / 65536.0f; }
__device__ double wide(int i) { return static_cast<int>(scramble(i)) / 977.0; }
// Spans every exponent of a half, and more.
__device__ float anySize(int i) { return ldexpf(real(i), i / 4 - 42); }

__global__ void atomics(int* n, unsigned* u, unsigned long long* big, float* f, double* d) {
  const int i = threadIdx.x + blockIdx.x * blockDim.x;
  __shared__ int inBlock;
  if (threadIdx.x == 0) inBlock = 0;
  __syncthreads();
  atomicAdd(&inBlock, i);
  __syncthreads();
  if (threadIdx.x == 0) atomicAdd(&n[0], inBlock);
  atomicSub(&n[1], i);
  atomicMin(&n[2], static_cast<int>(scramble(i)));
  atomicMax(&n[3], static_cast<int>(scramble(i)));
  atomicAdd(&n[5], atomicCAS(&n[4], 0, 9) == 0);
  atomicAdd(&n[7], atomicExch(&n[6], 4));
  atomicInc(&u[0], 76);
  atomicDec(&u[1], 76);
  atomicOr(&u[2], 1U << i % 29);
  atomicXor(&u[3], scramble(i));
  atomicAdd(big, 1ULL << 33);
  atomicAdd(f, 0.25f);
  atomicAdd(d, i * 0.5);
}

// Approximate functions are compared to five digits.
#define NEAR(...)                                                                       \
  {                                                                                     \
    Array<double> out(3);                                                               \
    evaluate<<<1, 3>>>(out.data, [] __device__(int i) -> double {                       \
      const float x = 0.15f + 0.35f * i;                                                \
      return __VA_ARGS__;                                                               \
    });                                                                                 \
    cudaDeviceSynchronize();                                                            \
    std::printf("%s: %.5g %.5g %.5g\n", #__VA_ARGS__, out[0], out[1], out[2]);          \
  }

#define PARTS(name) EACH(unsigned, name##2(scramble(i), scramble(i + 1)) ^ name##4(scramble(i), scramble(i + 2)))

int main() {
  Array<int> n(8);
  Array<unsigned> u(4);
  Array<unsigned long long> big(1);
  Array<float> f(1);
  Array<double> d(1);
  atomics<<<40, 100>>>(n.data, u.data, big.data, f.data, d.data);
  show("int atomics", n), show("unsigned atomics", u), show("64-bit atomics", big);
  show("float atomics", f), show("double atomics", d);

  EACH(int, __popc(scramble(i)) + 64 * __popcll(1ULL * scramble(i) << 20))
  EACH(int, __clz(i) + 64 * __clzll(i) + 8192 * __ffs(i) + 500000 * __ffsll(1LL * i << 35))
  EACH(unsigned long long, __brev(scramble(i)) + __brevll(scramble(i)))
  EACH(unsigned, __byte_perm(scramble(i), scramble(i + 1), scramble(i + 2) & 0x7777))
  EACH(unsigned, __funnelshift_l(scramble(i), scramble(i + 1), i) + __funnelshift_rc(scramble(i), 77, i))
  EACH(unsigned, __funnelshift_r(scramble(i), scramble(i + 1), i) + __funnelshift_lc(scramble(i), 77, i))
  EACH(unsigned, __mul24(scramble(i), scramble(i + 1)) ^ __umul24(scramble(i), scramble(i + 2)))
  EACH(unsigned, __mulhi(scramble(i), scramble(i + 1)) ^ __umulhi(scramble(i), scramble(i + 2)))
  EACH(long long, __mul64hi(-1234567891234567 * i, 987654321987654321) ^ __umul64hi(~0ULL - i, ~0ULL / 3))
  EACH(unsigned, __sad(scramble(i), scramble(i + 1), 3) ^ __usad(scramble(i), scramble(i + 2), 3))
  EACH(unsigned, __rhadd(scramble(i), scramble(i + 1)) ^ __uhadd(scramble(i), scramble(i + 2)))
  EACH(int, __dp4a((int)scramble(i), (int)scramble(i + 1), i))
  EACH(unsigned, min(i - 90, 40U) + max(i, 17))
  EACH(float, min(real(i), i % 2 ? NAN : 1.0f))
  EACH(float, __saturatef(real(i) / 16384))
  EACH(float, __fadd_rz(real(i), anySize(i)))
  EACH(float, __fmul_ru(real(i), real(i + 1)))
  EACH(float, __fdiv_rd(real(i), real(i + 1)))
  EACH(float, __fsqrt_rz(fabsf(real(i))))
  EACH(float, __fmaf_rd(real(i), real(i + 1), real(i + 2)))
  EACH(float, fmaf(real(i), real(i + 1), real(i + 2)))
  EACH(double, __dmul_rd(wide(i), wide(i + 1)))
  EACH(double, __drcp_rn(wide(i)))
  EACH(double, sqrt(fabs(wide(i))))
  EACH(float, __double2float_rz(wide(i)))
  EACH(float, __int2float_ru(scramble(i)))
  EACH(int, __float2int_rn(i * 0.5f - 40))
  EACH(int, __float2int_rz(real(i) * 1e5f))
  EACH(unsigned, __float2uint_rd(real(i) * 2e5f))
  EACH(long long, __double2ll_ru(wide(i)))
  EACH(double, __hiloint2double(__double2loint(wide(i)) & 0xfffffff, __double2hiint(wide(i))))
  EACH(unsigned short, __half_as_ushort(__float2half(anySize(i))))
  EACH(float, __half2float(__float2half(anySize(i))))
  EACH(half, __hfma(__float2half(real(i) / 999), __float2half(real(i + 1) / 999), __float2half(0.1f)))
  EACH(half2, __hmul2(__floats2half2_rn(i, 0.3f), __float2half2_rn(real(i) / 999)))
  EACH(float, __bfloat162float(__hadd(__float2bfloat16(real(i)), __float2bfloat16(anySize(i)))))
  EACH(unsigned, __fns(scramble(i), i % 32, i % 9 - 4))
  EACH(unsigned, __dp2a_lo(int(scramble(i)), int(scramble(i + 1)), i) ^ __dp2a_hi(scramble(i), scramble(i + 1), 3U))
  PARTS(__vadd) PARTS(__vaddss) PARTS(__vsubus) PARTS(__vavgs) PARTS(__vavgu) PARTS(__vhaddu) PARTS(__vabsdiffs)
  PARTS(__vmins) PARTS(__vmaxu) PARTS(__vsads) PARTS(__vsetlts) PARTS(__vcmpgeu) PARTS(__vcmpne)
  EACH(unsigned, __vabsss4(scramble(i) & 0x80ff80ff) + __vnegss2(scramble(i) & 0x8000ffff) + __vabs2(scramble(i)))

  NEAR(cyl_bessel_i0(30.0 * x)) NEAR(cyl_bessel_i1f(-x))
  NEAR(rsqrtf(x)) NEAR(rsqrt(1.0 * x)) NEAR(rcbrtf(x)) NEAR(__expf(x)) NEAR(__logf(x))
  NEAR(__sinf(x)) NEAR(__powf(x, 1.5f)) NEAR(__fdividef(1, x)) NEAR(sinpif(7 * x)) NEAR(cospi(3.1 * x))
  NEAR(erfinvf(x)) NEAR(erfcinv(x / 1e9)) NEAR(erfcx(200.0 * x)) NEAR(normcdff(x))
  NEAR(normcdfinv(0.9 * x)) NEAR(norm3df(x, 2, 3)) NEAR(rhypotf(x, 2)) NEAR(tanhf(x))
}
