// Packed pairs, mixed precision and dot products.
#include <cmath>

#include "backends/sim/semantics/table.h"

namespace hipsim {
namespace {

template <unsigned Width, typename T>
i64 dot(T a, T b, T addend) {
  i64 total = addend;
#pragma GCC unroll 8
  for (unsigned at = 0; at < 32; at += Width)
    total += bitField(a, at, Width) * bitField(b, at, Width);
  return total;
}

template <unsigned Width, typename T>
void addDot(const Table& t, std::string_view name) {
  t.clampable<T>(name, [](T a, T b, T c) { return dot<Width>(a, b, c); });
}

void addDots(const Table& t) {
  addDot<16, i32>(t, "v_dot2_i32_i16");
  addDot<16, u32>(t, "v_dot2_u32_u16");
  addDot<8, i32>(t, "v_dot4_i32_i8");
  addDot<8, u32>(t, "v_dot4_u32_u8");
  addDot<4, i32>(t, "v_dot8_i32_i4");
  addDot<4, u32>(t, "v_dot8_u32_u4");
  t.laneByLane("v_dot2_f32_f16", [](HalfPair a, HalfPair b, float c) {
     return flushed(static_cast<float>(double{a.low * b.low} + double{a.high * b.high} + c));
   }).counting(4);
  t.alias("v_dot2c_f32_f16", "v_dot2_f32_f16").with(kAccumulates);
  t.alias("v_dot2c_i32_i16", "v_dot2_i32_i16").with(kAccumulates);
  t.alias("v_dot4c_i32_i8", "v_dot4_i32_i8").with(kAccumulates);
  t.alias("v_dot8c_i32_i4", "v_dot8_i32_i4").with(kAccumulates);
}

void addMixed(const Table& t) {
  t.alias("v_fma_mix_f32", "v_fma_f32").with(kMixesPrecision);
  t.vector("v_fma_mixlo_f16", [](float a, float b, float c) { return Half(std::fma(a, b, c)); })
      .with(kMixesPrecision | kKeepsOtherHalf)
      .counting(2);
  t.alias("v_fma_mixhi_f16", "v_fma_mixlo_f16").with(kWritesHighHalf);
}

}  // namespace

void addPacked(const Table& table) {
  for (const char* name :
       {"mad_i16", "mad_u16",     "mul_lo_u16",  "add_i16",     "add_u16", "sub_i16",
        "sub_u16", "lshlrev_b16", "lshrrev_b16", "ashrrev_i16", "max_i16", "max_u16",
        "min_i16", "min_u16",     "fma_f16",     "add_f16",     "mul_f16", "min_f16",
        "max_f16", "fma_f32",     "mul_f32",     "add_f32",     "mov_b32"}) {
    Operation& operation = table.withSuffix(name).alias("v_pk_*", "v_*");
    operation.traits = (operation.traits & kFlushedByHost) | kPacked;
    operation.flops *= 2;
  }
  table
      .laneByLane("v_pk_fmac_f16",
                  [](HalfPair a, HalfPair b, HalfPair c) {
                    return HalfPair{fused(a.low, b.low, c.low), fused(a.high, b.high, c.high)};
                  })
      .with(kAccumulates)
      .counting(4);
  addDots(table);
  addMixed(table);
}

}  // namespace hipsim
