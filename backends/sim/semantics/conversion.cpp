// Conversions between the number formats.
#include <cmath>

#include "backends/sim/semantics/table.h"

namespace hipsim {
namespace {

u32 packed(u16 low, u16 high) { return u32{high} << 16 | low; }

u16 halfTowardsZero(float value) {
  const Half nearest(value);
  return bitsOf(nearest) - (std::abs(+nearest) > std::abs(value) ? 1 : 0);
}

/// Maps 1 to the largest integer, and -1 to its negative if there is one.
template <typename Integer>
Integer normalised(double value) {
  constexpr double kLargest = std::numeric_limits<Integer>::max();
  return truncatedTo<Integer>(std::nearbyint((value < -1 ? -1 : value) * kLargest));
}

u32 withByte(float value, u32 position, u32 others) {
  const u32 shift = 8 * (position & 3);
  return (others & ~(0xffU << shift)) | u32{truncatedTo<u8>(std::nearbyint(value))} << shift;
}

template <typename To, typename From>
void addCast(const Table& t, std::string_view name) {
  if constexpr (std::is_integral_v<To>) {
    t.vector(name, [](From a) { return truncatedTo<To>(a); });
  } else if constexpr (std::is_same_v<To, Half>) {
    t.vector(name, [](From a) { return Half(static_cast<float>(a)); });
  } else {
    t.vector(name, [](From a) { return static_cast<To>(a); });
  }
}

void addCasts(const Table& t) {
  addCast<i32, float>(t, "v_cvt_i32_f32");
  addCast<u32, float>(t, "v_cvt_u32_f32");
  addCast<i32, double>(t, "v_cvt_i32_f64");
  addCast<u32, double>(t, "v_cvt_u32_f64");
  addCast<i16, Half>(t, "v_cvt_i16_f16");
  addCast<u16, Half>(t, "v_cvt_u16_f16");
  addCast<Half, i16>(t, "v_cvt_f16_i16");
  addCast<Half, u16>(t, "v_cvt_f16_u16");
  addCast<Half, float>(t, "v_cvt_f16_f32");
  addCast<float, i32>(t, "v_cvt_f32_i32");
  addCast<float, u32>(t, "v_cvt_f32_u32");
  addCast<float, Half>(t, "v_cvt_f32_f16");
  addCast<float, double>(t, "v_cvt_f32_f64");
  addCast<double, i32>(t, "v_cvt_f64_i32");
  addCast<double, u32>(t, "v_cvt_f64_u32");
  addCast<double, float>(t, "v_cvt_f64_f32");
  t.vector("v_cvt_f32_ubyte0", [](u32 a) -> float { return field(a, 0, 8); });
  t.vector("v_cvt_f32_ubyte1", [](u32 a) -> float { return field(a, 8, 8); });
  t.vector("v_cvt_f32_ubyte2", [](u32 a) -> float { return field(a, 16, 8); });
  t.vector("v_cvt_f32_ubyte3", [](u32 a) -> float { return field(a, 24, 8); });
  t.laneByLane("v_cvt_off_f32_i4", [](i32 a) { return bitField(a, 0, 4) / 16.0F; });
  t.laneByLane("v_cvt_flr_i32_f32", [](float a) { return truncatedTo<i32>(std::floor(a)); });
  t.laneByLane("v_cvt_rpi_i32_f32", [](float a) { return truncatedTo<i32>(std::floor(a + 0.5)); });
  t.laneByLane("v_cvt_norm_i16_f16", [](Half a) { return normalised<i16>(a); });
  t.laneByLane("v_cvt_norm_u16_f16", [](Half a) { return normalised<u16>(a); });
}

template <typename T>
void addNormalisedPairs(const Table& t) {
  t.laneByLane("v_cvt_pknorm_i16_*",
               [](T a, T b) { return packed(normalised<i16>(a), normalised<i16>(b)); });
  t.laneByLane("v_cvt_pknorm_u16_*",
               [](T a, T b) { return packed(normalised<u16>(a), normalised<u16>(b)); });
}

void addPacking(const Table& t) {
  t.vector("v_pack_b32_f16", [](Half a, Half b) { return packed(bitsOf(a), bitsOf(b)); });
  t.laneByLane("v_cvt_pkrtz_f16_f32",
               [](float a, float b) { return packed(halfTowardsZero(a), halfTowardsZero(b)); });
  t.laneByLane("v_cvt_pk_u16_u32",
               [](u32 a, u32 b) { return packed(saturated<u16>(a), saturated<u16>(b)); });
  t.laneByLane("v_cvt_pk_i16_i32",
               [](i32 a, i32 b) { return packed(saturated<i16>(a), saturated<i16>(b)); });
  t.laneByLane("v_cvt_pk_u8_f32", [](float a, u32 at, u32 old) { return withByte(a, at, old); });
  t.alias("v_cvt_pkaccum_u8_f32", "v_cvt_pk_u8_f32").with(kAccumulates);
  t.laneByLane("v_sat_pk_u8_i16", [](i32 a) -> u16 {
    return saturated<u8>(a >> 16) << 8 | saturated<u8>(bitField(a, 0, 16));
  });
}

}  // namespace

void addConversions(const Table& table) {
  addCasts(table);
  addNormalisedPairs<Half>(table.withSuffix("f16"));
  addNormalisedPairs<float>(table.withSuffix("f32"));
  addPacking(table);
}

}  // namespace hipsim
