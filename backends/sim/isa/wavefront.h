// The state of a wavefront, and what it needs from the workgroup around it.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "backends/sim/isa/instruction.h"
#include "backends/sim/isa/operation.h"

namespace hipsim {

class Program;

enum class Fault { Unsupported, Trap, WildJump, OutsideScratch, MisalignedAtomic, GridBarrier };

/// What one instruction is about to do to global memory or LDS.
struct MemoryAccess {
  Transfer::Kind kind;
  unsigned bytes;
  u64 lanes;
  const u64* addresses;    ///< For each lane. In LDS they count from its start.
  bool isUniform = false;  ///< All the lanes have one address.
  bool isDense = false;    ///< All 64 lanes are active, and each follows on the one before.
  bool isScalar = false;
};

class Workgroup {
 public:
  virtual void observeGlobal(const Wavefront& wave, const MemoryAccess& access) = 0;
  virtual void observeLds(const Wavefront& wave, const MemoryAccess& access) = 0;
  /// The wavefront has asked the host for a service.
  virtual void interrupt(const Wavefront& wave) = 0;
  [[noreturn]] virtual void stop(const Wavefront& wave, Fault fault, const char* detail,
                                 unsigned lane) = 0;

 protected:
  ~Workgroup() = default;
};

/// Executed instructions, by the classes of AMD's counters.
struct InstructionCounts {
  u64 all = 0, vectorAlu = 0, scalarAlu = 0, scalarFetch = 0, lds = 0, flat = 0;
  u64 vectorFetch = 0, vectorWrite = 0, matrix = 0;
  u64 activeLanes = 0;  ///< Summed over the vector ALU instructions.
  u64 halfFlops = 0, floatFlops = 0, doubleFlops = 0;
};

/// The MODE register.
class Mode {
 public:
  static constexpr u32 kClampsNanToZero = 1U << 8;
  static constexpr u32 kIeee = 1U << 9;
  static constexpr u32 kIndexesRegisters = 1U << 27;

  void set(u32 bits);
  [[nodiscard]] u32 bits() const { return bits_; }
  [[nodiscard]] bool flushesSource(Type type) const { return contains(flushedSources_, type); }
  [[nodiscard]] bool flushesResult(Type type) const { return contains(flushedResults_, type); }
  [[nodiscard]] bool flushesAllFloats() const { return field(bits_, 4, 2) == 0; }
  /// Whether vector instructions are indexed, or round other than to nearest.
  [[nodiscard]] bool isUnusual() const { return (bits_ & (kIndexesRegisters | 0xf)) != 0; }

 private:
  static bool contains(u32 types, Type type) { return field(types, static_cast<u8>(type)) != 0; }

  u32 bits_ = 0;
  u32 flushedSources_ = 0;
  u32 flushedResults_ = 0;
};

struct Wavefront {
  enum class State : u8 { Running, AtBarrier, AtGridBarrier, Yielded, Ended };

  /// The widest operand may start in the last register. DPP gathers a source in the spare pair.
  static constexpr unsigned kSpareRegister = 2 * kFirstAccumulator + 32;
  static constexpr unsigned kVectorRegisters = kSpareRegister + 2;

  u64 pc = 0;  ///< During an instruction, the address of the next.
  State state = State::Ended;
  bool isObserved = false;
  bool hostFlushes = false;    ///< Whether the host now flushes denormals.
  bool changedMemory = false;  ///< Set by what may have changed global memory.
  int loopsLeft = 0;           ///< Backward jumps until it yields.
  bool isPolling = false;      ///< It has slept since its last barrier.
  Mode mode;
  const Instruction* current = nullptr;
  Program* program = nullptr;
  Workgroup* workgroup = nullptr;
  unsigned index = 0;  ///< In its workgroup.
  u32 hardwareId = 0;
  std::span<u8> lds;
  std::vector<u32> scratch;  ///< As in hardware, the lanes' dwords are interleaved.
  std::vector<u64> returnAddresses;
  std::array<u32, 272> scalars{};
  alignas(64) u32 vectors[kVectorRegisters * kLanes];

  /// Runs until the state changes. `counts` may be null.
  void run(InstructionCounts* counts);

  [[nodiscard]] u32* vector(unsigned number) { return &vectors[number * kLanes]; }
  [[nodiscard]] u64 pair(unsigned number) const {
    u64 value = 0;
    __builtin_memcpy(&value, &scalars[number], sizeof value);
    return value;
  }
  void setPair(unsigned number, u64 value) {
    __builtin_memcpy(&scalars[number], &value, sizeof value);
  }
  [[nodiscard]] u64 exec() const { return pair(kExec); }
  [[nodiscard]] bool scc() const { return scalars[kScc] != 0; }
  /// The value of an operand that is not in vector registers; zero if there is none.
  [[nodiscard]] u64 uniform(const Operand& operand) const {
    if (operand.kind != Operand::Kind::Scalar) return operand.constant;
    return operand.dwords == 1 ? scalars[operand.index] : pair(operand.index);
  }
  void jump(u64 address) {
    if (address < pc && --loopsLeft <= 0) state = State::Yielded;
    pc = address;
  }
  [[noreturn]] void stop(Fault fault, const char* detail = "", unsigned lane = kLanes) const;
};

/// Calls `visit` with each lane of a mask, lowest first.
template <typename Visit>
void forEachLane(u64 lanes, Visit visit) {
  for (; lanes != 0; lanes &= lanes - 1) visit(static_cast<unsigned>(__builtin_ctzll(lanes)));
}

inline unsigned firstLane(u64 lanes) { return lanes == 0 ? 0 : __builtin_ctzll(lanes); }

}  // namespace hipsim
