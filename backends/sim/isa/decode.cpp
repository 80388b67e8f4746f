#include "backends/sim/isa/decode.h"

#include <algorithm>
#include <bit>

#include "backends/sim/isa/opcodes.h"
#include "backends/sim/isa/operation.h"
#include "backends/sim/isa/vector_unit.h"
#include "backends/sim/isa/wavefront.h"

namespace hipsim {
namespace {

using Kind = Operand::Kind;

struct Format {
  Encoding encoding;
  u32 mask, value;
  u8 opcodeShift, opcodeBits, dwords;
};

// The first that matches is meant.
constexpr Format kFormats[] = {
    {Encoding::Sop1, 0xff800000, 0xbe800000, 8, 8, 1},
    {Encoding::Sopc, 0xff800000, 0xbf000000, 16, 7, 1},
    {Encoding::Sopp, 0xff800000, 0xbf800000, 16, 7, 1},
    {Encoding::Sopk, 0xf0000000, 0xb0000000, 23, 5, 1},
    {Encoding::Sop2, 0xc0000000, 0x80000000, 23, 7, 1},
    {Encoding::Smem, 0xfc000000, 0xc0000000, 18, 8, 2},
    {Encoding::Vop1, 0xfe000000, 0x7e000000, 9, 8, 1},
    {Encoding::Vopc, 0xfe000000, 0x7c000000, 17, 8, 1},
    {Encoding::Vop2, 0x80000000, 0x00000000, 25, 6, 1},
    {Encoding::Vop3p, 0xff800000, 0xd3800000, 16, 7, 2},
    {Encoding::Vop3, 0xfc000000, 0xd0000000, 16, 10, 2},
    {Encoding::Ds, 0xfc000000, 0xd8000000, 17, 8, 2},
    {Encoding::Flat, 0xfc00c000, 0xdc000000, 18, 7, 2},
    {Encoding::Scratch, 0xfc00c000, 0xdc004000, 18, 7, 2},
    {Encoding::Global, 0xfc00c000, 0xdc008000, 18, 7, 2},
    {Encoding::Mubuf, 0xfc000000, 0xe0000000, 18, 7, 2},
    {Encoding::Mtbuf, 0xfc000000, 0xe8000000, 15, 4, 2},
    {Encoding::Mimg, 0xfc000000, 0xf0000000, 18, 7, 2},
    {Encoding::Unknown, 0, 0, 0, 0, 1},
};

// The codes of source operands.
constexpr u32 kZero = 128;
constexpr u32 kLargestInteger = 192;
constexpr u32 kSmallestInteger = 208;
constexpr u32 kSharedBase = 235;
constexpr u32 kPrivateLimit = 238;
constexpr u32 kFirstFloat = 240;
constexpr u32 kSdwa = 249;
constexpr u32 kDpp = 250;
constexpr u32 kLiteral = 255;
constexpr u32 kFirstVector = 256;
constexpr u32 kNoScalarAddress = 0x7f;

// The last is the hardware's 1/(2 pi).
constexpr double kFloats[] = {0.5, -0.5, 1, -1, 2, -2, 4, -4, 0x1.45f306dc9c882p-3};
constexpr u16 kHalves[] = {0x3800, 0xb800, 0x3c00, 0xbc00, 0x4000, 0xc000, 0x4400, 0xc400, 0x3118};

u64 floatConstant(u32 index, Type type) {
  if (isWide(type)) return std::bit_cast<u64>(kFloats[index]);
  if (type == Type::F16 || type == Type::F16Pair) return kHalves[index];
  return std::bit_cast<u32>(static_cast<float>(kFloats[index]));
}

u8 dwordsOf(Type type) { return isWide(type) || type == Type::Bit ? 2 : 1; }

Operand registers(Kind kind, u32 index, unsigned dwords, Type type = Type::B32) {
  return {.kind = kind,
          .type = type,
          .dwords = static_cast<u8>(dwords),
          .index = static_cast<u16>(index)};
}
Operand typed(Kind kind, u32 index, Type type) {
  return type == Type::None ? Operand{} : registers(kind, index, dwordsOf(type), type);
}
Operand constant(u64 value, Type type) {
  return {.kind = Kind::Constant, .type = type, .dwords = dwordsOf(type), .constant = value};
}

i32 signExtended(u32 value, unsigned bits) {
  return static_cast<i32>(value << (32 - bits)) >> (32 - bits);
}

void setSigns(Operand& operand, bool absolute, bool negate) {
  const u32 sign = isNarrow(operand.type) ? 0x8000 : 0x80000000;
  if (operand.type == Type::Bit) return;
  operand.clearedSigns = absolute ? sign : 0;
  operand.flippedSigns = negate ? sign : 0;
}

class Decoder {
 public:
  Decoder(Target target, u64 words, Instruction& instruction)
      : target_(target), words_(words), in_(instruction), operation_(*instruction.operation) {}

