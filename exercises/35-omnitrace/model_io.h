// The input and output of the model. Treat it as a library: let a profiler tell you what it costs.
// Its functions are kept out of line, as a library's would be, so that a profiler can name them.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstring>
#include <string>
#include <vector>

[[gnu::noinline]] inline uint32_t digitValue(char digit) {
  return digit <= '9' ? digit - '0' : digit - 'a' + 10;
}

// Keeps values as text, with eight hexadecimal digits for each.
class Archive {
 public:
  [[gnu::noinline]] explicit Archive(const std::vector<float>& values) {
    for (const float value : values) {
      uint32_t bits = 0;
      std::memcpy(&bits, &value, sizeof bits);
      for (int shift = 28; shift >= 0; shift -= 4) text_ += "0123456789abcdef"[bits >> shift & 15];
    }
  }

  [[gnu::noinline]] std::vector<float> values() const {
    std::vector<float> values(text_.size() / 8);
    for (size_t i = 0; i < values.size(); ++i) {
      uint32_t bits = 0;
      for (size_t digit = 0; digit < 8; ++digit)
        bits = bits << 4 | digitValue(text_[8 * i + digit]);
      std::memcpy(&values[i], &bits, sizeof bits);
    }
    return values;
  }

 private:
  std::string text_;
};

class Journal {
 public:
  [[gnu::noinline]] void formatAndAppendEntry(int step, float probe) {
    char entry[64];
    std::snprintf(entry, sizeof entry, "step %d: the first cell holds %g", step, probe);
    entries_.emplace_back(entry);
  }

  void printLastEntry() const { std::puts(entries_.back().c_str()); }

 private:
  std::vector<std::string> entries_;
};
