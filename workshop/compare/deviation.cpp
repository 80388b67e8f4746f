#include "workshop/compare/deviation.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace hiplab::compare {
namespace {

constexpr Size kChunkBytes = 4096;
constexpr Size kChunksForScale = 64;
constexpr Size kMostSorted = 1 << 24;

float fromHalf(Size bits) {
  const int exponent = static_cast<int>(bits >> 10 & 31);
  const auto fraction = static_cast<float>(bits & 1023);
  const float finite =
      std::ldexp(fraction + (exponent == 0 ? 0 : 1024.0F), std::max(exponent, 1) - 25);
  const float size = exponent < 31 ? finite : fraction == 0 ? INFINITY : NAN;
  return (bits & 0x8000) != 0 ? -size : size;
}

// A long double holds every 64-bit integer.
long double numberFrom(Size bits, const Field& field) {
  const Size spare = 64 - 8 * field.bytes;
  switch (field.scalar) {
    case Scalar::Signed:
      return static_cast<std::int64_t>(bits << spare) >> spare;
    case Scalar::Half:
      return fromHalf(bits);
    case Scalar::Bfloat16:
      return std::bit_cast<float>(static_cast<std::uint32_t>(bits << 16));
    case Scalar::Float:
      return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    case Scalar::Double:
      return std::bit_cast<double>(bits);
    default:
      return bits;
  }
}

bool isBefore(long double a, long double b) { return !std::isnan(a) && (std::isnan(b) || a < b); }

/// The changed values of two allocations.
class Values {
 public:
  Values(Side original, Side other, Changes Image::* changes, const Judging& judging)
      : original_(original),
        other_(other),
        first_(*original.state().image),
        second_(*other.state().image),
        changes_(changes),
        tolerances_(judging.tolerances),
        layout_(original.state().layout.empty() ? other.state().layout : original.state().layout),
        bytes_(std::min(original.recorded().bytes(), other.recorded().bytes())) {
    static const Type kUnknown{"", 8, {{Scalar::Unknown, 1, 8}}};
    if (layout_.empty()) layout_[0] = judging.untyped.bytes != 0 ? &judging.untyped : &kUnknown;
    layout_.try_emplace(0, &kUnknown);
    findChunks();
  }

  [[nodiscard]] const std::vector<Range>& chunks() const { return chunks_; }
  [[nodiscard]] bool areEqualIn(Range chunk) const { return first_.equals(second_, chunk); }

  template <typename Visit>
  void forEach(Range chunk, Visit visit) const {
    for (auto region = std::prev(layout_.upper_bound(chunk.begin));
         region != layout_.end() && region->first < chunk.end; ++region) {
      const auto& [start, type] = *region;
      const Size stop = std::next(region) == layout_.end() ? bytes_ : std::next(region)->first;
      const Range part{std::max(start, chunk.begin), std::min(stop, chunk.end)};
      Size at = part.begin - (part.begin - start) % type->bytes;
      for (Size element = at / type->bytes; at < part.end; at += type->bytes, ++element) {
        for (const Field& field : type->fields)
          visitField({element, type, &field}, at + field.offset, part, visit);
      }
    }
  }

  /// Finds the usual size of each field's values, from a sample of them.
  void findScales() {
    std::map<const Field*, std::vector<long double>> sizes;
    for (Size i = 0; i < chunks_.size(); i += chunks_.size() / kChunksForScale + 1) {
      forEach(chunks_[i], [&](const Value& value) {
        if (value.originalWrote && std::isfinite(value.original) && value.original != 0)
          sizes[value.field].push_back(std::abs(value.original));
      });
    }
    for (auto& [field, sample] : sizes) {
      const auto median = sample.begin() + std::ssize(sample) / 2;
      std::ranges::nth_element(sample, median);
      scales_[field] = *median;
    }
  }

  /// Relative for real numbers, and absolute for integers.
  [[nodiscard]] long double errorOf(const Field& field, long double a, long double b) const {
    if (a == b || (std::isnan(a) && std::isnan(b))) return 0;
    if (!isReal(field.scalar)) return std::abs(a - b);
    if (!std::isfinite(a) || !std::isfinite(b)) return INFINITY;
    const auto scale = scales_.find(&field);
    return std::abs(a - b) /
           std::max({std::abs(a), std::abs(b), scale == scales_.end() ? 0 : scale->second});
  }
  [[nodiscard]] bool isTooLarge(const Field& field, long double error) const {
    return error > tolerances_.of(field.scalar);
  }

 private:
  void findChunks() {
    std::vector<Range> ranges = (first_.*changes_).ranges();
    const std::vector<Range>& more = (second_.*changes_).ranges();
    ranges.insert(ranges.end(), more.begin(), more.end());
    std::ranges::sort(ranges, {}, &Range::begin);
    const Size stride = std::max(original_.recorded().stride, other_.recorded().stride);
    Size at = 0;
    for (const Range range : ranges) {
      for (at = std::max(at, range.begin); at < std::min(range.end, bytes_);) {
        const Size end = std::min({range.end, bytes_, (at / kChunkBytes + 1) * kChunkBytes});
        if (at / record::kPieceBytes % stride == 0) chunks_.push_back({at, end});
        at = end;
      }
    }
  }

