#include "checkers/compare.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "checkers/text.h"
#include "support/poison.h"

namespace checkers {
namespace {

// Whether the value is still what the CPU back end fills new memory with.
bool isPoison(double value, Type type) {
  if (type == Type::kInt) return value == static_cast<int>(hiplab::kPoison);
  // Converting a NaN may set the top bit of its fraction.
  constexpr uint64_t kQuiet = uint64_t{1} << 51;
  const uint64_t twoWords = uint64_t{hiplab::kPoison} << 32 | hiplab::kPoison;
  const double poison = type == Type::kFloat    ? std::bit_cast<float>(hiplab::kPoison)
                        : type == Type::kDouble ? std::bit_cast<double>(twoWords)
                                                : hiplab::kPoison;
  return (std::bit_cast<uint64_t>(value) | kQuiet) == (std::bit_cast<uint64_t>(poison) | kQuiet);
}

struct Evidence {
  const Output& output;
  const std::vector<double>& actual;
  const std::vector<double>* before;
  std::vector<size_t> wrong;

  // An element is a struct, or else one value.
  [[nodiscard]] size_t width() const { return std::max<size_t>(output.members.size(), 1); }
  [[nodiscard]] size_t elements() const { return actual.size() / width(); }
  [[nodiscard]] size_t first() const { return wrong.front() / width(); }
  [[nodiscard]] size_t last() const { return wrong.back() / width(); }

  // A wrong value can fall within its bound by chance, so a run may have a few gaps.
  [[nodiscard]] bool isRun() const {
    size_t count = 1;
    for (size_t i = 1; i < wrong.size(); ++i) {
      if (wrong[i] / width() != wrong[i - 1] / width()) ++count;
    }
    return 100 * count >= 99 * (last() - first() + 1);
  }
  [[nodiscard]] bool isTail() const { return first() > 0 && last() + 1 == elements() && isRun(); }

