// Runs a program on fresh inputs, and judges its numbers against a reference of our own.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "checkers/result.h"
#include "support/process.h"

namespace checkers {

enum class Size {
  kSmall,  // Cases that the CPU back end runs in moments.
  kLarge,  // Those, and then one that is large enough to time on a GPU.
};

struct Kernel;

struct Request {
  std::string kernel;
  // An author's own checker, in place of the one that `kernel` names; see reference/load.h.
  std::shared_ptr<const Kernel> reference;
  // "{ranks}" and "{exchange}" are replaced, and the case's arguments are appended.
  std::vector<std::string> command;
  std::optional<uint64_t> seed;
  Size size = Size::kSmall;
  std::string onlyCase;  // Options that replace those of the first case, such as "-n 1000".
  std::string backend;   // "cpu", "sim", "amd", "nvidia", or empty for any.
  double timeoutSeconds = 60;
  std::string scratch;
  hiplab::Environment environment;
  std::string name;
  bool skipWithoutGpu = false;
  // Otherwise, on the CPU back end, each value must be one that a kernel stored.
  bool hostMayCompute = false;
  // A grader runs each case within its own limits.
  std::function<hiplab::Outcome(const hiplab::Process&)> run = hiplab::run;
};

std::vector<std::string> kernelNames();
// The case in which to count how a program shares out its work.
std::string countedCase(const std::string& kernel);

// Thread-safe. Throws std::runtime_error for a bad request, never for a bad program.
Result check(const Request& request);

}  // namespace checkers
