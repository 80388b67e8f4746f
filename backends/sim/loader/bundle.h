// Clang's offload bundle, the "fat binary" that holds a code object for each GPU.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace hipsim {

struct Bundle {
  struct Entry {
    std::string processor;  ///< "gfx90a"
    std::string features;   ///< ":xnack-", or empty
    std::string_view code;
  };

  std::vector<Entry> entries;
  std::unique_ptr<char[]> storage;  ///< Holds the code, if the bundle was compressed.

  /// Null if there is no code for it. Code that runs without XNACK is preferred.
  [[nodiscard]] const Entry* find(std::string_view processor) const;
};

/// `bytes` may go on past the bundle's end. A bare code object counts as a bundle of one.
/// Throws a `LoadError`.
Bundle readBundle(std::string_view bytes);

}  // namespace hipsim
