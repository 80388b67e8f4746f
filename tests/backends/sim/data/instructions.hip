// Instructions that plain C++ does not reach. The expected values are worked by hand from AMD's
// manuals, or follow from what the instruction is for.
#include "expect.h"

#define ON_ONE_LANE(text, a, b, c, wanted) { \
    Managed<u32> cell(1); \
    u32* out = cell; \
    onDevice(1, 1, [=] __device__(int) { \
      u32 result = 0xaaaabbbb; \
      asm volatile(text : "+&v"(result) : "v"(a), "v"(b), "v"(c) : "vcc"); \
      *out = result; \
    }); \
    expect(*out == wanted, text, *out); \
  }

void modifiers() {
  ON_ONE_LANE("v_add_u32_sdwa %0, sext(%1), %2 dst_sel:BYTE_1 dst_unused:UNUSED_SEXT src0_sel:BYTE_2 src1_sel:WORD_1", 0x00f00000, 0x00010000, 0, 0xfffff100);
  ON_ONE_LANE("v_mov_b32_sdwa %0, %1 dst_sel:BYTE_2 dst_unused:UNUSED_PRESERVE src0_sel:BYTE_3", 0x12345678, 0, 0, 0xaa12bbbb);
  ON_ONE_LANE("v_mul_f16_sdwa %0, -%1, |%2| dst_sel:WORD_1 dst_unused:UNUSED_PAD src0_sel:WORD_1 src1_sel:WORD_0", 0x40000000, 0xc200, 0, 0xc6000000);
  ON_ONE_LANE("v_add_f16 %0, %1, %2", 0x3c00, 0x3c00, 0, 0x4000);
  ON_ONE_LANE("v_fma_f16 %0, %1, %2, %3 op_sel:[1,0,0,1]", 0x40000000, 0x4000, 0x3c00, 0x4500bbbb);
  ON_ONE_LANE("v_pk_add_f16 %0, %1, %2 op_sel:[1,0] op_sel_hi:[0,1] neg_hi:[0,1]", 0x40003c00, 0x44003c00, 0, 0xc2004200);
  ON_ONE_LANE("v_pk_sub_i16 %0, %1, %2 clamp", 0x80000005, 0x00010007, 0, 0x8000fffe);
  ON_ONE_LANE("v_fma_mix_f32 %0, %1, %2, -%3 op_sel:[1,0,0] op_sel_hi:[1,0,1]", 0x40000000, 3.0f, 0x3c00, 0x40a00000);
  ON_ONE_LANE("v_fma_mixhi_f16 %0, %1, %2, %3", 2.0f, 3.0f, 1.0f, 0x4700bbbb);
  ON_ONE_LANE("v_add_f32 %0, %1, %2 clamp", 0.75f, 0.5f, 0, 0x3f800000);
  ON_ONE_LANE("v_max_f32 %0, %1, %2", 0x7fc00000, 0x80000000, 0, 0x80000000);
  ON_ONE_LANE("v_min_f32 %0, %1, %2", 0, 0x80000000, 0, 0x80000000);
  ON_ONE_LANE("v_med3_f32 %0, %1, %2, %3", 3.0f, 1.0f, 2.0f, 0x40000000);
  ON_ONE_LANE("v_cvt_i32_f32 %0, %1", 1e20f, 0, 0, 0x7fffffff);
  ON_ONE_LANE("v_cvt_pkrtz_f16_f32 %0, %1, %2", 1e9f, 1.0009f, 0, 0x3c007bff);
  ON_ONE_LANE("v_sin_f32 %0, %1", 0.75f, 0, 0, 0xbf800000);
  ON_ONE_LANE("v_perm_b32 %0, %1, %2, %3", 0x11223344, 0x55668877, 0x070c080d, 0x1100ffff);
  ON_ONE_LANE("v_sad_u8 %0, %1, %2, %3", 0x01020304, 0x04030201, 100, 108);
  ON_ONE_LANE("v_dot4_i32_i8 %0, %1, %2, %3", 0xff020304, 0x05060708, 1, 61);
  ON_ONE_LANE("v_dot2_f32_f16 %0, %1, %2, %3", 0x40003c00, 0x44004200, 1.0f, 0x41400000);
}

template <int Control, int Rows = 15, bool Zero = false, typename Source>
void dpp(Source source) {
  Managed<int> results(64);
  int* out = results;
  onDevice(1, 64, [=] __device__(int i) { out[i] = __builtin_amdgcn_update_dpp(-1, i, Control, Rows, 15, Zero); });
  for (int i = 0; i < 64; ++i) expect(out[i] == source(i), "dpp", Control * 1000 + i);
}

