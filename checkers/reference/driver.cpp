// The main function of a reference. Without arguments it writes the cases, and with a case it
// writes that case's arrays, for load.cpp to read. It is compiled on attendees' machines, as C++17.
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <exception>

#include "checkers/reference/reference.h"

namespace reference {
namespace {

constexpr int kMostDraws = 20;
// A program may arrange the formula otherwise than the reference does.
constexpr double kSlack = 2;
// Of the tolerances, as a share of the values.
constexpr double kLoosest = 0.01;

// Each list of numbers, and each text, follows its length.
class Writer {
 public:
  // Whatever the reference prints goes to standard error instead.
  Writer() : file_(fdopen(dup(STDOUT_FILENO), "wb")) { dup2(STDERR_FILENO, STDOUT_FILENO); }

  template <typename List>
  void write(const List& list) {
    count(list.size());
    if (!list.empty()) std::fwrite(list.data(), sizeof list[0], list.size(), file_);
  }
  void count(uint64_t value) { std::fwrite(&value, sizeof value, 1, file_); }

 private:
  std::FILE* file_;
};

void requireFit(const Problem::Array& array) {
  const double largest = array.type == "float" ? std::numeric_limits<float>::max()
                                               : std::numeric_limits<double>::max();
  double values = 0;
  double errors = 0;
  for (const double value : array.values) {
    if (!(std::fabs(value) <= largest)) throw UnfitInputs{"a value is NaN or infinite"};
    values += std::fabs(value);
  }
  for (const double error : array.errors) errors += kSlack * error;
  if (errors <= kLoosest * values) return;
  throw UnfitInputs{
      "rounding could change an output by more than 1%, so wrong programs would pass; use a "
      "smaller case, Double, or inputs that do not cancel"};
}

Problem pose(const char* arguments, uint64_t seed) {
  checkers::SplitMix seeds(seed);
  for (int draw = 1;; ++draw) {
    try {
      Problem problem(arguments, seeds.next());
      compute(problem);
      for (const Problem::Array& array : problem.arrays()) {
        if (array.role != "mistake") requireFit(array);
      }
      return problem;
    } catch (const UnfitInputs& unfit) {
      if (draw == kMostDraws) throw Refusal{unfit.cause};
    }
  }
}

void writeCases(Writer& out) {
  Cases cases;
  listCases(cases);
  out.write(cases.counted);
  out.write(cases.large);
  for (const std::string& small : cases.small) out.write(small);
}

void writeProblem(const Problem& problem, Writer& out) {
  out.count(problem.ranks());
  for (const Problem::Array& array : problem.arrays()) {
    for (const std::string* text :
         {&array.role, &array.name, &array.type, &array.id, &array.advice})
      out.write(*text);
    out.count(array.columns);
    out.write(array.values);
    std::vector<double> tolerances = array.errors;
    for (double& tolerance : tolerances) tolerance *= kSlack;
    out.write(tolerances);
  }
}

}  // namespace

int Problem::option(const std::string& name, int index) const {
  const std::string words = ' ' + arguments_ + ' ';
  const size_t at = words.find(' ' + name + ' ');
  const char* next = at == std::string::npos ? "" : &words[at + name.size() + 1];
  long value = 0;
  for (int i = 0; i <= index; ++i) {
    char* end = nullptr;
    value = std::strtol(next, &end, 10);
    if (*end != ' ' || value < 1 || value > 1L << 30)
      throw Refusal{"the case must give " + name + " a whole number from 1 to 1073741824"};
    next = end;
  }
  return static_cast<int>(value);
}

}  // namespace reference

int main(int argc, char** argv) try {
  reference::Writer out;
  // Other users can read a command line, and the program must never see the seed.
  const char* seed = std::getenv("REFERENCE_SEED");
  if (argc > 1 && seed != nullptr) {
    reference::writeProblem(reference::pose(argv[1], std::strtoull(seed, nullptr, 10)), out);
  } else {
    reference::writeCases(out);
  }
  return EXIT_SUCCESS;
} catch (const reference::Refusal& refusal) {
  std::fprintf(stderr, "%s\n", refusal.cause.c_str());
  return EXIT_FAILURE;
} catch (const std::exception& error) {
  std::fprintf(stderr, "it threw an exception: %s\n", error.what());
  return EXIT_FAILURE;
}
