#include "support/options.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

namespace hiplab {
namespace {

struct Match {
  const Option* option = nullptr;
  std::optional<std::string> value;  ///< If the same word gives it.
};

// "--name", "--name=value", "-n" or "-nvalue".
Match match(std::span<const Option> options, const std::string& word, CommandLine::Dashes dashes) {
  const bool hasTwo = word.starts_with("--");
  const std::size_t equals = word.find('=');
  const std::string name = word.substr(0, equals).substr(hasTwo ? 2 : 1);
  const auto named = std::ranges::find(options, name, &Option::name);
  if (named != options.end() && (hasTwo || dashes == CommandLine::Dashes::oneOrTwo)) {
    if (equals == std::string::npos) return {&*named};
    return {&*named, word.substr(equals + 1)};
  }
  const auto lettered = std::ranges::find(options, word[1], &Option::letter);
  if (lettered == options.end()) return {};
  if (word.size() == 2) return {&*lettered};
  return {&*lettered, word.substr(2)};
}

[[noreturn]] void refuseUnknown(std::string_view program, std::span<const Option> options,
                                const std::string& word) {
  Strings known;
  for (const Option& option : options) known.push_back(concat("--", option.name));
  const std::string spelling = word.substr(0, word.find('='));
  const std::string hint = suggestion(spelling, known);
  throw Error("'", program, "' has no option ", spelling,
              hint.empty() ? concat("; see ", program, " --help") : hint);
}

}  // namespace

CommandLine::CommandLine(std::string_view program, std::span<const Option> options,
                         const Strings& words, Dashes dashes) {
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (*word == "--") {
      rest_.assign(word + 1, words.end());
      break;
    }
    if (word->size() < 2 || !word->starts_with('-')) {
      operands_.push_back(*word);
      continue;
    }
    auto [option, value] = match(options, *word, dashes);
    if (option == nullptr) refuseUnknown(program, options, *word);
    if (option->value.empty() && value) throw Error("--", option->name, " takes no value");
    if (!option->value.empty() && !value) {
      ++word;
      if (word == words.end() || *word == "--")
        throw Error("--", option->name, " needs a value: ", option->value);
      value = *word;
    }
    const Strings allowed = split(option->value, '|');
    if (allowed.size() > 1 && !contains(allowed, value.value_or(""))) {
      throw Error("--", option->name, " is '", value.value_or(""),
                  "', but must be one of: ", join(allowed, ", "));
    }
    given_.emplace_back(option->name, value.value_or(""));
  }
}

void CommandLine::takeRestAsOperands() { append(operands_, std::exchange(rest_, {})); }

std::string CommandLine::value(std::string_view option, std::string_view fallback) const {
  return has(option) ? values(option).back() : std::string(fallback);
}

Strings CommandLine::values(std::string_view option) const {
  Strings values;
  for (const auto& [name, value] : given_) {
    if (name == option) values.push_back(value);
  }
  return values;
}

long long CommandLine::integer(std::string_view option, long long fallback, long long least,
                               long long most) const {
  if (!has(option)) return fallback;
  const std::optional<double> number = parseNumber(value(option));
  if (!number || *number != std::floor(*number) || *number < least || *number > most) {
    throw Error("--", option, " is '", value(option), "', but must be a whole number from ", least,
                " to ", most);
  }
  return static_cast<long long>(*number);
}

std::string describeOptions(std::span<const Option> options) {
  constexpr std::size_t kColumn = 30;
  std::string help;
  for (const Option& option : options) {
    std::string spelling = concat("  ", option.letter != 0 ? concat('-', option.letter, ", ") : "",
                                  "--", option.name, ' ', option.value);
    spelling.resize(std::max(kColumn, spelling.size()), ' ');
    help += concat(spelling, "  ", option.help, '\n');
  }
  return help;
}

}  // namespace hiplab
