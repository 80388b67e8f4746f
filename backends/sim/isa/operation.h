// What an opcode does, apart from where its operands are.
#pragma once

#include <array>
#include <string_view>

#include "backends/sim/isa/instruction.h"

namespace hipsim {

enum Trait : u32 {
  kAccumulates = 1U << 0,     ///< The last source is the result's register.
  kLiteralFactor = 1U << 1,   ///< The second source is a literal.
  kLiteralAddend = 1U << 2,   ///< The third source is a literal.
  kKeepsOtherHalf = 1U << 3,  ///< A 16-bit result leaves the rest of its register alone.
  kWritesHighHalf = 1U << 4,
  kWritesExec = 1U << 5,
  kScalarResult = 1U << 6,
  kKeepsDenormals = 1U << 7,  ///< The denormal mode does not apply to the sources.
  kPacked = 1U << 8,          ///< It runs once for each half of the result.
  kMixesPrecision = 1U << 9,
  kReadsAccumulator = 1U << 10,
  kWritesAccumulator = 1U << 11,
  kMatrix = 1U << 12,
  kLiteralSource = 1U << 13,  ///< The first source is a literal.
  kNoAddress = 1U << 14,
  kOneRegister = 1U << 15,    ///< Its only source is in the field for an address.
  kFlushedByHost = 1U << 16,  ///< Plain arithmetic, for which the host's way of flushing will do.
};

/// The value that an atomic operation leaves in memory.
using Update = u64 (*)(u64 old, u64 data, u64 second);

/// What a memory instruction moves for each lane.
struct Transfer {
  enum class Kind : u8 { None, Load, Store, Atomic };

  Kind kind = Kind::None;
  u8 bytes = 0;
  bool signExtends = false;
  Part part = Part::Dword;
  Update update = nullptr;
  bool hasSecondData = false;
  bool isExchange = false;  ///< What locks are made of.
  bool returnsOld = false;  ///< In LDS. Elsewhere a bit of the instruction decides.
  u8 pairStride = 0;        ///< In LDS: two addresses, whose offsets count this many elements.

  [[nodiscard]] constexpr u8 dwords() const { return (bytes + 3) / 4; }
};

struct Operation {
  Execute execute = nullptr;  ///< Null where `lanes` says it all.
  LaneFunction lanes = nullptr;
  LaneFunction saturatingLanes = nullptr;  ///< For an integer result with the `clamp` modifier.
  Type result = Type::None;
  bool setsFlag = false;
  std::array<Type, 4> sources{};
  u32 traits = 0;
  u16 flops = 0;  ///< For each lane.
  u8 matrixDwords = 0;
  Transfer transfer;

  [[nodiscard]] bool has(u32 trait) const { return (traits & trait) != 0; }
  Operation& with(u32 more) {
    traits |= more;
    return *this;
  }
  Operation& counting(u16 operations) {
    flops = operations;
    return *this;
  }
};

/// Null if the simulator does not have it.
const Operation* findOperation(std::string_view name);

}  // namespace hipsim
