#include "workshop/check/stand_ins.h"

#include <cstdlib>

#include "support/files.h"
#include "workshop/course/installation.h"

namespace hiplab {
namespace {

constexpr const char* kMark = ".hiplab-stand-ins";

bool holdsStandIns(const std::string& folder) { return isFile(joinPath(folder, kMark)); }

}  // namespace

void writeStandIns(const std::string& folder, const Backend& backend, StandIn standIn) {
  const bool forAmd = backend.compilesForAmd();
  const std::string target = forAmd ? concat("--offload-arch=", backend.architecture) : "";
  std::erase(standIn.compiler, target);
  // A compiler such as `CC -x hip` would read object files as source.
  const bool ownCompiler = forAmd && fileName(standIn.compiler.at(0)) != "hipcc";
  // Found by its name, a real hipcc would be the stand-in again.
  if (const std::string path = findProgram(standIn.compiler[0]); !path.empty())
    standIn.compiler[0] = path;
  const std::map<std::string, std::string> values{
      {"@KIND@", backend.kind},
      {"@ARCHITECTURE@", forAmd ? backend.architecture : devices::kAmd.exampleArchitecture},
      {"@TARGET@", shellQuote(target)},
      {"@KEEPS_TARGET@", forAmd && standIn.keepsTarget ? "yes" : "no"},
      {"@OBJECT_DIALECT@", shellQuote(ownCompiler ? "-x none" : "")},
      {"@SOURCE_DIALECT@", shellQuote(join(standIn.dialect, " "))},
      {"@COMPILER@", shellCommand(standIn.compiler)},
      {"@LIBRARIES@", shellCommand(standIn.libraries)}};
  Files files{{kMark, ""}};
  const std::string templates = sharePath("stand-ins");
  for (const std::string& name : listFiles(templates)) {
    std::string& text = files[name] = readFile(joinPath(templates, name));
    for (const auto& [key, value] : values) text = replaceAll(text, key, value);
  }
  if (!files.contains("hipcc")) throw Error(templates, " lacks hipcc; install the package again");
  files["hip-compiler"] = files["hipcc"];
  writeFiles(folder, files);
}

std::string toolchainFileIn(const std::string& folder) {
  return joinPath(folder, "toolchain.cmake");
}

void forgetStandIns() {
  Strings folders = split(environmentVariable("PATH"), ':');
  if (std::erase_if(folders, holdsStandIns) > 0) ::setenv("PATH", join(folders, ":").c_str(), 1);
  const std::string toolchain = environmentVariable("CMAKE_TOOLCHAIN_FILE");
  if (!toolchain.empty() && holdsStandIns(parentPath(toolchain)))
    ::unsetenv("CMAKE_TOOLCHAIN_FILE");
}

}  // namespace hiplab
