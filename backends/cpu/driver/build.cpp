// For each source: preprocess, rewrite, compile. Then link.
#include "backends/cpu/driver/build.h"

#include <algorithm>
#include <cstdio>
#include <memory>
#include <utility>

#include "backends/cpu/driver/advice.h"
#include "backends/cpu/driver/clang_dialect.h"
#include "backends/cpu/driver/host_calls.h"
#include "backends/cpu/driver/precompiled_headers.h"
#include "backends/cpu/driver/rewrite.h"
#include "backends/cpu/driver/toolchain.h"

namespace hipcc_cpu {
namespace {

bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

std::string withExtension(const std::string& path, const char* extension) {
  const std::size_t dot = path.rfind('.');
  return (dot == std::string::npos || has(path.substr(dot), "/") ? path : path.substr(0, dot)) +
         extension;
}

std::string baseName(const std::string& path) { return path.substr(path.rfind('/') + 1); }

bool testsForDevicePass(const Unit& unit) {
  return !unit.functions.empty() &&
         std::ranges::any_of(unit.programFiles(), [](std::string_view file) {
           // A name from a #line directive may be no file at all.
           const std::string text =
               exists(std::string(file)) && !file.ends_with('/') ? readFile(std::string(file)) : "";
           return has(text, "__CUDA_ARCH__") || has(text, "__HIP_DEVICE_COMPILE__");
         });
}

// A real toolkit's header may be installed where the host compiler looks.
void refuseVendorHeaders(const Unit& unit, const std::string& source) {
  for (const std::string_view file : unit.systemFiles()) {
    if (isVendorHeader(file.substr(std::min(file.size(), file.rfind("/include/"))))) {
      if (!has(file, "/hipcc-cpu/include/"))
        throw Error(source + ": error: it includes " + std::string(file) + ": " +
                    adviceForHeader(file) + '\n');
    }
  }
}

class Builder {
 public:
  explicit Builder(const Options& options) : options_(options), tools_(options) {}

  void build() {
    if (!options_.queries.empty() || (options_.verbose && options_.linker.empty())) {
      Words command = tools_.plain();
      append(command, options_.queries.empty() ? Words{"-v"} : options_.queries);
      require(command);
      return;
    }
    validate();
    Words inputs = options_.linker;
    for (Source source : options_.sources) {
      const std::string output = inputs[source.linkPosition] = outputFor(source);
      if (source.path == "-") writeFile(source.path = scratch_.newFile(".cpp"), readFile("-"));
      if (source.plainC) {
        require(withOutput(tools_.compileC(source.path), output));
      } else {
        compileAsClangWould(source, output);
      }
    }
    if (options_.stage != Stage::Link) return;
    Words command = tools_.link(inputs);
    append(command, {"-o", options_.output.empty() ? "a.out" : options_.output});
    require(command);
  }

 private:
  void validate() const {
    if (options_.sources.empty() && (options_.stage != Stage::Link || options_.linker.empty())) {
      refuse("no source to compile; try hipcc-cpu saxpy.hip -o saxpy, or --help");
    }
    if (options_.stage != Stage::Link && options_.sources.size() > 1 && !options_.output.empty()) {
      refuse(
          "-o names one file, but each of several sources makes its own; compile them one at a "
          "time");
    }
    for (const Source& source : options_.sources) {
      if (source.path != "-" && !exists(source.path))
        refuse("cannot read " + source.path + ": no such file");
      if (isSameFile(source.path, options_.output))
        refuse("-o " + options_.output + " would overwrite the source; choose another name");
    }
  }

  std::string outputFor(const Source& source) {
    if (options_.stage == Stage::Link || options_.stage == Stage::Syntax)
      return scratch_.newFile(".o");
    if (!options_.output.empty()) return options_.output;
    if (options_.stage <= Stage::Preprocess) return "-";
    return withExtension(baseName(source.path), options_.stage == Stage::Assemble ? ".s" : ".o");
  }

  [[nodiscard]] Words withOutput(Words command, const std::string& output) const {
    constexpr const char* kFlags[] = {"-E", "-E", "-S", "-c", "-fsyntax-only", "-c"};
    append(command, {kFlags[static_cast<int>(options_.stage)], "-o", output});
    return command;
  }

  [[nodiscard]] Outcome attempt(const Words& command) const {
    if (options_.verbose) {
      for (const std::string& word : command) std::fprintf(stderr, " %s", word.c_str());
      std::fputc('\n', stderr);
    }
    return run(command);
  }

  static void finish(const Outcome& outcome, Dialect dialect) {
    if (!outcome.ok) throw Error(outcome.output + adviceFor(outcome.output, dialect));
    std::fputs(outcome.output.c_str(), stderr);
  }

