#include "hipify/build_files/cmake/translate.h"

#include <array>

#include "hipify/build_files/cmake/flow.h"
#include "hipify/build_files/flags.h"
#include "support/text.h"

namespace hipify::cmake {
namespace {

constexpr std::string_view kEmbeddedSupport =
#include "hipify/build_files/hip_support.inc"
    ;
constexpr std::string_view kSupportName = "hip_support.cmake";
constexpr std::string_view kRocm = "${ROCM_PATH}";

using Pair = std::pair<std::string_view, std::string_view>;

// ROCm's libraries that have a package, and their targets.
constexpr std::array kTargets{
    Pair{"amdhip64", "hip::host"},       Pair{"hiprtc", "hiprtc::hiprtc"},
    Pair{"hipblas", "roc::hipblas"},     Pair{"hipblaslt", "roc::hipblaslt"},
    Pair{"hipfft", "hip::hipfft"},       Pair{"hiprand", "hip::hiprand"},
    Pair{"hipsparse", "roc::hipsparse"}, Pair{"hipsolver", "roc::hipsolver"},
    Pair{"rocblas", "roc::rocblas"},     Pair{"rocrand", "roc::rocrand"},
    Pair{"rocsparse", "roc::rocsparse"}, Pair{"rocsolver", "roc::rocsolver"}};

// The libraries that CMake names otherwise than the linker.
constexpr std::array kLibraryNames{Pair{"cuda_driver", "cuda"}, Pair{"toolkit", "cudart"},
                                   Pair{"nvtx3", "nvToolsExt"}, Pair{"nvml", "nvidia-ml"},
                                   Pair{"CUDA", "cuda"},        Pair{"CUDART", "cudart"},
                                   Pair{"CUBLAS", "cublas"},    Pair{"CUFFT", "cufft"}};

constexpr std::string_view kToolkitRoots =
    " CUDA_TOOLKIT_ROOT_DIR CUDAToolkit_ROOT CUDAToolkit_LIBRARY_ROOT CUDAToolkit_TARGET_DIR "
    "CMAKE_CUDA_COMPILER_TOOLKIT_ROOT ";

constexpr std::array kVariables{
    Pair{" CUDAToolkit_INCLUDE_DIRS CUDA_INCLUDE_DIRS CUDA_TOOLKIT_INCLUDE ", "hip_INCLUDE_DIRS"},
    Pair{" CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES ", "ROCM_INCLUDE_DIR"},
    Pair{" CUDAToolkit_FOUND CUDATOOLKIT_FOUND CUDA_FOUND ", "hip_FOUND"},
    Pair{kToolkitRoots, "ROCM_PATH"},
    Pair{" CUDAToolkit_LIBRARY_DIR ", "hip_LIB_INSTALL_DIR"},
    Pair{" CUDAToolkit_BIN_DIR ", "hip_BIN_INSTALL_DIR"},
    Pair{" CUDAToolkit_NVCC_EXECUTABLE CUDA_NVCC_EXECUTABLE ", "hip_HIPCC_EXECUTABLE"},
    Pair{" CMAKE_CUDA_SEPARABLE_COMPILATION CUDA_SEPARABLE_COMPILATION ",
         "HIP_SEPARABLE_COMPILATION"}};

// The starts of names.
constexpr std::array kPrefixes{
    Pair{"CMAKE_CUDA_", "CMAKE_HIP_"}, Pair{"DCMAKE_CUDA_", "DCMAKE_HIP_"},
    Pair{"CUDA_NVCC_FLAGS", "HIP_HIPCC_FLAGS"}, Pair{"cuda_std_", "hip_std_"}};

template <std::size_t Count>
std::string_view lookUp(const std::array<Pair, Count>& table, std::string_view key) {
  const auto row = std::ranges::find(table, key, &Pair::first);
  return row == table.end() ? key : row->second;
}

bool takesLanguage(const Command& command, std::size_t i) {
  if (command.name == "project") return i > 0;
  if (isOneOf(command.name, {"enable_language", "check_language"})) return true;
  if (isOneOf(command.name, {"check_compiler_flag", "check_source_compiles"})) return i == 0;
  return i > 0 && isOneOf(command[i - 1], {"LANGUAGE", "LINKER_LANGUAGE"});
}

// The first argument that names the language, or finds a package that starts with one of
// `packages`.
std::string_view findUse(std::span<const Command> commands, std::string_view language,
                         std::initializer_list<std::string_view> packages) {
  for (const Command& command : commands) {
    for (std::size_t i = 0; i < command.arguments.size(); ++i) {
      if (command[i] == language && takesLanguage(command, i)) return command[i];
    }
    if (command.name == "find_package" && isOneOf(command[0], packages)) return command[0];
  }
  return {};
}

bool isPorted(std::span<const Command> commands) {
  return !findUse(commands, "HIP", {"hip", "HIP", "hipblas", "rocblas"}).empty() ||
         std::ranges::any_of(commands, [](const Command& command) {
           return command.name != "message" &&
                  std::ranges::any_of(command.pieces, [](const Piece& piece) {
                    return contains(piece.text, "CMAKE_HIP_") ||
                           contains(piece.text, "HIP_PLATFORM") || baseName(piece.text) == "hipcc";
                  });
         });
}

class FileTranslator {
 public:
  FileTranslator(BuildFile& file, const Flow& flow) : file_(file), flow_(flow) {}

