// Vector instructions on integers and bits. A `bool` is the lane's bit of a mask.
#include "backends/sim/semantics/table.h"

namespace hipsim {
namespace {

i64 signed24(i32 value) { return bitField(value, 0, 24); }
i64 unsigned24(u32 value) { return value & 0xffffff; }
u64 joined(u32 high, u32 low) { return u64{high} << 32 | low; }
u32 distance(u32 a, u32 b) { return greater(a, b) - lesser(a, b); }

Flagged<u32> sum(u32 a, u32 b, bool carry) {
  const u32 result = a + b + (carry ? 1 : 0);
  return {result, ((a & b) | ((a | b) & ~result)) >> 31 != 0};
}

Flagged<u32> difference(u32 a, u32 b, bool borrow) {
  const u32 result = a - b - (borrow ? 1 : 0);
  return {result, ((~a & b) | ((~a | b) & result)) >> 31 != 0};
}

// Selectors 0 to 7 name a byte, 8 to 11 the sign of a half, 12 zeros, and the rest ones.
u32 permutedByte(u32 high, u32 low, u32 selector) {
  const u32 position = selector < 8 ? selector : 2 * selector + 1;
  const u32 byte = ((position & 4) != 0 ? high : low) >> 8 * (position & 3) & 0xff;
  const u32 fill = selector < 12 ? byte >> 7 : selector > 12 ? 1 : 0;
  return selector < 8 ? byte : fill * 0xff;
}

/// The sum of `term` of the fields of `a` and `b` that are `Width` bits wide.
template <unsigned Width, typename Term>
i64 sumOfFields(u32 a, u32 b, Term term) {
  i64 total = 0;
#pragma GCC unroll 4
  for (unsigned at = 0; at < 32; at += Width)
    total += term(field(a, at, Width), field(b, at, Width));
  return total;
}

u32 maskedDistance(u32 a, u32 reference) { return reference == 0 ? 0 : distance(a, reference); }

/// The distances of `reference` from four windows of `bytes`, added to four 16-bit sums.
template <u32 (*Distance)(u32, u32)>
u64 slidingDistances(u64 bytes, u32 reference, u64 sums) {
  u64 result = 0;
  for (unsigned i = 0; i < 4; ++i) {
    const u16 total = sumOfFields<8>(bytes >> 8 * i, reference, Distance) + field(sums, 16 * i, 16);
    result |= u64{total} << 16 * i;
  }
  return result;
}

template <typename T>
void addOrdering(const Table& t) {
  constexpr u32 kTraits = sizeof(T) == 2 ? u32{kKeepsOtherHalf} : 0;
  t.vector("v_min_*", [](T a, T b) { return lesser(a, b); });
  t.vector("v_max_*", [](T a, T b) { return greater(a, b); });
  t.vector("v_min3_*", [](T a, T b, T c) { return lesser(lesser(a, b), c); }).with(kTraits);
  t.vector("v_max3_*", [](T a, T b, T c) { return greater(greater(a, b), c); }).with(kTraits);
  t.vector("v_med3_*", [](T a, T b, T c) {
     return greater(lesser(a, b), lesser(greater(a, b), c));
   }).with(kTraits);
}

template <typename T>
void addSums(const Table& t) {
  using Wide = std::conditional_t<sizeof(T) == 2, i32, i64>;
  constexpr u32 kTraits = std::is_same_v<T, i16> ? u32{kKeepsOtherHalf} : 0;
  t.clampable<T>("v_add_*", [](T a, T b) { return Wide{a} + b; }).with(kTraits);
  t.clampable<T>("v_sub_*", [](T a, T b) { return Wide{a} - b; }).with(kTraits);
  if constexpr (std::is_unsigned_v<T>)
    t.clampable<T>("v_subrev_*", [](T a, T b) { return Wide{b} - a; });
}

void addCarries(const Table& t) {
  t.vector("v_add_co_u32", [](u32 a, u32 b) { return sum(a, b, false); });
  t.vector("v_sub_co_u32", [](u32 a, u32 b) { return difference(a, b, false); });
  t.vector("v_subrev_co_u32", [](u32 a, u32 b) { return difference(b, a, false); });
  t.vector("v_addc_co_u32", [](u32 a, u32 b, bool carry) { return sum(a, b, carry); });
  t.vector("v_subb_co_u32", [](u32 a, u32 b, bool borrow) { return difference(a, b, borrow); });
  t.vector("v_subbrev_co_u32", [](u32 a, u32 b, bool borrow) { return difference(b, a, borrow); });
  t.vector("v_mad_u64_u32", [](u32 a, u32 b, u64 c) {
    const u64 result = u64{a} * b + c;
    return Flagged{result, result < c};
  });
  // The flag is bit 64 of the exact sum, which is its sign.
  t.vector("v_mad_i64_i32", [](i32 a, i32 b, i64 c) {
    const i64 product = i64{a} * b;
    return Flagged{static_cast<u64>(product) + static_cast<u64>(c), c < -product};
  });
}

void addProducts(const Table& t) {
  t.vector("v_mul_lo_u16", [](u16 a, u16 b) -> u16 { return u32{a} * b; });
  t.vector("v_mul_lo_u32", [](u32 a, u32 b) { return a * b; });
  t.vector("v_mul_hi_u32", [](u32 a, u32 b) -> u32 { return u64{a} * b >> 32; });
  t.vector("v_mul_hi_i32", [](i32 a, i32 b) -> i32 { return i64{a} * b >> 32; });
  t.vector("v_mul_hi_i32_i24", [](i32 a, i32 b) -> i32 { return signed24(a) * signed24(b) >> 32; });
  t.vector("v_mul_hi_u32_u24",
           [](u32 a, u32 b) -> u32 { return unsigned24(a) * unsigned24(b) >> 32; });
  t.clampable<i32>("v_mul_i32_i24", [](i32 a, i32 b) { return signed24(a) * signed24(b); });
  t.clampable<u32>("v_mul_u32_u24", [](u32 a, u32 b) { return unsigned24(a) * unsigned24(b); });
  t.clampable<i32>("v_mad_i32_i24",
                   [](i32 a, i32 b, i32 c) { return signed24(a) * signed24(b) + c; });
  t.clampable<u32>("v_mad_u32_u24",
                   [](u32 a, u32 b, u32 c) { return unsigned24(a) * unsigned24(b) + c; });
  t.clampable<i32>("v_mad_i32_i16", [](i16 a, i16 b, i32 c) { return i64{a} * b + c; });
  t.clampable<u32>("v_mad_u32_u16", [](u16 a, u16 b, u32 c) { return i64{a} * b + c; });
  t.clampable<i16>("v_mad_legacy_i16", [](i16 a, i16 b, i16 c) { return i32{a} * b + c; });
  t.clampable<u16>("v_mad_legacy_u16", [](u16 a, u16 b, u16 c) { return u32{a} * b + c; });
  t.alias("v_mad_i16", "v_mad_legacy_i16").with(kKeepsOtherHalf);
  t.alias("v_mad_u16", "v_mad_legacy_u16").with(kKeepsOtherHalf);
}

void addShifts(const Table& t) {
  t.vector("v_lshlrev_b16", [](u16 shift, u16 a) -> u16 { return a << (shift & 15); });
  t.vector("v_lshrrev_b16", [](u16 shift, u16 a) -> u16 { return a >> (shift & 15); });
  t.vector("v_ashrrev_i16", [](u16 shift, i16 a) -> i16 { return a >> (shift & 15); });
  t.vector("v_lshlrev_b32", [](u32 shift, u32 a) { return a << (shift & 31); });
  t.vector("v_lshrrev_b32", [](u32 shift, u32 a) { return a >> (shift & 31); });
  t.vector("v_ashrrev_i32", [](u32 shift, i32 a) { return a >> (shift & 31); });
  t.vector("v_lshlrev_b64", [](u32 shift, u64 a) { return a << (shift & 63); });
  t.vector("v_lshrrev_b64", [](u32 shift, u64 a) { return a >> (shift & 63); });
  t.vector("v_ashrrev_i64", [](u32 shift, i64 a) { return a >> (shift & 63); });
  t.vector("v_lshl_add_u32", [](u32 a, u32 shift, u32 c) { return (a << (shift & 31)) + c; });
  t.vector("v_lshl_or_b32", [](u32 a, u32 shift, u32 c) { return a << (shift & 31) | c; });
  t.vector("v_add_lshl_u32", [](u32 a, u32 b, u32 shift) { return (a + b) << (shift & 31); });
  t.vector("v_alignbit_b32", [](u32 a, u32 b, u32 c) -> u32 { return joined(a, b) >> (c & 31); });
  t.vector("v_alignbyte_b32",
           [](u32 a, u32 b, u32 c) -> u32 { return joined(a, b) >> 8 * (c & 3); });
}

void addBitwise(const Table& t) {
  t.vector("v_mov_b32", [](u32 a) { return a; });
  t.alias("v_accvgpr_read_b32", "v_mov_b32").with(kReadsAccumulator);
  t.alias("v_accvgpr_write_b32", "v_mov_b32").with(kWritesAccumulator);
  t.alias("v_accvgpr_mov_b32", "v_mov_b32").with(kReadsAccumulator | kWritesAccumulator);
  t.vector("v_cndmask_b32", [](u32 a, u32 b, bool second) { return second ? b : a; });
  t.vector("v_not_b32", [](u32 a) { return ~a; });
  t.vector("v_and_b32", [](u32 a, u32 b) { return a & b; });
  t.vector("v_or_b32", [](u32 a, u32 b) { return a | b; });
  t.vector("v_xor_b32", [](u32 a, u32 b) { return a ^ b; });
  t.vector("v_xnor_b32", [](u32 a, u32 b) { return ~(a ^ b); });
  t.vector("v_or3_b32", [](u32 a, u32 b, u32 c) { return a | b | c; });
  t.vector("v_add3_u32", [](u32 a, u32 b, u32 c) { return a + b + c; });
  t.vector("v_and_or_b32", [](u32 a, u32 b, u32 c) { return (a & b) | c; });
  t.vector("v_xad_u32", [](u32 a, u32 b, u32 c) { return (a ^ b) + c; });
  t.vector("v_bfi_b32", [](u32 mask, u32 a, u32 b) { return (mask & a) | (~mask & b); });
  t.vector("v_bfe_u32", [](u32 a, u32 at, u32 width) { return bitField(a, at, width & 31); });
  t.vector("v_bfe_i32", [](i32 a, u32 at, u32 width) { return bitField(a, at, width & 31); });
  t.vector("v_bfm_b32", [](u32 width, u32 at) { return ((1U << (width & 31)) - 1) << (at & 31); });
  t.vector("v_bfrev_b32", [](u32 a) { return reversed(a); });
  t.vector("v_bcnt_u32_b32", [](u32 a, u32 b) { return std::popcount(a) + b; });
  t.vector("v_ffbh_u32", [](u32 a) { return leadingZeros(a); });
  t.vector("v_ffbh_i32", [](i32 a) { return leadingSignBits(a); });
  t.vector("v_ffbl_b32", [](u32 a) { return lowestOne(a); });
  t.vector("v_perm_b32", [](u32 a, u32 b, u32 selectors) {
    u32 result = 0;
#pragma GCC unroll 4
    for (unsigned at = 0; at < 32; at += 8)
      result |= permutedByte(a, b, selectors >> at & 0xff) << at;
    return result;
  });
}

void addMedia(const Table& t) {
  t.clampable<u32>("v_sad_u32", [](u32 a, u32 b, u32 c) { return i64{distance(a, b)} + c; });
  t.clampable<u32>("v_sad_u16",
                   [](u32 a, u32 b, u32 c) { return sumOfFields<16>(a, b, distance) + c; });
  t.clampable<u32>("v_sad_u8",
                   [](u32 a, u32 b, u32 c) { return sumOfFields<8>(a, b, distance) + c; });
  t.laneByLane("v_sad_hi_u8", [](u32 a, u32 b, u32 c) -> u32 {
    return (sumOfFields<8>(a, b, distance) << 16) + c;
  });
  t.laneByLane("v_msad_u8",
               [](u32 a, u32 b, u32 c) -> u32 { return sumOfFields<8>(a, b, maskedDistance) + c; });
  t.laneByLane("v_qsad_pk_u16_u8",
               [](u64 a, u32 b, u64 c) { return slidingDistances<distance>(a, b, c); });
  t.laneByLane("v_mqsad_pk_u16_u8",
               [](u64 a, u32 b, u64 c) { return slidingDistances<maskedDistance>(a, b, c); });
  t.laneByLane("v_lerp_u8", [](u32 a, u32 b, u32 roundsUp) {
    u32 result = 0;
    for (unsigned at = 0; at < 32; at += 8)
      result |= (field(a, at, 8) + field(b, at, 8) + field(roundsUp, at)) / 2 << at;
    return result;
  });
}

}  // namespace

void addIntegerArithmetic(const Table& table) {
  addOrdering<i16>(table.withSuffix("i16"));
  addOrdering<u16>(table.withSuffix("u16"));
  addOrdering<i32>(table.withSuffix("i32"));
  addOrdering<u32>(table.withSuffix("u32"));
  addSums<i16>(table.withSuffix("i16"));
  addSums<u16>(table.withSuffix("u16"));
  addSums<i32>(table.withSuffix("i32"));
  addSums<u32>(table.withSuffix("u32"));
  addCarries(table);
  addProducts(table);
  addShifts(table);
  addBitwise(table);
  addMedia(table);
}

}  // namespace hipsim