  void require(const Words& command, Dialect dialect = Dialect::Hip) {
    finish(attempt(command), dialect);
  }

  // The host compiler would name the dependency file and its target after our temporary file.
  [[nodiscard]] Words dependencyFlags(const Source& source) const {
    Words flags = options_.dependencies;
    const auto lacks = [&](const char* flag) {
      return std::ranges::none_of(flags,
                                  [&](const std::string& word) { return word.starts_with(flag); });
    };
    if (lacks("-MD") && lacks("-MMD")) return flags;
    const std::string target =
        options_.output.empty() ? withExtension(baseName(source.path), ".o") : options_.output;
    if (lacks("-MF")) append(flags, {"-MF", withExtension(target, ".d")});
    if (lacks("-MT") && lacks("-MQ")) append(flags, {"-MQ", target});
    return flags;
  }

  Outcome preprocess(const Source& source, Pass pass, const std::string& output) {
    Words command = tools_.preprocess(source.path, source.dialect, pass);
    if (pass == Pass::Host) append(command, dependencyFlags(source));
    append(command, {"-o", output});
    return attempt(command);
  }

  // hipify-cpp can leave HIP in a .cu file, and a CUDA project has host code in .cpp files.
  std::string preprocessInItsDialect(Source& source) {
    const std::string output = scratch_.newFile(".ii");
    Outcome outcome = preprocess(source, Pass::Host, output);
    const bool hip = source.dialect == Dialect::Hip;
    if (!outcome.ok && source.mayChangeDialect &&
        has(outcome.output,
            hip ? "a CUDA header in a HIP source" : "a HIP header in a CUDA source")) {
      source.dialect = hip ? Dialect::Cuda : Dialect::Hip;
      const Outcome first = std::exchange(outcome, preprocess(source, Pass::Host, output));
      // With headers of both kinds, it is a port that is not finished.
      if (has(outcome.output, "a HIP header in a CUDA source")) finish(first, Dialect::Hip);
    }
    finish(outcome, source.dialect);
    return readFile(output);
  }

  void compile(Source& source, const std::string& output) {
    std::string text = preprocessInItsDialect(source);
    if (options_.stage <= Stage::Preprocess) {
      writeFile(output, text);
      return;
    }
    auto unit = std::make_unique<Unit>(std::move(text));
    refuseVendorHeaders(*unit, source.path);
    if (testsForDevicePass(*unit)) {
      const std::string device = scratch_.newFile(".ii");
      if (const Outcome outcome = preprocess(source, Pass::Device, device); !outcome.ok)
        finish(outcome, source.dialect);
      unit = std::make_unique<Unit>(mergeDevicePass(*unit, Unit(readFile(device))));
    }
    const std::string rewritten = scratch_.newFile(".ii");
    writeFile(rewritten, rewrite(*unit, {source.dialect, tools_.inlinesKernels(),
                                         options_.debug && !tools_.optimises(), options_.checks}));
    if (options_.deviceCheck && mayCallHostCode(*unit)) {
      const Words check = tools_.checkDeviceCode(source.path, source.dialect);
      if (const std::string errors =
              check.empty() ? "" : hostCallErrors(*unit, attempt(check).output);
          !errors.empty())
        throw Error(errors);
    }
    if (compileWithSavedHeaders(rewritten, output)) return;
    require(withOutput(tools_.compile(rewritten), output), source.dialect);
  }

  // A failure is left to the plain compile, so that the saved headers never change a diagnosis.
  bool compileWithSavedHeaders(const std::string& rewritten, const std::string& output) {
    const std::string folder = hiplab::environmentVariable("HIPCC_CPU_HEADERS");
    if (folder.empty() || !tools_.canPrecompile()) return false;
    const std::string text = readFile(rewritten);
    if (hiplab::environmentVariable("HIPCC_CPU_SAVE_HEADERS") == "1")
      saveHeaders(text, tools_, folder);
    const std::optional<std::string> shorter = withSavedHeaders(text, tools_, folder);
    if (!shorter) return false;
    const std::string path = scratch_.newFile(".ii");
    writeFile(path, *shorter);
    const Outcome outcome = attempt(withOutput(tools_.compile(path), output));
    if (outcome.ok) std::fputs(outcome.output.c_str(), stderr);
    return outcome.ok;
  }

  void compileAsClangWould(Source& source, const std::string& output) {
    try {
      compile(source, output);
    } catch (const Error& error) {
      const std::optional<Options> lenient = moreLenient(options_, source.dialect, error.what());
      if (!lenient) throw;
      Builder(*lenient).compileAsClangWould(source, output);
    }
  }

  const Options& options_;
  Scratch scratch_;
  Toolchain tools_;
};

}  // namespace

void build(const Options& options) { Builder(options).build(); }

}  // namespace hipcc_cpu
