#pragma once

#include <span>
#include <string>
#include <vector>

#include "hipify/build_files/make/variables.h"

namespace hipify::make {

/// A command of a recipe or of `$(shell)`, with all that its words may expand to.
class Command {
 public:
  enum class Tool { nvcc, hipcc, hostCompiler, other, unknown };

  Command(std::span<const Word> line, const Rule* rule, const Variables& variables);

  /// From the word that names the program on.
  std::span<const Word> words;
  /// For each of `words`.
  std::vector<Values> values;
  /// Every word that it reads, in any file.
  std::vector<const Word*> reached;
  std::string program;
  Tool tool = Tool::unknown;

  [[nodiscard]] bool mayHave(std::initializer_list<std::string_view> flags) const;
  [[nodiscard]] bool alwaysHas(std::initializer_list<std::string_view> starts) const;
  [[nodiscard]] bool links() const;
  /// The C, C++ and CUDA sources that it may compile.
  [[nodiscard]] std::vector<std::string> sources() const;
  /// The file name after `-o`, or nothing.
  [[nodiscard]] std::string output() const;
  /// Whether the values of `words[i]` are files to read, and not what follows `-o` or the like.
  [[nodiscard]] bool isInput(std::size_t i) const;

  template <typename Predicate>
  [[nodiscard]] bool anyValue(const Predicate& holds) const {
    for (const Values& ofWord : values) {
      for (const Value& value : ofWord) {
        if (holds(value)) return true;
      }
    }
    return false;
  }

 private:
  void identify();
};

bool isSource(std::string_view name);
bool isObject(std::string_view name);

}  // namespace hipify::make
