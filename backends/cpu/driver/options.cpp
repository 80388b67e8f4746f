#include "backends/cpu/driver/options.h"

#include <algorithm>
#include <cctype>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <utility>

#include "backends/cpu/driver/advice.h"
#include "backends/cpu/driver/system.h"
#include "support/nvcc_flags.h"

namespace hipcc_cpu {
namespace {

using Names = std::initializer_list<std::string_view>;

bool startsWithAny(std::string_view word, Names prefixes) {
  return std::ranges::any_of(prefixes,
                             [&](std::string_view prefix) { return word.starts_with(prefix); });
}

// Flags about GPU code generation that mean nothing here, apart from those in nvcc's table.
bool isGpuFlag(std::string_view word) {
  return isOneOf(word,
                 {"--hip-link", "--save-temps", "-munsafe-fp-atomics", "-mno-unsafe-fp-atomics",
                  "-mcumode", "-mwavefrontsize64", "-keep", "--keep", "-lamdhip64"}) ||
         startsWithAny(word, {"--offload-", "--amdgpu-target", "--cuda-", "--rocm-", "--hip-",
                              "--gpu-", "-fgpu-", "-fno-gpu-", "-fhip-", "-fno-hip-", "-fcuda-",
                              "--expt-", "-expt-", "-Rpass", "-mcode-object-version"});
}

// The libraries whose functions every program is linked with.
bool isBuiltInLibrary(std::string_view name) {
  return isOneOf(name, {"hipblas", "cublas", "cublas_static", "roctx64", "rocprofiler-sdk-roctx",
                        "nvToolsExt", "nvtx3interop"});
}

class Parser {
 public:
  explicit Parser(const Words& arguments) : words_(arguments) {}

  Options parse() {
    for (; at_ < words_.size(); ++at_) {
      const std::string word = words_[at_];
      if (word.starts_with('@')) {
        expand(splitWords(readFile(word.substr(1))));
      } else if (!word.starts_with('-') || word == "-") {
        addInput(word);
      } else if (!word.empty() && !driverFlag(word) && !vendorFlag(word) && !pathFlag(word)) {
        hostFlag(word);
      }
    }
    return options_;
  }

 private:
  void expand(const Words& more) {
    constexpr std::size_t kMaxWords = 1'000'000;
    constexpr int kMaxExpansions = 1000;
    if (words_.size() > kMaxWords || ++expansions_ > kMaxExpansions)
      refuse("a response file includes itself");
    words_.insert(words_.begin() + static_cast<std::ptrdiff_t>(at_) + 1, more.begin(), more.end());
  }

  std::string next() {
    if (at_ + 1 == words_.size()) refuse(words_[at_] + " needs a value after it");
    return words_[++at_];
  }

  // The value of `-name value` or `-name=value`.
  std::optional<std::string> valueOf(Names names) {
    const std::string word = words_[at_];
    const std::size_t equals = word.find('=');
    if (!isOneOf(std::string_view(word).substr(0, equals), names)) return std::nullopt;
    return equals == std::string::npos ? next() : word.substr(equals + 1);
  }

  // The value of `-I value` or `-Ivalue`.
  std::optional<std::string> joinedValue(std::string_view name) {
    const std::string word = words_[at_];
    if (!word.starts_with(name)) return std::nullopt;
    return word == name ? next() : word.substr(name.size() + (word[name.size()] == '='));
  }

  void addInput(const std::string& path) {
    if (path.empty()) return;
    std::string extension = path.substr(std::min(path.size(), path.rfind('.')));
    // .C and .S differ from .c and .s, but .CU is only how some systems spell .cu.
    if (extension.size() > 2) {
      for (char& c : extension) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    }
    Source source{.path = path, .linkPosition = options_.linker.size()};
    options_.linker.push_back(path);
    if (isOneOf(extension, {".o", ".a", ".so"}) || path.find(".so.") != std::string::npos) return;
    if (isOneOf(extension, {".ptx", ".cubin", ".fatbin", ".hsaco"}))
      refuse(path + " is GPU machine code, which cannot run on the CPU back end");
    const std::string language = language_ == "none" ? "" : language_;
    if (language.empty() &&
        !isOneOf(extension, {".hip", ".cu", ".cpp", ".cc", ".cxx", ".c++", ".C", ".c", ".s", ".S"}))
      return;
    source.plainC = language.empty() ? isOneOf(extension, {".c", ".s", ".S"}) : language == "c";
    // CMake says -x c++ for every source.
    const bool byName = language.empty() || language == "c++";
    const bool cuda = byName ? extension == ".cu" : language != "hip";
    source.dialect = cuda ? Dialect::Cuda : Dialect::Hip;
    source.mayChangeDialect = byName ? extension != ".hip" : language == "cu";
    options_.sources.push_back(source);
  }

