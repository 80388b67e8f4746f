// Turns a row, which says what one lane or the scalar unit computes, into an operation.
// The types of the row's parameters and result are those of the instruction's operands.
#pragma once

#include <utility>

#include "backends/sim/isa/host_vectors.h"
#include "backends/sim/isa/numbers.h"
#include "backends/sim/isa/operation.h"
#include "backends/sim/isa/wavefront.h"

namespace hipsim {

template <typename Value>
constexpr Type typeOf() {
  if constexpr (std::is_void_v<Value>) {
    return Type::None;
  } else if constexpr (std::is_same_v<Value, bool>) {
    return Type::Bit;
  } else if constexpr (std::is_same_v<Value, HalfPair>) {
    return Type::F16Pair;
  } else if constexpr (!std::is_integral_v<Value>) {
    return sizeof(Value) == 2 ? Type::F16 : sizeof(Value) == 4 ? Type::F32 : Type::F64;
  } else if constexpr (std::is_signed_v<Value>) {
    return sizeof(Value) == 2 ? Type::B16 : sizeof(Value) == 4 ? Type::I32 : Type::I64;
  } else {
    return sizeof(Value) == 2 ? Type::B16 : sizeof(Value) == 4 ? Type::B32 : Type::B64;
  }
}

template <typename Value>
using BitsOf =
    std::conditional_t<sizeof(Value) == 2, u16, std::conditional_t<sizeof(Value) == 4, u32, u64>>;

template <typename Value>
Value readLane(const u32* registers, unsigned lane) {
  if constexpr (std::is_same_v<Value, bool>) {
    return registers[lane] != 0;
  } else if constexpr (sizeof(Value) == 8) {
    return std::bit_cast<Value>(u64{registers[kLanes + lane]} << 32 | registers[lane]);
  } else {
    return std::bit_cast<Value>(static_cast<BitsOf<Value>>(registers[lane]));
  }
}

template <typename Value>
void writeLane(u32* registers, unsigned lane, Value value) {
  const auto bits = std::bit_cast<BitsOf<Value>>(value);
  registers[lane] = bits;
  if constexpr (sizeof(Value) == 8) registers[kLanes + lane] = bits >> 32;
}

/// What a row returns: a value, a flag, both or neither.
template <typename Returned>
struct Outcome {
  using Value = Returned;
  static constexpr bool kHasFlag = false;
};
template <>
struct Outcome<bool> {
  using Value = void;
  static constexpr bool kHasFlag = true;
  static bool flag(bool returned) { return returned; }
};
template <typename Result>
struct Outcome<Flagged<Result>> {
  using Value = Result;
  static constexpr bool kHasFlag = true;
  static bool flag(Flagged<Result> returned) { return returned.flag; }
};

template <typename Value>
Value valueOf(Value returned) {
  return returned;
}
template <typename Value>
Value valueOf(Flagged<Value> returned) {
  return returned.value;
}

template <typename Row, bool TakesWavefront, typename Returned, typename... Sources>
struct Signature {
  using Out = Outcome<Returned>;
  static constexpr bool kHasValue = !std::is_void_v<typename Out::Value>;
  static constexpr Operation kOperation{.result = typeOf<typename Out::Value>(),
                                        .setsFlag = Out::kHasFlag,
                                        .sources = {typeOf<Sources>()...}};

  template <std::size_t... Position>
  static Returned lane(const u32* const* sources, unsigned number,
                       std::index_sequence<Position...> /*positions*/) {
    return Row{}(readLane<Sources>(sources[Position], number)...);
  }

  static void lanes(u32* result, u32* flags, const u32* a, const u32* b, const u32* c,
                    const u32* d) {
    const u32* const sources[] = {a, b, c, d};
    HIPSIM_INDEPENDENT_LANES
    for (unsigned number = 0; number < kLanes; ++number) {
      const Returned returned = lane(sources, number, std::index_sequence_for<Sources...>{});
      if constexpr (kHasValue) writeLane(result, number, valueOf(returned));
      if constexpr (Out::kHasFlag) flags[number] = Out::flag(returned) ? ~0U : 0;
    }
  }

  template <typename Value>
  static Value scalarSource(const Wavefront& wave, const Operand& operand) {
    if constexpr (std::is_same_v<Value, bool>) return wave.scc();
    return static_cast<Value>(wave.uniform(operand));
  }

