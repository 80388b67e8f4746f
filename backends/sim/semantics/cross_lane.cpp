// Instructions that move values between lanes, or depend on a lane's number.
#include "backends/sim/semantics/table.h"

namespace hipsim {
namespace {

u32 valueIn(Wavefront& wave, const Operand& operand, unsigned lane) {
  return operand.kind == Operand::Kind::Vector ? wave.vector(operand.index)[lane]
                                               : wave.uniform(operand);
}

unsigned selectedLane(const Wavefront& wave, const Instruction& in) {
  return wave.uniform(in.sources[1]) % kLanes;
}

void swapRegisters(Wavefront& wave, const Instruction& in) {
  u32* const a = wave.vector(in.result.index);
  u32* const b = wave.vector(in.sources[0].index);
  forEachLane(wave.exec(), [&](unsigned lane) { std::swap(a[lane], b[lane]); });
}

/// Adds the mask's bits for the lower lanes among the 32 from `First` on.
template <unsigned First>
void countLowerLanes(u32* result, u32* /*flags*/, const u32* mask, const u32* addend,
                     const u32* /*c*/, const u32* /*d*/) {
  for (unsigned lane = 0; lane < kLanes; ++lane) {
    const u32 lower = ((u64{1} << lane) - 1) >> First;
    result[lane] = std::popcount(mask[lane] & lower) + addend[lane];
  }
}

/// Each active lane reads lane `sourceOf(lane)`. An inactive lane supplies zero.
template <typename SourceOf>
void gather(Wavefront& wave, const Instruction& in, const Operand& data, SourceOf sourceOf) {
  const u64 exec = wave.exec();
  u32 offered[kLanes] = {};
  copyLanes(offered, wave.vector(data.index), exec);
  u32 sources[kLanes];
  for (unsigned lane = 0; lane < kLanes; ++lane) sources[lane] = sourceOf(lane);
  u32 gathered[kLanes];
  for (unsigned lane = 0; lane < kLanes; ++lane) gathered[lane] = offered[sources[lane]];
  copyLanes(wave.vector(in.result.index), gathered, exec);
}

unsigned addressedLane(Wavefront& wave, const Instruction& in, unsigned lane) {
  return (wave.vector(in.sources[kAddress].index)[lane] + in.offset) / 4 % kLanes;
}

void permuteBackward(Wavefront& wave, const Instruction& in) {
  gather(wave, in, in.sources[kData], [&](unsigned lane) { return addressedLane(wave, in, lane); });
}

void permuteForward(Wavefront& wave, const Instruction& in) {
  u32 received[kLanes] = {};
  forEachLane(wave.exec(), [&](unsigned lane) {
    received[addressedLane(wave, in, lane)] = wave.vector(in.sources[kData].index)[lane];
  });
  copyLanes(wave.vector(in.result.index), received, wave.exec());
}

unsigned swizzledLane(u32 pattern, unsigned lane) {
  const unsigned half = lane & 32;
  const unsigned mask = field(pattern, 0, 5);
  if (pattern >= 0xe000) {  // For a Fourier transform.
    return half | (reversed(lane & 31) >> 27 >> std::popcount(mask)) | (lane & mask);
  }
  if (pattern >= 0xc000) {  // A rotation.
    const unsigned step = field(pattern, 5, 5);
    return half | (lane & mask) | ((field(pattern, 10) ? lane - step : lane + step) & ~mask & 31);
  }
  if (pattern >= 0x8000) return (lane & ~3U) | field(pattern, 2 * (lane & 3), 2);
  return half | (((lane & mask) | field(pattern, 5, 5)) ^ field(pattern, 10, 5));
}

void swizzle(Wavefront& wave, const Instruction& in) {
  gather(wave, in, in.sources[kAddress],
         [&](unsigned lane) { return swizzledLane(in.offset, lane); });
}

}  // namespace

void addCrossLane(const Table& table) {
  constexpr Operation kUnary{.result = Type::B32, .sources = {Type::B32}};
  constexpr Operation kBinary{.result = Type::B32, .sources = {Type::B32, Type::B32}};
  const Execute readFirstLane = [](Wavefront& w, const Instruction& in) {
    w.scalars[in.result.index] = valueIn(w, in.sources[0], firstLane(w.exec()));
  };
  const Execute readOneLane = [](Wavefront& w, const Instruction& in) {
    w.scalars[in.result.index] = valueIn(w, in.sources[0], selectedLane(w, in));
  };
  const Execute writeOneLane = [](Wavefront& w, const Instruction& in) {
    w.vector(in.result.index)[selectedLane(w, in)] = w.uniform(in.sources[0]);
  };
  table.add("v_readfirstlane_b32", kUnary, readFirstLane).with(kScalarResult);
  table.add("v_readlane_b32", kBinary, readOneLane).with(kScalarResult);
  table.add("v_writelane_b32", kBinary, writeOneLane);
  table.add("v_swap_b32", kUnary, swapRegisters);
  table.add("v_mbcnt_lo_u32_b32", kBinary, nullptr, fastest<countLowerLanes<0>>());
  table.add("v_mbcnt_hi_u32_b32", kBinary, nullptr, fastest<countLowerLanes<32>>());
  table.add("ds_bpermute_b32", kBinary, fastest<permuteBackward>());
  table.add("ds_permute_b32", kBinary, permuteForward);
  table.add("ds_swizzle_b32", kUnary, swizzle);
}

}  // namespace hipsim