template <int Pattern, typename Source>
void swizzle(Source source) {
  Managed<int> results(64);
  int* out = results;
  onDevice(1, 64, [=] __device__(int i) { out[i] = __builtin_amdgcn_ds_swizzle(i, Pattern); });
  for (int i = 0; i < 64; ++i) expect(out[i] == source(i), "swizzle", Pattern * 1000 + i);
}

void lanes() {
  dpp<0x1b>([](int i) { return i ^ 3; });
  dpp<0x102>([](int i) { return i % 16 < 14 ? i + 2 : -1; });
  dpp<0x113, 15, true>([](int i) { return i % 16 < 3 ? 0 : i - 3; });
  dpp<0x121>([](int i) { return i % 16 ? i - 1 : i + 15; });
  dpp<0x138>([](int i) { return i - 1; });
  dpp<0x141>([](int i) { return i / 8 * 8 + 7 - i % 8; });
  dpp<0x142, 10>([](int i) { return i / 16 == 1 ? 15 : i / 16 == 3 ? 47 : -1; });
  dpp<0x143, 12>([](int i) { return i >= 32 ? 31 : -1; });
  swizzle<0x041f>([](int i) { return i ^ 1; });
  swizzle<0x01e0>([](int i) { return i / 32 * 32 + 15; });
  swizzle<0x8055>([](int i) { return i / 4 * 4 + 1; });
}

void indexedRegisters() {
  using Sixteen = int __attribute__((ext_vector_type(16)));
  Managed<int> cells(17);
  int* out = cells;
  for (int i = 0; i < 17; ++i) out[i] = 3 * i;
  onDevice(1, 16, [=] __device__(int i) {
    Sixteen values = *reinterpret_cast<Sixteen*>(out) + i;
    values[out[1]] = 1000;
    out[i] = values[out[2]] + values[i];
  });
  for (int i = 0; i < 16; ++i) EXPECT(out[i] == 18 + i + (i == 3 ? 1000 : 4 * i), i);
}

// The layouts are those of AMD's guide to the matrix cores.
__global__ void multiply(const float* a, const float* b, float* d) {
#ifdef __gfx90a__
  using Float4 = float __attribute__((ext_vector_type(4)));
  using Float16 = float __attribute__((ext_vector_type(16)));
  using Half4 = _Float16 __attribute__((ext_vector_type(4)));
  using Double4 = double __attribute__((ext_vector_type(4)));
  const int x = threadIdx.x % 16, y = threadIdx.x / 16;
  Float4 floats = {};
  Double4 doubles = {};
  Half4 left, right;
  for (int i = 0; i < 4; ++i) {
    const int k = 4 * i + y;
    floats = __builtin_amdgcn_mfma_f32_16x16x4f32(a[32 * x + k], b[32 * k + x], floats, 0, 0, 0);
    doubles = __builtin_amdgcn_mfma_f64_16x16x4f64(a[32 * x + k], b[32 * k + x], doubles, 0, 0, 0);
    left[i] = a[32 * x + 4 * y + i];
    right[i] = b[32 * (4 * y + i) + x];
  }
  const Float4 halves = __builtin_amdgcn_mfma_f32_16x16x16f16(left, right, Float4{}, 0, 0, 0);
  for (int i = 0; i < 4; ++i) {
    d[32 * (4 * y + i) + x] = floats[i];
    d[1024 + 32 * (4 * i + y) + x] = doubles[i];
    d[2048 + 32 * (4 * y + i) + x] = halves[i];
  }
  const int column = threadIdx.x % 32, side = threadIdx.x / 32;
  Float16 large = {};
  for (int k = side; k < 16; k += 2)
    large = __builtin_amdgcn_mfma_f32_32x32x2f32(a[32 * column + k], b[32 * k + column], large, 0, 0, 0);
  for (int i = 0; i < 16; ++i) d[3072 + 32 * (i / 4 * 8 + 4 * side + i % 4) + column] = large[i];
#endif
}

void matrices() {
  hipDeviceProp_t device;
  hipGetDeviceProperties(&device, 0);
  if (!strstr(device.gcnArchName, "gfx90a")) return;
  Managed<float> a(1024), b(1024), d(4096);
  for (int i = 0; i < 1024; ++i) a[i] = randomBits() % 19, b[i] = int(randomBits() % 19) - 9;
  multiply<<<1, 64>>>(a, b, d);
  hipDeviceSynchronize();
  for (int i = 0; i < 4096; ++i) {
    const int row = i % 1024 / 32, column = i % 32;
    float sum = 0;
    for (int k = 0; k < 16; ++k) sum += a[32 * row + k] * b[32 * k + column];
    EXPECT(d[i] == (i >= 3072 || (row < 16 && column < 16) ? sum : 0), i);
  }
}

int main() {
  modifiers();
  lanes();
  indexedRegisters();
  matrices();
  return done();
}
