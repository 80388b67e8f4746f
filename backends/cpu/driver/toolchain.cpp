#include "backends/cpu/driver/toolchain.h"

#include <algorithm>
#include <charconv>
#include <cstdlib>

namespace hipcc_cpu {
namespace {

constexpr int kOldestGcc = 7;

std::string findClang() {
  constexpr int kNewest = 30;
  constexpr int kOldest = 14;
  for (int version = kNewest; version >= kOldest; --version) {
    if (std::string path = findProgram("clang++-" + std::to_string(version)); !path.empty())
      return path;
  }
  return findProgram("clang++");
}

std::string findHostCompiler() {
  if (const char* chosen = std::getenv("HIPCC_CPU_CXX"); chosen && *chosen) {
    std::string path = findProgram(chosen);
    if (path.empty()) refuse(std::string("HIPCC_CPU_CXX=") + chosen + " names no program");
    return path;
  }
  std::string path = findProgram("g++");
  if (path.empty()) path = findClang();
  if (path.empty()) refuse("no C++ compiler is on PATH; install g++, or set HIPCC_CPU_CXX");
  return path;
}

bool contains(const Words& words, std::string_view start) {
  return std::ranges::any_of(words,
                             [&](const std::string& word) { return word.starts_with(start); });
}

}  // namespace

Toolchain::Toolchain(const Options& options)
    : options_(options), home_(installPrefix() + "/lib/hipcc-cpu"), compiler_(findHostCompiler()) {
  if (!exists(home_ + "/libhipcc_cpu_runtime.a"))
    refuse(home_ + " lacks the runtime library; keep bin/ and lib/ of the installation together");
  clang_ = compiler_.find("clang", compiler_.rfind('/') + 1) != std::string::npos;
  if (!clang_) {
    const std::string version = run({compiler_, "-dumpversion"}, Capture::Both).output;
    std::from_chars(version.data(), version.data() + version.size(), gccVersion_);
    if (gccVersion_ > 0 && gccVersion_ < kOldestGcc) {
      refuse(compiler_ + " is g++ " + std::to_string(gccVersion_) + ", and " +
             std::to_string(kOldestGcc) +
             " or later is needed; load a newer compiler's module, or set HIPCC_CPU_CXX");
    }
  }
  if (!options.mpi) return;
  const std::string wrapper = findProgram("mpicxx");
  const Outcome shown = wrapper.empty() ? Outcome{} : run({wrapper, "-show"}, Capture::Both);
  if (!shown.ok)
    refuse("--mpi needs a working mpicxx on PATH; install Open MPI or MPICH, or load its module");
  for (const std::string& word : splitWords(shown.output)) {
    if (word.starts_with("-I")) {
      append(mpiCompile_, {"-isystem", word.substr(2)});
    } else if (word.starts_with('-')) {
      mpiLink_.push_back(word);
    }
  }
  // MPI's C++ bindings left the standard long ago, and take a second to compile.
  append(mpiCompile_, {"-DOMPI_SKIP_MPICXX=1", "-DMPICH_SKIP_MPICXX=1"});
}

// Hooks cost the same at any level, so checked code gains nothing from a slower compile.
std::string Toolchain::optimisation() const {
  if (options_.optimisation == "-O0" || (options_.optimisation.empty() && options_.debug))
    return "-O0";
  if (options_.checks) return "-O1";
  return options_.optimisation.empty() ? "-O2" : options_.optimisation;
}

Words Toolchain::environment(Dialect dialect) const {
  Words words{options_.standard,  "-D__HIP_CPU__=1", "-isystem",
              home_ + "/include", "-include",        "hipcpu/prelude.h"};
  if (dialect == Dialect::Cuda) {
    append(words, {"-D__HIP_CPU_CUDA__=1", "-D__CUDACC__=1", "-D__CUDACC_VER_MAJOR__=12",
                   "-D__CUDACC_VER_MINOR__=6", "-include", "hipcpu/cuda_dialect.h", "-include",
                   "hipcpu/runtime.h"});
  } else {
    append(words, {"-D__HIPCC__=1", "-D__HIP__=1", "-D__HIP_PLATFORM_AMD__=1"});
  }
  append(words, options_.preprocessor);
  append(words, mpiCompile_);
  return words;
}

Words Toolchain::preprocess(const std::string& source, Dialect dialect, Pass pass) const {
  Words words{compiler_, "-E", optimisation(), "-pthread", "-U_FORTIFY_SOURCE"};
  if (options_.checks) words.emplace_back("-D__HIP_CPU_CHECKS__=1");
  if (pass == Pass::Device)
    words.emplace_back(dialect == Dialect::Cuda ? "-D__CUDA_ARCH__=800"
                                                : "-D__HIP_DEVICE_COMPILE__=1");
  if (clang_) words.emplace_back("-Qunused-arguments");
  append(words, environment(dialect));
  append(words, options_.compiler);
  append(words, {"-x", "c++", source});
  return words;
}

Words Toolchain::compile(const std::string& rewritten) const {
  // Device code never sets errno.
  Words words{compiler_, options_.standard, optimisation(), "-g1", "-pipe", "-fno-math-errno"};
  append(words, clang_ ? Words{"-Qunused-arguments", "-Wno-gnu-line-marker",
                               "-Wno-unknown-warning-option", "-Wno-parentheses-equality"}
                       : Words{"-Wno-attributes"});
  if (options_.checks) {
    append(words, {"-fsanitize=thread", "-fno-builtin-memcpy", "-fno-builtin-memmove",
                   "-fno-builtin-memset", "-fno-builtin-memcmp", "-fno-builtin-fwrite"});
    // Without scalar replacement, a float4 moves in one access, as on a GPU.
    append(words, clang_ ? Words{"-mllvm", "-tsan-instrument-func-entry-exit=0", "-mllvm",
                                 "-tsan-instrument-read-before-write", "-mllvm",
                                 "-tsan-distinguish-volatile"}
                         : Words{"-fno-tree-sra"});
    if (gccVersion_ >= 11)
      append(words, {"--param=tsan-instrument-func-entry-exit=0",
                     "--param=tsan-distinguish-volatile=1", "-Wno-tsan"});
  }
  append(words, options_.compiler);
  append(words, {"-x", "c++-cpp-output", rewritten});
  return words;
}

Words Toolchain::precompile(const std::string& rewritten, const std::string& output) const {
  Words words = compile(rewritten);
  std::ranges::replace(words, std::string("c++-cpp-output"), std::string("c++-header"));
  append(words, {"-fpreprocessed", "-o", output});
  return words;
}

Words Toolchain::compileC(const std::string& source) const {
  Words words{compiler_, "-g1",
              options_.optimisation.empty() ? optimisation() : options_.optimisation};
  for (const Words* flags :
       {&options_.preprocessor, &mpiCompile_, &options_.compiler, &options_.dependencies})
    append(words, *flags);
  append(words,
         {"-x", source.ends_with(".s") || source.ends_with(".S") ? "assembler-with-cpp" : "c",
          source});
  return words;
}

Words Toolchain::checkDeviceCode(const std::string& source, Dialect dialect) const {
  const std::string clang = findClang();
  if (clang.empty()) return {};
  Words words{clang,
              "-x",
              "hip",
              "--cuda-device-only",
              "--offload-arch=gfx90a",
              "-nogpuinc",
              "-nogpulib",
              "-fsyntax-only",
              "-w",
              "-ferror-limit=0",
              "-fno-caret-diagnostics",
              "-fno-spell-checking",
              "-D__HIP_CPU_DEVICE_CHECK__=1"};
  if (dialect == Dialect::Cuda)
    append(words, {"-D__CUDA_ARCH__=800", "-U__HIP__", "-U__HIPCC__", "-U__HIP_DEVICE_COMPILE__"});
  append(words, environment(dialect));
  words.push_back(source);
  return words;
}

Words Toolchain::link(const Words& inputs) const {
  Words words{compiler_, "-pthread"};
  // gold is quicker, but gets the runtime's thread-local storage wrong in a shared library.
  if (!contains(inputs, "-fuse-ld=") && !contains(inputs, "-shared") &&
      !findProgram("ld.gold").empty())
    words.emplace_back("-fuse-ld=gold");
  // A library that the program loads then uses the program's runtime. Its own has threads that
  // never end, so it must not be unloaded.
  words.push_back(contains(inputs, "-shared") ? "-Wl,-z,nodelete"
                                              : "-Wl,--dynamic-list=" + home_ + "/exports.list");
  append(words, options_.compiler);
  // The runtime comes first, so that it keeps its own, unchecked copy of any shared template.
  append(words,
         {"-Wl,--whole-archive", home_ + "/libhipcc_cpu_runtime.a", "-Wl,--no-whole-archive"});
  append(words, inputs);
  words.push_back(home_ + "/libhipcc_cpu_blas.a");
  append(words, mpiLink_);
  if (const std::string boost = home_ + "/libboost_context.a"; exists(boost))
    words.push_back(boost);
  words.emplace_back("-ldl");
  return words;
}

}  // namespace hipcc_cpu
