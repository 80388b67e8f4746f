#include "backends/sim/isa/vector_unit.h"

#include <cstdlib>
#include <string_view>
#include <utility>

#include "backends/sim/isa/host_vectors.h"
#include "backends/sim/isa/numbers.h"
#include "backends/sim/isa/wavefront.h"

namespace hipsim {
namespace {

using Kind = Operand::Kind;

struct alignas(64) Staging {
  u32 dwords[2 * kLanes];
};

template <typename Change>
void transform(u32* to, const u32* from, Change change) {
  HIPSIM_INDEPENDENT_LANES
  for (unsigned lane = 0; lane < kLanes; ++lane) to[lane] = change(from[lane]);
}

unsigned widthOf(Part part) { return part < Part::Word0 ? 8 : 16; }
unsigned shiftOf(Part part) { return static_cast<unsigned>(part) % 4 * widthOf(part); }

void selectPart(u32* to, const u32* from, const Operand& operand) {
  if (operand.part > Part::Dword) {
    const unsigned low = operand.part == Part::Lows ? 0 : 16;
    const unsigned high = operand.part == Part::Highs ? 16 : 0;
    transform(to, from, [=](u32 x) { return (x >> low & 0xffff) | (x >> high << 16); });
    return;
  }
  const unsigned down = 32 - widthOf(operand.part);
  const unsigned up = down - shiftOf(operand.part);
  const u32 kept = operand.signExtends ? ~0U : ~0U >> down;
  transform(to, from, [=](u32 x) { return (static_cast<i32>(x << up) >> down) & kept; });
  if (operand.widensHalf) transform(to, to, [](u32 x) { return bitsOf<float>(fromBits<Half>(x)); });
}

void flushDenormals(u32* to, const u32* from, Type type) {
  if (type == Type::F32) {
    transform(to, from, [](u32 x) { return (x & 0x7f800000) == 0 ? x & 0x80000000 : x; });
  } else if (type == Type::F16) {
    transform(to, from, [](u32 x) { return (x & 0x7c00) == 0 ? x & 0x8000 : x; });
  } else {
    HIPSIM_INDEPENDENT_LANES
    for (unsigned lane = 0; lane < kLanes; ++lane) {
      const u32 high = from[kLanes + lane];
      const u32 kept = (high & 0x7ff00000) == 0 ? 0 : ~0U;
      to[lane] = from[lane] & kept;
      to[kLanes + lane] = high & (kept | 0x80000000);
    }
  }
}

const u32* fetch(Wavefront& wave, const Operand& operand, u32* staging) {
  const u32* values = staging;
  if (operand.kind == Kind::Vector) {
    values = wave.vector(operand.index);
  } else if (operand.type == Type::Bit) {
    expandMask(staging, wave.uniform(operand));
  } else {
    const u64 value = wave.uniform(operand);
    broadcast(staging, value);
    if (operand.dwords == 2) broadcast(staging + kLanes, value >> 32);
  }
  if (operand.modified) [[unlikely]] {
    const unsigned top = operand.dwords == 2 ? kLanes : 0;
    if (top != 0) {
      transform(staging, values, [](u32 x) { return x; });
    } else if (operand.part != Part::Dword) {
      selectPart(staging, values, operand);
      values = staging;
    }
    const u32 kept = ~operand.clearedSigns;
    const u32 flipped = operand.flippedSigns;
    transform(staging + top, values + top, [=](u32 x) { return (x & kept) ^ flipped; });
    values = staging;
  }
  return values;
}

template <typename Real>
void scaleAndClamp(u32* result, float scale, bool clamps, bool nanToZero) {
  for (unsigned lane = 0; lane < kLanes; ++lane) {
    const u64 high = sizeof(Real) == 8 ? result[kLanes + lane] : 0;
    auto value = fromBits<Real>(high << 32 | result[lane]) * scale;
    if (clamps) value = value > 1 ? 1 : value <= 0 || (isNan(value) && nanToZero) ? 0 : value;
    const u64 bits = bitsOf(Real(value));
    result[lane] = bits;
    if (sizeof(Real) == 8) result[kLanes + lane] = bits >> 32;
  }
}

[[gnu::noinline]] void applyOutputModifiers(const Mode& mode, const Instruction& in, u32* result) {
  constexpr float kScales[] = {1, 2, 4, 0.5};
  const Type type = in.result.type;
  // The hardware ignores `omod` in IEEE mode, and where results keep their denormals.
  const bool scales = (mode.bits() & Mode::kIeee) == 0 && mode.flushesResult(type);
  const float scale = scales ? kScales[in.outputScale] : 1;
  const bool nanToZero = (mode.bits() & Mode::kClampsNanToZero) != 0;
  if (type == Type::F16) scaleAndClamp<Half>(result, scale, in.clamps, nanToZero);
  if (type == Type::F32) scaleAndClamp<float>(result, scale, in.clamps, nanToZero);
  if (type == Type::F64) scaleAndClamp<double>(result, scale, in.clamps, nanToZero);
}

void placePart(u32* result, const u32* old, Part part, Rest rest) {
  const unsigned up = 32 - widthOf(part);
  const unsigned down = up - shiftOf(part);
  const u32 own = ~0U << up >> down;
  const u32 fromNew = rest == Rest::SignExtended ? ~0U : own;
  const u32 fromOld = rest == Rest::Preserved ? ~own : 0;
  HIPSIM_INDEPENDENT_LANES
  for (unsigned lane = 0; lane < kLanes; ++lane) {
    const u32 placed = static_cast<i32>(result[lane] << up) >> down;
    result[lane] = (placed & fromNew) | (old[lane] & fromOld);
  }
}

template <unsigned Count>
void compute(Wavefront& wave, const Instruction& in, const Operand* operands, u32* result,
             u32* flags) {
  Staging staging[Count];
  const u32* sources[4] = {};
#pragma GCC unroll 4
  for (unsigned i = 0; i < Count; ++i) sources[i] = fetch(wave, operands[i], staging[i].dwords);
  if (wave.hostFlushes && in.isFlushedByHost) {
    in.lanes(result, flags, sources[0], sources[1], sources[2], sources[3]);
    return;
  }
#pragma GCC unroll 4
  for (unsigned i = 0; i < Count; ++i) {
    if (!wave.mode.flushesSource(operands[i].type) || in.operation->has(kKeepsDenormals)) continue;
    flushDenormals(staging[i].dwords, sources[i], operands[i].type);
    sources[i] = staging[i].dwords;
  }
  in.lanes(result, flags, sources[0], sources[1], sources[2], sources[3]);
  if (in.result.modified && (in.clamps || in.outputScale != 0))
    applyOutputModifiers(wave.mode, in, result);
  if (wave.mode.flushesResult(in.result.type)) flushDenormals(result, result, in.result.type);
}

void commit(Wavefront& wave, const Operand& operand, const u32* result, u64 lanes) {
  for (unsigned i = 0; i < operand.dwords; ++i)
    copyLanes(wave.vector(operand.index + i), result + i * kLanes, lanes);
}

[[gnu::noinline]] void executeInUnusualMode(Wavefront& wave, const Instruction& in) {
  const Mode mode = wave.mode;
  Instruction adjusted = in;
  if ((mode.bits() & Mode::kIndexesRegisters) != 0) {
    const u32 m0 = wave.scalars[kM0];
    for (unsigned i = 0; i < 4; ++i) {
      Operand& operand = i < 3 ? adjusted.sources[i] : adjusted.result;
      if (operand.kind != Kind::Vector || !field(m0, 12 + i)) continue;
      operand.index = lesser<u32>(operand.index + field(m0, 0, 8), 2 * kFirstAccumulator);
    }
  }
  const bool isSingle = in.result.type == Type::F32 && in.sources[0].type != Type::F64;
  const HostRounding rounding(field(mode.bits(), isSingle ? 0 : 2, 2));
  wave.mode.set(mode.bits() & ~(Mode::kIndexesRegisters | 0xf));
  const bool hostFlushed = std::exchange(wave.hostFlushes, false);
  vectorExecution(adjusted)(wave, adjusted);
  wave.hostFlushes = hostFlushed;
  wave.mode = mode;
}

template <unsigned Count>
void executePlain(Wavefront& wave, const Instruction& in) {
  if (wave.mode.isUnusual()) [[unlikely]] {
    executeInUnusualMode(wave, in);
    return;
  }
  const u64 lanes = wave.exec();
  u32* const registers = wave.vector(in.result.index);
  const bool inPlace = lanes == kAllLanes && !in.result.modified;
  Staging result;
  Staging flags;
  compute<Count>(wave, in, in.sources.data(), inPlace ? registers : result.dwords, flags.dwords);
  if (!inPlace) {
    if (in.result.part != Part::Dword) placePart(result.dwords, registers, in.result.part, in.rest);
    commit(wave, in.result, result.dwords, lanes);
  }
  if (in.writesFlags) {
    const u64 mask = collectMask(flags.dwords) & lanes;
    wave.setPair(in.flags.index, mask);
    if (in.operation->has(kWritesExec)) wave.setPair(kExec, mask);
  }
}

template <unsigned Count>
void executePacked(Wavefront& wave, const Instruction& in) {
  if (wave.mode.isUnusual()) [[unlikely]] {
    executeInUnusualMode(wave, in);
    return;
  }
  Staging low;
  Staging high;
  compute<Count>(wave, in, in.sources.data(), low.dwords, nullptr);
  compute<Count>(wave, in, in.upperSources.data(), high.dwords, nullptr);
  if (in.result.dwords == 1) {
    for (unsigned lane = 0; lane < kLanes; ++lane) low.dwords[lane] |= high.dwords[lane] << 16;
  } else {
    copyLanes(wave.vector(in.result.index + 1), high.dwords, wave.exec());
  }
  copyLanes(wave.vector(in.result.index), low.dwords, wave.exec());
}

constexpr int kNoLane = -1;
constexpr int kUnknownControl = -2;
constexpr unsigned kRowBroadcast = 0x150;

int dppSourceLane(unsigned control, int lane) {
  const int row = lane & ~15;
  const int column = lane & 15;
  const int count = static_cast<int>(control & 15);
  if (control < 0x100) return (lane & ~3) + static_cast<int>(field(control, 2 * (lane & 3), 2));
  switch (control & ~15U) {
    case 0x100:  // row_shl
      return column + count < 16 ? lane + count : kNoLane;
    case 0x110:  // row_shr
      return column >= count ? lane - count : kNoLane;
    case 0x120:  // row_ror
      return row + ((column - count) & 15);
    case kRowBroadcast:
      return row + count;
    default:
      break;
  }
  switch (control) {
    case 0x130:  // wave_shl
      return lane < 63 ? lane + 1 : kNoLane;
    case 0x134:  // wave_rol
      return (lane + 1) & 63;
    case 0x138:  // wave_shr
      return lane > 0 ? lane - 1 : kNoLane;
    case 0x13c:  // wave_ror
      return (lane - 1) & 63;
    case 0x140:  // row_mirror
      return lane ^ 15;
    case 0x141:  // row_half_mirror
      return lane ^ 7;
    case 0x142:  // row_bcast:15
      return row > 0 ? row - 1 : kNoLane;
    case 0x143:  // row_bcast:31
      return lane >= 32 ? 31 : kNoLane;
    default:
      return kUnknownControl;
  }
}

HostVectors detectHostVectors() {
  __builtin_cpu_init();
  const char* const setting = std::getenv("HIPSIM_VECTORS");
  const std::string_view limit = setting ? setting : "";
  if (limit == "sse2" || !__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") ||
      !__builtin_cpu_supports("bmi2"))
    return HostVectors::Sse2;
  if (limit == "avx2" || !__builtin_cpu_supports("avx512vl") ||
      !__builtin_cpu_supports("avx512bw") || !__builtin_cpu_supports("avx512dq"))
    return HostVectors::Avx2;
  return HostVectors::Avx512;
}

}  // namespace

HostVectors hostVectors() {
  static const HostVectors best = detectHostVectors();
  return best;
}

Execute vectorExecution(const Instruction& instruction) {
  static const Execute kPlain[] = {fastest<executePlain<1>>(), fastest<executePlain<2>>(),
                                   fastest<executePlain<3>>(), fastest<executePlain<4>>()};
  static const Execute kTwice[] = {fastest<executePacked<1>>(), fastest<executePacked<2>>(),
                                   fastest<executePacked<3>>()};
  return (instruction.operation->has(kPacked) ? kTwice : kPlain)[instruction.sourceCount - 1];
}

bool isKnownDppControl(Target target, unsigned control) {
  if ((control & ~15U) == kRowBroadcast) return target == Target::Gfx90a;
  return dppSourceLane(control, 0) != kUnknownControl;
}

void executeDpp(Wavefront& wave, const Instruction& instruction) {
  const u64 exec = wave.exec();
  const Operand& source = instruction.sources[0];
  u64 lanes = exec & instruction.dpp.enabledLanes;
  forEachLane(lanes, [&](unsigned lane) {
    const int from = dppSourceLane(instruction.dpp.control, static_cast<int>(lane));
    const bool exists = from >= 0 && field(exec, from);
    if (!exists && !instruction.dpp.readsZero) lanes &= ~(u64{1} << lane);
    for (unsigned i = 0; i < source.dwords; ++i) {
      wave.vector(Wavefront::kSpareRegister + i)[lane] =
          exists ? wave.vector(source.index + i)[from] : 0;
    }
  });
  Instruction gathered = instruction;
  gathered.sources[0].index = Wavefront::kSpareRegister;
  wave.setPair(kExec, lanes);
  vectorExecution(gathered)(wave, gathered);
  if (!instruction.operation->has(kWritesExec)) wave.setPair(kExec, exec);
}

}  // namespace hipsim
