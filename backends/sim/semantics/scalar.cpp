// The scalar ALU. A `bool`, as a parameter or in a result, is SCC.
#include "backends/sim/semantics/table.h"

namespace hipsim {
namespace {

template <typename Value>
Flagged<Value> nonZero(Value value) {
  return {value, value != 0};
}

Flagged<u32> withCarry(u64 exact) { return {static_cast<u32>(exact), exact >> 32 != 0}; }
Flagged<i32> withOverflow(i64 exact) {
  return {static_cast<i32>(exact), exact != static_cast<i32>(exact)};
}

u32 absolute(u32 value) { return static_cast<i32>(value) < 0 ? -value : value; }

/// Bit `i` of the result is `test(i)`.
template <typename Bits, typename Test>
Bits bitsWhere(Test test) {
  Bits result = 0;
  for (unsigned i = 0; i < 8 * sizeof(Bits); ++i) result |= Bits{test(i)} << i;
  return result;
}

void addArithmetic(const Table& t) {
  t.scalar("s_add_u32", [](u32 a, u32 b) { return withCarry(u64{a} + b); });
  t.scalar("s_sub_u32", [](u32 a, u32 b) { return withCarry(u64{a} - b); });
  t.scalar("s_addc_u32", [](u32 a, u32 b, bool carry) { return withCarry(u64{a} + b + carry); });
  t.scalar("s_subb_u32", [](u32 a, u32 b, bool borrow) { return withCarry(u64{a} - b - borrow); });
  t.scalar("s_add_i32", [](i32 a, i32 b) { return withOverflow(i64{a} + b); });
  t.scalar("s_sub_i32", [](i32 a, i32 b) { return withOverflow(i64{a} - b); });
  t.scalar("s_mul_i32", [](i32 a, i32 b) { return static_cast<i32>(i64{a} * b); });
  t.scalar("s_mul_hi_i32", [](i32 a, i32 b) { return static_cast<i32>(i64{a} * b >> 32); });
  t.scalar("s_mul_hi_u32", [](u32 a, u32 b) { return static_cast<u32>(u64{a} * b >> 32); });
  t.scalar("s_abs_i32", [](u32 a) { return nonZero(absolute(a)); });
  t.scalar("s_absdiff_i32", [](u32 a, u32 b) { return nonZero(absolute(a - b)); });
  t.scalar("s_lshl1_add_u32", [](u32 a, u32 b) { return withCarry((u64{a} << 1) + b); });
  t.scalar("s_lshl2_add_u32", [](u32 a, u32 b) { return withCarry((u64{a} << 2) + b); });
  t.scalar("s_lshl3_add_u32", [](u32 a, u32 b) { return withCarry((u64{a} << 3) + b); });
  t.scalar("s_lshl4_add_u32", [](u32 a, u32 b) { return withCarry((u64{a} << 4) + b); });
  t.scalar("s_sext_i32_i8", [](u32 a) { return bitField<i32>(a, 0, 8); });
  t.scalar("s_sext_i32_i16", [](u32 a) { return bitField<i32>(a, 0, 16); });
  t.scalar("s_pack_ll_b32_b16", [](u32 a, u32 b) { return (a & 0xffff) | b << 16; });
  t.scalar("s_pack_lh_b32_b16", [](u32 a, u32 b) { return (a & 0xffff) | (b & 0xffff0000); });
  t.scalar("s_pack_hh_b32_b16", [](u32 a, u32 b) { return a >> 16 | (b & 0xffff0000); });
  t.scalar("s_flbit_i32", [](i32 a) { return leadingSignBits(a); });
  t.scalar("s_flbit_i32_i64", [](i64 a) { return leadingSignBits(a); });
  t.scalar("s_ashr_i32", [](i32 a, u32 shift) { return nonZero(a >> (shift & 31)); });
  t.scalar("s_ashr_i64", [](i64 a, u32 shift) { return nonZero(a >> (shift & 63)); });
  t.scalar("s_bitreplicate_b64_b32",
           [](u32 a) { return bitsWhere<u64>([=](unsigned i) { return field(a, i / 2) != 0; }); });
  t.scalar("s_cmp_eq_u64", [](u64 a, u64 b) { return a == b; });
  t.scalar("s_cmp_lg_u64", [](u64 a, u64 b) { return a != b; });

  t.scalar("s_movk_i32", [](i32 a) { return a; });
  t.scalar("s_cmovk_i32", [](Wavefront& w, i32 a, i32 old) {
     return w.scc() ? a : old;
   }).with(kAccumulates);
  t.alias("s_addk_i32", "s_add_i32").with(kAccumulates);
  t.alias("s_mulk_i32", "s_mul_i32").with(kAccumulates);
}

template <typename T>
void addOrdering(const Table& t) {
  t.scalar("s_min_*", [](T a, T b) { return Flagged{lesser(a, b), a < b}; });
  t.scalar("s_max_*", [](T a, T b) { return Flagged{greater(a, b), a > b}; });
  t.add("s_cmpk_eq_*", t.scalar("s_cmp_eq_*", [](T a, T b) { return a == b; }));
  t.add("s_cmpk_lg_*", t.scalar("s_cmp_lg_*", [](T a, T b) { return a != b; }));
  t.add("s_cmpk_gt_*", t.scalar("s_cmp_gt_*", [](T a, T b) { return a > b; }));
  t.add("s_cmpk_ge_*", t.scalar("s_cmp_ge_*", [](T a, T b) { return a >= b; }));
  t.add("s_cmpk_lt_*", t.scalar("s_cmp_lt_*", [](T a, T b) { return a < b; }));
  t.add("s_cmpk_le_*", t.scalar("s_cmp_le_*", [](T a, T b) { return a <= b; }));
}

template <typename T>
void addExtraction(const Table& t) {
  t.scalar("s_bfe_*", [](T a, u32 b) { return nonZero(bitField(a, b, field(b, 16, 7))); });
}

template <typename T>
void addBitwise(const Table& t) {
  static constexpr u32 kBits = 8 * sizeof(T);
  t.scalar("s_mov_*", [](T a) { return a; });
  t.scalar("s_cmov_*", [](Wavefront& w, T a, T old) {
     return w.scc() ? a : old;
   }).with(kAccumulates);
  t.scalar("s_cselect_*", [](T a, T b, bool first) { return first ? a : b; });
  t.scalar("s_not_*", [](T a) { return nonZero(~a); });
  t.scalar("s_and_*", [](T a, T b) { return nonZero(a & b); });
  t.scalar("s_or_*", [](T a, T b) { return nonZero(a | b); });
  t.scalar("s_xor_*", [](T a, T b) { return nonZero(a ^ b); });
  t.scalar("s_andn2_*", [](T a, T b) { return nonZero(a & ~b); });
  t.scalar("s_orn2_*", [](T a, T b) { return nonZero(a | ~b); });
  t.scalar("s_nand_*", [](T a, T b) { return nonZero(~(a & b)); });
  t.scalar("s_nor_*", [](T a, T b) { return nonZero(~(a | b)); });
  t.scalar("s_xnor_*", [](T a, T b) { return nonZero(~(a ^ b)); });
  t.scalar("s_lshl_*", [](T a, u32 shift) { return nonZero(a << shift % kBits); });
  t.scalar("s_lshr_*", [](T a, u32 shift) { return nonZero(a >> shift % kBits); });
  t.scalar("s_bfm_*",
           [](u32 width, u32 at) { return ((T{1} << width % kBits) - 1) << at % kBits; });
  t.scalar("s_brev_*", [](T a) { return reversed(a); });
  t.scalar("s_bcnt0_i32_*", [](T a) { return nonZero(std::popcount(~a)); });
  t.scalar("s_bcnt1_i32_*", [](T a) { return nonZero(std::popcount(a)); });
  t.scalar("s_ff0_i32_*", [](T a) { return lowestOne(~a); });
  t.scalar("s_ff1_i32_*", [](T a) { return lowestOne(a); });
  t.scalar("s_flbit_i32_*", [](T a) { return leadingZeros(a); });
  t.scalar("s_bitcmp0_*", [](T a, u32 bit) { return field(a, bit % kBits) == 0; });
  t.scalar("s_bitcmp1_*", [](T a, u32 bit) { return field(a, bit % kBits) == 1; });
  t.scalar("s_bitset0_*", [](u32 bit, T old) {
     return old & ~(T{1} << bit % kBits);
   }).with(kAccumulates);
  t.scalar("s_bitset1_*", [](u32 bit, T old) {
     return old | T{1} << bit % kBits;
   }).with(kAccumulates);
  t.scalar("s_wqm_*", [](T a) {
    return nonZero(bitsWhere<T>([=](unsigned i) { return field(a, i & ~3U, 4) != 0; }));
  });
  t.scalar("s_quadmask_*", [](T a) {
    return nonZero(bitsWhere<T>([=](unsigned i) { return 4 * i < kBits && field(a, 4 * i, 4); }));
  });
}

}  // namespace

void addScalarArithmetic(const Table& table) {
  addArithmetic(table);
  addOrdering<i32>(table.withSuffix("i32"));
  addOrdering<u32>(table.withSuffix("u32"));
  addExtraction<i32>(table.withSuffix("i32"));
  addExtraction<u32>(table.withSuffix("u32"));
  addExtraction<i64>(table.withSuffix("i64"));
  addExtraction<u64>(table.withSuffix("u64"));
  addBitwise<u32>(table.withSuffix("b32"));
  addBitwise<u64>(table.withSuffix("b64"));
}

}  // namespace hipsim
