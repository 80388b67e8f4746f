#include "hipify/build_files/make/commands.h"

#include "hipify/build_files/flags.h"
#include "hipify/source/source.h"

namespace hipify::make {
namespace {

// Such words stand before the program: `if`, `time`, `PATH=...`, or a variable that may hold `@`.
bool precedesProgram(const Word& word, const Values& values) {
  return std::ranges::all_of(values, [&](const Value& value) {
    return !value.isFirst || value.text.starts_with('#') ||
           (contains(word.text, "=") && word.text[0] != '$') ||
           isListed(baseName(value.text),
                    "  @ ! { if then else elif do while time env exec ccache sccache nice ");
  });
}

bool isHostCompiler(std::string_view program) {
  program = baseName(program);
  // Without its version and its machine, as in x86_64-linux-gnu-g++-12.
  program = program.substr(0, program.find_last_not_of("-.0123456789") + 1);
  return isListed(program.substr(program.rfind('-') + 1),
                  " cc CC c++ gcc g++ clang clang++ icc icpc icx icpx nvc nvc++ pgcc pgc++ xlc xlC "
                  "mpicc mpiCC mpicxx mpic++ mpiicc mpiicpc mpiicx mpiicpx h5cc h5pcc h5c++ "
                  "gfortran ifort ifx ftn mpif mpifort ");
}

}  // namespace

bool isSource(std::string_view name) { return !name.starts_with('-') && isCompiledPath(name); }

bool isObject(std::string_view name) {
  return !name.starts_with('-') && (name.ends_with(".o") || name.ends_with("_o") ||
                                    name.ends_with(".a") || name.ends_with(".so"));
}

Command::Command(std::span<const Word> line, const Rule* rule, const Variables& variables)
    : words(line) {
  const auto isKnown = [](const Value& value) { return !value.text.starts_with('$'); };
  while (words.size() > 1) {
    const Values first = variables.expand(words[0], rule);
    const Values second = variables.expand(words[1], rule);
    const bool launchesCompiler =
        std::ranges::none_of(first, isKnown) && std::ranges::any_of(second, [](const Value& value) {
          return value.isFirst && (isNvcc(value.text) || isHostCompiler(value.text));
        });
    if (!launchesCompiler && !precedesProgram(words[0], first)) break;
    words = words.subspan(1);
  }
  for (const Word& word : words) values.push_back(variables.expand(word, rule, &reached));
  identify();
}

void Command::identify() {
  for (const Value& value : values[0]) {
    if (!value.isFirst) continue;
    const std::string_view name = std::string_view(value.text).substr(value.text.starts_with('@'));
    const Tool found = baseName(name) == "hipcc" ? Tool::hipcc
                       : isNvcc(name)            ? Tool::nvcc
                       : isHostCompiler(name)    ? Tool::hostCompiler
                       : contains(baseName(name), "$") || value.text.ends_with('@') ? Tool::unknown
                                                                                    : Tool::other;
    if (tool == Tool::hipcc || (found >= tool && found != Tool::hipcc && !program.empty()))
      continue;
    tool = found;
    program = name;
  }
}

bool Command::mayHave(std::initializer_list<std::string_view> flags) const {
  return anyValue([&](const Value& value) { return isOneOf(value.text, flags); });
}

bool Command::alwaysHas(std::initializer_list<std::string_view> starts) const {
  return std::ranges::any_of(starts, [&](std::string_view start) {
    return anyValue(
        [&](const Value& value) { return value.isCertain && value.text.starts_with(start); });
  });
}

bool Command::links() const {
  return !mayHave(
      {"-c",        "--compile", "-dc",    "--device-c", "-dw",           "-E",      "-M",
       "-MM",       "-S",        "-ptx",   "--ptx",      "-cubin",        "--cubin", "-fatbin",
       "--fatbin",  "-cuda",     "--cuda", "-dlink",     "--device-link", "-lib",    "--lib",
       "--version", "-V"});
}

bool Command::isInput(std::size_t i) const {
  return i > 0 && !isOneOf(words[i - 1].text, {"-o", "--output-file", "-include", "-MT", "-MF"});
}

std::vector<std::string> Command::sources() const {
  std::vector<std::string> names;
  for (std::size_t i = 0; i < words.size(); ++i) {
    for (const Value& value : values[i]) {
      if (isInput(i) && isSource(value.text)) names.push_back(value.text);
    }
  }
  return names;
}

std::string Command::output() const {
  bool isNext = false;
  for (const Values& ofWord : values) {
    for (const Value& value : ofWord) {
      if (isNext) return std::string(baseName(value.text));
      isNext = isOneOf(value.text, {"-o", "--output-file"});
    }
  }
  return "";
}

}  // namespace hipify::make
