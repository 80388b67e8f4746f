#pragma once

#include <map>
#include <mutex>
#include <string>
#include <unordered_map>
#include <vector>

#include "hipify/source/headers.h"

namespace hipify {

/// A file that includes another.
struct Includer {
  std::string realPath;
  bool mentionsHip = false;
};

/// This many includers decide for all, which keeps the time linear for a header that all include.
inline constexpr std::size_t kMaxIncluders = 16;

/// Finds the files that include a given one. Threads may share it.
class Includers {
 public:
  /// `inputs` are the real paths of the run's sources.
  explicit Includers(std::vector<std::string> inputs = {}, const Originals* originals = nullptr)
      : inputs_(std::move(inputs)), originals_(originals) {}

  /// Those in the file's folder and in the one above it. If a header has none, those among the
  /// inputs.
  std::vector<Includer> of(const std::string& realPath);

 private:
  struct Mention {
    Includer includer;
    std::string path;  ///< As the include spells it.
  };
  /// By the name of the included file.
  using Mentions = std::unordered_multimap<std::string, Mention>;

  void index(const std::string& realPath, Mentions& mentions) const;
  const Mentions& inFolder(const std::string& folder);
  const Mentions& inInputs();

  const std::vector<std::string> inputs_;
  const Originals* originals_;
  std::mutex mutex_;
  std::map<std::string, Mentions> folders_;
  std::optional<Mentions> amongInputs_;
  std::unordered_map<std::string, std::vector<Includer>> answers_;
};

}  // namespace hipify