  void translate(const Command& command) {
    if (removeSetting(command)) return;
    if (command.name == "find_package" && isOneOf(command[0], {"CUDA", "CUDAToolkit"}))
      return translatePackage(command);
    if (command.name.starts_with("cuda_") && !flow_.defines(command.name) &&
        !translateFindCuda(command))
      return;
    for (std::size_t i = 0; i < command.arguments.size(); ++i) translateArgument(command, i);
    if (command.name == "message") return;
    for (std::size_t i = 0; i < command.pieces.size(); ++i) i = translatePiece(command, i);
  }

  bool needsSupport = false;

 private:
  // The user chooses the GPUs and the compiler, and hip_support.cmake has their defaults.
  bool removeSetting(const Command& command) {
    if (command.name == "foreach" ||
        !isListed(assignedBy(command),
                  " CMAKE_CUDA_ARCHITECTURES CMAKE_CUDA_COMPILER CMAKE_CUDA_HOST_COMPILER "
                  "CMAKE_CUDA_RUNTIME_LIBRARY CUDA_TOOLKIT_ROOT_DIR CUDAToolkit_ROOT "))
      return false;
    file_.removeLine(command.text);
    needsSupport = true;
    return true;
  }

  void translatePackage(const Command& command) {
    needsSupport = true;
    // ROCm's package looks for threads, which takes one of the host's languages.
    if (!hasHostLanguage_) file_.insertAbove(command.text, {"enable_language(CXX)"});
    if (command[0] == "CUDA") file_.insertAbove(command.text, {"enable_language(HIP)"});
    file_.replace(spanOf(command.arguments.front().text, command.arguments.back().text),
                  command.has("REQUIRED") ? "hip REQUIRED"
                  : command.has("QUIET")  ? "hip QUIET"
                                          : "hip");
  }

  // Returns whether its arguments are still to be translated.
  bool translateFindCuda(const Command& command) {
    const std::string_view name = command.text.substr(0, command.name.size());
    const std::string_view target = command.arguments.empty() ? "" : command.arguments[0].text;
    if (isOneOf(command.name,
                {"cuda_add_executable", "cuda_add_library", "cuda_include_directories"})) {
      file_.replace(name, name.substr(5));
      for (const Argument& argument : command.arguments) {
        if (argument.text == "OPTIONS")
          file_.replace(argument.text,
                        concat(")\nset_property(TARGET ", target, " PROPERTY HIP_HIPCC_FLAGS"));
        if (command.has("OPTIONS") &&
            isOneOf(argument.text, {"DEBUG", "RELEASE", "MINSIZEREL", "RELWITHDEBINFO"}))
          file_.warn(argument.text, "flags for one build type are not translated here",
                     "give them in HIP_HIPCC_FLAGS_<CONFIG>");
      }
      return true;
    }
    if (command.name == "cuda_select_nvcc_arch_flags") {
      file_.replace(command.text, concat("set(", target, " \"\")"));
    } else if (isOneOf(command.name, {"cuda_add_cublas_to_target", "cuda_add_cufft_to_target"})) {
      const std::string library =
          targetOf(command, name, contains(command.name, "fft") ? "cufft" : "cublas");
      file_.replace(command.text, concat("target_link_libraries(", target, " ", library, ")"));
    } else {
      file_.warn(name, concat(quote(name), " belongs to FindCUDA"), "use CMake's HIP language");
    }
    return false;
  }

