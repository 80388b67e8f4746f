// What a kernel's checker supplies: cases, and for each case inputs and bounds on the outputs.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "checkers/split_mix.h"

namespace checkers {

enum class Type { kFloat, kDouble, kByte, kUnsigned, kInt };

inline bool isInteger(Type type) { return type != Type::kFloat && type != Type::kDouble; }

// The most by which `operations` roundings in a row can change a value, relative to its size.
double roundingError(Type type, double operations);

class Random : public SplitMix {
 public:
  using SplitMix::SplitMix;
  // Uniform values, each of which the floating-point type holds exactly.
  std::vector<double> values(Type type, size_t count, double low, double high);
};

// A case's command line, such as "-n 1000 -i 1". Bad words throw std::runtime_error.
class Arguments {
 public:
  explicit Arguments(const std::string& text);
  // The index-th number after the option, from 1 to `limit`.
  [[nodiscard]] size_t number(const std::string& option, size_t limit, size_t index = 0) const;
  // Refuses a product of sizes that the reference cannot handle in reasonable time or memory.
  void limit(const char* what, double value, double most) const;
  [[nodiscard]] const std::vector<std::string>& words() const { return words_; }

 private:
  std::string text_;
  std::vector<std::string> words_;
};

struct Bound {
  double value = 0;
  double tolerance = 0;

  // Widens the tolerance by what the reference itself loses.
  static Bound around(long double reference, long double error);
  // Written so that a NaN is outside.
  [[nodiscard]] bool holds(double actual) const {
    return actual - value <= tolerance && value - actual <= tolerance;
  }
};

struct Diagnosis {
  std::string pattern;
  std::string advice;
};

struct Input {
  std::string name;
  Type type;
  std::vector<double> values;
};

struct Output;
// Recognises a kernel's own mistakes, given the actual values and the wrong indices.
using Explainer = std::function<std::optional<Diagnosis>(const Output&, const std::vector<double>&,
                                                         const std::vector<size_t>&)>;

struct Output {
  std::string name;
  Type type;
  std::vector<Bound> bounds;
  size_t columns = 0;                     // Of a matrix; 0 for a vector.
  std::vector<std::string> members = {};  // Of an array of structs.
  Explainer explain = {};
  // If each value is a sum, or the root of one: how many terms it has. The host may finish it.
  size_t terms = 0;
  bool isRootOfSum = false;

  // Whether the values would be right if they were stored column by column.
  [[nodiscard]] bool holdsTransposed(const std::vector<double>& actual) const;
};

struct Problem {
  std::vector<Input> inputs;
  std::vector<Output> outputs;  // In the order in which they are computed.
  size_t ranks = 1;
  bool usesMpi = false;
};

struct Kernel {
  std::string name;
  std::vector<std::string> cases;  // The first shows the most mistakes.
  std::string largeCase;
  std::string countedCase;  // Quick to count, with enough work to share out, and no round size.
  std::function<Problem(const Arguments&, Random&)> pose;
};

inline constexpr size_t kMostValues = size_t{1} << 28;
inline constexpr size_t kMostRepeats = 1000;

}  // namespace checkers