  template <typename Predicate>
  [[nodiscard]] bool eachWrong(Predicate predicate) const {
    return std::all_of(wrong.begin(), wrong.end(), predicate);
  }
  [[nodiscard]] bool isBlank(size_t i) const {
    return actual[i] == 0 || isPoison(actual[i], output.type);
  }
  [[nodiscard]] bool untouched() const {
    return eachWrong([&](size_t i) { return isBlank(i); }) ||
           (before != nullptr && eachWrong([&](size_t i) { return actual[i] == (*before)[i]; }));
  }
};

using Finding = std::optional<Diagnosis>;

Finding unwritten(const Evidence& e) {
  if (!e.untouched()) return std::nullopt;
  if (e.isTail() && e.first() == 1 && e.elements() > 32) {
    return Diagnosis{"tail-unchanged",
                     "Only the first element was written.\nDo all threads use the same index? "
                     "Give each its own, from blockIdx, blockDim and threadIdx."};
  }
  const bool isBlockSize = e.first() >= 32 && e.first() <= 1024 && std::has_single_bit(e.first());
  if (e.isTail() && isBlockSize && 2 * e.first() <= e.elements()) {
    return Diagnosis{"tail-unchanged",
                     format("Only the first %zu elements were written, as by the first block "
                            "alone.\nthreadIdx starts again in each block: does the index add "
                            "blockIdx.x * blockDim.x? Does the grid have enough blocks?",
                            e.first())};
  }
  if (e.isTail()) {
    return Diagnosis{"tail-unchanged",
                     format("Only the last %zu elements are wrong, and no thread wrote them.\n"
                            "Check the grid size: does it cover the last, partly filled block? "
                            "Does the copy count bytes?",
                            e.elements() - e.first())};
  }
  // A grid's boundary rightly keeps its values.
  const bool any = e.isBlank(e.wrong[0]) || e.before == nullptr;
  for (size_t i = 0; i < e.actual.size(); ++i) {
    if (any ? !e.isBlank(i) : e.actual[i] != (*e.before)[i]) return std::nullopt;
  }
  return Diagnosis{"all-unchanged",
                   "Every value is as it was before the kernel, or zero.\nIs the kernel launched, "
                   "does it store its result, and is the result copied back?"};
}

Finding notFinite(const Evidence& e) {
  if (e.eachWrong([&](size_t i) { return std::isfinite(e.actual[i]) || e.isBlank(i); }))
    return std::nullopt;
  return Diagnosis{"not-finite",
                   "Some values are NaN or infinite.\nLook for a division by zero, the root of a "
                   "negative number, or memory that nothing wrote."};
}

Finding lowPrecision(const Evidence& e) {
  double scale = 0;
  for (const Bound& bound : e.output.bounds) scale = std::max(scale, std::fabs(bound.value));
  const auto nearly = [&](size_t i) {
    return std::fabs(e.actual[i] - e.output.bounds[i].value) <= 1e-5 * scale;
  };
  if (e.output.type != Type::kDouble || !e.eachWrong(nearly)) return std::nullopt;
  return Diagnosis{"low-precision",
                   "The values are right to about 7 digits, where a double has 16.\nIs a variable, "
                   "constant or function a float?"};
}

Finding kernelSpecific(const Evidence& e) {
  return e.output.explain ? e.output.explain(e.output, e.actual, e.wrong) : std::nullopt;
}

Finding scaled(const Evidence& e) {
  const auto ratio = [&](size_t i) { return e.actual[i] / e.output.bounds[i].value; };
  const double factor = ratio(e.wrong[0]);
  const auto alike = [&](size_t i) { return std::fabs(ratio(i) / factor - 1) < 1e-5; };
  if (e.wrong.size() < 3 || !e.eachWrong(alike)) return std::nullopt;
  return Diagnosis{"scaled", format("Each wrong value is %.6g times the right one.\nIs a factor "
                                    "missing, or a step done twice?",
                                    factor)};
}

Finding strided(const Evidence& e) {
  if (e.wrong.size() < 4 || e.width() > 1) return std::nullopt;
  const size_t stride = e.wrong[1] - e.wrong[0];
  if (stride == 1 || !e.eachWrong([&](size_t i) { return (i - e.wrong[0]) % stride == 0; })) {
    return std::nullopt;
  }
  return Diagnosis{"strided", format("The wrong values are a multiple of %zu apart.\nWhich thread "
                                     "of a block, or which member of a vector, handles them?",
                                     stride)};
}

Finding matrixEdge(const Evidence& e) {
  const size_t columns = e.output.columns;
  if (columns == 0) return std::nullopt;
  const size_t rows = e.actual.size() / columns;
  const auto outer = [&](size_t i) {
    return 2 * (i / columns) >= rows || 2 * (i % columns) >= columns;
  };
  if (rows < 4 || columns < 4 || !e.eachWrong(outer)) return std::nullopt;
  return Diagnosis{"edge-wrong",
                   "Only the last rows or columns are wrong.\nIs the grid rounded up in both "
                   "directions, and are partly filled tiles handled?"};
}

Diagnosis byPosition(const Evidence& e) {
  // A few right elements at one end say nothing.
  const size_t enough = std::min<size_t>(32, e.elements() / 4);
  if (e.isTail() && e.first() > enough) {
    return {"tail-wrong",
            format("Only the last %zu elements are wrong.\nCheck the grid size, the index of a "
                   "thread, and that each copy counts bytes.",
                   e.elements() - e.first())};
  }
  if (e.first() == 0 && e.last() + 1 + enough < e.elements() && e.isRun()) {
    return {"head-wrong", format("Only the first %zu elements are wrong.\nDoes the index start at "
                                 "0, and does it include the block's offset?",
                                 e.last() + 1)};
  }
  if (e.eachWrong([&](size_t i) { return isPoison(e.actual[i], e.output.type); })) {
    return {"unwritten",
            "No thread wrote the wrong values.\nCheck each thread's index, and that the grid "
            "covers the whole array."};
  }
  if (2 * e.wrong.size() > e.actual.size()) {
    return {"all-wrong",
            "Most values are wrong.\nCheck the formula, the order of the arguments, and that each "
            "input is copied to the device."};
  }
  return {"scattered",
          "The wrong values are scattered.\nIf they move between runs with one seed, look for a "
          "missing barrier or atomic; if not, check the indices."};
}

Diagnosis diagnose(const Evidence& evidence) {
  for (const auto find :
       {notFinite, unwritten, lowPrecision, kernelSpecific, scaled, strided, matrixEdge}) {
    if (Finding finding = find(evidence)) return *finding;
  }
  return byPosition(evidence);
}

std::string describe(const Output& output, const Mismatch& mismatch) {
  const std::string first = labelOf(output, mismatch.first);
  const int digits = output.type == Type::kFloat ? 9 : 17;
  std::string text = format("%zu of %zu values of %s %s wrong: %s", mismatch.wrong, mismatch.total,
                            output.name.c_str(), mismatch.wrong == 1 ? "is" : "are", first.c_str());
  if (mismatch.wrong > 1) text += " to " + labelOf(output, mismatch.last);
  if (isPoison(mismatch.actual, output.type)) {
    return text + format(".\n%s was never written; expected %.*g.", first.c_str(), digits,
                         mismatch.expected);
  }
  return text + format(".\n%s is %.*g; expected %.*g within %.2g.", first.c_str(), digits,
                       mismatch.actual, digits, mismatch.expected, mismatch.tolerance);
}

}  // namespace

std::string labelOf(const Output& output, size_t i) {
  const char* name = output.name.c_str();
  if (const size_t width = output.members.size(); width > 0) {
    return format("%s[%zu].%s", name, i / width, output.members[i % width].c_str());
  }
  if (output.columns > 0)
    return format("%s[%zu][%zu]", name, i / output.columns, i % output.columns);
  return format("%s[%zu]", name, i);
}

std::optional<Failure> compare(const Problem& problem, const Output& output,
                               const std::vector<double>& actual) {
  Evidence evidence{output, actual, nullptr, {}};
  for (size_t i = 0; i < actual.size(); ++i) {
    if (!output.bounds[i].holds(actual[i])) evidence.wrong.push_back(i);
  }
  if (evidence.wrong.empty()) return std::nullopt;
  for (const Input& input : problem.inputs) {
    if (input.name == output.name) evidence.before = &input.values;
  }
  const size_t first = evidence.wrong.front();
  const Mismatch mismatch{.array = output.name,
                          .wrong = evidence.wrong.size(),
                          .total = actual.size(),
                          .first = first,
                          .last = evidence.wrong.back(),
                          .expected = output.bounds[first].value,
                          .actual = actual[first],
                          .tolerance = output.bounds[first].tolerance};
  const Diagnosis diagnosis = diagnose(evidence);
  return Failure{.pattern = diagnosis.pattern,
                 .summary = describe(output, mismatch),
                 .advice = diagnosis.advice,
                 .mismatch = mismatch};
}

}  // namespace checkers
