#include <llvm/ADT/StringExtras.h>

#include <array>
#include <set>

#include "hipify/build_files/build_file.h"
#include "hipify/source/words.h"

namespace hipify {
namespace {

struct Command {
  std::string_view name;
  std::vector<std::string_view> words;  ///< Quoted arguments and lists are split into words too.

  [[nodiscard]] bool is(std::initializer_list<std::string_view> names) const {
    return isOneOf(llvm::StringRef(name).lower(), names);
  }
  [[nodiscard]] bool has(std::string_view word) const { return llvm::is_contained(words, word); }
};

struct Package {
  std::string_view cuda;
  std::string_view target;
  std::string_view package;
};

constexpr std::array kPackages{Package{"cudart", "hip::host", "hip"},
                               Package{"cudart_static", "hip::host", "hip"},
                               Package{"cuda_driver", "hip::host", "hip"},
                               Package{"toolkit", "hip::host", "hip"},
                               Package{"cublas", "roc::hipblas", "hipblas"},
                               Package{"cublasLt", "roc::hipblaslt", "hipblaslt"},
                               Package{"cufft", "hip::hipfft", "hipfft"},
                               Package{"curand", "hip::hiprand", "hiprand"},
                               Package{"cusparse", "roc::hipsparse", "hipsparse"},
                               Package{"cusolver", "roc::hipsolver", "hipsolver"},
                               Package{"nvrtc", "hiprtc::hiprtc", "hiprtc"},
                               Package{"nvToolsExt", "roctx64", ""},
                               Package{"nvtx3", "roctx64", ""}};

constexpr std::array<std::pair<std::string_view, std::string_view>, 9> kParts{
    {{"CMAKE_CUDA_", "CMAKE_HIP_"},
     {"LANGUAGE:CUDA", "LANGUAGE:HIP"},
     {"cuda_std_", "hip_std_"},
     {"CUDA_STANDARD", "HIP_STANDARD"},
     {"CUDA_ARCHITECTURES", "HIP_ARCHITECTURES"},
     {"CUDAToolkit_INCLUDE_DIRS", "hip_INCLUDE_DIRS"},
     {"CUDAToolkit_FOUND", "hip_FOUND"},
     {"CUDA_INCLUDE_DIRS", "hip_INCLUDE_DIRS"},
     {"CUDA_NVCC_FLAGS", "CMAKE_HIP_FLAGS"}}};

std::vector<Command> commandsOf(std::string_view text) {
  std::vector<Command> commands;
  int depth = 0;
  bool quoted = false;
  for (std::size_t at = 0; at < text.size();) {
    const char c = text[at];
    if (c == '#' && !quoted) {
      at = std::min(text.compare(at, 3, "#[[") == 0 ? text.find("]]", at) : text.find('\n', at),
                    text.size());
      continue;
    }
    if (c == '"') quoted = !quoted;
    if (!quoted) depth = std::max(depth + (c == '(') - (c == ')'), 0);
    // A generator expression's value, as in $<$<COMPILE_LANGUAGE:CUDA>:-G>, is a word of its own.
    const bool opensValue = c == ':' && at > 0 && text[at - 1] == '>';
    const std::size_t end =
        opensValue ? at : std::min(text.find_first_of(" \t\r\n\"();>\\", at), text.size());
    if (end > at && depth == 0) commands.push_back({text.substr(at, end - at)});
    if (end > at && depth > 0 && !commands.empty())
      commands.back().words.push_back(text.substr(at, end - at));
    at = end > at ? end : at + (c == '\\' ? 2 : 1);
  }
  return commands;
}

bool isArchitecture(llvm::StringRef word) {
  return (!word.empty() && llvm::isDigit(word[0])) || word == "native" || word.starts_with("all");
}

class CMakeTranslator {
 public:
  explicit CMakeTranslator(BuildFile& file) : file_(file) {}

  void translate(const Command& command) {
    if (command.is({"message"})) return;
    if (command.is({"project", "enable_language", "check_language"}) || command.has("LANGUAGE") ||
        command.has("LINKER_LANGUAGE"))
      translateLanguage(command);
    if (command.is({"find_package"})) translatePackage(command);
    if (command.is({"add_executable", "add_library", "target_sources", "cuda_add_executable",
                    "cuda_add_library"}))
      markSources(command);
    if (command.is({"cuda_add_executable", "cuda_add_library", "cuda_include_directories"})) {
      file_.replace(command.name.substr(0, 5), "");
    } else if (llvm::StringRef(command.name).starts_with_insensitive("cuda_")) {
      file_.warn(command.name, concat(quote(command.name), " belongs to FindCUDA"),
                 "use CMake's HIP language");
    }
    file_.translateFlags(command.words,
                         std::ranges::any_of(command.words, [](std::string_view word) {
                           return contains(word, "CUDA");
                         }));
    for (std::size_t i = 0; i < command.words.size(); ++i) translateWord(command, i);
  }

