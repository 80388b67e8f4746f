#pragma once

#include <cstdint>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>

#include "hipify/project/inputs.h"

namespace hipify {

/// The folder of `-o-dir`. It never loses a file that someone has edited there: it knows an edit by
/// a record of what it wrote, which lies in the user's cache so that the tree stays clean. Threads
/// may share it, and each function throws `Failure`.
class OutputTree {
 public:
  explicit OutputTree(std::string folder);

  /// Makes the twin of a folder, or of a link that leads nowhere.
  void mirror(const Input& input) const;
  /// Returns a note for the user, or nothing.
  std::string write(const Input& input, std::string_view text);
  /// Records what was written. Without a record, a later run keeps a copy of what it replaces.
  void finish() const;

 private:
  const std::string folder_;
  const std::string recordPath_;
  std::unordered_map<std::uint64_t, std::uint64_t> written_;  // Hashes: of a path, and of its text.
  std::mutex mutex_;
  std::string newRecords_;
};

}  // namespace hipify
