#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>

#include "hipify/cli/settings.h"
#include "hipify/translate/result.h"

namespace hipify {

/// Gathers what the sources of each named folder need from the support header at its top. They
/// include it by a relative path, so that no build system needs to know. Threads may share it.
class SupportHeaders {
 public:
  struct Header {
    Input file;  ///< It need not exist yet.
    std::set<std::string_view> uses;
  };

  explicit SupportHeaders(const Settings& settings);

  /// Empty if `input` is to be self-contained.
  [[nodiscard]] std::string pathFrom(const Input& input) const;
  void add(const Input& input, const Translation& translation);
  /// Whether `input` is a support header from an earlier run. It is then one of `all`.
  bool takeOver(const Input& input);
  [[nodiscard]] const std::map<std::string, Header>& all() const { return headers_; }

 private:
  Header& headerOf(const Input& input);

  const bool isWanted_;
  std::mutex mutex_;
  std::map<std::string, Header> headers_;
};

}  // namespace hipify
