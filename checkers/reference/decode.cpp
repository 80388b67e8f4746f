#include "checkers/reference/decode.h"

#include <algorithm>
#include <map>

#include "checkers/diagnoses.h"
#include "checkers/text.h"

namespace checkers {
namespace {

using hiplab::Error;

constexpr size_t kMostRanks = 4;

class Reader {
 public:
  explicit Reader(std::string_view bytes) : rest_(bytes) {}

  [[nodiscard]] bool atEnd() const { return rest_.empty(); }
  uint64_t count() { return take<std::vector<uint64_t>>(1)[0]; }
  std::string text() { return take<std::string>(count()); }
  std::vector<double> numbers() { return take<std::vector<double>>(count()); }

 private:
  template <typename List>
  List take(uint64_t length) {
    constexpr size_t kSize = sizeof(typename List::value_type);
    if (length > rest_.size() / kSize) throw Error("it ended before it had written its results");
    List list(length, 0);
    rest_.copy(reinterpret_cast<char*>(list.data()), length * kSize);
    rest_.remove_prefix(length * kSize);
    return list;
  }

  std::string_view rest_;
};

struct Array {
  std::string role, name, type, id, advice;
  size_t columns;
  std::vector<double> values, tolerances;
};

bool consistsOf(std::string_view text, std::string_view characters) {
  return !text.empty() && text.find_first_not_of(characters) == std::string::npos;
}

bool isName(const std::string& text) {
  return consistsOf(hiplab::lowerCase(text), "abcdefghijklmnopqrstuvwxyz0123456789_-");
}

std::string validCase(const std::string& text) {
  const std::vector<std::string> words = split(text, ' ');
  const auto fits = [](const std::string& word) {
    return consistsOf(word, "0123456789") || (word.starts_with('-') && isName(word));
  };
  if (words.empty() || !words[0].starts_with('-') || !std::ranges::all_of(words, fits))
    throw Error("the case '", text, "' must be options with whole numbers, such as '-n 1000'");
  return hiplab::join(words, " ");
}

Type typeOf(const Array& array) {
  static const std::map<std::string, Type> kTypes{{"float", Type::kFloat},
                                                  {"double", Type::kDouble},
                                                  {"int", Type::kInt},
                                                  {"unsigned", Type::kUnsigned},
                                                  {"unsigned char", Type::kByte}};
  if (!kTypes.contains(array.type)) throw Error(array.name, " has an unknown type");
  return kTypes.at(array.type);
}

std::vector<Bound> boundsOf(const Array& array) {
  std::vector<Bound> bounds(array.values.size());
  for (size_t i = 0; i < bounds.size(); ++i)
    bounds[i] = {array.values[i], i < array.tolerances.size() ? array.tolerances[i] : 0};
  return bounds;
}

Output outputOf(const Array& array, size_t repeats) {
  Output output{.name = array.name, .type = typeOf(array), .bounds = boundsOf(array)};
  if (output.bounds.empty()) throw Error("the output ", array.name, " has no values");
  if (array.role == "matrix") {
    if (array.columns == 0 || output.bounds.size() % array.columns != 0) {
      throw Error("the ", output.bounds.size(), " values of ", array.name, " make no rows of ",
                  array.columns, " columns");
    }
    output.columns = array.columns;
    output.explain = explainMatrix;
  }
  if (array.role == "counts") output.explain = explainCounts;
  if (array.role == "sum") {
    output.explain = sumExplainer(repeats);
    output.terms = 1;
  }
  return output;
}

// The author's own mistakes are tried before the usual ones, and in the order given.
void addMistake(const Array& mistake, Problem& problem) {
  const auto output = std::ranges::find(problem.outputs, mistake.name, &Output::name);
  if (output == problem.outputs.end() || output->bounds.size() != mistake.values.size()) {
    throw Error("the mistake '", mistake.id, "' needs an output named ", mistake.name, " of ",
                hiplab::counted(mistake.values.size(), "value"));
  }
  if (!consistsOf(mistake.id, "abcdefghijklmnopqrstuvwxyz0123456789-"))
    throw Error("write the id '", mistake.id, "' with small letters, digits and dashes");
  output->explain = [bounds = boundsOf(mistake), diagnosis = Diagnosis{mistake.id, mistake.advice},
                     others = output->explain](const Output& right,
                                               const std::vector<double>& actual,
                                               const std::vector<size_t>& wrong) {
    if (std::ranges::equal(bounds, actual, &Bound::holds)) return std::optional(diagnosis);
    return others ? others(right, actual, wrong) : std::nullopt;
  };
}

template <typename Named>
void addOnce(std::vector<Named>& list, Named array) {
  if (std::ranges::count(list, array.name, &Named::name) > 0)
    throw Error("two inputs, or two outputs, are named ", array.name);
  list.push_back(std::move(array));
}

// An input of an output's name holds that output's values before the kernel.
void relateToInputs(Output& output, const std::vector<Input>& inputs) {
  for (const Input& input : inputs) {
    if (output.terms > 0) output.terms = std::max(output.terms, input.values.size());
    if (input.name == output.name && input.values.size() != output.bounds.size())
      throw Error("the input and the output named ", input.name, " differ in length; rename one");
  }
}

}  // namespace

Kernel decodeCases(std::string_view bytes) {
  Reader reader(bytes);
  const std::string counted = reader.text();
  const std::string large = reader.text();
  Kernel kernel;
  while (!reader.atEnd()) kernel.cases.push_back(validCase(reader.text()));
  if (kernel.cases.empty()) throw Error("listCases must put at least one case in cases.small");
  kernel.countedCase = counted.empty() ? kernel.cases[0] : validCase(counted);
  if (!large.empty()) kernel.largeCase = validCase(large);
  return kernel;
}

Problem decodeProblem(std::string_view bytes, const Arguments& arguments) {
  Reader reader(bytes);
  const size_t ranks = reader.count();
  if (ranks > kMostRanks) throw Error("useRanks takes from 1 to ", kMostRanks, " ranks");
  const size_t repeats =
      hiplab::contains(arguments.words(), "-i") ? arguments.number("-i", kMostValues) : 1;
  Problem problem{.ranks = std::max<size_t>(ranks, 1), .usesMpi = ranks > 0};
  std::vector<Array> mistakes;
  while (!reader.atEnd()) {
    Array array{reader.text(), reader.text(),  reader.text(),    reader.text(),
                reader.text(), reader.count(), reader.numbers(), reader.numbers()};
    if (!isName(array.name))
      throw Error("name the array '", array.name, "' with letters, digits and underscores");
    if (array.role == "input") {
      addOnce(problem.inputs, {array.name, typeOf(array), std::move(array.values)});
    } else if (array.role == "mistake") {
      mistakes.insert(mistakes.begin(), std::move(array));
    } else {
      addOnce(problem.outputs, outputOf(array, repeats));
    }
  }
  if (problem.outputs.empty()) throw Error("compute must give an output: call problem.output");
  for (Output& output : problem.outputs) relateToInputs(output, problem.inputs);
  for (const Array& mistake : mistakes) addMistake(mistake, problem);
  return problem;
}

}  // namespace checkers
