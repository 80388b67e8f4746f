#include "workshop/course/installation.h"

#include "support/files.h"
#include "support/process.h"

namespace hiplab {

std::string_view version() { return HIPLAB_VERSION; }

const std::string& executablePath() {
  static const std::string kPath = absolutePath("/proc/self/exe");
  return kPath;
}

std::string sharePath(std::string_view relative) {
  const std::string prefix = parentPath(parentPath(executablePath()));
  return absolutePath(joinPath(joinPath(prefix, "share/hiplab"), relative));
}

std::string findTool(const std::string& name) {
  const std::string beside = findProgram(joinPath(parentPath(executablePath()), name));
  return beside.empty() ? findProgram(name) : beside;
}

std::string pathWithTools() {
  return concat(parentPath(executablePath()), ':', environmentVariable("PATH"));
}

}  // namespace hiplab
