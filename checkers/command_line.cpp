#include "checkers/command_line.h"

#include <array>
#include <charconv>
#include <cstdlib>

#include "checkers/text.h"
#include "support/options.h"

namespace checkers {
namespace {

using hiplab::Error;
using hiplab::Option;

constexpr std::array kOptions{
    Option{"seed", "N", "repeat an earlier check"},
    Option{"seeds", "COUNT", "check COUNT seeds, and stop at the first that fails"},
    Option{"size", "small|large", "large adds a case that is big enough to time on a GPU"},
    Option{"case", "\"-n 1000\"", "check this case alone"},
    Option{"backend", "NAME", "demand that cpu, sim, amd or nvidia does the work"},
    Option{"timeout", "SECONDS", "for each case (60)"},
    Option{"scratch", "FOLDER", "where to exchange arrays; every rank must see it ($TMPDIR)"},
    Option{"env", "NAME=VALUE", "set a variable for the program"},
    Option{"name", "LABEL", "what to call the program in the verdict"},
    Option{"json", "FILE", "write the result as JSON; with -, print it instead of the text"},
    Option{"cpu-report", "FILE", "keep the CPU back end's report of the last case"},
    Option{"skip-without-gpu", "", "skip where there is no GPU, instead of failing"},
    Option{"list", "", "name the kernels"},
    Option{"version", "", "print the version"},
    hiplab::kHelpOption};

// A seed has 64 bits, which is more than a double holds.
uint64_t seedOf(const std::string& text) {
  uint64_t seed = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
  if (error != std::errc() || *end != '\0')
    throw Error("--seed needs a whole number, not '", text, "'");
  return seed;
}

Request requestOf(const hiplab::CommandLine& line) {
  if (line.operands().empty()) throw Error("name a kernel; see --help and --list");
  if (line.operands().size() > 1) throw Error("put -- before the program: -- ", line.operands()[1]);
  Request request{.kernel = line.operands()[0],
                  .command = line.rest(),
                  .size = line.value("size") == "large" ? Size::kLarge : Size::kSmall,
                  .onlyCase = line.value("case"),
                  .backend = line.value("backend"),
                  .timeoutSeconds = hiplab::parseNumber(line.value("timeout", "60")).value_or(0),
                  .scratch = line.value("scratch"),
                  .name = line.value("name"),
                  .skipWithoutGpu = line.has("skip-without-gpu")};
  if (line.has("seed")) request.seed = seedOf(line.value("seed"));
  if (request.timeoutSeconds <= 0)
    throw Error("--timeout needs a number of seconds above 0, not '", line.value("timeout"), "'");
  for (const std::string& entry : line.values("env")) {
    const size_t equals = entry.find('=', 1);
    if (equals == std::string::npos) throw Error("--env needs NAME=VALUE, not '", entry, "'");
    request.environment[entry.substr(0, equals)] = entry.substr(equals + 1);
  }
  return request;
}

}  // namespace

std::string usage() {
  return R"(usage: hiplab-check KERNEL [OPTION...] -- COMMAND...

Runs COMMAND on fresh inputs, and compares every result with a reference.
KERNEL is a name from --list, or the path of your own reference.cpp.

)" + hiplab::describeOptions(kOptions) +
         R"(
In COMMAND, {ranks} is the case's number of MPI ranks, and {exchange} its folder.
Exit codes: 0 passed, 1 failed, 2 could not check, 77 skipped.

  hiplab-check saxpy -- ./saxpy
  hiplab-check jacobi-mpi -- mpirun -n {ranks} ./jacobi_mpi
)";
}

CommandLine parseCommandLine(const std::vector<std::string>& words) {
  using Action = CommandLine::Action;
  const hiplab::CommandLine line("hiplab-check", kOptions, words);
  if (line.has("help")) return {.action = Action::kHelp};
  if (line.has("version")) return {.action = Action::kVersion};
  if (line.has("list")) return {.action = Action::kList};
  return {.request = requestOf(line),
          .seeds = static_cast<uint64_t>(line.integer("seeds", 1)),
          .jsonPath = line.value("json"),
          .reportPath = line.value("cpu-report")};
}

std::string repeatCommand(const std::string& program, const Request& request,
                          const Result& result) {
  std::vector<std::string> words = {program,  request.kernel,
                                    "--seed", std::to_string(result.seed),
                                    "--case", result.cases.back().arguments};
  if (!request.backend.empty()) words.insert(words.end(), {"--backend", request.backend});
  if (!request.scratch.empty()) words.insert(words.end(), {"--scratch", request.scratch});
  for (const auto& [name, value] : request.environment)
    words.insert(words.end(), {"--env", hiplab::concat(name, '=', value)});
  words.emplace_back("--");
  words.insert(words.end(), request.command.begin(), request.command.end());
  return hiplab::shellCommand(words);
}

hiplab::Environment visibleDevicesForCTest(const std::string& backend) {
  const bool amd = backend == "amd";
  const std::string name = amd ? "HIP_VISIBLE_DEVICES" : "CUDA_VISIBLE_DEVICES";
  // CTest counts within what the scheduler has left visible. Where HIP's variable is unset, HIP
  // obeys CUDA's, which is all that Flux sets.
  const char* list = std::getenv(name.c_str());
  if (list == nullptr) list = std::getenv("CUDA_VISIBLE_DEVICES");
  std::vector<std::string> visible = split(list == nullptr ? "" : list, ',');
  // An empty list hides every device, and stays so.
  if (list != nullptr && visible.empty()) return {};
  if (amd && visible.empty()) {
    // HIP numbers the devices that ROCr has left it from 0.
    const size_t count = split(hiplab::environmentVariable("ROCR_VISIBLE_DEVICES"), ',').size();
    while (visible.size() < count) visible.push_back(std::to_string(visible.size()));
  }
  std::string chosen;
  for (int group = 0;; ++group) {
    const std::string resource =
        hiplab::environmentVariable(format("CTEST_RESOURCE_GROUP_%d_GPUS", group).c_str());
    if (!resource.starts_with("id:")) break;
    const size_t id = std::strtoul(&resource[3], nullptr, 10);
    const std::string device = visible.empty() ? std::to_string(id) : visible[id % visible.size()];
    // A device that is listed twice makes the whole list invalid.
    if ((chosen + ',').find(',' + device + ',') == std::string::npos) chosen += ',' + device;
  }
  if (chosen.empty()) return {};
  return {{name, chosen.substr(1)}};
}

}  // namespace checkers
