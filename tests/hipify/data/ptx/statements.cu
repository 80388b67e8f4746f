// What stands around the instructions: macros, operands with effects, and state between statements.
// prints: 3e71d3b3 9502ef00 77f7c040 c002fc20 48b84800 bf68dac0 2afc0200 38924800 c9896040 54c00000 f78c78ca a8000000
#include <stdint.h>

#include <cstdio>

// A carry that passes between functions, as in libraries of big numbers.
__device__ __forceinline__ uint32_t add_cc(uint32_t a, uint32_t b) {
  uint32_t r;
  asm volatile("add.cc.u32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b));
  return r;
}
__device__ __forceinline__ uint32_t addc_cc(uint32_t a, uint32_t b) {
  uint32_t r;
  asm volatile("addc.cc.u32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b));
  return r;
}
#define ADDC(r, a, b) asm volatile("addc.u32 %0, %1, %2;" : "=r"(r) : "r"(a), "r"(b))
#define SWAP_HALVES(x) \
  asm("{ .reg .b16 %lo, %hi; mov.b32 {%lo, %hi}, %0; mov.b32 %0, {%hi, %lo}; }" : "+r"(x))

#if __CUDA_ARCH__ >= 200
#define MULTIPLY_ADD "fma.rn.f32 "
#else
#define MULTIPLY_ADD "mad.f32 "
#endif
#define BUTTERFLY(x, y) "add.f32 " #x ", " #x ", " #y ";\n\t" MULTIPLY_ADD #y ", " #y ", 0fc0000000, " #x ";"

template <int Shift>
__device__ int shifted(int x) {
  asm("shl.b32 %0, %0, %1;" : "+r"(x) : "n"(Shift + 1));
  return x;
}

__global__ void run(uint32_t* out, uint32_t seed) {
  const uint32_t thread = threadIdx.x + blockDim.x * threadIdx.y;
  uint32_t* r = out + 12 * thread;
  uint32_t sum[3];
  sum[0] = add_cc(seed, thread * 0x3000000);
#pragma unroll
  for (int i = 1; i < 3; ++i) sum[i] = addc_cc(~0U - (thread & 1), 0);
  ADDC(r[0], sum[1], sum[2]);

  r[1] = seed;
  if (thread > 3) SWAP_HALVES(r[1]); else r[1] = 1;

  float x = thread, y = 3, low, high;
  asm(BUTTERFLY(%2, %3) "mov.f32 %0, %2; mov.f32 %1, %3;" : "=f"(low), "=f"(high), "+f"(x), "+f"(y));
  r[2] = low * 256 + high + 3;

  // A result does not change an input, and each operand is evaluated once.
  uint32_t a = thread, b = 1000;
  asm("mov.u32 %0, %3; mov.u32 %1, %2;" : "=&r"(a), "=&r"(b) : "r"(a), "r"(b));
  int at = 3;
  asm("mad.lo.u32 %0, %1, %1, %2;" : "=r"(r[at++]) : "r"(a++), "r"(b ? b : warpSize));
  r[at] = a;

  asm volatile(".reg .pred odd; .reg .u32 t<2>;");
  asm volatile("and.b32 t1, %0, 1; setp.ne.u32 odd, t1, 0;" ::"r"(thread));
  if (seed != 0) asm volatile("selp.u32 %0, 11, t1, odd;" : "=r"(r[5]));

  uint32_t* next;
  asm("add.u64 %0, %1, 24;" : "=l"(next) : "l"(r));
  *next = shifted<2>(thread);

  __shared__ uint32_t tile[128];
  const uint32_t offset = __cvta_generic_to_shared(tile);
  asm volatile(R"(st.shared.u32 [%0], %1;  // A comment.
                  bar.sync 0;)" ::"r"(offset + 4 * thread), "r"(thread * thread) : "memory");
  asm volatile("ld.shared.u32 %0, [%1 + %2];" : "=r"(r[7]) : "r"(offset), "n"(4 * 77));
  r[8] = *static_cast<uint32_t*>(__cvta_shared_to_generic(offset + 4 * (127 - thread)));
  asm volatile("red.global.add.f32 [%0], %1;" ::"l"(out + 9), "f"(1.5f) : "memory");
  asm volatile("red.global.max.s32 [%0], %1;" ::"l"(out + 10), "r"(int(thread) - 9) : "memory");
  asm volatile("red.global.add.noftz.f16 [%0+2], %1;" ::"l"(out + 11), "h"(uint16_t(0x3c00)) : "memory");
  if (seed == 0) { asm("trap;"); }
}

int main() {
  uint32_t* out;
  cudaMallocManaged(&out, 128 * 12 * sizeof(uint32_t));
  for (int i = 0; i < 128 * 12; ++i) out[i] = 0;
  run<<<1, dim3(16, 8)>>>(out, 0x87654321);
  cudaDeviceSynchronize();
  for (int i = 0; i < 12; ++i) {
    uint32_t hash = 0;
    for (int thread = 0; thread < 128; ++thread) hash = hash * 31 + out[12 * thread + i];
    std::printf("%x ", hash);
  }
  cudaFree(out);
}