  void decodeOperands() {
    switch (in_.encoding) {
      case Encoding::Sop2:
      case Encoding::Sop1:
      case Encoding::Sopc:
        scalar({bits(0, 8), bits(8, 8)});
        break;
      case Encoding::Sopk:
      case Encoding::Sopp:
        scalarWithImmediate();
        break;
      case Encoding::Smem:
        scalarMemory();
        break;
      case Encoding::Vop2:
      case Encoding::Vop1:
      case Encoding::Vopc:
        shortVector();
        break;
      case Encoding::Vop3:
        longVector();
        break;
      case Encoding::Vop3p:
        operation_.has(kMatrix) ? matrix() : packedVector();
        break;
      case Encoding::Ds:
        dataShare();
        break;
      case Encoding::Mubuf:
        buffer();
        break;
      default:
        flat();
    }
  }

 private:
  [[nodiscard]] u32 bits(unsigned first, unsigned count = 1) const {
    return field(words_, first, count);
  }
  [[nodiscard]] Type sourceType(unsigned position) const { return operation_.sources[position]; }
  [[nodiscard]] bool isAccumulator(unsigned position) const {
    return operation_.has(kAccumulates) && position + 1 == in_.sourceCount;
  }

  Operand literal(Type type) {
    if (in_.encoding == Encoding::Vop3 || in_.encoding == Encoding::Vop3p)
      in_.missing = "a literal in a 64-bit encoding";
    in_.dwords = 2;
    const u32 value = bits(32, 32);
    if (type == Type::F64) return constant(u64{value} << 32, type);
    return constant(type == Type::I64 ? i64{static_cast<i32>(value)} : i64{value}, type);
  }

  Operand source(u32 code, Type type) {
    if (code >= kFirstVector) return typed(Kind::Vector, code - kFirstVector, type);
    if (code < kZero || code == kScc) return typed(Kind::Scalar, code, type);
    if (code <= kLargestInteger) return constant(code - kZero, type);
    if (code <= kSmallestInteger) return constant(i64{kLargestInteger} - code, type);
    if (code == kLiteral) return literal(type);
    if (code - kFirstFloat < std::size(kFloats))
      return constant(floatConstant(code - kFirstFloat, type), type);
    if (code >= kSharedBase && code <= kPrivateLimit) {
      const u64 aperture = code - kSharedBase < 2 ? kSharedAperture : kPrivateAperture;
      return constant(aperture << 32 | ((code - kSharedBase) % 2 == 0 ? 0 : ~u32{0}), type);
    }
    in_.missing = "this special source operand";
    return constant(0, type);
  }

  void scalar(std::array<u32, 2> codes) {
    in_.result = typed(Kind::Scalar, bits(16, 7), operation_.result);
    for (unsigned i = 0; i < in_.sourceCount; ++i) {
      if (sourceType(i) == Type::Bit) continue;
      in_.sources[i] = isAccumulator(i) ? in_.result : source(codes[i], sourceType(i));
    }
  }

