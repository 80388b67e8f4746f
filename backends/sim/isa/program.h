// Machine code, decoded once as it is first reached.
#pragma once

#include <cstddef>
#include <vector>

#include "backends/sim/isa/instruction.h"

namespace hipsim {

/// Any number of threads may run one program.
class Program {
 public:
  Program(Target target, const u32* code, std::size_t dwords);
  ~Program();
  Program(const Program&) = delete;
  Program& operator=(const Program&) = delete;

  /// Null outside the code.
  const Instruction* at(u64 address) {
    const u64 index = indexOf(address);
    if (index >= dwords_) return nullptr;
    const Instruction* known = __atomic_load_n(&decoded_[index], __ATOMIC_ACQUIRE);
    return known ? known : decodeAt(index);
  }

  /// The same for the address at which `previous` ends, which is quicker.
  const Instruction* after(const Instruction& previous, u64 address) {
    const Instruction* next = __atomic_load_n(&previous.following, __ATOMIC_ACQUIRE);
    if (next) [[likely]]
      return next;
    next = at(address);
    __atomic_store_n(&previous.following, next, __ATOMIC_RELEASE);
    return next;
  }

  /// How often wavefronts have run an instruction, and the sum of their active lanes.
  struct Runs {
    u64 times = 0, lanes = 0;
  };
  /// Until this is called, `addRun` does nothing. No wavefront may be running.
  void countRuns() { runs_.resize(dwords_); }
  void addRun(u64 address, u64 activeLanes);
  [[nodiscard]] Runs runsAt(u64 address) const;

 private:
  [[nodiscard]] u64 indexOf(u64 address) const {
    return (address - reinterpret_cast<u64>(code_)) / 4;
  }
  const Instruction* decodeAt(std::size_t index);

  Target target_;
  const u32* code_;
  std::size_t dwords_;
  const Instruction** decoded_;
  std::vector<Runs> runs_;
};

}  // namespace hipsim
