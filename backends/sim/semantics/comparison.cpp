// Vector comparisons. Each also has a `v_cmpx` form, which writes the exec mask too.
#include <string>

#include "backends/sim/semantics/table.h"

namespace hipsim {
namespace {

void addBothForms(const Table& t, const char* condition, const Operation& operation,
                  LaneFunction lanes) {
  t.add(std::string("v_cmp_") + condition + "_*", operation, nullptr, lanes);
  t.add(std::string("v_cmpx_") + condition + "_*", operation, nullptr, lanes).with(kWritesExec);
}

template <typename Row>
void compare(const Table& t, const char* condition, Row /*row*/, u32 traits = 0) {
  Operation operation = SignatureOf<Row>::kOperation;
  addBothForms(t, condition, operation.with(traits), fastest<SignatureOf<Row>::lanes>());
}

/// The bit of v_cmp_class's mask that stands for `value`.
template <typename T>
u32 classOf(T value) {
  const bool hasFraction = (bitsOf(value) & (2 * kQuietBit<T> - 1)) != 0;
  const int exponent = exponentOf(value);
  // Zero, denormal, normal or infinite.
  const u32 size = exponent == kInfiniteExponent<T> ? 3 : exponent != 0 ? 2 : hasFraction ? 1 : 0;
  const u32 nan = (bitsOf(value) & kQuietBit<T>) != 0 ? 1 : 0;
  return isNan(value) ? nan : isNegative(value) ? 5 - size : 6 + size;
}

template <typename T>
void addOrderings(const Table& t) {
  compare(t, "f", [](T, T) { return false; });
  compare(t, "lt", [](T a, T b) { return a < b; });
  compare(t, "eq", [](T a, T b) { return a == b; });
  compare(t, "le", [](T a, T b) { return a <= b; });
  compare(t, "gt", [](T a, T b) { return a > b; });
  compare(t, "ge", [](T a, T b) { return a >= b; });
  compare(t, std::is_integral_v<T> ? "ne" : "neq", [](T a, T b) { return a != b; });
  compare(t, std::is_integral_v<T> ? "t" : "tru", [](T, T) { return true; });
}

template <typename T>
void addFloatComparisons(const Table& t) {
  addOrderings<T>(t);
  compare(t, "lg", [](T a, T b) -> bool { return __builtin_islessgreater(+a, +b); });
  compare(t, "o", [](T a, T b) { return !__builtin_isunordered(+a, +b); });
  compare(t, "u", [](T a, T b) -> bool { return __builtin_isunordered(+a, +b); });
  compare(t, "nge", [](T a, T b) { return !(a >= b); });
  compare(t, "nlg", [](T a, T b) { return !__builtin_islessgreater(+a, +b); });
  compare(t, "ngt", [](T a, T b) { return !(a > b); });
  compare(t, "nle", [](T a, T b) { return !(a <= b); });
  compare(t, "nlt", [](T a, T b) { return !(a < b); });
  compare(t, "class", [](T a, u32 mask) { return (mask >> classOf(a) & 1) != 0; }, kKeepsDenormals);
}

}  // namespace

void addComparisons(const Table& table) {
  addOrderings<i16>(table.withSuffix("i16"));
  addOrderings<u16>(table.withSuffix("u16"));
  addOrderings<i32>(table.withSuffix("i32"));
  addOrderings<u32>(table.withSuffix("u32"));
  addOrderings<i64>(table.withSuffix("i64"));
  addOrderings<u64>(table.withSuffix("u64"));
  addFloatComparisons<Half>(table.withSuffix("f16"));
  addFloatComparisons<float>(table.withSuffix("f32"));
  addFloatComparisons<double>(table.withSuffix("f64"));
}

}  // namespace hipsim
