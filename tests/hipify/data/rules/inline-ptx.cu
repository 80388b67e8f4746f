#define NEGATE(x) asm("neg.s32 %0, %0;" : "+r"(x))  // expect: inline-ptx
__device__ void statements(unsigned a, float x, int* p) {
  unsigned r;
  asm volatile("mov.u32 %0, %%laneid;" : "=r"(r));  // expect: inline-ptx
  asm("bfe.u32 %0, %1, 4, %2;\n\t" : "=r"(r) : "r"(a + 1), "r"(warpSize));  // expect: inline-ptx, warp-size-value
  asm("ld.global.cg.b32 %0, [%1+8];" : "=f"(x) : "l"(p));  // expect: inline-ptx
  asm("{ .reg .pred p; setp.eq.u32 p, %0, 0; @p add.u32 %0, %0, 2; }" : "+r"(a));  // expect: inline-ptx
  asm("mov.u32 %0, %%smid;" : "=r"(r));  // expect: inline-ptx
  r = __cvta_generic_to_shared(p);
  asm volatile("" ::: "memory");
  asm volatile("s_nop 0");
}
// gives: #ifdef __HIP_PLATFORM_NVIDIA__\n  asm volatile("mov.u32 %0, %%laneid;" : "=r"(r));\n#else\n  r = hipify_lane();\n#endif
// gives: r = hipify_ptx_bfe(uint32_t(a + 1), 4U, uint32_t(32));
// gives: hipify_ptx_load_volatile<uint32_t>(reinterpret_cast<void*>(uint64_t(p) + 8))
// gives:     ptx_p = ptx0 == 0U;\n    if (ptx_p) ptx0 = ptx0 + 2U;\n    a = ptx0;\n  }
// gives: #else\n#define NEGATE(x) do { \
// gives: #endif\n  asm("mov.u32 %0, %%smid;" : "=r"(r));\n  r = hipify_cvta_generic_to_shared(p);
void host(unsigned low) { asm volatile("rdtsc" : "=a"(low)); }