  void scalarWithImmediate() {
    const bool readsRegister = in_.sourceCount == 2 && operation_.result == Type::None;
    const u32 first = operation_.has(kLiteralSource) ? kLiteral : bits(16, 7);
    scalar({readsRegister ? first : kZero, kZero});
    Operand& immediate = in_.sources[readsRegister ? 1 : 0];
    immediate.constant = immediate.type == Type::I32 ? signExtended(bits(0, 16), 16) : bits(0, 16);
  }

  void scalarMemory() {
    const Transfer& transfer = operation_.transfer;
    in_.result = typed(Kind::Scalar, bits(6, 7), operation_.result);
    if (transfer.kind == Transfer::Kind::None) return;
    const unsigned dwords = transfer.dwords();
    if (transfer.kind != Transfer::Kind::Load) {
      in_.sources[kData] = registers(Kind::Scalar, bits(6, 7), dwords << transfer.hasSecondData);
    }
    if (returnsData(bits(16))) in_.result = registers(Kind::Scalar, bits(6, 7), dwords);
    in_.sources[kBase] = registers(Kind::Scalar, bits(0, 6) * 2, 2);
    const bool hasImmediate = bits(17);
    if (hasImmediate) in_.offset = signExtended(bits(32, 21), 21);
    if (bits(14) || !hasImmediate)
      in_.sources[kScalarOffset] = registers(Kind::Scalar, bits(bits(14) ? 57 : 32, 7), 1);
  }

  void vectorResult(u32 index) {
    const Kind kind = operation_.has(kScalarResult) ? Kind::Scalar : Kind::Vector;
    if (operation_.has(kWritesAccumulator)) index += kFirstAccumulator;
    in_.result = typed(kind, index, operation_.result);
    if (operation_.has(kKeepsOtherHalf)) {
      in_.result.part = operation_.has(kWritesHighHalf) ? Part::Word1 : Part::Word0;
      in_.rest = Rest::Preserved;
    }
  }

  void vectorSources(std::array<u32, 4> codes) {
    for (unsigned i = 0; i < in_.sourceCount; ++i) {
      in_.sources[i] = isAccumulator(i) ? typed(Kind::Vector, in_.result.index, sourceType(i))
                                        : source(codes[i], sourceType(i));
    }
    if (operation_.has(kReadsAccumulator)) in_.sources[0].index += kFirstAccumulator;
  }

  void shortVector() {
    const u32 first = bits(0, 9);
    const u32 second = kFirstVector + bits(9, 8);
    vectorResult(bits(17, 8));
    if (operation_.setsFlag) in_.flags = typed(Kind::Scalar, kVcc, Type::Bit);
    if (first == kSdwa) {
      subDword();
    } else if (first == kDpp) {
      dataParallel();
    } else if (operation_.has(kLiteralFactor)) {
      vectorSources({first, kLiteral, second});
    } else {
      vectorSources({first, second, operation_.has(kLiteralAddend) ? kLiteral : kVcc});
    }
  }

  void subDword() {
    in_.dwords = 2;
    vectorSources({bits(32, 8) + (bits(55) ? 0 : kFirstVector),
                   bits(9, 8) + (bits(63) ? 0 : kFirstVector), kVcc});
    for (unsigned i = 0; i < std::min<unsigned>(in_.sourceCount, 2); ++i) {
      const unsigned at = 48 + 8 * i;
      in_.sources[i].part = subDwordPart(bits(at, 3));
      in_.sources[i].signExtends = bits(at + 3);
      setSigns(in_.sources[i], bits(at + 5), bits(at + 4));
    }
    if (in_.encoding == Encoding::Vopc) {
      if (bits(47)) in_.flags.index = bits(40, 7);
      return;
    }
    in_.result.part = subDwordPart(bits(40, 3));
    in_.rest = static_cast<Rest>(std::min(bits(43, 2), 2U));
    in_.clamps = bits(45);
    in_.outputScale = bits(46, 2);
  }

  static Part subDwordPart(u32 code) { return std::min(static_cast<Part>(code), Part::Dword); }

