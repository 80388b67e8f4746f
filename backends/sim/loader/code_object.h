// A code object of version 3 to 6, loaded into this process's memory and relocated.
#pragma once

#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "backends/sim/isa/instruction.h"
#include "backends/sim/loader/metadata.h"

namespace hipsim {

/// The 64 bytes that tell the hardware how to start a kernel.
struct KernelDescriptor {
  u32 ldsBytes;
  u32 scratchBytes;
  u32 argumentBytes;
  u32 reserved;
  i64 entryOffset;
  u32 moreReserved[5];
  u32 resources3;
  u32 resources1;
  u32 resources2;
  u16 userRegisters;  ///< A bit for each value that the first scalar registers hold.
  u16 lastReserved[3];
};
static_assert(sizeof(KernelDescriptor) == 64);

struct KernelCode : KernelMetadata {
  KernelDescriptor descriptor;
  u64 entry;
};

class CodeObject {
 public:
  struct Symbol {
    char* address;
    u64 bytes;
    bool isFunction;
    bool isConstant;
  };

  /// Throws a `LoadError`.
  explicit CodeObject(std::string_view file);

  [[nodiscard]] Target target() const { return target_; }
  [[nodiscard]] int version() const { return version_; }
  /// All its segments. An offset into this is an address in the file's debug information.
  [[nodiscard]] std::span<char> image() const { return {image_.get(), image_.get_deleter().bytes}; }
  [[nodiscard]] std::span<const u32> code() const { return code_; }
  [[nodiscard]] const std::vector<KernelCode>& kernels() const { return kernels_; }
  [[nodiscard]] const std::map<std::string, Symbol, std::less<>>& symbols() const {
    return symbols_;
  }
  /// Null if there is none.
  [[nodiscard]] const Symbol* findSymbol(std::string_view name) const;

 private:
  struct Unmap {
    u64 bytes;
    void operator()(char* memory) const;
  };

  void loadSegments(std::string_view file);
  void readSections(std::string_view file);
  void readSymbols(std::string_view file, std::string_view table, std::string_view names);
  void relocate(std::string_view relocations, std::string_view table, std::string_view names);
  void readKernels(std::string_view file);
  [[nodiscard]] char* inImage(u64 offset, u64 bytes) const;

  Target target_;
  int version_;
  std::unique_ptr<char, Unmap> image_;
  std::span<const u32> code_;
  std::map<std::string, Symbol, std::less<>> symbols_;
  std::vector<KernelCode> kernels_;
};

/// Of a code object for any AMD GPU. Throws a `LoadError`.
std::vector<KernelMetadata> metadataOf(std::string_view file);
/// "gfx90a", or a description of a GPU that the simulator does not have.
std::string processorOf(std::string_view file);
/// The contents of a section of any ELF file; empty if there is none, or if the file is damaged.
std::string_view sectionNamed(std::string_view file, std::string_view name);
/// For a file in memory whose end is not known.
u64 elfFileSize(std::string_view file);

}  // namespace hipsim
