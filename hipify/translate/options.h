#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "hipify/mappings/releases.h"
#include "hipify/source/unit.h"

namespace hipify {

enum class LaunchSyntax { keep, hip, cuda };

/// When a file is parsed with Clang.
enum class Analysis { never, whereNeeded, always };

struct Options {
  Environment environment;
  LaunchSyntax launchSyntax = LaunchSyntax::keep;
  Analysis analysis = Analysis::whereNeeded;
  bool nativeWarpSize = false;  ///< A warp is the whole wavefront, and not 32 lanes of it.
  bool roc = false;             ///< rocBLAS and its kin in place of hipBLAS and its kin.
  bool experimental = false;    ///< Guess the names that ROCm lacks.
  bool repair = true;           ///< Repair the hazards that can be repaired exactly.
  bool fix = false;             ///< Also apply the edits that are only probably right.
  bool forRocm7 = false;        ///< 7.0 or newer, and nothing older.
  /// The release to port to. Without one, the output is for `kUsualRocm` and the later ones.
  std::optional<RocmVersion> rocmVersion;
  /// The path from this file to its tree's support header. Without one it is self-contained.
  std::string supportHeader;
  std::vector<std::string> targets{"gfx90a"};
  std::set<std::string, std::less<>> keptNames;
  std::set<std::string, std::less<>> disabledRules;
};

}  // namespace hipify