  void translateArgument(const Command& command, std::size_t i) {
    const std::string_view value = command[i];
    if (takesLanguage(command, i)) {
      if (value == "CUDA") file_.replace(value, "HIP");
      needsSupport |= value == "CUDA";
      hasHostLanguage_ |= command.name == "project" && (isOneOf(value, {"C", "CXX"}));
    }
    if (command.name == "project" && !command.has("CUDA") && !command.has("NONE"))
      hasHostLanguage_ = true;
    if (setsProperties(command) && value == "CUDA_ARCHITECTURES" &&
        i + 1 < command.arguments.size()) {
      const Argument& last =
          command.name == "set_property" ? command.arguments.back() : command.arguments[i + 1];
      file_.replace(spanOf(command.arguments[i + 1].text, last.text),
                    "\"${CMAKE_HIP_ARCHITECTURES}\"");
    }
    if (flow_.runsNvcc(command, i)) return translateCustomCompile(command, i);
    for (std::size_t at = 0; at < value.size(); ++at) {
      const std::size_t start = at;
      while (at < value.size() && isNameCharacter(value[at])) ++at;
      const std::string_view before = value.substr(0, start);
      if (at > start && (command.name != "message" || before.ends_with("${")))
        translateName(command, value.substr(start, at - start), before);
    }
  }

  // CMake's compiler for HIP is Clang itself, which must be told the language.
  void translateCustomCompile(const Command& command, std::size_t i) {
    if (command.has("--version") || command.has("-V")) {
      file_.warn(command[i], "this reads nvcc's version, and hipcc prints its own otherwise",
                 "check what the build decides by it");
    }
    const bool readsObjects = std::ranges::any_of(command.pieces, [](const Piece& piece) {
      return piece.text == "-dlink" || piece.text == "--device-link";
    });
    file_.replace(command.arguments[i].text, concat("${CMAKE_HIP_COMPILER} ${HIP_ARCH_FLAGS} -O3 ",
                                                    readsObjects ? "--hip-link" : "-x hip"));
    needsSupport = true;
  }

  void translateName(const Command& command, std::string_view name, std::string_view before) {
    if (name == "CUDA") {
      // As in $<COMPILE_LANGUAGE:CXX,CUDA>.
      const std::string_view expression = before.substr(before.find_last_of("<>") + 1);
      if (contains(expression, "_LANG") && contains(expression, ":")) file_.replace(name, "HIP");
    } else if (name == "NVIDIA" && before.ends_with("LANG_AND_ID:CUDA,")) {
      file_.replace(name, "Clang");
    } else if (name.starts_with("CUDA_VERSION") || name.starts_with("CUDAToolkit_VERSION") ||
               isOneOf(name, {"CMAKE_CUDA_COMPILER_VERSION", "CMAKE_CUDA_COMPILER_ID",
                              "CUDA_COMPILER_ID"})) {
      if (command.name != "message")
        file_.warn(name, concat(quote(name), " has no value in a build for HIP"),
                   "check what the build decides by it");
    } else if (isListed(name,
                        " CUDA_PTX_COMPILATION CUDA_CUBIN_COMPILATION CUDA_FATBIN_COMPILATION ")) {
      file_.warn(name, concat("CMake has no counterpart of ", quote(name), " for HIP"),
                 "give the target the compile option --offload-device-only");
    } else if (isListed(name,
                        " CUDA_STANDARD CUDA_STANDARD_REQUIRED CUDA_EXTENSIONS CUDA_ARCHITECTURES "
                        "CUDA_VISIBILITY_PRESET CUDA_COMPILER_LAUNCHER ")) {
      if (contains(command.name, "propert") && !before.ends_with("${"))
        file_.replace(name.substr(0, 4), "HIP");
    } else {
      translateVariable(name);
    }
  }

