// Moves data between the lanes and memory, wherever that memory is.
#pragma once

#include "backends/sim/semantics/table.h"

namespace hipsim {

struct alignas(64) Addresses {
  u64 of[kLanes];
};

/// The registers of a transfer. Those that it does not use are null.
struct Registers {
  u32* result;
  const u32* data;
  const u32* secondData;
};

constexpr Transfer load(u8 bytes, bool signExtends = false, Part part = Part::Dword) {
  return {.kind = Transfer::Kind::Load, .bytes = bytes, .signExtends = signExtends, .part = part};
}
constexpr Transfer store(u8 bytes, Part part = Part::Dword) {
  return {.kind = Transfer::Kind::Store, .bytes = bytes, .part = part};
}

inline constexpr auto kSwap = [](auto /*old*/, auto data) { return data; };

/// The row takes the old value and one or two operands, and gives the new value.
template <typename T, typename Row>
constexpr Transfer atomic(Row /*row*/) {
  constexpr bool kTakesTwo = std::is_invocable_v<Row, T, T, T>;
  const Update update = [](u64 old, u64 data, [[maybe_unused]] u64 second) -> u64 {
    const auto as = [](u64 bits) { return std::bit_cast<T>(static_cast<BitsOf<T>>(bits)); };
    if constexpr (kTakesTwo) {
      return std::bit_cast<BitsOf<T>, T>(Row{}(as(old), as(data), as(second)));
    } else {
      return std::bit_cast<BitsOf<T>, T>(Row{}(as(old), as(data)));
    }
  };
  return {.kind = Transfer::Kind::Atomic,
          .bytes = sizeof(T),
          .update = update,
          .hasSecondData = kTakesTwo,
          .isExchange = kTakesTwo || std::is_same_v<const Row, decltype(kSwap)>};
}

// The updates that LDS and global memory share.
inline constexpr auto kAdd = [](auto old, auto data) { return old + data; };
inline constexpr auto kSubtract = [](auto old, auto data) { return old - data; };
inline constexpr auto kAnd = [](auto old, auto data) { return old & data; };
inline constexpr auto kOr = [](auto old, auto data) { return old | data; };
inline constexpr auto kXor = [](auto old, auto data) { return old ^ data; };
inline constexpr auto kIncrement = [](auto old, auto top) { return old >= top ? 0 : old + 1; };
inline constexpr auto kDecrement = [](auto old, auto top) {
  return old == 0 || old > top ? top : old - 1;
};
// A NaN in memory is the only value that differs from itself, and loses to a number.
inline constexpr auto kMinimum = [](auto old, auto data) {
  return data < old || old != old ? data : old;  // NOLINT(misc-redundant-expression)
};
inline constexpr auto kMaximum = [](auto old, auto data) {
  return data > old || old != old ? data : old;  // NOLINT(misc-redundant-expression)
};

void transferGlobal(Wavefront& wave, const Transfer& transfer, const Addresses& addresses,
                    u64 lanes, const Registers& registers);
/// Beyond the workgroup's share, a load gives zero and a store is dropped.
void transferLds(Wavefront& wave, const Transfer& transfer, const Addresses& offsets, u64 lanes,
                 const Registers& registers);
void transferScratch(Wavefront& wave, const Transfer& transfer, const Addresses& offsets, u64 lanes,
                     const Registers& registers);
/// What a load or an atomic operation gives the lanes that are out of range.
void returnZeros(const Transfer& transfer, u64 lanes, const Registers& registers);

}  // namespace hipsim
