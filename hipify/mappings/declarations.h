#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

// What derive/compare.py has read from CUDA's and ROCm's headers.
namespace hipify {

/// An enum of which at least one enumerator has another value in ROCm.
struct RenumberedEnum {
  struct Enumerator {
    std::string_view name;
    std::int64_t value;
    bool keepsValue;
  };

  std::vector<std::string_view> names;  ///< Its tag, then its typedefs.
  std::vector<Enumerator> enumerators;

  /// Whether `value` means in ROCm what it means in CUDA.
  [[nodiscard]] bool keeps(std::int64_t value) const;
  /// Whether API calls return it. Programs print such codes and test them for 0, which stays 0.
  [[nodiscard]] bool isStatus() const;
};

/// The enum that has this name or this enumerator, or null.
const RenumberedEnum* findRenumberedEnum(std::string_view name);

/// The overloads of a device function, as `float(float, int32)`, separated by tabs; or nothing.
std::string_view signaturesOf(std::string_view function);

}  // namespace hipify
