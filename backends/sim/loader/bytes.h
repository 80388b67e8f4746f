// Reads binary formats without trusting them.
#pragma once

#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>

namespace hipsim {

/// Says why device code cannot be loaded.
class LoadError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

inline std::string_view slice(std::string_view bytes, std::uint64_t offset, std::uint64_t size) {
  if (offset > bytes.size() || size > bytes.size() - offset)
    throw LoadError("it is damaged: one of its parts lies outside it");
  return bytes.substr(offset, size);
}

template <typename Record>
Record recordAt(std::string_view bytes, std::uint64_t offset) {
  Record record;
  slice(bytes, offset, sizeof record).copy(reinterpret_cast<char*>(&record), sizeof record);
  return record;
}

/// For a file in memory whose end is not known.
inline std::string_view unbounded(const void* start) {
  constexpr std::size_t kMoreThanAnyFile = std::size_t{1} << 40;
  return {static_cast<const char*>(start), kMoreThanAnyFile};
}

/// Up to the next zero byte.
inline std::string_view textAt(std::string_view bytes, std::uint64_t offset) {
  bytes.remove_prefix(slice(bytes, 0, offset).size());
  return bytes.substr(0, bytes.find('\0'));
}

}  // namespace hipsim