  void dataParallel() {
    in_.dwords = 2;
    vectorSources({kFirstVector + bits(32, 8), kFirstVector + bits(9, 8), kVcc});
    setSigns(in_.sources[0], bits(53), bits(52));
    setSigns(in_.sources[1], bits(55), bits(54));
    in_.dpp.control = bits(40, 9);
    in_.dpp.readsZero = bits(51);
    for (unsigned lane = 0; lane < kLanes; ++lane) {
      if (bits(60 + lane / 16) && bits(56 + lane / 4 % 4)) in_.dpp.enabledLanes |= u64{1} << lane;
    }
    if (!isKnownDppControl(target_, in_.dpp.control) || operation_.execute ||
        operation_.has(kPacked))
      in_.missing = "this use of DPP";
    in_.execute = executeDpp;
  }

  [[nodiscard]] std::array<u32, 4> longSourceCodes() const {
    return {bits(32, 9), bits(41, 9), bits(50, 9), kVcc};
  }

  void longVector() {
    vectorResult(bits(0, 8));
    vectorSources(longSourceCodes());
    // A carry's register takes the place of the `abs` and `op_sel` modifiers.
    const bool carries = operation_.setsFlag && in_.result;
    if (operation_.setsFlag)
      in_.flags = typed(Kind::Scalar, carries ? bits(8, 7) : bits(0, 8), Type::Bit);
    for (unsigned i = 0; i < std::min<unsigned>(in_.sourceCount, 3); ++i) {
      setSigns(in_.sources[i], !carries && bits(8 + i), bits(61 + i));
      if (!carries && bits(11 + i) && isNarrow(sourceType(i))) in_.sources[i].part = Part::Word1;
    }
    if (operation_.has(kKeepsOtherHalf) && bits(14)) in_.result.part = Part::Word1;
    in_.clamps = bits(15) && in_.result;
    in_.outputScale = bits(59, 2);
  }

  void packedVector() {
    vectorResult(bits(0, 8));
    vectorSources(longSourceCodes());
    in_.clamps = bits(15);
    constexpr unsigned kUpperSelectors[] = {59, 60, 14};
    for (unsigned i = 0; i < in_.sourceCount; ++i) {
      Operand& operand = in_.sources[i];
      const bool selector = bits(11 + i);
      const bool upperSelector = bits(kUpperSelectors[i]);
      if (operation_.has(kPacked)) {
        in_.upperSources[i] = half(operand, upperSelector, bits(8 + i));
        operand = half(operand, selector, bits(61 + i));
      } else if (operation_.has(kMixesPrecision)) {
        if (upperSelector) operand = widenedHalf(longSourceCodes()[i], selector);
        setSigns(operand, bits(8 + i), bits(61 + i));
      } else if (operand.type == Type::F16Pair || (i < 2 && in_.name.starts_with("v_dot2"))) {
        constexpr Part kParts[2][2] = {{Part::Lows, Part::Dword}, {Part::Swapped, Part::Highs}};
        operand.part = kParts[selector][upperSelector];
        operand.flippedSigns = bits(61 + i) << 15 | bits(8 + i) << 31;
      } else {
        setSigns(operand, false, bits(61 + i));
      }
    }
    if (!operation_.has(kPacked) || isNarrow(operation_.result)) return;
    in_.result.dwords = 2;
    if (in_.sourceCount == 1) {
      // v_pk_mov_b32 takes each half from a source of its own.
      in_.upperSources[0] = half(source(bits(41, 9), Type::B32), bits(12), false);
    }
  }

  static Operand half(Operand operand, bool high, bool negate) {
    setSigns(operand, false, negate);
    if (!high) return operand;
    if (isNarrow(operand.type)) {
      operand.part = Part::Word1;
    } else if (operand.kind != Kind::Constant) {
      ++operand.index;
    }
    return operand;
  }

  Operand widenedHalf(u32 code, bool high) {
    Operand operand = source(code, Type::F16);
    operand.type = Type::F32;
    operand.part = high ? Part::Word1 : Part::Word0;
    operand.widensHalf = true;
    return operand;
  }

