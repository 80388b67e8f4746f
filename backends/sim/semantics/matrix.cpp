// The matrix instructions of gfx90a: D = A B + C, for several square blocks at once.
#include <cmath>

#include "backends/sim/semantics/table.h"

namespace hipsim {
namespace {

struct Bfloat {
  u16 bits;
  operator float() const { return std::bit_cast<float>(u32{bits} << 16); }
};

struct Place {
  unsigned lane, item;
};

struct Shape {
  unsigned size, depth, blocks;

  [[nodiscard]] constexpr unsigned inputsPerLane() const { return size * depth * blocks / kLanes; }
  [[nodiscard]] constexpr unsigned outputsPerLane() const { return size * size * blocks / kLanes; }

  /// Of A[index][k] and of B[k][index].
  [[nodiscard]] Place input(unsigned block, unsigned index, unsigned k) const {
    return {index + size * (block + blocks * (k / inputsPerLane())), k % inputsPerLane()};
  }

  /// Of C and D. A lane holds runs of four rows, or single rows of doubles.
  [[nodiscard]] Place output(unsigned block, unsigned row, unsigned column, bool doubles) const {
    if (doubles) return {column + size * block + 16 * (row % 4), row / 4};
    const unsigned run = (block * size + row) / 4;
    const unsigned runsAcross = kLanes / size;
    return {column + size * (run % runsAcross), 4 * (run / runsAcross) + row % 4};
  }
};

template <typename T>
T element(const u32* registers, Place place) {
  if constexpr (sizeof(T) >= 4) {
    return readLane<T>(registers + place.item * sizeof(T) / 4 * kLanes, place.lane);
  } else {
    const unsigned bit = place.item * 8 * sizeof(T);
    using Bits = std::conditional_t<sizeof(T) == 1, u8, u16>;
    return std::bit_cast<T>(
        static_cast<Bits>(registers[bit / 32 * kLanes + place.lane] >> bit % 32));
  }
}

unsigned laneOfB(unsigned pattern, unsigned lane) {
  if (pattern >= 4) return lane % 16 + 16 * (pattern - 4);
  if (pattern == 3) return (lane + 16) % kLanes;
  return pattern == 0 ? lane : lane % 32 + 32 * (pattern - 1);
}

// Products of 16-bit numbers are added in pairs, a lane's share at a time, and without denormals.
template <typename In, typename Out>
Out accumulate(const In* a, const In* b, Shape shape, Out sum) {
  if constexpr (sizeof(In) == 2) {
    const auto input = [](In x) -> float {
      if constexpr (std::is_same_v<In, Half>) return flushed(x);
      return flushed<float>(x);
    };
    const auto product = [&](unsigned k) { return flushed(input(a[k]) * input(b[k])); };
    const auto pair = [&](unsigned k) { return flushed(product(k) + product(k + 1)); };
    for (unsigned k = 0; k < shape.depth; k += shape.inputsPerLane()) {
      const float share = shape.inputsPerLane() == 2 ? pair(k) : flushed(pair(k) + pair(k + 2));
      sum = flushed(flushed(sum) + share);
    }
  } else if constexpr (sizeof(In) == 1) {
    for (unsigned k = 0; k < shape.depth; ++k) sum += a[k] * b[k];
  } else {
    for (unsigned k = 0; k < shape.depth; ++k) sum = fused(a[k], b[k], sum);
  }
  return sum;
}

template <typename In, typename Out>
[[gnu::noinline]] void multiply(Wavefront& wave, const Instruction& in, Shape shape) {
  constexpr unsigned kLargestSize = 32;
  constexpr unsigned kLargestDepth = 16;
  const Operand& addend = in.sources[2];
  u32 result[kLargestSize * kLanes];
  for (unsigned block = 0; block < shape.blocks; ++block) {
    const unsigned group = 1U << in.matrix.broadcastBits;
    const unsigned blockOfA =
        (block / group * group + in.matrix.broadcastBlock % group) % shape.blocks;
    In rows[kLargestSize][kLargestDepth];
    In columns[kLargestSize][kLargestDepth];
    for (unsigned i = 0; i < shape.size; ++i) {
      for (unsigned k = 0; k < shape.depth; ++k) {
        Place ofB = shape.input(block, i, k);
        ofB.lane = laneOfB(in.matrix.lanePattern, ofB.lane);
        rows[i][k] = element<In>(wave.vector(in.sources[0].index), shape.input(blockOfA, i, k));
        columns[i][k] = element<In>(wave.vector(in.sources[1].index), ofB);
      }
    }
    for (unsigned i = 0; i < shape.size; ++i) {
      for (unsigned j = 0; j < shape.size; ++j) {
        const Place place = shape.output(block, i, j, sizeof(Out) == 8);
        const Out c = addend.kind == Operand::Kind::Vector
                          ? element<Out>(wave.vector(addend.index), place)
                          : std::bit_cast<Out>(static_cast<BitsOf<Out>>(wave.uniform(addend)));
        writeLane(result + place.item * sizeof(Out) / 4 * kLanes, place.lane,
                  accumulate(rows[i], columns[j], shape, c));
      }
    }
  }
  // The exec mask does not apply.
  __builtin_memcpy(wave.vector(in.result.index), result, sizeof(u32) * kLanes * in.result.dwords);
}

template <typename In, typename Out, unsigned Size, unsigned Depth, unsigned Blocks>
void add(const Table& table, std::string_view name) {
  static constexpr Shape kShape{Size, Depth, Blocks};
  constexpr Type kFactor = kShape.inputsPerLane() * sizeof(In) == 8 ? Type::B64 : Type::B32;
  table.add(name,
            {.result = typeOf<Out>(),
             .sources = {kFactor, kFactor, typeOf<Out>()},
             .traits = kMatrix,
             .flops = std::is_integral_v<Out> ? 0 : 2 * Depth * kShape.outputsPerLane(),
             .matrixDwords = kShape.outputsPerLane() * sizeof(Out) / 4},
            [](Wavefront& wave, const Instruction& in) { multiply<In, Out>(wave, in, kShape); });
}

template <typename In, typename Out>
void addFourPerLane(const Table& t) {
  add<In, Out, 32, 4, 2>(t, sizeof(In) == 1 ? "v_mfma_i32_32x32x4*" : "v_mfma_f32_32x32x4*");
  add<In, Out, 16, 4, 4>(t, sizeof(In) == 1 ? "v_mfma_i32_16x16x4*" : "v_mfma_f32_16x16x4*");
  add<In, Out, 4, 4, 16>(t, sizeof(In) == 1 ? "v_mfma_i32_4x4x4*" : "v_mfma_f32_4x4x4*");
  add<In, Out, 32, 8, 1>(t, sizeof(In) == 1 ? "v_mfma_i32_32x32x8*" : "v_mfma_f32_32x32x8*");
  add<In, Out, 16, 16, 1>(t, sizeof(In) == 1 ? "v_mfma_i32_16x16x16*" : "v_mfma_f32_16x16x16*");
}

}  // namespace

void addMatrix(const Table& table) {
  add<float, float, 32, 1, 2>(table, "v_mfma_f32_32x32x1f32");
  add<float, float, 16, 1, 4>(table, "v_mfma_f32_16x16x1f32");
  add<float, float, 4, 1, 16>(table, "v_mfma_f32_4x4x1f32");
  add<float, float, 32, 2, 1>(table, "v_mfma_f32_32x32x2f32");
  add<float, float, 16, 4, 1>(table, "v_mfma_f32_16x16x4f32");
  add<Bfloat, float, 32, 2, 2>(table, "v_mfma_f32_32x32x2bf16");
  add<Bfloat, float, 16, 2, 4>(table, "v_mfma_f32_16x16x2bf16");
  add<Bfloat, float, 4, 2, 16>(table, "v_mfma_f32_4x4x2bf16");
  add<Bfloat, float, 32, 4, 1>(table, "v_mfma_f32_32x32x4bf16");
  add<Bfloat, float, 16, 8, 1>(table, "v_mfma_f32_16x16x8bf16");
  add<double, double, 16, 4, 1>(table, "v_mfma_f64_16x16x4f64");
  add<double, double, 4, 4, 4>(table, "v_mfma_f64_4x4x4f64");
  addFourPerLane<Half, float>(table.withSuffix("f16"));
  addFourPerLane<Bfloat, float>(table.withSuffix("bf16_1k"));
  addFourPerLane<i8, u32>(table.withSuffix("i8"));
}

}  // namespace hipsim
