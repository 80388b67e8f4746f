#include "checkers/reference/load.h"

#include <algorithm>

#include "checkers/reference/decode.h"
#include "support/files.h"
#include "support/process.h"

namespace checkers {
namespace {

using hiplab::concat;
using hiplab::Error;

const hiplab::Limits kLimits{
    .seconds = 120, .outputBytes = 2048 * hiplab::kMegabyte, .allowsForLoad = true};
constexpr size_t kShownLines = 20;

// They are inside this program, so that hiplab-check needs no installed files.
hiplab::Files driverSources() {
  return {
#include "checkers/reference_sources.inc"
  };
}

std::string hostCompiler() {
  for (const std::string& name :
       hiplab::Strings{hiplab::environmentVariable("HIPCC_CPU_CXX"), "g++", "clang++", "c++"}) {
    if (std::string path = hiplab::findProgram(name); !path.empty()) return path;
  }
  throw Error("no C++ compiler is on PATH to build it; install g++, or set HIPCC_CPU_CXX");
}

void build(const std::string& path, const hiplab::TemporaryFolder& folder) {
  hiplab::readFile(path);  // The compiler would name a missing file less clearly.
  hiplab::writeFiles(folder.path(), driverSources());
  // With the assertions, an index beyond a vector stops the reference.
  const hiplab::Outcome outcome = hiplab::run(
      {.command = {hostCompiler(), "-std=c++17", "-O1", "-w", "-D_GLIBCXX_ASSERTIONS", "-I",
                   folder.path(), "-include", hiplab::absolutePath(path),
                   folder / "checkers/reference/driver.cpp", "-o", folder / "reference"},
       .limits = kLimits,
       .mergeErrors = true});
  if (outcome.ok()) return;
  const std::string said = hiplab::replaceAll(outcome.out, folder / "", "");
  throw Error("it does not compile:\n", said.empty() ? "the compiler " + outcome.describe()
                                                     : hiplab::excerpt(said, kShownLines));
}

std::string outputOf(const hiplab::Strings& command, uint64_t seed) {
  hiplab::Outcome outcome = hiplab::run(
      {.command = command, .environment = {{"REFERENCE_SEED", concat(seed)}}, .limits = kLimits});
  if (outcome.ok()) return std::move(outcome.out);
  const std::string said = hiplab::excerpt(hiplab::trim(outcome.err), kShownLines);
  if (outcome.end == hiplab::Outcome::End::kExited && !said.empty()) throw Error(said);
  throw Error("it ", outcome.describe(), said.empty() ? "" : ":\n", said,
              hiplab::contains(said, "size()") ? "\nAn index lies beyond a vector." : "");
}

// A program that does nothing would pass.
void requireWork(const Problem& problem) {
  for (const Output& output : problem.outputs) {
    const auto before = std::ranges::find(problem.inputs, output.name, &Input::name);
    const bool unchanged = before != problem.inputs.end() &&
                           std::ranges::equal(output.bounds, before->values, &Bound::holds);
    const auto isZero = [](const Bound& bound) { return bound.holds(0); };
    if (!unchanged && !std::ranges::all_of(output.bounds, isZero)) return;
  }
  throw Error("every output is zero or equals its input, so the first case would check nothing");
}

}  // namespace

BrokenReference::BrokenReference(const std::string& path, const std::string& cause)
    : std::runtime_error(hiplab::printable(concat(
          path, ": ", cause,
          "\nThe exercise's author must mend this reference. The program was not judged."))) {}

std::shared_ptr<const Kernel> loadReference(const std::string& path,
                                            const std::string& scratch) try {
  const auto folder = std::make_shared<hiplab::TemporaryFolder>(scratch);
  build(path, *folder);
  Kernel kernel = decodeCases(outputOf({*folder / "reference"}, 0));
  kernel.name = path;
  kernel.pose = [path, folder, first = kernel.cases[0]](const Arguments& arguments,
                                                        Random& random) {
    const std::string text = hiplab::join(arguments.words(), " ");
    try {
      Problem problem =
          decodeProblem(outputOf({*folder / "reference", text}, random.next()), arguments);
      if (text == first) requireWork(problem);
      return problem;
    } catch (const std::runtime_error& error) {
      throw BrokenReference(path, concat("with ", text, ", ", error.what()));
    }
  };
  return std::make_shared<const Kernel>(std::move(kernel));
} catch (const Error& error) {
  throw BrokenReference(path, hiplab::replaceAll(error.what(), path + ": cannot", "cannot"));
}

std::shared_ptr<const Kernel> References::get(const std::string& path, const std::string& scratch) {
  std::string key = path;
  const std::string folder = hiplab::parentPath(path);
  for (const std::string& name : hiplab::listFolder(folder)) {
    if (hiplab::contains({".cpp", ".h", ".hpp"}, hiplab::extension(name)))
      key += concat('\0', hiplab::readFile(hiplab::joinPath(folder, name)));
  }
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<const Kernel>& kernel = loaded_[key];
  if (!kernel) kernel = loadReference(path, scratch);
  return kernel;
}

}  // namespace checkers
