#include "workshop/check/printed_numbers.h"

#include <algorithm>
#include <cmath>

#include "checkers/kernel_values.h"
#include "workshop/check/results.h"

namespace hiplab {
namespace {

using checkers::Type;

/// A shorter number may be found in a kernel's memory by chance.
constexpr std::size_t kFewestDigits = 4;
constexpr std::size_t kMostPartialSums = 1024;

struct PrintedNumber {
  std::string text;
  double value;
  double tolerance;
};

/// Nothing unless `word` is a number with enough significant digits.
std::optional<PrintedNumber> printedNumber(const std::string& word) {
  const std::optional<double> value = parseNumber(word);
  std::string digits = word.substr(0, word.find_first_of("eE"));
  std::erase_if(digits, [](char c) { return c < '0' || c > '9'; });
  digits.erase(0, digits.find_first_not_of('0'));
  // 1000 and 0.5000 are round, however many zeros they have.
  if (!value || digits.find_last_not_of('0') + 1 < kFewestDigits) return std::nullopt;
  const double size = std::abs(*value);
  const double lastPlace = std::pow(10, std::floor(std::log10(size)) + 1 - digits.size());
  const bool isWhole = word.find_first_of(".eE") == std::string::npos;
  return PrintedNumber{word, *value, lastPlace / 2 + (isWhole ? 0 : kOutputTolerance * size)};
}

/// The values that kernels stored, whatever their type, and the sums of a few of them.
class StoredNumbers {
 public:
  explicit StoredNumbers(const Strings& logs) {
    const checkers::KernelValues values(logs);
    for (const Type type : {Type::kFloat, Type::kDouble, Type::kUnsigned}) {
      for (const auto& part : {values.stored(type), values.totals(type, kMostPartialSums)})
        sorted_.insert(sorted_.end(), part.begin(), part.end());
    }
    for (const double word : values.stored(Type::kUnsigned)) {
      if (word >= 0x1p31) sorted_.push_back(word - 0x1p32);
    }
    std::erase_if(sorted_, [](double value) { return std::isnan(value); });
    std::ranges::sort(sorted_);
  }

  [[nodiscard]] bool has(const PrintedNumber& number, double slack) const {
    const double reach = slack * number.tolerance;
    const auto next = std::ranges::lower_bound(sorted_, number.value - reach);
    return next != sorted_.end() && *next <= number.value + reach;
  }

 private:
  std::vector<double> sorted_;
};

}  // namespace

Strings printedFromKernels(const Observation& run) {
  const StoredNumbers stored(run.valuesLogs);
  std::string text = run.output;
  std::ranges::replace_if(text, [](char c) { return contains("\n\t,;:=()[]", {&c, 1}); }, ' ');
  Strings words = split(text, ' ');
  std::erase_if(words, [&](const std::string& word) {
    const std::optional<PrintedNumber> number = printedNumber(word);
    return !number || !stored.has(*number, 1);
  });
  return words;
}

MaybeFailure printedByHost(const Observation& attempt, const Strings& numbers) {
  if (attempt.failure || !checkers::KernelValues(attempt.valuesLogs).isComplete())
    return attempt.failure;
  const StoredNumbers stored(attempt.valuesLogs);
  for (const std::string& word : numbers) {
    const std::optional<PrintedNumber> number = printedNumber(word);
    // The attempt's value may lie on the far side of the printed one.
    if (!number || stored.has(*number, 2)) continue;
    return Failure{"host-computed",
                   concat("The output is right, but no kernel stored its ", number->text,
                          ".\nCompute it in a kernel, and let the host only copy it back.")};
  }
  return std::nullopt;
}

}  // namespace hiplab