  void matrix() {
    const u16 bank = bits(15) ? kFirstAccumulator : 0;
    in_.result = registers(Kind::Vector, bank + bits(0, 8), operation_.matrixDwords);
    vectorSources(longSourceCodes());
    for (unsigned i = 0; i < 2; ++i) {
      if (in_.sources[i].kind != Kind::Vector) in_.missing = "a matrix in scalar registers";
      if (bits(59 + i)) in_.sources[i].index += kFirstAccumulator;
    }
    if (Operand& addend = in_.sources[2]; addend.kind == Kind::Vector) {
      addend.index += bank;
      addend.dwords = operation_.matrixDwords;
    }
    in_.matrix.broadcastBits = bits(8, 3);
    in_.matrix.broadcastBlock = bits(11, 4);
    in_.matrix.lanePattern = bits(61, 3);
  }

  [[nodiscard]] bool returnsData(bool atomicReturns) const {
    const Transfer::Kind kind = operation_.transfer.kind;
    return kind == Transfer::Kind::Load || (kind == Transfer::Kind::Atomic && atomicReturns);
  }

  [[nodiscard]] Operand dataRegisters(unsigned at, unsigned dwords, unsigned bankBit) const {
    const bool accumulators = target_ == Target::Gfx90a && bits(bankBit);
    return registers(Kind::Vector, bits(at, 8) + (accumulators ? kFirstAccumulator : 0), dwords);
  }

  void dataShare() {
    const Transfer& transfer = operation_.transfer;
    const unsigned dwords = transfer.dwords();
    in_.offset = bits(0, 16);
    if (!operation_.has(kNoAddress))
      in_.sources[kAddress] = registers(Kind::Vector, bits(32, 8), 1);
    if (operation_.has(kOneRegister)) in_.sources[kAddress] = dataRegisters(32, 1, 25);
    if (transfer.kind == Transfer::Kind::None) {
      if (in_.sourceCount == 2) in_.sources[kData] = dataRegisters(40, 1, 25);
      if (operation_.result != Type::None) in_.result = dataRegisters(56, 1, 25);
      return;
    }
    if (bits(16)) in_.missing = "the global data share";
    if (transfer.kind != Transfer::Kind::Load) {
      in_.sources[kData] = dataRegisters(40, dwords, 25);
      if (transfer.hasSecondData || transfer.pairStride != 0)
        in_.sources[kSecondData] = dataRegisters(48, dwords, 25);
    }
    if (returnsData(transfer.returnsOld))
      in_.result = dataRegisters(56, transfer.pairStride != 0 ? 2 * dwords : dwords, 25);
  }

  // The bit that makes a load coherent makes an atomic operation return the old value.
  void vectorMemoryData(unsigned resultAt, bool coherent) {
    const Transfer& transfer = operation_.transfer;
    if (transfer.kind != Transfer::Kind::Load)
      in_.sources[kData] = dataRegisters(40, transfer.dwords() << transfer.hasSecondData, 55);
    in_.isCoherent = coherent;
    if (returnsData(coherent)) in_.result = dataRegisters(resultAt, transfer.dwords(), 55);
  }

  void flat() {
    vectorMemoryData(56, bits(16));
    if (bits(13)) in_.missing = "a load straight into LDS";
    const bool isFlat = in_.encoding == Encoding::Flat;
    const bool isScratch = in_.encoding == Encoding::Scratch;
    const bool hasBase = !isFlat && bits(48, 7) != kNoScalarAddress;
    in_.offset = isFlat ? static_cast<i32>(bits(0, 12)) : signExtended(bits(0, 13), 13);
    if (hasBase) in_.sources[kBase] = registers(Kind::Scalar, bits(48, 7), isScratch ? 1 : 2);
    if (!(isScratch && hasBase))
      in_.sources[kAddress] = registers(Kind::Vector, bits(32, 8), isScratch || hasBase ? 1 : 2);
  }

