#include "backends/sim/semantics/transfer.h"

namespace hipsim {
namespace {

using Kind = Transfer::Kind;

/// Where the lanes' addresses lie. Both bounds are addresses of active lanes.
struct Spread {
  u64 lowest, highest;
  bool isDense = false;
  [[nodiscard]] bool isUniform() const { return lowest == highest; }
};

Spread spreadOf(const Addresses& addresses, u64 lanes, u64 bytes) {
  Spread spread{~u64{0}, 0};
  for (u64 lane = 0; lane < kLanes; ++lane) {
    const u64 active = -(lanes >> lane & 1);
    spread.lowest = lesser(spread.lowest, addresses.of[lane] | ~active);
    spread.highest = greater(spread.highest, addresses.of[lane] & active);
  }
  if (lanes != kAllLanes || spread.highest - spread.lowest != (kLanes - 1) * bytes) return spread;
  u64 gaps = 0;
  for (u32 lane = 0; lane < kLanes; ++lane)
    gaps |= addresses.of[lane] - spread.lowest - lane * static_cast<u32>(bytes);
  spread.isDense = gaps == 0;
  return spread;
}

// Programs count on an aligned access being indivisible, so each is one access of the host.
template <unsigned Dwords>
struct Words {
  using Unit [[gnu::vector_size(4 * Dwords), gnu::aligned(1), gnu::may_alias]] = u32;
};
template <typename T>
struct [[gnu::packed, gnu::may_alias]] Unaligned {
  T value;
};

template <typename T>
volatile T* pointerTo(u64 address) {
  return reinterpret_cast<volatile T*>(address);  // NOLINT(performance-no-int-to-ptr)
}

template <unsigned Dwords>
void loadDwords(u64 base, const Addresses& addresses, u64 lanes, const Spread& spread,
                u32* result) {
  using Unit = typename Words<Dwords>::Unit;
  const auto read = [&](unsigned lane) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return *reinterpret_cast<const volatile Unit*>(base + addresses.of[lane]);
  };
  if (spread.isUniform() && lanes == kAllLanes) {
    const Unit value = read(0);
    for (unsigned i = 0; i < Dwords; ++i) broadcast(result + i * kLanes, value[i]);
    return;
  }
  forEachLane(lanes, [&](unsigned lane) {
    const Unit value = read(lane);
    for (unsigned i = 0; i < Dwords; ++i) result[i * kLanes + lane] = value[i];
  });
}

template <unsigned Dwords>
void storeDwords(u64 base, const Addresses& addresses, u64 lanes, const u32* data) {
  using Unit = typename Words<Dwords>::Unit;
  forEachLane(lanes, [&](unsigned lane) {
    Unit value{};
    for (unsigned i = 0; i < Dwords; ++i) value[i] = data[i * kLanes + lane];
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    *reinterpret_cast<volatile Unit*>(base + addresses.of[lane]) = value;
  });
}

/// Puts a loaded byte or short into its register.
void deliver(const Transfer& transfer, u32 value, u32& result) {
  const unsigned spare = transfer.signExtends ? 32 - 8 * transfer.bytes : 0;
  const unsigned shift = transfer.part == Part::Word1 ? 16 : 0;
  const u32 replaced = transfer.part == Part::Dword ? ~0U : 0xffffU << shift;
  const u32 extended = static_cast<i32>(value << spare) >> spare;
  result = (result & ~replaced) | (extended << shift & replaced);
}

u32 storedPart(const Transfer& transfer, u32 data) {
  return data >> (transfer.part == Part::Word1 ? 16 : 0);
}

template <typename T>
void moveSmall(const Transfer& transfer, u64 base, const Addresses& addresses, u64 lanes,
               const Spread& spread, const Registers& registers) {
  const bool isDense = spread.isDense && lanes == kAllLanes;
  auto* const row = const_cast<Unaligned<T>*>(pointerTo<Unaligned<T>>(base + spread.lowest));
  const auto at = [&](unsigned lane) { return pointerTo<Unaligned<T>>(base + addresses.of[lane]); };
  const Transfer own = transfer;  // No store can change a copy, so the loops vectorise.
  const u32* const data = registers.data;
  u32* const result = registers.result;
  if (isDense && own.kind == Kind::Load) {
    HIPSIM_INDEPENDENT_LANES
    for (unsigned lane = 0; lane < kLanes; ++lane) deliver(own, row[lane].value, result[lane]);
  } else if (isDense) {
    HIPSIM_INDEPENDENT_LANES
    for (unsigned lane = 0; lane < kLanes; ++lane) row[lane].value = storedPart(own, data[lane]);
  } else if (own.kind == Kind::Load) {
    forEachLane(lanes, [&](unsigned lane) { deliver(own, at(lane)->value, result[lane]); });
  } else {
    forEachLane(lanes, [&](unsigned lane) { at(lane)->value = storedPart(own, data[lane]); });
  }
}

template <unsigned Dwords>
void moveDense(const Transfer& transfer, u64 start, const Registers& registers) {
  auto* const memory = const_cast<Unaligned<u32>*>(pointerTo<Unaligned<u32>>(start));
  if (transfer.kind == Kind::Load) {
    HIPSIM_INDEPENDENT_LANES
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      for (std::size_t i = 0; i < Dwords; ++i)
        registers.result[i * kLanes + lane] = memory[lane * Dwords + i].value;
    }
  } else {
    HIPSIM_INDEPENDENT_LANES
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      for (std::size_t i = 0; i < Dwords; ++i)
        memory[lane * Dwords + i].value = registers.data[i * kLanes + lane];
    }
  }
}

