#include "hipify/build_files/flags.h"

#include <array>

#include "support/nvcc_flags.h"
#include "support/text.h"

namespace hipify {
namespace {

bool startsWithOneOf(std::string_view word, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts,
                             [&](std::string_view start) { return word.starts_with(start); });
}

// Other programs have these too: `cmake -G`, `gzip -dc`, a Mac's `-arch`, Intel's `-prec-div`.
bool onlyNvccHas(std::string_view name, std::string_view value) {
  if (isOneOf(name, {"-arch", "-code"}))
    return startsWithOneOf(unquoted(value), {"sm_", "compute_", "lto_", "native", "all"});
  if (isOneOf(name, {"-prec-div", "-prec-sqrt", "-ftz"})) return isOneOf(value, {"true", "false"});
  return !isListed(name,
                   " -G -dc -dw -t --threads -restrict --restrict --std -std -m --machine -cuda "
                   "--cuda -ptx --ptx -cubin -lib --lib -run --run -link --link -keep --keep -lto "
                   "--lto --compile --debug --shared --optimize --verbose --profile --preprocess "
                   "--output-file --library --library-path --include-path --options-file -Xlinker "
                   "--linker-options --output-directory -odir --dryrun -dryrun --disable-warnings "
                   "--no-exceptions --no-compress -no-compress --jobserver --m64 --Werror ");
}

bool clangAccepts(std::string_view flag) {
  return startsWithOneOf(
             flag, {"-I",        "-D",       "-U",        "-L",         "-l",      "-O",
                    "-g",        "-W",       "-f",        "-m",         "-o",      "-M",
                    "-std=",     "-stdlib=", "-isystem",  "-include",   "-iquote", "-idirafter",
                    "-pedantic", "-static",  "--sysroot", "--offload-", "-$"}) ||
         isListed(flag,
                  " - -c -E -S -w -v -x -s -r -shared -pthread -pg -pipe -ansi -rdynamic -Xlinker "
                  "-save-temps --save-temps --version --help --coverage ");
}

FlagChange kept(std::string_view word, std::string warning, std::string help) {
  return {.flags = std::string(word), .warning = std::move(warning), .help = std::move(help)};
}

std::optional<FlagChange> translateLibraryFlag(std::string_view word, const Options& options) {
  const std::string_view name = word.substr(2);
  if (const auto library = translateLibrary(name, options))
    return FlagChange{library->empty() ? "" : "-l" + *library};
  if (!startsWithOneOf(
          name, {"npp",     "nvjpeg", "nvJit",  "nvjit",    "nvshmem",  "nvcuvid",   "nvinfer",
                 "nvgraph", "nvblas", "nvvm",   "nvfatbin", "nvptx",    "nvidia",    "nvcomp",
                 "nvperf",  "cupti",  "cufile", "cusparse", "cusolver", "cublas",    "cufft",
                 "cutil",   "cudpp",  "cudnn",  "cudss",    "cudla",    "custatevec"}))
    return std::nullopt;
  return kept(word, concat("ROCm has no counterpart of ", quote(word)),
              "link the library that replaces it");
}

// nvcc splits the value at commas and spaces, and Clang does not.
std::optional<FlagChange> translateLinkerFlag(std::string_view word, std::string_view value,
                                              bool isJoined) {
  if (value.empty() || (word == "-Xlinker" && value.find_first_of(", ") == std::string_view::npos))
    return std::nullopt;
  std::string flags(unquoted(value));
  if (!contains(flags, "$(")) std::ranges::replace(flags, ' ', ',');
  return FlagChange{"-Wl," + flags, !isJoined};
}

}  // namespace

std::string_view unquoted(std::string_view word) {
  for (const std::string_view mark : {"\"", "'", "\\\""}) {
    if (word.size() >= 2 * mark.size() && word.starts_with(mark) &&
        word.find(mark, mark.size()) == word.size() - mark.size())
      return unquoted(word.substr(mark.size(), word.size() - 2 * mark.size()));
  }
  return word;
}

std::string flagsPassedOn(std::string_view value) {
  value = unquoted(value);
  std::string flags;
  bool isList = false;  // Of the linker's or the assembler's flags.
  int depth = 0;
  for (std::size_t start = 0, at = 0; at <= value.size(); ++at) {
    if (at < value.size()) depth += (value[at] == '(') - (value[at] == ')');
    if (at < value.size() && (value[at] != ',' || depth > 0)) continue;
    std::string_view piece = unquoted(value.substr(start, at - start));
    if (piece.ends_with('\\')) piece.remove_suffix(1);
    if (!flags.empty() && !piece.empty())
      flags += !isList && startsWithOneOf(piece, {"-", "$"}) ? ' ' : ',';
    flags += piece;
    isList |= piece.ends_with("-Wl") || piece.ends_with("-Wa");
    start = at + 1;
  }
  return flags;
}

std::optional<std::string> translateLibrary(std::string_view name, const Options& options) {
  const hiplab::NvccFlag* flag = hiplab::findNvccFlag(concat("-l", name));
  if (!flag || isOneOf(name, {"ineinfo", "ib", "ink", "to", "toir", "dir"})) return std::nullopt;
  if (flag->hip.empty()) return "";
  const std::string_view library = flag->hip.substr(2);
  if (options.roc && isOneOf(library, {"hipblas", "hiprand", "hipsparse", "hipsolver"}))
    return concat("roc", library.substr(3));
  return std::string(library);
}

