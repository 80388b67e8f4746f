#include <cstdio>
#include <stdexcept>

#include "checkers/command_line.h"
#include "checkers/reference/load.h"
#include "support/files.h"

namespace checkers {
namespace {

constexpr int kFailed = 1;
constexpr int kCannotCheck = 2;
constexpr int kSkipped = 77;

int runChecks(const std::string& program, const CommandLine& line) {
  Request request = line.request;
  if (request.kernel.ends_with(".cpp"))
    request.reference = loadReference(request.kernel, request.scratch);
  for (const auto& [name, value] : visibleDevicesForCTest(request.backend))
    request.environment[name] = value;
  Result result = check(request);
  for (uint64_t done = 1; done < line.seeds && result.status == Status::kPass; ++done) {
    request.seed = result.seed + 1;
    result = check(request);
  }
  std::string text = toText(result);
  if (result.status == Status::kFail) {
    text += "  Repeat: " + repeatCommand(program, line.request, result) + '\n';
  } else if (result.status == Status::kPass && line.seeds > 1) {
    text += "  All " + std::to_string(line.seeds) + " seeds up to that one passed.\n";
  }
  std::fputs((line.jsonPath == "-" ? toJson(result) : text).c_str(), stdout);
  if (!line.jsonPath.empty() && line.jsonPath != "-")
    hiplab::writeFile(line.jsonPath, toJson(result));
  if (!line.reportPath.empty())
    hiplab::writeFile(line.reportPath, result.cases.back().backendReport);
  return result.status == Status::kPass ? 0 : result.status == Status::kSkip ? kSkipped : kFailed;
}

int run(const std::string& program, const CommandLine& line) {
  switch (line.action) {
    case CommandLine::Action::kCheck:
      return runChecks(program, line);
    case CommandLine::Action::kHelp:
      std::fputs(usage().c_str(), stdout);
      break;
    case CommandLine::Action::kVersion:
      std::puts("hiplab-check " HIPLAB_VERSION);
      break;
    case CommandLine::Action::kList:
      for (const std::string& name : kernelNames()) std::puts(name.c_str());
      break;
  }
  return 0;
}

}  // namespace
}  // namespace checkers

int main(int argc, char** argv) {
  try {
    return checkers::run(argv[0], checkers::parseCommandLine({argv + 1, argv + argc}));
  } catch (const std::exception& error) {
    std::fflush(stdout);
    std::fprintf(stderr, "hiplab-check: error: %s\n", error.what());
    return checkers::kCannotCheck;
  }
}
