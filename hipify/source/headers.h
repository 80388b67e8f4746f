#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "hipify/source/source.h"

namespace hipify {

/// The file that `#include path` in `includer` names, if it lies beside it or in one of `folders`.
/// The result is absolute, with no symbolic links.
std::optional<std::string> findLocalHeader(const std::string& includer, std::string_view path,
                                           bool quoted, const std::vector<std::string>& folders);

/// Files as they were when the run began, so that no result depends on which one `-inplace`
/// rewrites first. Threads may share it.
class Originals {
 public:
  /// To be called before the file is rewritten.
  void keep(const std::string& realPath, std::string_view text);
  /// Throws `Failure`.
  [[nodiscard]] std::string read(const std::string& realPath) const;

 private:
  mutable std::mutex mutex_;
  std::unordered_map<std::string, std::string> texts_;
};

/// A question about one file. Its answers are remembered under `key`.
struct Question {
  std::string key;
  std::function<bool(const Source&)> holds;
};

/// The program's own headers. Each is read once, and each question about it is answered once, which
/// keeps a tree's time linear. One thread uses it at a time.
class Headers {
 public:
  explicit Headers(const std::vector<std::string>& includeFolders,
                   const Originals* originals = nullptr)
      : includeFolders_(includeFolders), originals_(originals) {}

  /// Null if it cannot be read, which is reported when it is itself an input.
  const Source* read(const std::string& realPath);
  /// Null if the include names none of the program's files.
  const Source* find(const std::string& includer, std::string_view path, bool quoted);
  /// `header`, and all that it includes, directly or not.
  const std::vector<const Source*>& closureOf(const Source& header);
  bool holdsInClosure(const Source& header, const Question& question);
  /// Forgets everything if it holds much. That ends the life of each `Source` it has given out.
  void trim();

 private:
  struct Header {
    std::unique_ptr<Source> source;
    std::optional<std::vector<Header*>> includes;
    std::vector<const Source*> closure;
    std::unordered_map<std::string, bool> answers;
    std::size_t lastWalk = 0;
  };

  const std::vector<Header*>& includesOf(Header& header);

  const std::vector<std::string>& includeFolders_;
  const Originals* originals_;
  std::unordered_map<std::string, Header> headers_;
  std::unordered_map<std::string, const Source*> searches_;
  std::size_t bytes_ = 0;
  std::size_t walks_ = 0;
};

}  // namespace hipify
