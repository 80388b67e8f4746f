// The note in a code object that describes its kernels.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace hipsim {

struct KernelArgument {
  std::uint32_t offset = 0;
  std::uint32_t bytes = 0;
  std::string kind;

  /// The runtime supplies it, not the program.
  [[nodiscard]] bool isHidden() const { return kind.starts_with("hidden_"); }
};

struct KernelMetadata {
  std::string name;
  std::string descriptorSymbol;
  std::string kind;  ///< "init" or "fini" for the constructors and destructors of variables.
  std::vector<KernelArgument> arguments;
  std::uint32_t argumentBytes = 0;
  std::uint32_t maxThreads = 0;
  std::uint32_t vectorRegisters = 0;
  bool usesDynamicStack = false;
};

/// Reads the note's MessagePack. Throws a `LoadError`.
std::vector<KernelMetadata> readMetadata(std::string_view bytes);

}  // namespace hipsim
