// A checker's verdict, and its two renderings. docs/checkers.md describes the JSON.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace checkers {

enum class Status { kPass, kFail, kSkip };

// The device that ran the program, as its runtime described it.
struct Device {
  std::string name;
  std::string architecture;
  int wavefront = 0;
  bool emulated = false;
};

struct Rate {
  std::string name;
  std::string unit;
  double value = 0;
  double peak = 0;  // 0 where it is unknown.
  double seconds = 0;
  bool cached = false;  // The arrays are small enough for a cache to beat the memory's peak.
};

struct CaseResult {
  std::string arguments;
  bool passed = false;
  size_t values = 0;
  std::optional<long> launches;  // Only the CPU back end counts them.
  double seconds = 0;
  std::vector<Rate> rates;
  // These are not part of the JSON.
  std::string backendReport;  // The CPU back end's run report, of rank 0.
  std::string output;
  std::string ending;  // "exited with status 1"
};

struct Mismatch {
  std::string array;
  size_t wrong = 0;
  size_t total = 0;
  size_t first = 0;
  size_t last = 0;
  double expected = 0;
  double actual = 0;
  double tolerance = 0;
};

struct Failure {
  std::string pattern;  // A stable id, such as "tail-unchanged".
  std::string summary;
  std::string advice;
  std::string detail;
  std::string log;
  std::optional<Mismatch> mismatch;
};

struct Result {
  std::string name;
  std::string kernel;
  Status status = Status::kFail;
  uint64_t seed = 0;
  std::string backend;
  std::optional<Device> device;
  std::vector<CaseResult> cases;  // A failed case is the last.
  std::optional<Failure> failure;
};

std::string toText(const Result& result);
std::string toJson(const Result& result);

}  // namespace checkers
