// The command line, which may be written for g++, hipcc or nvcc.
#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace hipcc_cpu {

using Words = std::vector<std::string>;

inline bool isOneOf(std::string_view word, std::initializer_list<std::string_view> names) {
  return std::ranges::find(names, word) != names.end();
}

inline void append(Words& to, const Words& more) { to.insert(to.end(), more.begin(), more.end()); }

/// Ends the run with status 1. The message is printed as it is.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};
[[noreturn]] void refuse(const std::string& reason);

enum class Dialect { Hip, Cuda };
enum class Stage { Dependencies, Preprocess, Assemble, Compile, Syntax, Link };

struct Source {
  std::string path;
  bool plainC = false;  ///< C or assembly, which goes to the host compiler untouched.
  Dialect dialect = Dialect::Hip;
  bool mayChangeDialect = false;  ///< The headers that it includes decide.
  std::size_t linkPosition = 0;   ///< Its object's place in `Options::linker`.
};

struct Options {
  std::vector<Source> sources;
  std::string output;
  Stage stage = Stage::Link;
  Words preprocessor;  ///< Macros and include paths.
  Words dependencies;  ///< -MD and its relatives.
  Words compiler;      ///< For every step.
  Words linker;        ///< Objects, libraries and flags, in order.
  Words queries;       ///< Questions for the host compiler, such as -dumpversion.
  std::string standard = "-std=c++17";
  std::string optimisation;
  bool debug = false;
  bool checks = true;
  bool deviceCheck = true;
  bool mpi = false;
  bool verbose = false;
  bool help = false;
  bool version = false;
};

Options parseOptions(const Words& arguments);

/// Splits text into words as a shell would, with quotes and backslashes.
Words splitWords(const std::string& text);

}  // namespace hipcc_cpu