  void translateVariable(std::string_view name) {
    if (!contains(name, "CUDA") && !name.starts_with("cuda_")) return;
    for (const auto& [names, hip] : kVariables) {
      if (!isListed(name, names)) continue;
      needsSupport |= hip.starts_with("ROCM_");
      return file_.replace(name, hip);
    }
    for (const auto& [cuda, hip] : kPrefixes) {
      if (name.starts_with(cuda)) return file_.replace(name.substr(0, cuda.size()), hip);
    }
    if (name.starts_with("CUDAToolkit_"))
      file_.warn(name, concat("ROCm has no counterpart of ", quote(name)),
                 "use a folder below ROCM_PATH");
  }

  // What to link in place of a library that one of CMake's packages for CUDA names.
  std::string targetOf(const Command& command, std::string_view word, std::string_view cuda) {
    if (cuda.ends_with("_static")) cuda.remove_suffix(7);
    const auto library = translateLibrary(lookUp(kLibraryNames, cuda), file_.options);
    if (!library) {
      file_.warn(word, concat("ROCm has no counterpart of ", quote(word)),
                 "link the library that replaces it");
      return std::string(word);
    }
    if (library->empty() || library == "amdhip64") return "hip::host";
    const std::string_view target = lookUp(kTargets, *library);
    // Each command finds its own, since the one before may be under a condition.
    if (target != *library && found_.emplace(&command, *library).second)
      file_.insertAbove(command.text, {concat("find_package(", *library, " REQUIRED)")});
    return std::string(target);
  }

  bool translateLibraryName(const Command& command, std::string_view word, const Role& role) {
    std::string_view name;
    if (word.starts_with("CUDA::")) name = word.substr(6);
    if (word == "${CUDA_LIBRARIES}") name = "cudart";
    if (name.empty() && word.starts_with("${CUDA_") &&
        (word.ends_with("_LIBRARIES}") || word.ends_with("_LIBRARY}")))
      name = word.substr(7, word.rfind('_') - 7);
    if (!name.empty()) {
      file_.replace(word, targetOf(command, word, name));
      return true;
    }
    if (!role.library || flow_.defines(word) || word.starts_with('-')) return false;
    const auto change = translateFlag(concat("-l", word), "", Reader::hostCompiler, file_.options);
    if (!change) return false;
    if (!change->warning.empty()) file_.warn(word, change->warning, change->help);
    file_.replace(word, change->flags.empty() ? "amdhip64" : change->flags.substr(2));
    return true;
  }

  // Returns the last piece that it has used.
  std::size_t translatePiece(const Command& command, std::size_t i) {
    const Piece& piece = command.pieces[i];
    const Role role = flow_.roleOf(command, piece);
    if (flow_.runsNvcc(command, piece.argument) || translateLibraryName(command, piece.text, role))
      return i;
    const bool isOtherProgram = role.commandLine && !role.nvcc;
    const Reader reader = role.nvcc           ? Reader::nvcc
                          : role.hostCompiler ? Reader::hostCompiler
                                              : Reader::unknown;
    const Piece* next = i + 1 < command.pieces.size() ? &command.pieces[i + 1] : nullptr;
    const auto change =
        isOtherProgram ? std::nullopt
                       : translateFlag(piece.text, next ? next->text : "", reader, file_.options);
    if (!change) {
      translateOtherPiece(command, piece, isOtherProgram);
      return i + (piece.text == "-Xlinker" && next && next->text.starts_with('-') ? 1 : 0);
    }
    if (!change->warning.empty()) file_.warn(piece.text, change->warning, change->help);
    const std::string flags = hiplab::replaceAll(change->flags, "--genco", "--offload-device-only");
    if (!change->takesNextWord) {
      replaceFlags(command, piece, flags, role);
      return i;
    }
    replaceFlags(command, piece, "", role);
    replaceFlags(command, *next, flags, role);
    return i + 1;
  }

  void replaceFlags(const Command& command, const Piece& piece, std::string flags,
                    const Role& role) {
    const Argument& argument = command.arguments[piece.argument];
    const bool isWhole = argument.text == piece.text;
    const bool hasSpaces =
        argument.value.find(' ') != std::string_view::npos && piece.condition.empty();
    if (!role.inString && !hasSpaces && (!isWhole || setsProperties(command)))
      std::ranges::replace(flags, ' ', ';');
    if (isWhole && (role.inString || setsProperties(command)) &&
        (flags.empty() || flags.find_first_of(" ;") != std::string::npos))
      flags = concat("\"", flags, "\"");
    file_.replace(piece.text, flags);
  }