template <unsigned Dwords>
void moveDwords(const Transfer& transfer, u64 base, const Addresses& addresses, u64 lanes,
                const Spread& spread, const Registers& registers, unsigned first = 0) {
  base += sizeof(u32) * first;
  if (spread.isDense && lanes == kAllLanes && transfer.bytes == 4 * Dwords) {
    moveDense<Dwords>(transfer, base + spread.lowest, registers);
  } else if (transfer.kind == Kind::Load) {
    loadDwords<Dwords>(base, addresses, lanes, spread, registers.result + first * kLanes);
  } else {
    storeDwords<Dwords>(base, addresses, lanes, registers.data + first * kLanes);
  }
}

/// Returns whether memory changed.
template <typename T>
[[gnu::noinline]] bool update(const Wavefront& wave, const Transfer& transfer, u64 base,
                              const Addresses& addresses, u64 lanes, const Registers& registers) {
  const bool isLds = base != 0;
  bool changed = false;
  forEachLane(lanes, [&](unsigned lane) {
    if (addresses.of[lane] % sizeof(T) != 0) wave.stop(Fault::MisalignedAtomic, "", lane);
    volatile T* const memory = pointerTo<T>(base + addresses.of[lane]);
    const T data = readLane<T>(registers.data, lane);
    const T second = transfer.hasSecondData ? readLane<T>(registers.secondData, lane) : 0;
    T old = *memory;
    T next = transfer.update(old, data, second);
    if (isLds) *memory = next;
    while (!isLds && !__atomic_compare_exchange_n(memory, &old, next, false, __ATOMIC_SEQ_CST,
                                                  __ATOMIC_SEQ_CST)) {
      next = transfer.update(old, data, second);
    }
    changed |= next != old;
    if (registers.result) writeLane(registers.result, lane, old);
  });
  return changed;
}

/// Returns whether memory may have changed.
bool move(const Wavefront& wave, const Transfer& transfer, u64 base, const Addresses& addresses,
          u64 lanes, const Spread& spread, const Registers& registers) {
  if (transfer.kind == Kind::Atomic) {
    return transfer.bytes == 4 ? update<u32>(wave, transfer, base, addresses, lanes, registers)
                               : update<u64>(wave, transfer, base, addresses, lanes, registers);
  }
  switch (transfer.bytes) {
    case 1:
      moveSmall<u8>(transfer, base, addresses, lanes, spread, registers);
      break;
    case 2:
      moveSmall<u16>(transfer, base, addresses, lanes, spread, registers);
      break;
    case 4:
      moveDwords<1>(transfer, base, addresses, lanes, spread, registers);
      break;
    case 12:
      moveDwords<1>(transfer, base, addresses, lanes, spread, registers, 2);
      [[fallthrough]];
    case 8:
      moveDwords<2>(transfer, base, addresses, lanes, spread, registers);
      break;
    default:
      moveDwords<4>(transfer, base, addresses, lanes, spread, registers);
  }
  return transfer.kind == Kind::Store;
}

void global(Wavefront& wave, const Transfer& transfer, const Addresses& addresses, u64 lanes,
            const Registers& registers) {
  const Spread spread = spreadOf(addresses, lanes, transfer.bytes);
  if (wave.isObserved) {
    wave.workgroup->observeGlobal(wave, {transfer.kind, transfer.bytes, lanes, addresses.of,
                                         spread.isUniform(), spread.isDense});
  }
  wave.changedMemory |= move(wave, transfer, 0, addresses, lanes, spread, registers);
}

