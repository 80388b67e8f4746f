#include "backends/runtime/blas/operand.h"

#include <cstring>

#include "backends/cpu/include/hipcpu/device_math.h"

namespace hipcpu::blas {
namespace {

constexpr int kHalfFractionBits = 10;
constexpr int kBfloat16FractionBits = 7;

template <typename T>
T read(const char* address, int index = 0) {
  T value;
  std::memcpy(&value, address + index * sizeof value, sizeof value);
  return value;
}

template <typename T>
void write(char* address, T value, int index = 0) {
  std::memcpy(address + index * sizeof value, &value, sizeof value);
}

}  // namespace

Number operator/(Number a, Number b) {
  if (b.imaginary == 0) return {a.real / b.real, a.imaginary == 0 ? 0 : a.imaginary / b.real};
  // Scaled, so that the squares cannot overflow.
  const double size = __builtin_hypot(b.real, b.imaginary);
  const Number turned = a * Number(b.real / size, -b.imaginary / size);
  return {turned.real / size, turned.imaginary / size};
}

std::size_t sizeOf(Type type) {
  constexpr std::size_t kSizes[] = {2, 2, 4, 8, 1, 4, 8, 16, 0};
  return kSizes[static_cast<int>(type)];
}

Number load(Type type, const char* address) {
  switch (type) {
    case Type::Half:
      return fromSmallFloat(read<std::uint16_t>(address), kHalfFractionBits);
    case Type::Bfloat16:
      return fromSmallFloat(read<std::uint16_t>(address), kBfloat16FractionBits);
    case Type::Float:
      return read<float>(address);
    case Type::Double:
      return read<double>(address);
    case Type::Int8:
      return read<std::int8_t>(address);
    case Type::Int32:
      return read<std::int32_t>(address);
    case Type::FloatComplex:
      return {read<float>(address), read<float>(address, 1)};
    case Type::DoubleComplex:
      return {read<double>(address), read<double>(address, 1)};
    case Type::Other:
      break;
  }
  return {};
}

void store(Type type, char* address, Number value) {
  switch (type) {
    case Type::Half:
      write(address, toSmallFloat(value.real, kHalfFractionBits));
      break;
    case Type::Bfloat16:
      write(address, toSmallFloat(value.real, kBfloat16FractionBits));
      break;
    case Type::FloatComplex:
      write(address, static_cast<float>(value.imaginary), 1);
      [[fallthrough]];
    case Type::Float:
      write(address, static_cast<float>(value.real));
      break;
    case Type::DoubleComplex:
      write(address, value.imaginary, 1);
      [[fallthrough]];
    case Type::Double:
      write(address, value.real);
      break;
    case Type::Int32:
      write(address, static_cast<std::int32_t>(static_cast<std::int64_t>(value.real)));
      break;
    case Type::Int8:
    case Type::Other:
      break;  // No routine has such a result.
  }
}

Range Operand::rowsStoredIn(Index column) const {
  Range stored{std::max<Index>(0, column - layout.above),
               std::min(storedRows, column + layout.below + 1)};
  if (structure == Structure::UnitDiagonal && layout.above == 0) ++stored.begin;
  if (structure == Structure::UnitDiagonal && layout.above != 0) --stored.end;
  return stored;
}

char* Operand::address(Index row, Index column) const {
  Index offset = (step < 0 ? row + 1 - storedRows : row) * step + column * layout.leading;
  if (layout.storage == Layout::Band) offset += layout.above - column;
  if (layout.storage == Layout::Packed)
    offset += column * (layout.above == 0 ? 2 * storedRows - column - 1 : column + 1) / 2;
  return data.address + offset * static_cast<Index>(sizeOf(data.type));
}

Number Operand::get(Index row, Index column) const {
  const Number value = load(data.type, address(row, column));
  return structure == Structure::Hermitian && row == column ? value.real : value;
}

void Operand::set(Index row, Index column, Number value) const {
  if (structure == Structure::Hermitian && row == column) value.imaginary = 0;
  store(data.type, address(row, column), value);
}

}  // namespace hipcpu::blas
