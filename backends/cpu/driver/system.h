// Files and child processes.
#pragma once

#include <string>

#include "backends/cpu/driver/options.h"
#include "support/process.h"

namespace hipcc_cpu {

using hiplab::findProgram;

bool exists(const std::string& path);
bool isSameFile(const std::string& a, const std::string& b);
std::string readFile(const std::string& path);
void writeFile(const std::string& path, const std::string& text);
/// The folder above the one that holds this program.
std::string installPrefix();

/// A folder for intermediate files, removed with all of them.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  std::string newFile(const std::string& extension);

 private:
  std::string folder_;
  int files_ = 0;
};

struct Outcome {
  bool ok = false;
  std::string output;  ///< Standard error; with `Capture::Both`, standard output too.
};

enum class Capture { Errors, Both };

Outcome run(const Words& command, Capture capture = Capture::Errors);

}  // namespace hipcc_cpu