  void buffer() {
    if (operation_.transfer.kind == Transfer::Kind::None) return;
    vectorMemoryData(40, bits(14));
    if (bits(16)) in_.missing = "a load straight into LDS";
    in_.offset = bits(0, 12);
    in_.buffer.hasOffset = bits(12);
    in_.buffer.indexed = bits(13);
    if (bits(12, 2) != 0)
      in_.sources[kAddress] = registers(Kind::Vector, bits(32, 8), bits(12) + bits(13));
    in_.sources[kBase] = registers(Kind::Scalar, bits(48, 5) * 4, 4);
    in_.sources[kScalarOffset] = source(bits(56, 8), Type::B32);
  }

  Target target_;
  u64 words_;
  Instruction& in_;
  const Operation& operation_;
};

// The 64-bit encoding also holds the opcodes of the three short ones.
std::string_view nameIn(Target target, Encoding encoding, unsigned opcode) {
  constexpr unsigned kFirstVop2 = 256;
  constexpr unsigned kFirstVop1 = 320;
  constexpr unsigned kFirstOwn = 448;
  if (encoding != Encoding::Vop3 || opcode >= kFirstOwn)
    return opcodeName(target, encoding, opcode);
  if (opcode >= kFirstVop1) return opcodeName(target, Encoding::Vop1, opcode - kFirstVop1);
  if (opcode >= kFirstVop2) return opcodeName(target, Encoding::Vop2, opcode - kFirstVop2);
  return opcodeName(target, Encoding::Vopc, opcode);
}

void noteModifiers(Operand& operand) {
  operand.modified = operand.part != Part::Dword || operand.clearedSigns != 0 ||
                     operand.flippedSigns != 0 || operand.widensHalf;
}

Denormals denormalsOf(const Operation& operation) {
  const auto uses = [&](Type type) {
    return operation.result == type || std::ranges::count(operation.sources, type) != 0;
  };
  if (uses(Type::F16) || uses(Type::F16Pair) || uses(Type::F64) || operation.transfer.update ||
      operation.has(kKeepsDenormals | kMixesPrecision | kMatrix))
    return Denormals::Kept;
  return uses(Type::F32) ? Denormals::AsFloatMode : Denormals::Unused;
}

void chooseExecution(Instruction& in) {
  const Operation& operation = *in.operation;
  in.denormals = denormalsOf(operation);
  in.lanes = operation.lanes;
  if (in.clamps && !isFloat(operation.result)) {
    in.lanes = operation.saturatingLanes;
    in.clamps = false;
    if (!in.lanes) in.missing = "the clamp modifier of this instruction";
  }
  std::ranges::for_each(in.sources, noteModifiers);
  std::ranges::for_each(in.upperSources, noteModifiers);
  in.result.modified = in.result.part != Part::Dword || in.clamps || in.outputScale != 0;
  in.isFlushedByHost = operation.has(kFlushedByHost) && !in.result.modified;
  in.writesFlags = static_cast<bool>(in.flags);
  if (!in.execute) in.execute = operation.execute ? operation.execute : vectorExecution(in);
}

void refuse(Wavefront& wave, const Instruction& instruction) {
  wave.stop(Fault::Unsupported, instruction.missing);
}

}  // namespace

Instruction decode(Target target, u64 words) {
  const Format& format = *std::ranges::find_if(
      kFormats, [&](const Format& known) { return (words & known.mask) == known.value; });
  Instruction in;
  in.encoding = format.encoding;
  in.dwords = format.dwords;
  in.name = nameIn(target, format.encoding, field(words, format.opcodeShift, format.opcodeBits));
  in.operation = findOperation(in.name);
  if (in.operation) {
    in.sourceCount = 4 - std::ranges::count(in.operation->sources, Type::None);
    Decoder(target, words, in).decodeOperands();
    chooseExecution(in);
  } else if (in.encoding == Encoding::Mimg) {
    in.missing = "images and textures";
  } else {
    in.missing = in.name.empty() ? "this encoding" : "this instruction";
  }
  if (in.missing) in.execute = refuse;
  return in;
}

}  // namespace hipsim
