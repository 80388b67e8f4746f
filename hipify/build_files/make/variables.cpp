#include "hipify/build_files/make/variables.h"

#include "hipify/build_files/flags.h"

namespace hipify::make {
namespace {

// Variables that refer to each other can have values of any length.
constexpr int kMaxSteps = 20'000;
constexpr std::size_t kMaxDepth = 64;
constexpr std::size_t kMaxCombinations = 64;
constexpr std::size_t kMaxWordLength = 4096;

void append(Values& values, Values more, bool isCertain, bool mayBeFirst) {
  for (Value& value : more) {
    value.isCertain &= isCertain;
    value.isFirst &= mayBeFirst;
    values.push_back(std::move(value));
  }
}

// As `patsubst` does.
std::string substituted(const std::string& word, std::string_view from, std::string_view to) {
  const std::size_t stemAt = from.find('%');
  if (stemAt == std::string_view::npos) return word == from ? std::string(to) : word;
  if (word.size() + 1 < from.size() || !word.starts_with(from.substr(0, stemAt)) ||
      !word.ends_with(from.substr(stemAt + 1)))
    return word;
  std::string result(to);
  if (const std::size_t at = to.find('%'); at != std::string_view::npos)
    result.replace(at, 1, word.substr(stemAt, word.size() + 1 - from.size()));
  return result;
}

}  // namespace

class Variables::Expander {
 public:
  Expander(const Variables& variables, const Rule* rule, std::vector<const Word*>* reached)
      : variables_(variables), rule_(rule), reached_(reached) {}

  Values expand(const Word& word) {
    if (++steps_ > kMaxSteps) return {};
    if (reached_) reached_->push_back(&word);
    const std::string_view text = unquoted(word.text);
    if (word.expansions.size() == 1 && word.expansions[0].text == text)
      return expand(word.expansions[0]);
    Values values{{"", true, true}};
    const char* copied = text.data();
    const char* end = text.data() + text.size();
    for (const Expansion& expansion : word.expansions) {
      const char* start = expansion.text.data();
      if (start < copied || start + expansion.text.size() > end) continue;
      values = combined(values, {copied, start}, expand(expansion));
      copied = start + expansion.text.size();
    }
    values = combined(values, {copied, end}, {});
    // A flag is there whatever its value is.
    values[0].isCertain |= text.starts_with('-');
    return values;
  }

 private:
  static Values combined(const Values& heads, std::string_view middle, Values tails) {
    if (tails.empty()) tails.push_back({"", true, true});
    Values values;
    for (const Value& head : heads) {
      for (const Value& tail : tails) {
        if (values.size() == kMaxCombinations) return values;
        values.push_back({concat(head.text, middle, tail.text).substr(0, kMaxWordLength),
                          head.isCertain && tail.isCertain,
                          head.isFirst && (tail.isFirst || !head.text.empty())});
      }
    }
    return values;
  }

  Values expand(const Words& words) {
    Values values;
    bool mayBeFirst = true;
    for (const Word& word : words) {
      Values more = expand(word);
      // What is not known here, or only launches the next word, may come before the program.
      const bool precedes = std::ranges::all_of(more, [](const Value& value) {
        return value.text.starts_with('$') || value.text.starts_with('@') ||
               isListed(baseName(value.text), " ccache sccache time env ");
      });
      append(values, std::move(more), true, mayBeFirst);
      mayBeFirst &= precedes;
    }
    return values;
  }

  Values expand(const Expansion& expansion) {
    if (!expansion.function.empty()) return call(expansion);
    Values values = variable(expansion.variable, expansion.text);
    if (expansion.arguments.size() != 2) return values;
    const std::string from = first(expansion.arguments[0]);
    const std::string_view stem = contains(from, "%") ? "" : "%";
    const std::string to = first(expansion.arguments[1]);
    for (Value& value : values)
      value.text = substituted(value.text, concat(stem, from), concat(stem, to));
    return values;
  }

  std::string first(const Words& words) {
    const Values values = expand(words);
    return values.empty() ? "" : values[0].text;
  }

