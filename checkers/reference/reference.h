// What an exercise's check/reference.cpp includes; docs/references.md is its manual.
// This file is compiled on attendees' machines, as C++17.
#pragma once

#include <string>
#include <type_traits>
#include <vector>

#include "checkers/reference/rounded.h"
#include "checkers/split_mix.h"

namespace reference {

// A case is the program's command line: options with whole numbers, such as "-m 70 -n 100".
struct Cases {
  std::vector<std::string> small;  // Every check runs these. The first shows the most mistakes.
  std::string counted;             // Goals are counted in this one; by default, in the first.
  std::string large;               // Only a speed goal needs it, to time the program on a GPU.
};

// A mistake in the reference.
struct Refusal {
  std::string cause;
};

// One case's inputs and right outputs. T is Float, Double, int, unsigned or unsigned char.
class Problem {
 public:
  struct Array {
    std::string role;  // "input", "output", "matrix", "sum", "counts" or "mistake".
    std::string name;
    std::string type;
    std::vector<double> values, errors;
    size_t columns = 0;
    std::string id, advice;  // Of a mistake.
  };

  Problem(std::string arguments, uint64_t seed) : arguments_(std::move(arguments)), random_(seed) {}

  // The index-th number after the option in the case.
  [[nodiscard]] int option(const std::string& name, int index = 0) const;

  // Uniform values from `low` to `high`.
  template <typename T>
  std::vector<T> random(size_t count, double low, double high) {
    using Stored = decltype(stored(T()));
    if (!(std::numeric_limits<Stored>::lowest() <= low && low <= high &&
          high <= std::numeric_limits<Stored>::max())) {
      throw Refusal{"the range of an input must go from low to high, within its type"};
    }
    std::vector<T> values(count);
    for (T& value : values) {
      value = static_cast<Stored>(std::is_integral_v<T> ? std::floor(random_.between(low, high + 1))
                                                        : random_.between(low, high));
    }
    return values;
  }

  // Random values that the program gets from run.input(name, count).
  template <typename T>
  std::vector<T> input(const std::string& name, size_t count, double low, double high) {
    return input(name, random<T>(count, low, high));
  }

  // Values of your own, such as sorted ones. Returns them rounded, as the program gets them.
  template <typename T>
  std::vector<T> input(const std::string& name, std::vector<T> values) {
    for (T& value : values) value = stored(value);
    add("input", name, values);
    return values;
  }

  // What the program must give to run.output(name, ...).
  template <typename T>
  void output(const std::string& name, const std::vector<T>& values) {
    add("output", name, values);
  }

  // These three also name the mistakes that are usual for their kind.
  template <typename T>
  void outputMatrix(const std::string& name, const std::vector<T>& values, size_t columns) {
    add("matrix", name, values).columns = columns;
  }
  template <typename T>
  void outputCounts(const std::string& name, const std::vector<T>& counts) {
    add("counts", name, counts);
  }
  // The host may finish a sum from a few partial ones.
  template <typename T>
  void outputSum(const std::string& name, const T& sum) {
    add("sum", name, std::vector<T>{sum});
  }

  // If the output `name` has these values instead, the check fails with `id` and gives the advice.
  template <typename T>
  void mistake(const std::string& name, const std::vector<T>& values, const std::string& id,
               const std::string& advice) {
    Array& array = add("mistake", name, values);
    array.id = id;
    array.advice = advice;
  }

  // Starts the program with so many MPI ranks.
  void useRanks(int count) { ranks_ = count; }

  [[nodiscard]] const std::vector<Array>& arrays() const { return arrays_; }
  [[nodiscard]] int ranks() const { return ranks_; }

 private:
  template <typename T>
  static auto stored(const T& value) {
    static_assert(!std::is_floating_point_v<T>, "use Float or Double, which give the tolerance");
    if constexpr (std::is_arithmetic_v<T>) {
      return value;
    } else {
      return static_cast<typename T::Stored>(value.value());
    }
  }

  static const char* typeName(float) { return "float"; }
  static const char* typeName(double) { return "double"; }
  static const char* typeName(int) { return "int"; }
  static const char* typeName(unsigned) { return "unsigned"; }
  static const char* typeName(unsigned char) { return "unsigned char"; }
  template <typename Other>
  static const char* typeName(Other) {
    static_assert(sizeof(Other) == 0, "use Float, Double, int, unsigned or unsigned char");
    return "";
  }

  template <typename T>
  Array& add(const char* role, const std::string& name, const std::vector<T>& values) {
    Array& array = arrays_.emplace_back();
    array.role = role;
    array.name = name;
    array.type = typeName(stored(T()));
    for (const T& number : values) {
      if constexpr (std::is_arithmetic_v<T>) {
        array.values.push_back(number);
      } else {
        const auto value = static_cast<double>(number.value());
        array.values.push_back(value);
        if (array.role == "input") continue;
        array.errors.push_back(number.error() + std::fabs(number.value() - value));
      }
    }
    return array;
  }

  std::string arguments_;
  checkers::SplitMix random_;
  std::vector<Array> arrays_;
  int ranks_ = 0;
};

// The reference defines these two.
void listCases(Cases& cases);
void compute(Problem& problem);

}  // namespace reference