std::optional<FlagChange> translateFlag(std::string_view word, std::string_view next, Reader reader,
                                        const Options& options) {
  if (!word.starts_with('-')) return std::nullopt;
  if (word.starts_with("-l")) {
    if (auto change = translateLibraryFlag(word, options)) return change;
  }
  if (word.starts_with("--cuda-gpu-arch=")) return FlagChange{.namesTargets = true};
  if (reader == Reader::hostCompiler) return std::nullopt;

  std::string_view name = word.substr(0, word.find('='));
  bool isJoined = name.size() < word.size();
  std::string_view value = isJoined ? word.substr(name.size() + 1) : next;
  // As in -t4 and -Xcompiler"-Wall".
  for (const std::string_view start : {"-t", "-Xcompiler", "-Xptxas"}) {
    if (word.starts_with(start) &&
        word.find_first_of("0123456789\"',", start.size()) == start.size()) {
      name = start;
      value = word.substr(start.size());
      isJoined = true;
    }
  }
  if (reader == Reader::unknown && !onlyNvccHas(name, value)) return std::nullopt;
  if (isOneOf(name, {"-Xlinker", "--linker-options"}))
    return translateLinkerFlag(word, value, isJoined);
  // ROCm's libraries need C++17.
  if (isOneOf(name, {"-std", "--std"}) && isOneOf(value, {"c++0x", "c++11", "c++14"}))
    return FlagChange{"-std=c++17", !isJoined};

  const hiplab::NvccFlag* flag = hiplab::findNvccFlag(name, unquoted(value));
  if (!flag) {
    if (reader == Reader::unknown || clangAccepts(word)) return std::nullopt;
    return kept(word, concat("cannot tell whether hipcc accepts ", quote(word)),
                "remove it, or give Clang's flag for the same");
  }
  FlagChange change{.takesNextWord = flag->takesValue && !isJoined && !next.empty(),
                    .namesTargets = flag->hip.ends_with('$'),
                    .passesValueOn = flag->role == hiplab::NvccFlag::Role::hostFlags};
  if (!change.namesTargets)
    change.flags = flag->hipWith(change.passesValueOn ? flagsPassedOn(value) : std::string(value));
  if (!flag->warning.empty()) {
    change.warning = concat(quote(name), " has no exact counterpart");
    change.help = flag->warning;
  } else if (flag->takesValue && value.starts_with('$') &&
             hiplab::findNvccFlag(name, "true") != flag) {
    change.warning = concat("cannot tell the value of ", quote(name), ", so it is removed");
    change.help = concat("where it is true, pass ", hiplab::findNvccFlag(name, "true")->hip);
  } else if (change.passesValueOn && contains(value, "$(subst")) {
    change.warning = "cannot tell whether this joins the host's flags with commas";
    change.help = "hipcc needs spaces between them";
  }
  return change;
}

std::string_view toolkitFolderIn(std::string_view word) {
  for (const std::string_view folder : {"/usr/local/cuda", "/opt/cuda", "/usr/lib/cuda"}) {
    const std::size_t start = word.find(folder);
    if (start == std::string_view::npos) continue;
    const std::size_t end =
        std::min(word.find_first_of("/\"';:, ", start + folder.size()), word.size());
    const std::string_view version = word.substr(0, end).substr(start + folder.size());
    if (version.empty() || version.find_first_of("-$0123456789") == 0)
      return word.substr(start, end - start);
  }
  return {};
}

void translatePath(BuildFile& file, std::string_view word, std::string_view rocm,
                   bool isInToolkit) {
  if (toolkitFolderIn(word).empty() && !isInToolkit) return;
  for (const std::string& part : hiplab::split(word, ':')) {
    const std::string_view found = toolkitFolderIn(word.substr(word.find(part), part.size()));
    if (!found.empty()) file.replace(found, rocm);
  }
  if (const std::size_t at = word.find("/lib64"); at != std::string_view::npos)
    file.replace(word.substr(at, 6), "/lib");
  if (const std::size_t at = word.find("/targets/"); at != std::string_view::npos)
    file.replace(word.substr(at, word.find('/', at + 9) - at), "");
  for (const std::string_view part : {"/samples", "/extras", "/nvvm"}) {
    if (contains(word, part)) {
      file.warn(word,
                concat("ROCm has no counterpart of the toolkit's folder ", quote(part.substr(1))),
                "translate the files that you need from it, and name their folder here");
    }
  }
}

void warnOfTool(BuildFile& file, std::string_view word, std::string_view program) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 6> kTools{
      {{" cuobjdump nvdisasm ", "use llvm-objdump --offloading, or roc-obj"},
       {" nvprof nsys ncu nv-nsight-cu-cli nvvp ", "use rocprofv3 or rocprof-compute"},
       {" compute-sanitizer cuda-memcheck ",
        "run the program with hipsim, or build it with hipcc-cpu"},
       {" nvidia-smi __nvcc_device_query ", "use rocm-smi, or amdgpu-arch for the GPU's name"},
       {" cuda-gdb ", "use rocgdb"},
       {" ptxas nvlink fatbinary nvprune bin2c ", "let hipcc --genco make the code object"}}};
  for (const auto& [names, help] : kTools) {
    if (!contains(program, " ") && isListed(baseName(program), names))
      file.warn(word, concat(quote(baseName(program)), " is a tool of NVIDIA's"),
                std::string(help));
  }
}

}  // namespace hipify
