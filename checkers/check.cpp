#include "checkers/check.h"

#include <algorithm>
#include <random>
#include <stdexcept>

#include "checkers/compare.h"
#include "checkers/exchange.h"
#include "checkers/kernel_values.h"
#include "checkers/kernels/kernels.h"
#include "checkers/reference/load.h"
#include "checkers/run_faults.h"
#include "checkers/text.h"

namespace checkers {
namespace {

constexpr size_t kLogBytes = 4000;
constexpr size_t kOutputBytes = size_t{8} << 20;

// Beyond this many values, chance alone would soon find any float among those that kernels stored.
constexpr size_t kMostTracedValues = size_t{1} << 20;

Kernel findKernel(const std::string& name) {
  std::string names;
  for (const Kernel& kernel : allKernels()) {
    if (kernel.name == name) return kernel;
    names += ' ' + kernel.name;
  }
  throw std::runtime_error("there is no checker named '" + name + "'; choose one of" + names);
}

// The given options, and then those of the model that they leave out.
std::string completeCase(const std::string& given, const std::string& model) {
  const std::vector<std::string> words = split(given, ' ');
  const std::vector<std::string> defaults = split(model, ' ');
  const auto has = [](const auto& list, const std::string& word) {
    return std::find(list.begin(), list.end(), word) != list.end();
  };
  for (const std::string& word : words) {
    if (word.find_first_not_of("0123456789") == std::string::npos || has(defaults, word)) continue;
    throw std::runtime_error(
        format("the case has '%s'; write it like '%s'", word.c_str(), model.c_str()));
  }
  std::string text = given;
  bool missing = false;
  for (const std::string& word : defaults) {
    if (word.starts_with('-')) missing = !has(words, word);
    if (missing) text += ' ' + word;
  }
  return text;
}

std::vector<std::string> casesOf(const Kernel& kernel, const Request& request) {
  if (!request.onlyCase.empty()) return {completeCase(request.onlyCase, kernel.cases[0])};
  std::vector<std::string> cases = kernel.cases;
  if (request.size == Size::kSmall) return cases;
  if (kernel.largeCase.empty())
    throw BrokenReference(kernel.name, "to time a program, listCases must set cases.large");
  cases.push_back(kernel.largeCase);
  return cases;
}

hiplab::Process launchOf(const Request& request, const Arguments& arguments, size_t ranks,
                         const Exchange& exchange) {
  hiplab::Process launch{.command = request.command,
                         .environment = request.environment,
                         .limits = {.seconds = request.timeoutSeconds, .outputBytes = kOutputBytes},
                         .mergeErrors = true};
  for (std::string& word : launch.command) {
    word = hiplab::replaceAll(word, "{ranks}", std::to_string(ranks));
    word = hiplab::replaceAll(word, "{exchange}", exchange.path());
  }
  launch.command.insert(launch.command.end(), arguments.words().begin(), arguments.words().end());
  launch.command.insert(launch.command.end(), {"--exchange", exchange.path()});
  launch.environment["HIP_CPU_REPORT"] = exchange.backendReportPath();
  return launch;
}

std::optional<Failure> outputFault(const Problem& problem, const Exchange& exchange) {
  for (const Output& output : problem.outputs) {
    std::vector<double> actual;
    if (auto fault = exchange.read(output, actual)) return fault;
    if (auto fault = compare(problem, output, actual)) return fault;
  }
  return std::nullopt;
}

std::optional<Failure> originFault(const Problem& problem, const Exchange& exchange,
                                   const Report& report) {
  // Only a program that the CPU back end built with its checks leaves a log.
  const KernelValues values(report.valuesLogs);
  if (report.valuesLogs.empty() || !values.isComplete()) return std::nullopt;
  for (const Output& output : problem.outputs) {
    std::vector<double> actual;
    if (auto fault = exchange.read(output, actual)) return fault;
    if (auto fault = originFault(problem, output, actual, values)) return fault;
  }
  return std::nullopt;
}

std::string endOf(const std::string& output) {
  if (output.size() <= kLogBytes) return printable(output);
  return "..." + printable(output.substr(output.size() - kLogBytes));
}

void runCase(const Request& request, const Kernel& kernel, const std::string& text,
             Result& result) {
  const Arguments arguments(text);
  // The seed and the sizes alone fix the inputs, so a case can be repeated on its own.
  Random random(result.seed);
  for (const char c : text) random = Random(random.next() + static_cast<unsigned char>(c));
  const Problem problem = kernel.pose(arguments, random);
  const Exchange exchange(request.scratch);
  for (const Input& input : problem.inputs) exchange.write(input);

  size_t values = 0;
  for (const Output& output : problem.outputs) values += output.bounds.size();
  hiplab::Process launch = launchOf(request, arguments, problem.ranks, exchange);
  if (!request.hostMayCompute && values <= kMostTracedValues)
    launch.environment["HIP_CPU_VALUES"] = exchange.valuesLogPath();
  const hiplab::Outcome process = request.run(launch);
  const Report report = exchange.report(problem.ranks);
  if (report.device) result.device = report.device;

  result.failure = endingFault(launch, process, report);
  if (!result.failure) result.failure = outputFault(problem, exchange);
  if (!result.failure) result.failure = evidenceFault(report, request.backend);
  if (!result.failure) result.failure = originFault(problem, exchange, report);
  if (result.failure) result.failure->log = endOf(process.out);

  result.cases.push_back({.arguments = text,
                          .passed = !result.failure,
                          .values = values,
                          .launches = report.launches,
                          .seconds = process.seconds,
                          .rates = report.rates,
                          .backendReport = report.backendReport,
                          .output = process.out,
                          .ending = process.describe()});
}

}  // namespace

std::vector<std::string> kernelNames() {
  std::vector<std::string> names;
  for (const Kernel& kernel : allKernels()) names.emplace_back(kernel.name);
  return names;
}

std::string countedCase(const std::string& kernel) { return findKernel(kernel).countedCase; }

Result check(const Request& request) {
  const Kernel kernel = request.reference ? *request.reference : findKernel(request.kernel);
  if (request.command.empty()) throw std::runtime_error("give the program to check after --");
  const std::string& backend = request.backend;
  if (!backend.empty() && backend != "cpu" && backend != "sim" && backend != "amd" &&
      backend != "nvidia") {
    throw std::runtime_error("there is no back end '" + backend +
                             "'; choose cpu, sim, amd or nvidia");
  }
  Result result{.name = request.name.empty() ? request.kernel : request.name,
                .kernel = request.kernel,
                .status = Status::kPass,
                .seed = request.seed ? *request.seed : std::random_device()(),
                .backend = backend};
  for (const std::string& text : casesOf(kernel, request)) {
    runCase(request, kernel, text, result);
    if (!result.failure) continue;
    const bool skip = request.skipWithoutGpu && result.failure->pattern == "no-device";
    result.status = skip ? Status::kSkip : Status::kFail;
    break;
  }
  return result;
}

}  // namespace checkers
