// The local data share: a workgroup's shared memory.
#include <string>

#include "backends/sim/semantics/transfer.h"

namespace hipsim {
namespace {

u32* registersOf(Wavefront& wave, const Operand& operand) {
  return operand ? wave.vector(operand.index) : nullptr;
}

void addOffset(Addresses& offsets, const u32* bases, u32 offset) {
  for (unsigned lane = 0; lane < kLanes; ++lane) offsets.of[lane] = bases[lane] + offset;
}

Registers registersOf(Wavefront& wave, const Instruction& in) {
  return {registersOf(wave, in.result), registersOf(wave, in.sources[kData]),
          registersOf(wave, in.sources[kSecondData])};
}

void accessOne(Wavefront& wave, const Instruction& in) {
  Addresses offsets;
  addOffset(offsets, wave.vector(in.sources[kAddress].index), in.offset);
  transferLds(wave, in.operation->transfer, offsets, wave.exec(), registersOf(wave, in));
}

void accessPair(Wavefront& wave, const Instruction& in) {
  const Transfer& transfer = in.operation->transfer;
  // Both addresses come first, since the first result may overwrite their register.
  Addresses offsets[2];
  for (unsigned i = 0; i < 2; ++i) {
    addOffset(offsets[i], wave.vector(in.sources[kAddress].index),
              field(in.offset, 8 * i, 8) * transfer.pairStride * transfer.bytes);
  }
  Registers registers = registersOf(wave, in);
  transferLds(wave, transfer, offsets[0], wave.exec(), registers);
  if (registers.result) registers.result += transfer.dwords() * kLanes;
  registers.data = registers.secondData;
  transferLds(wave, transfer, offsets[1], wave.exec(), registers);
}

void accessByLaneNumber(Wavefront& wave, const Instruction& in) {
  Addresses offsets;
  for (unsigned lane = 0; lane < kLanes; ++lane)
    offsets.of[lane] = field(wave.scalars[kM0], 0, 16) + in.offset + 4 * lane;
  transferLds(wave, in.operation->transfer, offsets, wave.exec(), registersOf(wave, in));
}

void add(const Table& t, std::string_view name, Transfer transfer, u8 pairStride = 0) {
  transfer.pairStride = pairStride;
  t.add(name, {.transfer = transfer},
        pairStride == 0 ? fastest<accessOne>() : fastest<accessPair>());
}

/// Adds the forms with and without a returned value.
void addAtomic(const Table& t, const std::string& name, const char* letter, Transfer transfer) {
  add(t, "ds_" + name + '_' + letter + '*', transfer);
  transfer.returnsOld = true;
  add(t, "ds_" + name + "_rtn_" + letter + '*', transfer);
}

template <typename Unsigned, typename Real>
void addForWidth(const Table& t) {
  using Signed = std::make_signed_t<Unsigned>;
  constexpr u8 kBytes = sizeof(Unsigned);
  add(t, "ds_read_b*", load(kBytes));
  add(t, "ds_read2_b*", load(kBytes), 1);
  add(t, "ds_read2st64_b*", load(kBytes), 64);
  add(t, "ds_write_b*", store(kBytes));
  add(t, "ds_write2_b*", store(kBytes), 1);
  add(t, "ds_write2st64_b*", store(kBytes), 64);

  Transfer exchange = atomic<Unsigned>(kSwap);
  exchange.returnsOld = true;
  add(t, "ds_wrxchg_rtn_b*", exchange);
  add(t, "ds_wrxchg2_rtn_b*", exchange, 1);
  add(t, "ds_wrxchg2st64_rtn_b*", exchange, 64);

  const auto compareAndStore = [](auto old, auto expected, auto data) {
    return old == expected ? data : old;
  };
  addAtomic(t, "add", "u", atomic<Unsigned>(kAdd));
  addAtomic(t, "sub", "u", atomic<Unsigned>(kSubtract));
  addAtomic(t, "rsub", "u", atomic<Unsigned>([](auto old, auto data) { return data - old; }));
  addAtomic(t, "inc", "u", atomic<Unsigned>(kIncrement));
  addAtomic(t, "dec", "u", atomic<Unsigned>(kDecrement));
  addAtomic(t, "min", "u", atomic<Unsigned>(kMinimum));
  addAtomic(t, "max", "u", atomic<Unsigned>(kMaximum));
  addAtomic(t, "min", "i", atomic<Signed>(kMinimum));
  addAtomic(t, "max", "i", atomic<Signed>(kMaximum));
  addAtomic(t, "and", "b", atomic<Unsigned>(kAnd));
  addAtomic(t, "or", "b", atomic<Unsigned>(kOr));
  addAtomic(t, "xor", "b", atomic<Unsigned>(kXor));
  addAtomic(t, "mskor", "b",
            atomic<Unsigned>([](auto old, auto mask, auto data) { return (old & ~mask) | data; }));
  addAtomic(t, "cmpst", "b", atomic<Unsigned>(compareAndStore));
  addAtomic(t, "cmpst", "f", atomic<Real>(compareAndStore));
  addAtomic(t, "add", "f", atomic<Real>(kAdd));
  addAtomic(t, "min", "f", atomic<Real>(kMinimum));
  addAtomic(t, "max", "f", atomic<Real>(kMaximum));
}

}  // namespace

void addLds(const Table& table) {
  addForWidth<u32, float>(table.withSuffix("32"));
  addForWidth<u64, double>(table.withSuffix("64"));
  add(table, "ds_read_u8", load(1));
  add(table, "ds_read_i8", load(1, true));
  add(table, "ds_read_u16", load(2));
  add(table, "ds_read_i16", load(2, true));
  add(table, "ds_read_b96", load(12));
  add(table, "ds_read_b128", load(16));
  add(table, "ds_read_u8_d16", load(1, false, Part::Word0));
  add(table, "ds_read_i8_d16", load(1, true, Part::Word0));
  add(table, "ds_read_u16_d16", load(2, false, Part::Word0));
  add(table, "ds_read_u8_d16_hi", load(1, false, Part::Word1));
  add(table, "ds_read_i8_d16_hi", load(1, true, Part::Word1));
  add(table, "ds_read_u16_d16_hi", load(2, false, Part::Word1));
  add(table, "ds_write_b8", store(1));
  add(table, "ds_write_b16", store(2));
  add(table, "ds_write_b96", store(12));
  add(table, "ds_write_b128", store(16));
  add(table, "ds_write_b8_d16_hi", store(1, Part::Word1));
  add(table, "ds_write_b16_d16_hi", store(2, Part::Word1));
  table.add("ds_read_addtid_b32", {.traits = kNoAddress, .transfer = load(4)}, accessByLaneNumber);
  table.add("ds_write_addtid_b32", {.traits = kNoAddress, .transfer = store(4)},
            accessByLaneNumber);
  addAtomic(table.withSuffix("32"), "wrap", "b", atomic<u32>([](u32 old, u32 step, u32 refill) {
              return old >= step ? old - step : old + refill;
            }));
}

}  // namespace hipsim