  void translateOtherPiece(const Command& command, const Piece& piece, bool isOtherProgram) {
    const std::vector<std::string_view> names = referencesIn(piece.text);
    const std::string_view variable = names.empty() ? "" : names[0];
    if (isNvcc(piece.text) && (command.name == "find_program" || contains(piece.text, "/")))
      file_.replace(baseName(piece.text), "hipcc");
    translatePath(file_, piece.text, kRocm, isListed(variable, kToolkitRoots));
    needsSupport |= !toolkitFolderIn(piece.text).empty();
    if (piece.argument > 0 && command[piece.argument - 1] == "COMMAND")
      warnOfTool(file_, piece.text, piece.text);
    if (flow_.holdsHeaders(variable) && contains(piece.text, "}/") &&
        (isOtherProgram || isOneOf(command.name, {"file", "configure_file", "install"})))
      file_.warn(piece.text, "this takes a file from CUDA's headers",
                 "name ROCm's header, or leave it out");
  }

  BuildFile& file_;
  const Flow& flow_;
  std::set<std::pair<const Command*, std::string>> found_;
  bool hasHostLanguage_ = !contains(hiplab::lowerCase(file_.text), "project");
};

std::string supportText(const BuildFile& file, const Needs& needs) {
  std::string text(kEmbeddedSupport.substr(kEmbeddedSupport.find('#')));
  text = hiplab::replaceAll(text, "%TARGETS%", file.targets(";"));
  return hiplab::replaceAll(
      text, "%LIBRARIES%",
      needs.roctx ? "\n  # ROCTX is a library, where NVTX was only headers.\n"
                    "  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES roctx64)\n"
                  : "");
}

// The folder of the topmost CMakeLists.txt above the file.
std::string_view rootOf(const BuildFile& file, const std::vector<BuildFile*>& files) {
  std::string_view root = file.folder();
  for (const BuildFile* other : files) {
    if (other->name() == "CMakeLists.txt" && root.starts_with(other->folder()))
      root = other->folder();
  }
  return root;
}

}  // namespace

std::map<std::string, std::string> translate(
    const std::vector<BuildFile*>& files, Sources& sources,
    const std::function<bool(const std::string&)>& mayAdd) {
  std::vector<std::vector<Command>> parsed;
  parsed.reserve(files.size());
  for (const BuildFile* file : files) parsed.push_back(parse(file->body()));
  const Flow flow({parsed.begin(), parsed.end()});

  std::map<std::string, std::string> added;
  for (std::size_t i = 0; i < files.size(); ++i) {
    BuildFile& file = *files[i];
    const std::vector<Command>& commands = parsed[i];
    // A project's copy of CMake's own module is no longer read.
    if (contains(file.path, "/FindCUDA")) continue;
    if (isPorted(commands)) {
      if (const std::string_view cuda = findUse(commands, "CUDA", {"CUDA", "CUDAToolkit"});
          !cuda.empty())
        file.warnOfBothVendors(cuda);
      continue;
    }
    FileTranslator translator(file, flow);
    for (const Command& command : commands) translator.translate(command);
    if (!translator.needsSupport) continue;

    const std::string_view root = rootOf(file, files);
    const std::string path = concat(root, kSupportName);
    std::string code;
    if (mayAdd(path)) {
      if (!added.contains(path)) added[path] = supportText(file, sources.needsBelow(root));
      std::string up;
      for (const char c : file.folder().substr(root.size())) up += c == '/' ? "../" : "";
      code = concat("include(${CMAKE_CURRENT_LIST_DIR}/", up, kSupportName, ")");
    } else {
      code = supportText(file, sources.needsBelow(root));
    }
    file.insertFirst(commands[0].name == "cmake_minimum_required" && commands.size() > 1
                         ? commands[1].text
                         : commands[0].text,
                     code + "\n");
  }
  return added;
}

}  // namespace hipify::cmake
