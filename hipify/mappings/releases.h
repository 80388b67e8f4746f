#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace hipify {

/// A release of ROCm, as 100 times its major number plus its minor one.
using RocmVersion = std::uint16_t;

/// Without `--rocm-version`, a name is translated if this release has it.
inline constexpr RocmVersion kUsualRocm = 604;

/// The releases whose headers the tables were derived from, oldest first.
std::span<const RocmVersion> knownReleases();
/// Such as "6.4".
std::string releaseName(RocmVersion version);

/// Which releases have a name, or differ from CUDA in some way. Each bit stands for one of
/// `knownReleases`. A release is in neither set if its headers of that library were not read.
struct Releases {
  /// `uncertain` lies between a known release that has it and one that does not.
  enum class Presence : std::uint8_t { absent, uncertain, present };

  std::uint8_t with;
  std::uint8_t without;

  /// Present in every release if nothing is known.
  [[nodiscard]] Presence in(RocmVersion version) const;
  /// The oldest known release that has it, if an older one lacks it; else 0.
  [[nodiscard]] RocmVersion since() const;
  /// The oldest known release that has dropped it; else 0.
  [[nodiscard]] RocmVersion droppedIn() const;
  /// Such as "ROCm 6.4 has it and 6.3 does not": the change that is nearest to `version`.
  [[nodiscard]] std::string changeNear(RocmVersion version) const;
};

}  // namespace hipify