  bool driverFlag(const std::string& word) {
    const auto set = [&](Names names, auto& option, auto value) {
      if (isOneOf(word, names)) option = value;
      return isOneOf(word, names);
    };
    if (set({"--no-checks"}, options_.checks, false) ||
        set({"--no-device-check"}, options_.deviceCheck, false) ||
        set({"--mpi"}, options_.mpi, true) || set({"-v", "--verbose"}, options_.verbose, true) ||
        set({"-h", "--help"}, options_.help, true) ||
        set({"--version", "-V"}, options_.version, true) ||
        set({"-c", "-dc", "--compile", "--device-c"}, options_.stage, Stage::Compile) ||
        set({"-E"}, options_.stage, Stage::Preprocess) ||
        set({"-S"}, options_.stage, Stage::Assemble) ||
        set({"-fsyntax-only"}, options_.stage, Stage::Syntax)) {
      return true;
    }
    if (const auto standard = valueOf({"-std", "--std"})) {
      // The headers need C++17.
      const bool old = standard->size() > 2 && isOneOf(standard->substr(standard->size() - 2),
                                                       {"98", "03", "0x", "11", "1y", "14"});
      if (!old && standard->find("++") != std::string::npos)
        options_.standard = "-std=" + *standard;
    } else if (const auto output = joinedValue("-o")) {
      options_.output = *output;
    } else if (const auto language = joinedValue("-x")) {
      if (!isOneOf(*language, {"hip", "cu", "cuda", "c++", "c", "none"}))
        refuse("-x " + *language + ": expected hip, cuda, c++, c or none");
      language_ = *language;
    } else if (word.starts_with("-O")) {
      options_.optimisation = word;
    } else {
      return false;
    }
    return true;
  }

  bool vendorFlag(const std::string& word) {
    using Role = hiplab::NvccFlag::Role;
    const std::string name = word.substr(0, word.find('='));
    const hiplab::NvccFlag* flag =
        hiplab::findNvccFlag(name == "-Xarch_host" ? "-Xcompiler" : name);
    const Role role = flag ? flag->role : Role::other;
    if (role == Role::gpuCode ||
        isOneOf(word, {"--genco", "--cuda-device-only", "--offload-device-only"})) {
      refuse(word + " asks for GPU machine code, which the CPU back end does not make");
    }
    if (role == Role::other) return isGpuFlag(word) || valueOf({"-mllvm", "-Xarch_device"});
    std::string value = flag->takesValue ? valueOf({name}).value_or("") : "";
    if (role == Role::preprocessor) expand({flag->hipWith(value)});
    if (role == Role::hostFlags) {
      if (!value.starts_with("-Wl,")) std::ranges::replace(value, ',', ' ');
      expand(splitWords(value));
    }
    return true;
  }

  bool pathFlag(const std::string& word) {
    for (const char* flag : {"-I", "-isystem", "-iquote", "-idirafter", "-include", "-D", "-U"}) {
      if (const auto value = joinedValue(flag)) {
        // A real toolkit's headers would hide ours.
        const bool toolkit =
            exists(*value + "/hip/amd_detail") || exists(*value + "/crt/host_defines.h");
        if (!toolkit) append(options_.preprocessor, {flag, *value});
        return true;
      }
    }
    if (const auto library = joinedValue("-l")) {
      if (isBuiltInLibrary(*library)) return true;
      if (isVendorLibrary(*library))
        refuse("-l" + *library + ": " + std::string(kNoVendorLibraries));
      options_.linker.push_back("-l" + *library);
    } else if (isOneOf(word, {"-Xlinker", "-L", "-u", "-z", "-T"})) {
      append(options_.linker, {word, next()});
    } else if (isOneOf(word, {"-MF", "-MT", "-MQ"})) {
      append(options_.dependencies, {word, next()});
    } else {
      return false;
    }
    return true;
  }

  void hostFlag(const std::string& word) {
    if (word.starts_with("-M")) {
      if (isOneOf(word, {"-M", "-MM"})) options_.stage = Stage::Dependencies;
      options_.dependencies.push_back(word);
    } else if (startsWithAny(word, {"-dump", "-print-", "--print-"})) {
      options_.queries.push_back(word);
    } else if (startsWithAny(word, {"-L", "-Wl,", "-static", "-fuse-ld="}) ||
               isOneOf(word, {"-shared", "-rdynamic", "-pie", "-no-pie", "-s"})) {
      options_.linker.push_back(word);
    } else {
      if (word.starts_with("-fsanitize=")) options_.checks = false;  // Sanitizers own the hooks.
      if (word.starts_with("-g"))
        options_.debug =
            isOneOf(word, {"-g", "-g2", "-g3"}) || startsWithAny(word, {"-ggdb", "-gdwarf"});
      options_.compiler.push_back(word == "-gline-tables-only" ? "-g1" : word);
    }
  }

  Words words_;
  std::size_t at_ = 0;
  int expansions_ = 0;
  std::string language_;
  Options options_;
};

}  // namespace

void refuse(const std::string& reason) { throw Error("hipcc-cpu: error: " + reason + '\n'); }

Options parseOptions(const Words& arguments) { return Parser(arguments).parse(); }

Words splitWords(const std::string& text) {
  Words words;
  bool inWord = false;
  char quote = 0;
  for (std::size_t i = text.starts_with("\xEF\xBB\xBF") ? 3 : 0; i < text.size(); ++i) {
    const char c = text[i];
    if (quote == 0 && std::isspace(static_cast<unsigned char>(c))) {
      inWord = false;
      continue;
    }
    if (!std::exchange(inWord, true)) words.emplace_back();
    if (c == '\\' && quote != '\'' && i + 1 < text.size()) {
      words.back() += text[++i];
    } else if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
      quote = quote == 0 ? c : '\0';
    } else {
      words.back() += c;
    }
  }
  return words;
}

}  // namespace hipcc_cpu
