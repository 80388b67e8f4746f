// project: a HIP project to take home, which needs nothing of the workshop's harness.
#include "support/files.h"
#include "workshop/commands/command.h"
#include "workshop/course/installation.h"
#include "workshop/support/console.h"

namespace hiplab {
namespace {

int project(const Arguments& arguments) {
  const std::string folder = arguments.operand();
  const std::string origin = sharePath("project");
  Files files;
  for (const std::string& name : listFiles(origin)) files[name] = readFile(joinPath(origin, name));
  if (files.empty()) throw Error(origin, " is missing; install the package again");
  // A fresh clone of an empty repository is a natural place for it.
  Strings present = listFolder(folder);
  std::erase(present, ".git");
  if (isFile(folder) || !present.empty())
    throw Error(folder, " exists and is not an empty folder; choose a new name");
  writeFiles(folder, files);
  printLine("Put a HIP project in ", folder, ". Its README.md says more. To build and test it:\n",
            "  cd ", shellQuote(folder), "\n  ci/run cpu");
  return kExitPassed;
}

}  // namespace

Command projectCommand() {
  return {"project", "DIR", "Start a HIP project of your own, with tests and CI", {}, project};
}

}  // namespace hiplab
