// A decoded instruction of gfx906 or gfx90a.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace hipsim {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using i8 = std::int8_t;
using i16 = std::int16_t;
using i32 = std::int32_t;
using i64 = std::int64_t;

enum class Target : u8 { Gfx906, Gfx90a };
constexpr const char* nameOf(Target target) {
  return target == Target::Gfx906 ? "gfx906" : "gfx90a";
}

inline constexpr unsigned kLanes = 64;
inline constexpr u64 kAllLanes = ~u64{0};

/// `count` bits of `word`, from bit `first` upwards.
constexpr u32 field(u64 word, unsigned first, unsigned count = 1) {
  return (word >> first) & ((u64{1} << count) - 1);
}

// Scalar registers, by the numbers that name them in an operand.
inline constexpr u16 kVcc = 106;
inline constexpr u16 kM0 = 124;
inline constexpr u16 kExec = 126;
inline constexpr u16 kScc = 253;
/// The accumulation registers of gfx90a follow the ordinary vector registers.
inline constexpr u16 kFirstAccumulator = 256;

// A flat address with one of these upper halves is an offset into LDS or scratch memory.
inline constexpr u32 kSharedAperture = 0x10000;
inline constexpr u32 kPrivateAperture = 0x20000;

// clang-format off
enum class Encoding : u8 {
  Sop2, Sopk, Sop1, Sopc, Sopp, Smem,
  Vop2, Vop1, Vopc, Vop3, Vop3p,
  Ds, Flat, Global, Scratch, Mubuf, Mtbuf, Mimg, Unknown
};
// clang-format on

/// `Bit` is SCC to a scalar instruction, and the lane's bit of a mask to a vector instruction.
enum class Type : u8 { None, Bit, B16, B32, I32, B64, I64, F16, F32, F64, F16Pair };
constexpr bool isWide(Type type) {
  return type == Type::B64 || type == Type::I64 || type == Type::F64;
}
constexpr bool isNarrow(Type type) { return type == Type::B16 || type == Type::F16; }
constexpr bool isFloat(Type type) { return type >= Type::F16 && type <= Type::F64; }

/// The bits of a register that an operand means. SDWA numbers them as far as `Dword`.
enum class Part : u8 { Byte0, Byte1, Byte2, Byte3, Word0, Word1, Dword, Lows, Highs, Swapped };

/// What becomes of the rest of a register when a part is written.
enum class Rest : u8 { Zeroed, SignExtended, Preserved };

/// What an instruction needs of the host's handling of denormals.
enum class Denormals : u8 { Unused, AsFloatMode, Kept };

struct Operand {
  enum class Kind : u8 { None, Vector, Scalar, Constant };

  Kind kind = Kind::None;
  Type type = Type::None;
  u8 dwords = 0;
  Part part = Part::Dword;
  u16 index = 0;
  bool modified = false;  ///< Whether any of the modifiers applies.
  bool signExtends : 1 = false;
  bool widensHalf : 1 = false;  ///< A half stands where the operation takes a float.
  u32 clearedSigns = 0;         ///< The `abs` modifier, as bits of the highest dword.
  u32 flippedSigns = 0;         ///< The `neg` modifier.
  u64 constant = 0;

  explicit operator bool() const { return kind != Kind::None; }
};

struct Instruction;
struct Operation;
struct Wavefront;

using Execute = void (*)(Wavefront&, const Instruction&);
/// Computes all 64 lanes. The high dwords of a 64-bit value follow its 64 low dwords.
using LaneFunction = void (*)(u32* result, u32* flags, const u32* a, const u32* b, const u32* c,
                              const u32* d);

/// The sources of a memory instruction, by position.
enum MemorySource : u8 { kAddress, kData, kBase, kScalarOffset, kSecondData = kBase };

/// Most instructions need only what lies in the first two cache lines.
struct alignas(64) Instruction {
  Execute execute = nullptr;
  LaneFunction lanes = nullptr;
  mutable const Instruction* following = nullptr;  ///< Known once execution has gone on to it.
  u8 dwords = 1;
  u8 sourceCount = 0;
  Denormals denormals = Denormals::Unused;
  bool isFlushedByHost = false;
  bool writesFlags = false;
  bool clamps = false;
  u8 outputScale = 0;  ///< The `omod` modifier.
  Rest rest = Rest::Zeroed;

  Operand result;
  std::array<Operand, 4> sources;
  Operand flags;                        ///< Receives a comparison's result, or a carry.
  std::array<Operand, 3> upperSources;  ///< For the upper half of a packed result.

  const Operation* operation = nullptr;
  Encoding encoding = Encoding::Unknown;
  i32 offset = 0;           ///< Added to a memory address.
  bool isCoherent = false;  ///< A load that must see other threads' stores: volatile, or atomic.
  struct {
    u16 control = 0;
    u64 enabledLanes = 0;
    bool readsZero = false;  ///< A lane with no source gets zero, and is not disabled.
  } dpp;
  struct {
    bool indexed = false, hasOffset = false;
  } buffer;
  struct {
    u8 broadcastBits = 0, broadcastBlock = 0, lanePattern = 0;
  } matrix;

  std::string_view name;
  const char* missing = nullptr;  ///< What the simulator lacks to run it, if anything.
};

}  // namespace hipsim
