// A program's command line: options of the form "-x VALUE".
#pragma once

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

namespace harness {

class Options {
 public:
  // Indices are ints, and a grid may be rounded up past the size.
  static constexpr int kLargest = 1 << 30;

  Options(int argc, char** argv) : argc_(argc), argv_(argv) {
    if (argc > kMostWords) refuse("the command line", "has too many words");
  }

  // Whether an option without a value is given.
  bool flag(const char* name) {
    addToUsage(name, "");
    return find(name) != 0;
  }

  // The index-th word after the option, or the fallback.
  const char* text(const char* name, const char* fallback, int index = 0) {
    addToUsage(index == 0 ? name : "", " VALUE");
    const int position = find(name);
    if (position == 0) return fallback;
    if (position + 1 + index >= argc_) refuse(name, "needs a further value", "");
    used_[position + 1 + index] = true;
    return argv_[position + 1 + index];
  }

  int number(const char* name, int fallback, int index = 0) {
    const char* word = text(name, nullptr, index);
    if (word == nullptr) return fallback;
    char* end = nullptr;
    const long value = std::strtol(word, &end, 10);
    if (*end != '\0' || value < 1 || value > kLargest) {
      refuse(name, "needs a whole number from 1 to 1073741824, not ", word);
    }
    return static_cast<int>(value);
  }

  // A list such as "0,2,3".
  std::vector<int> indices(const char* name, const char* fallback) {
    const char* word = text(name, fallback);
    std::vector<int> values;
    for (const char* rest = word;;) {
      char* end = nullptr;
      const long value = std::strtol(rest, &end, 10);
      if (end == rest || value < 0 || value > kLargest || (*end != ',' && *end != '\0')) {
        refuse(name, "needs a list such as 0,1,2, not ", word);
      }
      values.push_back(static_cast<int>(value));
      if (*end == '\0') return values;
      rest = end + 1;
    }
  }

  [[noreturn]] void refuse(const char* name, const char* problem, const char* word = "") const {
    std::fprintf(stderr, "%s: error: %s %s%s\n", argv_[0], name, problem, word);
    std::exit(2);
  }

 protected:
  // Marks the option as understood, and gives its position or 0.
  int find(const char* name) {
    for (int i = 1; i < argc_; ++i) {
      if (std::strcmp(argv_[i], name) != 0) continue;
      used_[i] = true;
      return i;
    }
    return 0;
  }

  bool wantsHelp() { return find("--help") != 0 || find("-h") != 0; }

  // Once the program has asked for all of its options: answers --help, and refuses the unknown.
  void finishOptions() {
    if (wantsHelp()) {
      printUsage(stdout);
      std::exit(EXIT_SUCCESS);
    }
    for (int i = 1; i < argc_; ++i) {
      if (used_[i]) continue;
      printUsage(stderr);
      refuse(argv_[i], "is unknown, or given twice");
    }
  }

 private:
  static constexpr int kMostWords = 256;

  void addToUsage(const char* name, const char* value) {
    const size_t length = std::strlen(usage_);
    std::snprintf(usage_ + length, sizeof usage_ - length, "%s%s%s", *name != '\0' ? "  " : "",
                  name, value);
  }

  void printUsage(std::FILE* stream) const {
    std::fprintf(stream, "usage: %s%s\n", argv_[0], usage_);
  }

  int argc_;
  char** argv_;
  // Plain arrays, because two more kinds of vector would slow every compile.
  bool used_[kMostWords] = {};
  char usage_[1024] = {};
};

}  // namespace harness