  template <std::size_t... Position>
  static Returned call(Wavefront& wave, [[maybe_unused]] const Instruction& in,
                       std::index_sequence<Position...> /*positions*/) {
    if constexpr (TakesWavefront) {
      return Row{}(wave, scalarSource<Sources>(wave, in.sources[Position])...);
    } else {
      return Row{}(scalarSource<Sources>(wave, in.sources[Position])...);
    }
  }

  static void scalar(Wavefront& wave, const Instruction& in) {
    if constexpr (std::is_void_v<Returned>) {
      call(wave, in, std::index_sequence_for<Sources...>{});
    } else {
      const Returned returned = call(wave, in, std::index_sequence_for<Sources...>{});
      if constexpr (Out::kHasFlag) wave.scalars[kScc] = Out::flag(returned);
      if constexpr (isWide(kOperation.result)) {
        wave.setPair(in.result.index, valueOf(returned));
      } else if constexpr (kHasValue) {
        wave.scalars[in.result.index] = valueOf(returned);
      }
    }
  }

  // For a row that returns the exact value of a narrower integer.
  template <typename Integer>
  static auto wrapping() {
    return [](Sources... x) { return static_cast<Integer>(Row{}(x...)); };
  }
  template <typename Integer>
  static auto saturating() {
    return [](Sources... x) { return saturated<Integer>(Row{}(x...)); };
  }
};

template <typename Row, typename Returned, typename... Sources>
Signature<Row, false, Returned, Sources...> signatureOf(Returned (Row::*)(Sources...) const);
template <typename Row, typename Returned, typename... Sources>
Signature<Row, true, Returned, Sources...> signatureOf(Returned (Row::*)(Wavefront&, Sources...)
                                                           const);
template <typename Row>
using SignatureOf = decltype(signatureOf(&Row::operator()));

/// Adds operations under their names. A `*` in a name stands for the table's suffix.
class Table {
 public:
  struct Entries;
  explicit Table(Entries& entries, const char* suffix = "") : entries_(entries), suffix_(suffix) {}

  [[nodiscard]] Table withSuffix(const char* suffix) const { return Table(entries_, suffix); }

  Operation& add(std::string_view name, const Operation& operation, Execute execute = nullptr,
                 LaneFunction lanes = nullptr) const;
  /// Another name for an operation that the table has.
  Operation& alias(std::string_view name, std::string_view original) const;

  /// A row may take the wavefront as its first parameter.
  template <typename Row>
  Operation& scalar(std::string_view name, Row /*row*/) const {
    return add(name, SignatureOf<Row>::kOperation, SignatureOf<Row>::scalar);
  }

  template <typename Row>
  Operation& vector(std::string_view name, Row /*row*/) const {
    return add(name, SignatureOf<Row>::kOperation, nullptr, fastest<SignatureOf<Row>::lanes>());
  }

  /// For a row that is rare, or that vector instructions would not speed up. It is compiled once.
  template <typename Row>
  Operation& laneByLane(std::string_view name, Row /*row*/) const {
    return add(name, SignatureOf<Row>::kOperation, nullptr, SignatureOf<Row>::lanes);
  }

  /// The row gives the exact result, which wraps to `Integer`, or saturates under `clamp`.
  template <typename Integer, typename Row>
  Operation& clampable(std::string_view name, Row /*row*/) const {
    using Exact = SignatureOf<Row>;
    Operation& operation = vector(name, Exact::template wrapping<Integer>());
    operation.saturatingLanes = SignatureOf<decltype(Exact::template saturating<Integer>())>::lanes;
    return operation;
  }

 private:
  Entries& entries_;
  const char* suffix_;
};

// The families, one to a file.
void addScalarArithmetic(const Table& table);
void addControl(const Table& table);
void addIntegerArithmetic(const Table& table);
void addFloatArithmetic(const Table& table);
void addDivision(const Table& table);
void addConversions(const Table& table);
void addComparisons(const Table& table);
void addPacked(const Table& table);
void addCrossLane(const Table& table);
void addMatrix(const Table& table);
void addLds(const Table& table);
void addMemory(const Table& table);

}  // namespace hipsim
