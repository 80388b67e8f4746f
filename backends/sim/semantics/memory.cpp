// Global, flat, scratch, buffer and scalar memory instructions. They differ in how they address.
#include <string>

#include "backends/sim/semantics/transfer.h"

namespace hipsim {
namespace {

Registers registersOf(Wavefront& wave, const Instruction& in) {
  const u32* const data = wave.vector(in.sources[kData].index);
  return {in.result ? wave.vector(in.result.index) : nullptr, data,
          data + in.operation->transfer.dwords() * kLanes};
}

/// The vector address, if there is one, plus the scalar base and the offset.
void sumAddresses(Wavefront& wave, const Instruction& in, Addresses& addresses) {
  const Operand& operand = in.sources[kAddress];
  const u32* const registers = wave.vector(operand.index);
  const u64 base = wave.uniform(in.sources[kBase]) + in.offset;
  const u64 used = operand.dwords == 2 ? ~u64{0} : operand.dwords == 1 ? ~u32{0} : 0;
  for (unsigned lane = 0; lane < kLanes; ++lane)
    addresses.of[lane] = base + (readLane<u64>(registers, lane) & used);
}

void keepLowDwords(Addresses& addresses) {
  for (u64& address : addresses.of) address = static_cast<u32>(address);
}

void accessGlobal(Wavefront& wave, const Instruction& in) {
  Addresses addresses;
  sumAddresses(wave, in, addresses);
  transferGlobal(wave, in.operation->transfer, addresses, wave.exec(), registersOf(wave, in));
}

void accessScratch(Wavefront& wave, const Instruction& in) {
  Addresses offsets;
  sumAddresses(wave, in, offsets);
  keepLowDwords(offsets);
  transferScratch(wave, in.operation->transfer, offsets, wave.exec(), registersOf(wave, in));
}

u64 lanesInAperture(Wavefront& wave, const Instruction& in, u32 aperture) {
  const u32* const upperHalves = wave.vector(in.sources[kAddress].index + 1);
  u32 flags[kLanes];
  for (unsigned lane = 0; lane < kLanes; ++lane)
    flags[lane] = upperHalves[lane] == aperture ? ~0U : 0;
  return collectMask(flags) & wave.exec();
}

void accessFlat(Wavefront& wave, const Instruction& in) {
  const Transfer& transfer = in.operation->transfer;
  const Registers registers = registersOf(wave, in);
  const u64 inLds = lanesInAperture(wave, in, kSharedAperture);
  const u64 inScratch = lanesInAperture(wave, in, kPrivateAperture);
  Addresses addresses;
  sumAddresses(wave, in, addresses);
  transferGlobal(wave, transfer, addresses, wave.exec() & ~inLds & ~inScratch, registers);
  if ((inLds | inScratch) == 0) return;
  keepLowDwords(addresses);
  transferLds(wave, transfer, addresses, inLds, registers);
  transferScratch(wave, transfer, addresses, inScratch, registers);
}

void accessBuffer(Wavefront& wave, const Instruction& in) {
  const Transfer& transfer = in.operation->transfer;
  const u64 low = wave.pair(in.sources[kBase].index);
  const u64 high = wave.pair(in.sources[kBase].index + 2);
  const u64 base = (low << 16 >> 16) + static_cast<u32>(wave.uniform(in.sources[kScalarOffset]));
  const bool isSwizzled = field(low, 63);
  const bool addsLane = field(high, 55);
  const u32* const indices = wave.vector(in.sources[kAddress].index);
  const u32* const offsets = in.buffer.indexed ? indices + kLanes : indices;
  const u32 offsetMask = in.buffer.hasOffset ? ~0U : 0;
  Addresses addresses;

  if (isSwizzled || addsLane) {
    if (!isSwizzled || !addsLane || in.buffer.indexed)
      wave.stop(Fault::Unsupported, "a swizzled buffer other than scratch memory");
    // A wavefront's scratch memory starts at address zero, and its base counts all lanes' bytes.
    const u32 start = base / kLanes + in.offset;
    for (unsigned lane = 0; lane < kLanes; ++lane)
      addresses.of[lane] = start + (offsets[lane] & offsetMask);
    transferScratch(wave, transfer, addresses, wave.exec(), registersOf(wave, in));
    return;
  }

  const u64 stride = field(low, 48, 14);
  const u64 records = field(high, 0, 32);
  // The range is checked for each dword of a load or store.
  Transfer piece = transfer;
  if (transfer.kind != Transfer::Kind::Atomic) piece.bytes = lesser<u8>(transfer.bytes, 4);
  u64 inside[4] = {};
  const unsigned pieces = transfer.bytes / piece.bytes;
  forEachLane(wave.exec(), [&](unsigned lane) {
    const u64 index = in.buffer.indexed ? indices[lane] : 0;
    const u64 offset = (offsets[lane] & offsetMask) + in.offset;
    addresses.of[lane] = base + index * stride + offset;
    for (u64 i = 0; i < pieces; ++i) {
      const bool fits = stride != 0 && in.buffer.indexed
                            ? index < records
                            : offset + (i + 1) * piece.bytes <= records * greater<u64>(stride, 1);
      inside[i] |= u64{fits} << lane;
    }
  });
  Registers registers = registersOf(wave, in);
  for (unsigned i = 0; i < pieces; ++i) {
    transferGlobal(wave, piece, addresses, inside[i], registers);
    returnZeros(piece, wave.exec() & ~inside[i], registers);
    forEachLane(wave.exec(), [&](unsigned lane) { addresses.of[lane] += 4; });
    registers.data += kLanes;
    if (registers.result) registers.result += kLanes;
  }
}

template <unsigned Dwords>
void loadScalars(Wavefront& wave, const Instruction& in) {
  const u64 sum = wave.uniform(in.sources[kBase]) + wave.uniform(in.sources[kScalarOffset]);
  const u64 address = (sum + in.offset) & ~u64{3};
  if (wave.isObserved) {
    wave.workgroup->observeGlobal(
        wave, {Transfer::Kind::Load, 4 * Dwords, 1, &address, true, false, true});
  }
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  __builtin_memcpy(&wave.scalars[in.result.index], reinterpret_cast<void*>(address), 4 * Dwords);
}

template <unsigned Dwords>
void addScalarLoad(const Table& t, std::string_view name) {
  t.add(name, {.transfer = load(4 * Dwords)}, loadScalars<Dwords>);
}

void add(const Table& t, const std::string& name, const Transfer& transfer) {
  t.add("global_" + name, {.transfer = transfer}, fastest<accessGlobal>());
  t.add("flat_" + name, {.transfer = transfer}, fastest<accessFlat>());
  t.add("buffer_" + name, {.transfer = transfer}, fastest<accessBuffer>());
  t.add("scratch_" + name, {.transfer = transfer}, accessScratch);
}

void addLoadsAndStores(const Table& t) {
  add(t, "load_ubyte", load(1));
  add(t, "load_sbyte", load(1, true));
  add(t, "load_ushort", load(2));
  add(t, "load_sshort", load(2, true));
  add(t, "load_dword", load(4));
  add(t, "load_dwordx2", load(8));
  add(t, "load_dwordx3", load(12));
  add(t, "load_dwordx4", load(16));
  add(t, "load_ubyte_d16", load(1, false, Part::Word0));
  add(t, "load_sbyte_d16", load(1, true, Part::Word0));
  add(t, "load_short_d16", load(2, false, Part::Word0));
  add(t, "load_ubyte_d16_hi", load(1, false, Part::Word1));
  add(t, "load_sbyte_d16_hi", load(1, true, Part::Word1));
  add(t, "load_short_d16_hi", load(2, false, Part::Word1));
  add(t, "store_byte", store(1));
  add(t, "store_short", store(2));
  add(t, "store_dword", store(4));
  add(t, "store_dwordx2", store(8));
  add(t, "store_dwordx3", store(12));
  add(t, "store_dwordx4", store(16));
  add(t, "store_byte_d16_hi", store(1, Part::Word1));
  add(t, "store_short_d16_hi", store(2, Part::Word1));
}

template <typename Unsigned>
void addIntegerAtomics(const Table& t) {
  using Signed = std::make_signed_t<Unsigned>;
  add(t, "atomic_swap*", atomic<Unsigned>(kSwap));
  add(t, "atomic_cmpswap*", atomic<Unsigned>([](auto old, auto data, auto expected) {
        return old == expected ? data : old;
      }));
  add(t, "atomic_add*", atomic<Unsigned>(kAdd));
  add(t, "atomic_sub*", atomic<Unsigned>(kSubtract));
  add(t, "atomic_smin*", atomic<Signed>(kMinimum));
  add(t, "atomic_smax*", atomic<Signed>(kMaximum));
  add(t, "atomic_umin*", atomic<Unsigned>(kMinimum));
  add(t, "atomic_umax*", atomic<Unsigned>(kMaximum));
  add(t, "atomic_and*", atomic<Unsigned>(kAnd));
  add(t, "atomic_or*", atomic<Unsigned>(kOr));
  add(t, "atomic_xor*", atomic<Unsigned>(kXor));
  add(t, "atomic_inc*", atomic<Unsigned>(kIncrement));
  add(t, "atomic_dec*", atomic<Unsigned>(kDecrement));
}

void addFloatAtomics(const Table& t) {
  // This one flushes denormals in every mode.
  add(t, "atomic_add_f32",
      atomic<float>([](float old, float data) { return flushed(flushed(old) + flushed(data)); }));
  add(t, "atomic_pk_add_f16", atomic<HalfPair>([](HalfPair old, HalfPair data) {
        return HalfPair{Half(old.low + data.low), Half(old.high + data.high)};
      }));
  add(t, "atomic_add_f64", atomic<double>(kAdd));
  add(t, "atomic_min_f64", atomic<double>(kMinimum));
  add(t, "atomic_max_f64", atomic<double>(kMaximum));
}

}  // namespace

void addMemory(const Table& table) {
  addLoadsAndStores(table);
  addIntegerAtomics<u32>(table);
  addIntegerAtomics<u64>(table.withSuffix("_x2"));
  addFloatAtomics(table);
  addScalarLoad<1>(table, "s_load_dword");
  addScalarLoad<2>(table, "s_load_dwordx2");
  addScalarLoad<4>(table, "s_load_dwordx4");
  addScalarLoad<8>(table, "s_load_dwordx8");
  addScalarLoad<16>(table, "s_load_dwordx16");
}

}  // namespace hipsim
