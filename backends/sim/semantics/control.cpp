// Branches, calls, the exec mask, hardware registers and the wavefront's life.
#include <ctime>

#include "backends/sim/semantics/table.h"

namespace hipsim {
namespace {

using State = Wavefront::State;

constexpr u32 kModeRegister = 1;
constexpr u32 kHardwareIdRegister = 4;
constexpr u32 kAperturesRegister = 15;
constexpr u32 kDebugTrap = 3;
constexpr u32 kInterruptMessage = 1;
constexpr unsigned kScalarRegisters = 102;

void branchIf(Wavefront& wave, bool taken, i32 dwords) {
  if (taken) wave.jump(wave.pc + i64{4} * dwords);
}

// The return addresses serve only to find the program's own line for a failure.
u64 call(Wavefront& wave, u64 address) {
  wave.returnAddresses.push_back(wave.pc);
  return std::exchange(wave.pc, address);
}

void jumpOrReturn(Wavefront& wave, u64 address) {
  if (wave.returnAddresses.empty() || wave.returnAddresses.back() != address) {
    wave.jump(address);
    return;
  }
  wave.returnAddresses.pop_back();
  wave.pc = address;
}

Flagged<u64> saveExec(Wavefront& wave, u64 lanes) {
  const u64 old = wave.exec();
  wave.setPair(kExec, lanes);
  return {old, lanes != 0};
}

Flagged<u64> writeExec(Wavefront& wave, u64 lanes) { return {lanes, saveExec(wave, lanes).flag}; }

u32 withField(u32 word, unsigned first, unsigned count, u32 value) {
  const u32 mask = ((u64{1} << count) - 1) << first;
  return (word & ~mask) | (value << first & mask);
}

u32 hardwareRegister(const Wavefront& wave, u32 number) {
  if (number == kModeRegister) return wave.mode.bits();
  if (number == kHardwareIdRegister) return wave.hardwareId;
  if (number == kAperturesRegister) return kSharedAperture | kPrivateAperture >> 16;
  wave.stop(Fault::Unsupported, "this hardware register");
}

u32 getRegister(Wavefront& wave, u32 selector) {
  return field(hardwareRegister(wave, field(selector, 0, 6)), field(selector, 6, 5),
               field(selector, 11, 5) + 1);
}

void setRegister(Wavefront& wave, u32 value, u32 selector) {
  if (field(selector, 0, 6) != kModeRegister)
    wave.stop(Fault::Unsupported, "writing this hardware register");
  wave.mode.set(
      withField(wave.mode.bits(), field(selector, 6, 5), field(selector, 11, 5) + 1, value));
}

void setM0(Wavefront& wave, unsigned first, unsigned count, u32 value) {
  wave.scalars[kM0] = withField(wave.scalars[kM0], first, count, value);
}

template <bool IndexesResult>
void moveRelative(Wavefront& wave, const Instruction& in) {
  const u64 m0 = wave.scalars[kM0];
  Operand from = in.sources[0];
  const u64 to = in.result.index + (IndexesResult ? m0 : 0);
  // Out of range, a read gives the first register and a write is dropped.
  if (!IndexesResult) from.index = from.index + m0 < kScalarRegisters ? from.index + m0 : 0;
  if (IndexesResult && to >= kScalarRegisters) return;
  const u64 value = wave.uniform(from);
  __builtin_memcpy(&wave.scalars[to], &value, sizeof(u32) * in.result.dwords);
}

u64 nanoseconds() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * u64{1'000'000'000} + now.tv_nsec;
}

void addBranches(const Table& t) {
  t.scalar("s_branch", [](Wavefront& w, i32 to) { branchIf(w, true, to); });
  t.scalar("s_cbranch_scc0", [](Wavefront& w, i32 to) { branchIf(w, !w.scc(), to); });
  t.scalar("s_cbranch_scc1", [](Wavefront& w, i32 to) { branchIf(w, w.scc(), to); });
  t.scalar("s_cbranch_vccz", [](Wavefront& w, i32 to) { branchIf(w, w.pair(kVcc) == 0, to); });
  t.scalar("s_cbranch_vccnz", [](Wavefront& w, i32 to) { branchIf(w, w.pair(kVcc) != 0, to); });
  t.scalar("s_cbranch_execz", [](Wavefront& w, i32 to) { branchIf(w, w.exec() == 0, to); });
  t.scalar("s_cbranch_execnz", [](Wavefront& w, i32 to) { branchIf(w, w.exec() != 0, to); });
  t.scalar("s_getpc_b64", [](Wavefront& w) { return w.pc; });
  t.scalar("s_setpc_b64", [](Wavefront& w, u64 to) { jumpOrReturn(w, to); });
  t.scalar("s_swappc_b64", [](Wavefront& w, u64 to) { return call(w, to); });
  t.scalar("s_call_b64", [](Wavefront& w, i32 to) { return call(w, w.pc + i64{4} * to); });
}

void addExecMask(const Table& t) {
  t.scalar("s_and_saveexec_b64", [](Wavefront& w, u64 a) { return saveExec(w, a & w.exec()); });
  t.scalar("s_or_saveexec_b64", [](Wavefront& w, u64 a) { return saveExec(w, a | w.exec()); });
  t.scalar("s_xor_saveexec_b64", [](Wavefront& w, u64 a) { return saveExec(w, a ^ w.exec()); });
  t.scalar("s_andn1_saveexec_b64", [](Wavefront& w, u64 a) { return saveExec(w, ~a & w.exec()); });
  t.scalar("s_andn2_saveexec_b64", [](Wavefront& w, u64 a) { return saveExec(w, a & ~w.exec()); });
  t.scalar("s_orn1_saveexec_b64", [](Wavefront& w, u64 a) { return saveExec(w, ~a | w.exec()); });
  t.scalar("s_orn2_saveexec_b64", [](Wavefront& w, u64 a) { return saveExec(w, a | ~w.exec()); });
  t.scalar("s_nand_saveexec_b64", [](Wavefront& w, u64 a) { return saveExec(w, ~(a & w.exec())); });
  t.scalar("s_nor_saveexec_b64", [](Wavefront& w, u64 a) { return saveExec(w, ~(a | w.exec())); });
  t.scalar("s_xnor_saveexec_b64", [](Wavefront& w, u64 a) { return saveExec(w, ~(a ^ w.exec())); });
  t.scalar("s_andn1_wrexec_b64", [](Wavefront& w, u64 a) { return writeExec(w, ~a & w.exec()); });
  t.scalar("s_andn2_wrexec_b64", [](Wavefront& w, u64 a) { return writeExec(w, a & ~w.exec()); });
}

void addRegisterAccess(const Table& t) {
  t.scalar("s_getreg_b32", [](Wavefront& w, u32 selector) { return getRegister(w, selector); });
  t.scalar("s_setreg_b32", [](Wavefront& w, u32 a, u32 selector) { setRegister(w, a, selector); });
  t.alias("s_setreg_imm32_b32", "s_setreg_b32").with(kLiteralSource);
  t.scalar("s_set_gpr_idx_idx", [](Wavefront& w, u32 index) { setM0(w, 0, 8, index); });
  t.scalar("s_set_gpr_idx_mode", [](Wavefront& w, u32 operands) { setM0(w, 12, 4, operands); });
  t.scalar("s_set_gpr_idx_off",
           [](Wavefront& w) { w.mode.set(w.mode.bits() & ~Mode::kIndexesRegisters); });
  // The field of its second source holds the bits themselves.
  t.add("s_set_gpr_idx_on", {.sources = {Type::B32, Type::B32}},
        [](Wavefront& w, const Instruction& in) {
          setM0(w, 0, 8, w.uniform(in.sources[0]));
          setM0(w, 12, 4, in.sources[1].index);
          w.mode.set(w.mode.bits() | Mode::kIndexesRegisters);
        });
  t.add("s_movrels_b32", {.result = Type::B32, .sources = {Type::B32}}, moveRelative<false>);
  t.add("s_movrels_b64", {.result = Type::B64, .sources = {Type::B64}}, moveRelative<false>);
  t.add("s_movreld_b32", {.result = Type::B32, .sources = {Type::B32}}, moveRelative<true>);
  t.add("s_movreld_b64", {.result = Type::B64, .sources = {Type::B64}}, moveRelative<true>);
  // The host's time, at 1 GHz and at the 25 MHz of the constant clock.
  t.scalar("s_memtime", [] { return nanoseconds(); });
  t.scalar("s_memrealtime", [] { return nanoseconds() / 40; });
}

void addLifetime(const Table& t) {
  t.scalar("s_endpgm", [](Wavefront& w) { w.state = State::Ended; });
  t.scalar("s_barrier", [](Wavefront& w) {
    w.state = State::AtBarrier;
    w.isPolling = false;
  });
  t.scalar("s_sleep", [](Wavefront& w) {
    w.loopsLeft = lesser(w.loopsLeft, 2);
    w.isPolling = true;
  });
  t.scalar("s_trap", [](Wavefront& w, u32 id) {
    if (id != kDebugTrap) w.stop(Fault::Trap);
  });
  t.scalar("s_sendmsg", [](Wavefront& w, u32 message) {
    if (field(message, 0, 4) != kInterruptMessage) w.stop(Fault::Unsupported, "this message");
    w.workgroup->interrupt(w);
  });
  t.add("ds_gws_barrier", {.traits = kOneRegister},
        [](Wavefront& w, const Instruction&) { w.state = State::AtGridBarrier; });

  // Every instruction completes at once, and there are no caches, priorities or debugger.
  for (const char* name :
       {"s_nop", "s_waitcnt", "s_wakeup", "s_setprio", "s_icache_inv", "s_incperflevel",
        "s_decperflevel", "s_ttracedata", "s_cbranch_cdbgsys", "s_cbranch_cdbguser",
        "s_cbranch_cdbgsys_or_user", "s_cbranch_cdbgsys_and_user", "v_nop", "v_clrexcp", "ds_nop",
        "s_dcache_inv", "s_dcache_inv_vol", "s_dcache_wb", "s_dcache_wb_vol"}) {
    t.scalar(name, [] {}).with(kNoAddress);
  }
  // These stand in every fence, so they order the host's accesses too.
  for (const char* name : {"buffer_wbinvl1", "buffer_wbinvl1_vol", "buffer_wbl2", "buffer_invl2"})
    t.scalar(name, [] { __atomic_thread_fence(__ATOMIC_SEQ_CST); });
}

}  // namespace

void addControl(const Table& table) {
  addBranches(table);
  addExecMask(table);
  addRegisterAccess(table);
  addLifetime(table);
}

}  // namespace hipsim
