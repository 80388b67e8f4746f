// The layout of the log that the device runtime writes for HIP_CPU_VALUES, and the checkers read:
// the signature, and then records, each followed by its bytes.
#pragma once

#include <cstddef>
#include <cstdint>

namespace hiplab::values_log {

inline constexpr char kSignature[] = "values 1\n";
inline constexpr std::size_t kLargest = std::size_t{64} << 20;

struct Record {
  enum class Kind : std::uint32_t {
    Launch,   ///< The kernel's name. The records up to the next one are this launch's.
    Given,    ///< Its arguments, or memory that it read, as that was before the launch.
    Stored,   ///< Memory that it wrote, as that was after the launch.
    Cut,      ///< The log would have grown beyond `kLargest`, and ends here.
    Fetched,  ///< Values that reached the host: by a copy, or by a store to memory that it may
              ///< read.
  };
  Kind kind;
  std::uint32_t array;  ///< Numbers the allocations to which one launch stored.
  std::uint64_t address;
  std::uint64_t bytes;
};

}  // namespace hiplab::values_log
