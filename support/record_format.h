// The file that `hiplab record` writes and `hiplab compare` reads. See docs/compare-record.md.
#pragma once

#include <cstdint>

namespace hiplab::record {

inline constexpr char kMagic[] = "HIPLABRC";
inline constexpr std::uint32_t kFormat = 1;

struct FileHeader {
  char magic[8];
  std::uint32_t format;
  std::uint32_t fill;  ///< The byte that all memory holds when it is allocated.
};

/// Modules, stacks, kernels and allocations are each numbered from 0, in the order of the file.
enum class Entry : std::uint16_t {
  Device,       ///< Text: the name of the GPU, or of what stands in for one.
  Module,       ///< Text: the path of a program or library.
  Stack,        ///< A module and an offset for each return address, innermost first.
  Kernel,       ///< A `Step`, and the stack that holds its host address. Text: its name.
  Allocate,     ///< A `Memory`, stack, address, width, rows, pitch, stride. Text: variable.
  Change,       ///< Allocation, offset. Text: the new bytes.
  Launch,       ///< Kernel, stack, flags, 6 extents, each argument's size. Text: the arguments.
  Operand,      ///< An address that the running routine of a library uses. Text: its type.
  Finish,       ///< The launch has ended, and what it changed is written.
  HostRead,     ///< Allocation.
  Free,         ///< Allocation.
  Exit,         ///< The program has ended in order.
  Description,  ///< Text: JSON with source lines and types, which hiplab adds after the run.
};

/// It is followed by the numbers, of 64 bits each, and then by the text.
struct EntryHeader {
  Entry entry;
  std::uint16_t numbers;
  std::uint32_t textBytes;
};

enum class Memory : std::uint8_t { Device, Managed, Pinned, Variable };
enum class Step : std::uint8_t { Kernel, LibraryCall, Graph };

// The flags of a launch.
inline constexpr std::uint64_t kSampled = 1;
inline constexpr std::uint64_t kInGraph = 2;

/// Of an allocation with a stride of n, every n-th piece is recorded.
inline constexpr std::uint64_t kPieceBytes = 1 << 20;

/// As a float, a double or a half, it is an ordinary number, which arithmetic does not lose.
inline constexpr std::uint8_t kUsualFill = 0x3f;
inline constexpr std::uint64_t kUsualLimitMegabytes = 2048;

// How hiplab tells a program to record itself. Each process writes a file in the folder.
inline constexpr const char* kFolderVariable = "HIPLAB_RECORD_FOLDER";
inline constexpr const char* kZerosVariable = "HIPLAB_RECORD_ZEROS";
inline constexpr const char* kLimitVariable = "HIPLAB_RECORD_MEGABYTES";

}  // namespace hiplab::record
