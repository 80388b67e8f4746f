// Writes the entries of a record, and numbers its modules and call stacks.
#pragma once

#include <cstdio>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "support/record_format.h"

namespace hiplab::record {

using Numbers = std::vector<std::uint64_t>;
using CallStack = std::vector<const void*>;

class Writer {
 public:
  /// Takes a file that was newly made at `path`.
  Writer(std::FILE* file, std::string path, std::uint8_t fill);

  void write(Entry entry, const Numbers& numbers, std::string_view text = {});
  std::uint64_t numberOf(const CallStack& stack);
  /// Ends the program if the record cannot be written.
  void flush();

 private:
  std::FILE* file_;
  std::string path_;
  std::map<std::string, std::uint64_t> modules_;
  std::map<CallStack, std::uint64_t> stacks_;
};

}  // namespace hiplab::record