  Values automatic(char name) {
    if (name == '@') return expand(rule_->targets);
    // The suffix rule `.cu.o` makes objects from CUDA sources.
    const std::string_view target = rule_->targets.empty() ? "" : rule_->targets[0].text;
    if (target.starts_with('.') && !contains(target, "/") && rule_->prerequisites.empty())
      return {{concat("%", target.substr(0, target.find('.', 1)))}};
    Values values = expand(rule_->prerequisites);
    if (name == '<') std::erase_if(values, [](const Value& value) { return !value.isFirst; });
    return values;
  }

  Values variable(std::string_view name, std::string_view reference) {
    if (active_.size() > kMaxDepth || std::ranges::count(active_, name) > 0) return {};
    active_.push_back(name);
    Values values;
    const auto found = variables_.assignments_.find(name);
    if (rule_ && isOneOf(name, {"@", "<", "^", "+", "?"})) {
      values = automatic(name[0]);
    } else if (found != variables_.assignments_.end()) {
      values = assigned(found->second);
    } else if (isOneOf(name, {"CC", "CXX", "LINK.cc", "LINK.cpp"})) {
      values = {{name == "CC" ? "cc" : "g++", true, true}};
    } else if (isOneOf(name, {"AR", "MAKE", "RM"})) {
      values = {{name == "AR" ? "ar" : name == "RM" ? "rm" : "make", true, true}};
    } else {
      values = {{std::string(reference), true, true}};
    }
    active_.pop_back();
    return values;
  }

  Values assigned(const std::vector<const Assignment*>& assignments) {
    Values values;
    for (const Assignment* assignment : assignments) {
      const bool extends =
          assignment->appends || std::ranges::any_of(assignment->value, [&](const Word& word) {
            return !word.expansions.empty() && word.expansions[0].variable == assignment->name;
          });
      if (!extends) {
        for (Value& value : values) value.isCertain = false;
      }
      append(values, expand(assignment->value), !assignment->isConditional,
             !assignment->appends || values.empty());
    }
    return values;
  }

  Values call(const Expansion& expansion) {
    const std::string_view function = expansion.function;
    const std::vector<Words>& arguments = expansion.arguments;
    if (arguments.empty() || isListed(function, " info warning error eval ")) return {};
    if (function == "shell") return programFound(expansion);
    Values values;
    if (isListed(function, " if or and call ")) {
      if (function == "call" && !arguments[0].empty())
        values = variable(arguments[0][0].text, expansion.text);
      for (std::size_t i = function == "or" ? 0 : 1; i < arguments.size(); ++i)
        append(values, expand(arguments[i]), false, function != "call");
      return values;
    }
    append(values, expand(arguments.back()), isListed(function, " strip sort addprefix "), true);
    const std::string from =
        arguments.size() > 1 && function != "foreach" ? first(arguments[0]) : "";
    const std::string to = arguments.size() > 2 && function != "foreach" ? first(arguments[1]) : "";
    for (Value& value : values) {
      if (function == "patsubst") value.text = substituted(value.text, from, to);
      if (function == "subst") value.text = substituted(value.text, "%" + from, "%" + to);
      if (function == "addsuffix") value.text += from;
      if (function == "addprefix" && !from.starts_with("-X")) value.text.insert(0, from);
      if (function == "basename")
        value.text.resize(std::min(value.text.rfind('.'), value.text.size()));
    }
    return values;
  }

  // Of all commands, only the output of `which PROGRAM` is known.
  Values programFound(const Expansion& expansion) {
    const Words& command = expansion.arguments[0];
    if (command.size() > 1 && command[0].text == "which") return expand(command[1]);
    if (command.size() > 2 && isOneOf(command[0].text, {"command", "type"}))
      return expand(command[2]);
    return {{concat("$", expansion.text), true, true}};
  }

  const Variables& variables_;
  const Rule* rule_;
  std::vector<const Word*>* reached_;
  std::vector<std::string_view> active_;
  int steps_ = 0;
};

void Variables::add(const Assignment& assignment) {
  assignments_[assignment.name].push_back(&assignment);
}

void Variables::inherit(const Variables& parent) {
  assignments_.insert(parent.assignments_.begin(), parent.assignments_.end());
}

Values Variables::expand(const Word& word, const Rule* rule,
                         std::vector<const Word*>* reached) const {
  return Expander(*this, rule, reached).expand(word);
}

}  // namespace hipify::make
