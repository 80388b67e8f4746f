#pragma once

#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>

#include "hipify/project/inputs.h"

namespace hipify {

/// The file in which an output folder remembers what was written to it.
inline constexpr std::string_view kOutputRecord = ".hipify-cpp-outputs";

/// The folder of `-o-dir`. It never loses a file that someone has edited there. Threads may share
/// it, and each function throws `Failure`.
class OutputTree {
 public:
  explicit OutputTree(std::string folder);

  /// Makes the twin of a folder, or of a link that leads nowhere.
  void mirror(const Input& input) const;
  /// Returns a note for the user, or nothing.
  std::string write(const Input& input, std::string_view text, bool isTranslated);
  /// Records what was written. A tree that is a plain copy of the input gets no record.
  void finish() const;

 private:
  void record(const Input& input, std::string_view text, bool isTranslated);

  const std::string folder_;
  std::unordered_map<std::uint64_t, std::uint64_t> written_;  // Hashes: of a path, and of its text.
  std::mutex mutex_;
  std::string newRecords_;
  bool hasTranslation_ = false;
};

}  // namespace hipify
