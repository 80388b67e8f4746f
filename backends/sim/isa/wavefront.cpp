#include "backends/sim/isa/wavefront.h"

#include <bit>
#include <cstdlib>
#include <new>
#include <utility>

#include "backends/sim/isa/decode.h"
#include "backends/sim/isa/host_vectors.h"
#include "backends/sim/isa/program.h"

namespace hipsim {
namespace {

void countVectorAlu(const Wavefront& wave, const Operation& operation, InstructionCounts& counts) {
  const unsigned lanes = operation.has(kMatrix) ? kLanes : std::popcount(wave.exec());
  ++counts.vectorAlu;
  counts.matrix += operation.has(kMatrix);
  counts.activeLanes += lanes;
  u64& flops = operation.result == Type::F64   ? counts.doubleFlops
               : operation.result == Type::F16 ? counts.halfFlops
                                               : counts.floatFlops;
  flops += u64{operation.flops} * lanes;
}

void count(const Wavefront& wave, const Instruction& instruction, InstructionCounts& counts) {
  if (!instruction.operation) return;
  const Transfer::Kind transfer = instruction.operation->transfer.kind;
  ++counts.all;
  wave.program->addRun(wave.pc - u64{4} * instruction.dwords, wave.exec());
  switch (instruction.encoding) {
    case Encoding::Sopp:
      break;
    case Encoding::Sop2:
    case Encoding::Sopk:
    case Encoding::Sop1:
    case Encoding::Sopc:
      ++counts.scalarAlu;
      break;
    case Encoding::Smem:
      ++counts.scalarFetch;
      break;
    case Encoding::Ds:
      ++counts.lds;
      break;
    case Encoding::Flat:
      ++counts.flat;
      break;
    case Encoding::Global:
    case Encoding::Scratch:
    case Encoding::Mubuf:
      if (transfer == Transfer::Kind::None) break;
      ++(transfer == Transfer::Kind::Load ? counts.vectorFetch : counts.vectorWrite);
      break;
    default:
      countVectorAlu(wave, *instruction.operation, counts);
  }
}

constexpr u32 bitOf(Type type) { return 1U << static_cast<u8>(type); }

}  // namespace

void Mode::set(u32 bits) {
  constexpr u32 kOthers = bitOf(Type::F16) | bitOf(Type::F64);
  bits_ = bits;
  flushedSources_ = (field(bits, 4) ? 0 : bitOf(Type::F32)) | (field(bits, 6) ? 0 : kOthers);
  flushedResults_ = (field(bits, 5) ? 0 : bitOf(Type::F32)) | (field(bits, 7) ? 0 : kOthers);
}

void Wavefront::run(InstructionCounts* counts) {
  // A program that was built with -ffast-math has made the host flush denormals.
  const HostRounding nearest(0);
  hostFlushes = false;
  for (const Instruction* instruction = program->at(pc); state == State::Running;) {
    if (!instruction) stop(Fault::WildJump);
    current = instruction;
    const u64 end = pc += u64{4} * instruction->dwords;
    if (counts) count(*this, *instruction, *counts);
    if (instruction->denormals != Denormals::Unused) {
      const bool flushes =
          instruction->denormals == Denormals::AsFloatMode && mode.flushesAllFloats();
      if (std::exchange(hostFlushes, flushes) != flushes) HostRounding::flushDenormals(flushes);
    }
    instruction->execute(*this, *instruction);
    instruction = pc == end ? program->after(*instruction, end) : program->at(pc);
  }
}

void Wavefront::stop(Fault fault, const char* detail, unsigned lane) const {
  workgroup->stop(*this, fault, detail, lane < kLanes ? lane : firstLane(exec()));
  std::abort();
}

// calloc leaves untouched the pages of code that never runs.
Program::Program(Target target, const u32* code, std::size_t dwords)
    : target_(target),
      code_(code),
      dwords_(dwords),
      decoded_(static_cast<const Instruction**>(std::calloc(dwords + 1, sizeof(void*)))) {
  if (!decoded_) throw std::bad_alloc();
}

Program::~Program() {
  for (std::size_t i = 0; i < dwords_; ++i) delete decoded_[i];
  std::free(static_cast<void*>(decoded_));
}

void Program::addRun(u64 address, u64 activeLanes) {
  if (runs_.empty()) return;
  Runs& runs = runs_[indexOf(address)];
  __atomic_fetch_add(&runs.times, 1, __ATOMIC_RELAXED);
  __atomic_fetch_add(&runs.lanes, std::popcount(activeLanes), __ATOMIC_RELAXED);
}

Program::Runs Program::runsAt(u64 address) const {
  return indexOf(address) < runs_.size() ? runs_[indexOf(address)] : Runs();
}

const Instruction* Program::decodeAt(std::size_t index) {
  const u64 next = index + 1 < dwords_ ? code_[index + 1] : 0;
  const auto* mine = new Instruction(decode(target_, next << 32 | code_[index]));
  const Instruction* theirs = nullptr;
  if (__atomic_compare_exchange_n(&decoded_[index], &theirs, mine, false, __ATOMIC_ACQ_REL,
                                  __ATOMIC_ACQUIRE))
    return mine;
  delete mine;
  return theirs;
}

}  // namespace hipsim