 private:
  // Without a GPU to ask, as on a login node, CMake must be told the target before it enables HIP.
  void chooseTargets(const Command& command, std::vector<std::string> more = {}) {
    more.insert(more.begin(),
                {"if(NOT DEFINED CMAKE_HIP_ARCHITECTURES)",
                 concat("  set(CMAKE_HIP_ARCHITECTURES ", file_.targets(" "), ")"), "endif()"});
    file_.insertAbove(command.name, more);
  }

  void translateLanguage(const Command& command) {
    for (const std::string_view& word : command.words) {
      if (word != "CUDA" || (command.is({"project"}) && &word == command.words.data())) continue;
      file_.replace(word, "HIP");
      if (command.is({"project", "enable_language"})) chooseTargets(command);
    }
  }

  void translatePackage(const Command& command) {
    if (command.words.empty() || !isOneOf(command.words[0], {"CUDA", "CUDAToolkit"})) return;
    if (command.words[0] == "CUDA") chooseTargets(command, {"enable_language(HIP)"});
    file_.replace(command.words.front(), command.words.back(),
                  command.has("REQUIRED") ? "hip REQUIRED" : "hip");
  }

  // CMake knows only .hip as HIP, and a source's properties belong to one folder.
  void markSources(const Command& command) {
    std::vector<std::string> lines;
    if (contains(file_.text, "LANGUAGE HIP") ||
        (!contains(file_.text, ".cu") && !contains(file_.text, "CUDA")))
      return;
    if (!std::exchange(markedFolder_, true)) {
      lines = {"file(GLOB_RECURSE hipified_sources *.cu)",
               "set_source_files_properties(${hipified_sources} PROPERTIES LANGUAGE HIP)"};
    }
    for (const std::string_view word : command.words) {
      if (word.ends_with(".cu") &&
          (word.starts_with("..") || word.starts_with("$") || word.starts_with("/"))) {
        lines.push_back(concat("set_source_files_properties(", word, " PROPERTIES LANGUAGE HIP)"));
      }
    }
    if (!lines.empty()) file_.insertAbove(command.name, lines);
  }

  void translateTarget(const Command& command, std::string_view word, std::string_view library) {
    const auto* row = std::ranges::find_if(kPackages, [&](const Package& package) {
      return llvm::StringRef(package.cuda).equals_insensitive(library) ||
             concat(package.cuda, "_static") == library;
    });
    if (row == kPackages.end())
      return file_.warn(word, concat("ROCm has no counterpart of ", quote(word)),
                        "link the library that replaces it");
    const bool isRoc = file_.options.roc &&
                       isOneOf(row->package, {"hipblas", "hiprand", "hipsparse", "hipsolver"});
    const std::string package =
        isRoc ? concat("roc", row->package.substr(3)) : std::string(row->package);
    file_.replace(word, isRoc ? "roc::" + package : std::string(row->target));
    if (package.size() > 3 && found_.insert(package).second)
      file_.insertAbove(command.name, {concat("find_package(", package, " REQUIRED)")});
  }

  void translateWord(const Command& command, std::size_t i) {
    const std::string_view word = command.words[i];
    if (word.starts_with("CUDA::")) return translateTarget(command, word, word.substr(6));
    if (word == "${CUDA_LIBRARIES}") return translateTarget(command, word, "cudart");
    if (llvm::StringRef library = word;
        library.consume_front("${CUDA_") &&
        (library.consume_back("_LIBRARIES}") || library.consume_back("_LIBRARY}"))) {
      return translateTarget(command, word, library);
    }
    if (word.ends_with("CUDA_SEPARABLE_COMPILATION")) {
      return file_.warn(
          word, "CMake has no separable compilation for HIP",
          "if device code calls across files, add -fgpu-rdc to the compile and link options");
    }
    for (const auto& [cuda, hip] : kParts) {
      if (const std::size_t at = word.find(cuda); at != std::string_view::npos)
        file_.replace(word.substr(at, cuda.size()), std::string(hip));
    }
    std::size_t last = i;
    while (word.ends_with("CUDA_ARCHITECTURES") && last + 1 < command.words.size() &&
           isArchitecture(command.words[last + 1]))
      ++last;
    if (last == i) return;
    // A property takes its list as one argument.
    const bool isQuoted = command.words[i + 1].data()[-1] == '"';
    const bool needsQuotes = !isQuoted && file_.options.targets.size() > 1;
    file_.replace(command.words[i + 1], command.words[last],
                  needsQuotes ? concat("\"", file_.targets(";"), "\"") : file_.targets(";"));
  }

  BuildFile& file_;
  std::set<std::string> found_;
  bool markedFolder_ = false;
};

}  // namespace

Translation translateCMake(std::string_view text, const Options& options) {
  BuildFile file(text, options);
  if (file.isPorted()) return file.finish();
  CMakeTranslator translator(file);
  for (const Command& command : commandsOf(text)) translator.translate(command);
  return file.finish();
}

}  // namespace hipify