  // Pointers are also kept in integers, and in memory of no known type.
  [[nodiscard]] bool holdsPointers(Size offset) const {
    const Size word = offset / 8 * 8;
    return original_.replay.addresses.locate(first_.read(word, 8)) &&
           other_.replay.addresses.locate(second_.read(word, 8));
  }

  template <typename Visit>
  void visitField(Value value, Size start, Range part, Visit& visit) const {
    const Field& field = *value.field;
    if (field.scalar == Scalar::Pointer) return;
    value.index = start < part.begin ? (part.begin - start + field.bytes - 1) / field.bytes : 0;
    for (; value.index < field.count; ++value.index) {
      const Size offset = start + value.index * field.bytes;
      if (offset >= part.end || offset + field.bytes > bytes_) return;
      value.originalWrote = (first_.*changes_).touch(offset, field.bytes);
      value.otherWrote = (second_.*changes_).touch(offset, field.bytes);
      if (!value.originalWrote && !value.otherWrote) continue;
      const Size a = first_.read(offset, field.bytes);
      const Size b = second_.read(offset, field.bytes);
      if (a != b && !isReal(field.scalar) && holdsPointers(offset)) continue;
      value.original = numberFrom(a, field);
      value.other = numberFrom(b, field);
      visit(value);
    }
  }

  Side original_, other_;
  const Image &first_, &second_;
  Changes Image::* changes_;
  Tolerances tolerances_;
  Layout layout_;
  Size bytes_;
  std::vector<Range> chunks_;
  std::map<const Field*, long double> scales_;
};

bool isPermutation(const Values& values) {
  std::map<const Field*, std::array<std::vector<long double>, 2>> byField;
  for (const Range chunk : values.chunks()) {
    values.forEach(chunk, [&](const Value& value) {
      if (value.field->scalar == Scalar::Unknown) return;
      auto& [first, second] = byField[value.field];
      first.push_back(value.original);
      second.push_back(value.other);
    });
  }
  for (auto& [field, sides] : byField) {
    for (std::vector<long double>& side : sides) std::ranges::sort(side, isBefore);
    for (Size i = 0; i < sides[0].size(); ++i) {
      if (values.isTooLarge(*field, values.errorOf(*field, sides[0][i], sides[1][i]))) return false;
    }
  }
  return true;
}

void findPattern(const Values& values, Deviation& deviation) {
  Pattern& pattern = deviation.pattern;
  pattern.inEverySecondGroup = pattern.inEverySecondElement = true;
  const Value& first = deviation.first;
  Size lastWrong = 0;
  Size wrongSoFar = 0;
  Size rightSinceFirst = 0;
  for (const Range chunk : values.chunks()) {
    values.forEach(chunk, [&](const Value& value) {
      if (value.field->scalar == Scalar::Unknown) return;
      ++deviation.values;
      if (!values.isTooLarge(*value.field,
                             values.errorOf(*value.field, value.original, value.other))) {
        rightSinceFirst += wrongSoFar != 0;
        return;
      }
      if (wrongSoFar++ == 0) deviation.first = value;
      lastWrong = value.element;
      pattern.otherWroteNone &= !value.otherWrote;
      pattern.originalWroteNone &= !value.originalWrote;
      pattern.otherIsNotFinite &= !std::isfinite(value.other);
      pattern.inEverySecondGroup &= value.element / 32 % 2 == first.element / 32 % 2;
      pattern.inEverySecondElement &= value.element % 2 == first.element % 2;
    });
  }
  // A few scattered values would fit any pattern.
  const bool isAboutHalf =
      deviation.wrong * 4 >= deviation.values && deviation.wrong < deviation.values;
  pattern.inEverySecondGroup &= isAboutHalf && deviation.wrong >= 16;
  pattern.inEverySecondElement &= isAboutHalf && lastWrong != first.element;
  pattern.isTail = rightSinceFirst == 0 && deviation.wrong * 2 < deviation.values;
  pattern.isPermutation = deviation.values <= kMostSorted && isPermutation(values);
}

}  // namespace

double Tolerances::of(Scalar scalar) const {
  if (scalar == Scalar::Half) return half;
  if (scalar == Scalar::Bfloat16) return bfloat16;
  if (scalar == Scalar::Float) return single;
  return scalar == Scalar::Double ? doubled : 0;
}

Deviation measure(Side original, Side other, Changes Image::* changes, const Judging& judging) {
  Values values(original, other, changes, judging);
  Deviation deviation;
  bool hasScales = false;
  for (const Range chunk : values.chunks()) {
    deviation.bytes += chunk.end - chunk.begin;
    if (values.areEqualIn(chunk)) continue;
    if (!std::exchange(hasScales, true)) values.findScales();
    values.forEach(chunk, [&](const Value& value) {
      const long double error = values.errorOf(*value.field, value.original, value.other);
      if (error == 0) return;
      if (value.field->scalar == Scalar::Unknown) {
        ++deviation.untyped;
        return;
      }
      ++deviation.inexact;
      deviation.wrong += values.isTooLarge(*value.field, error);
      if (isReal(value.field->scalar)) {
        deviation.largestError = std::max(deviation.largestError, static_cast<double>(error));
      } else {
        deviation.largestIntegerError = std::max(deviation.largestIntegerError, error);
      }
    });
  }
  if (deviation.wrong != 0) findPattern(values, deviation);
  return deviation;
}

}  // namespace hiplab::compare