void lds(Wavefront& wave, const Transfer& transfer, const Addresses& offsets, u64 lanes,
         const Registers& registers) {
  const Spread spread = spreadOf(offsets, lanes, transfer.bytes);
  if (wave.isObserved) {
    wave.workgroup->observeLds(wave, {transfer.kind, transfer.bytes, lanes, offsets.of,
                                      spread.isUniform(), spread.isDense});
  }
  u64 outside = 0;
  if (spread.highest + transfer.bytes > wave.lds.size()) {
    forEachLane(lanes, [&](unsigned lane) {
      outside |= u64{offsets.of[lane] + transfer.bytes > wave.lds.size()} << lane;
    });
    returnZeros(transfer, outside, registers);
  }
  move(wave, transfer, reinterpret_cast<u64>(wave.lds.data()), offsets, lanes & ~outside, spread,
       registers);
}

u8& scratchByte(Wavefront& wave, unsigned lane, u64 offset) {
  return reinterpret_cast<u8*>(&wave.scratch[offset / 4 * kLanes + lane])[offset % 4];
}

[[gnu::noinline]] void scratchByBytes(Wavefront& wave, const Transfer& transfer, u64 offset,
                                      unsigned lane, const Registers& registers) {
  for (unsigned dword = 0; dword < transfer.dwords(); ++dword) {
    const unsigned at = dword * kLanes + lane;
    u32 value = transfer.kind == Kind::Load ? 0 : storedPart(transfer, registers.data[at]);
    for (unsigned byte = 0; byte < lesser<unsigned>(transfer.bytes, 4); ++byte) {
      u8& memory = scratchByte(wave, lane, offset + u64{4} * dword + byte);
      if (transfer.kind == Kind::Load) {
        value |= u32{memory} << 8 * byte;
      } else {
        memory = value >> 8 * byte;
      }
    }
    if (transfer.kind == Kind::Load) deliver(transfer, value, registers.result[at]);
  }
}

void scratch(Wavefront& wave, const Transfer& transfer, const Addresses& offsets, u64 lanes,
             const Registers& registers) {
  if (transfer.kind == Kind::Atomic)
    wave.stop(Fault::Unsupported, "an atomic operation on a thread's own variable");
  const Spread spread = spreadOf(offsets, lanes, transfer.bytes);
  const u64 bytesPerLane = wave.scratch.size() / kLanes * 4;
  if (spread.highest + transfer.bytes > bytesPerLane) {
    forEachLane(lanes, [&](unsigned lane) {
      if (offsets.of[lane] == spread.highest) wave.stop(Fault::OutsideScratch, "", lane);
    });
  }
  if (!spread.isUniform() || (spread.lowest | transfer.bytes) % 4 != 0) {
    forEachLane(lanes, [&](unsigned lane) {
      const u64 offset = offsets.of[lane];
      if (transfer.bytes != 4 || offset % 4 != 0)
        return scratchByBytes(wave, transfer, offset, lane, registers);
      u32& memory = wave.scratch[offset / 4 * kLanes + lane];
      if (transfer.kind == Kind::Load) {
        registers.result[lane] = memory;
      } else {
        memory = registers.data[lane];
      }
    });
    return;
  }
  for (unsigned i = 0; i < transfer.dwords(); ++i) {
    u32* const row = &wave.scratch[(spread.lowest / 4 + i) * kLanes];
    if (transfer.kind == Kind::Load) {
      copyLanes(registers.result + i * kLanes, row, lanes);
    } else {
      copyLanes(row, registers.data + i * kLanes, lanes);
    }
  }
}

}  // namespace

void transferGlobal(Wavefront& wave, const Transfer& transfer, const Addresses& addresses,
                    u64 lanes, const Registers& registers) {
  static const auto best = fastest<global>();
  if (lanes != 0) best(wave, transfer, addresses, lanes, registers);
}

void transferLds(Wavefront& wave, const Transfer& transfer, const Addresses& offsets, u64 lanes,
                 const Registers& registers) {
  static const auto best = fastest<lds>();
  if (lanes != 0) best(wave, transfer, offsets, lanes, registers);
}

void transferScratch(Wavefront& wave, const Transfer& transfer, const Addresses& offsets, u64 lanes,
                     const Registers& registers) {
  static const auto best = fastest<scratch>();
  if (lanes != 0) best(wave, transfer, offsets, lanes, registers);
}

void returnZeros(const Transfer& transfer, u64 lanes, const Registers& registers) {
  if (!registers.result) return;
  forEachLane(lanes, [&](unsigned lane) {
    for (unsigned i = 0; i < transfer.dwords(); ++i)
      deliver(transfer, 0, registers.result[i * kLanes + lane]);
  });
}

}  // namespace hipsim
