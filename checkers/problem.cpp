#include "checkers/problem.h"

#include <cmath>
#include <cstdlib>
#include <stdexcept>

#include "checkers/text.h"

namespace checkers {

double roundingError(Type type, double operations) {
  const double total = operations * (type == Type::kFloat ? 0x1p-24 : 0x1p-53);
  return total / (1 - total);
}

std::vector<double> Random::values(Type type, size_t count, double low, double high) {
  std::vector<double> values(count);
  for (double& value : values) {
    value = between(low, high);
    if (type == Type::kFloat) value = static_cast<float>(value);
  }
  return values;
}

Arguments::Arguments(const std::string& text) : text_(text), words_(split(text, ' ')) {}

size_t Arguments::number(const std::string& option, size_t limit, size_t index) const {
  for (size_t i = 0; i + 1 + index < words_.size(); ++i) {
    if (words_[i] != option) continue;
    char* end = nullptr;
    const long long value = std::strtoll(words_[i + 1 + index].c_str(), &end, 10);
    if (*end == '\0' && value >= 1 && static_cast<size_t>(value) <= limit) return value;
    break;
  }
  throw std::runtime_error(format("in the case '%s', %s needs a whole number from 1 to %zu",
                                  text_.c_str(), option.c_str(), limit));
}

void Arguments::limit(const char* what, double value, double most) const {
  if (value <= most) return;
  throw std::runtime_error(format("the case '%s' is too large to check: keep %s within %.0f",
                                  text_.c_str(), what, most));
}

Bound Bound::around(long double reference, long double error) {
  // The reference has 11 or more bits to spare, so its own error is under 2^-10 of the bound.
  const auto value = static_cast<double>(reference);
  return {value, static_cast<double>(error * (1 + 0x1p-10L) + std::fabs(reference - value))};
}

bool Output::holdsTransposed(const std::vector<double>& actual) const {
  const size_t rows = actual.size() / columns;
  for (size_t i = 0; i < actual.size(); ++i) {
    if (!bounds[i].holds(actual[(i % columns) * rows + i / columns])) return false;
  }
  return true;
}

}  // namespace checkers
