// The commands that the driver runs.
#pragma once

#include <string>

#include "backends/cpu/driver/options.h"
#include "backends/cpu/driver/system.h"

namespace hipcc_cpu {

enum class Pass { Host, Device };

class Toolchain {
 public:
  explicit Toolchain(const Options& options);

  /// The host compiler alone.
  [[nodiscard]] Words plain() const { return {compiler_}; }
  [[nodiscard]] Words preprocess(const std::string& source, Dialect dialect, Pass pass) const;
  [[nodiscard]] Words compile(const std::string& rewritten) const;
  /// Only g++ can precompile text that is already preprocessed.
  [[nodiscard]] bool canPrecompile() const { return !clang_; }
  [[nodiscard]] Words precompile(const std::string& rewritten, const std::string& output) const;
  [[nodiscard]] Words compileC(const std::string& source) const;
  /// Empty where Clang is not installed.
  [[nodiscard]] Words checkDeviceCode(const std::string& source, Dialect dialect) const;
  [[nodiscard]] Words link(const Words& inputs) const;
  /// Whether g++ must be told to inline a kernel into the loop over its threads.
  [[nodiscard]] bool optimises() const { return optimisation() != "-O0"; }
  [[nodiscard]] bool inlinesKernels() const {
    return !clang_ && !options_.checks && optimisation() != "-O0";
  }

 private:
  [[nodiscard]] std::string optimisation() const;
  [[nodiscard]] Words environment(Dialect dialect) const;

  const Options& options_;
  std::string home_;
  std::string compiler_;
  bool clang_ = false;
  int gccVersion_ = 0;  ///< Its major version, if it says.
  Words mpiCompile_, mpiLink_;
};

}  // namespace hipcc_cpu
