// hipsim: starts a program with the simulator in the place of ROCm's runtime.
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <span>
#include <string>
#include <string_view>

#include "support/devices.h"
#include "support/files.h"

namespace {

using hiplab::Error;

constexpr const char* kHelp = R"(usage: hipsim [OPTION...] PROGRAM [ARGUMENT...]

Runs a program that hipcc built for gfx906 or gfx90a on a simulated GPU.

  --device NAME   gfx906 or mi50, gfx90a or mi250x (default: what the program was built for)
  --no-checks     do not look for bad addresses, unwritten memory and races
  --report FILE   write the run report, with each launch's counters, to FILE
  --listing FILE  write the machine code that ran, with each instruction's count, to FILE
  -h, --help      show this help
  --version       show the version
)";

constexpr const char* kLibrary = "libhipsim.so";
constexpr int kUsageStatus = 2;
constexpr int kCannotRunStatus = 127;

void set(const char* variable, const std::string& value) { setenv(variable, value.c_str(), 1); }

void prepend(const char* variable, const std::string& item) {
  const char* const others = std::getenv(variable);
  set(variable, others && *others != '\0' ? item + ':' + others : item);
}

const char* deviceId(std::string_view name) {
  for (const hiplab::devices::Device& device : hiplab::devices::kDevices) {
    if (device.isSimulated() && !device.isNvidia() &&
        (name == device.id || name == device.architecture))
      return device.id;
  }
  throw Error("there is no simulated GPU '", name, "'; choose gfx906, mi50, gfx90a or mi250x");
}

/// Returns the program's command, which is empty if there is nothing more to do.
std::span<char*> applyOptions(std::span<char*> words) {
  const auto next = [&] {
    const std::string_view word = words.front();
    words = words.subspan(1);
    return word;
  };
  while (!words.empty() && words.front()[0] == '-') {
    const std::string_view word = next();
    const std::string_view name = word.substr(0, word.find('='));
    const auto value = [&] {
      if (name != word) return word.substr(name.size() + 1);
      if (words.empty()) throw Error(name, " needs a value");
      return next();
    };
    if (word == "--") break;
    if (word == "-h" || word == "--help" || word == "--version") {
      std::fputs(word == "--version" ? "hipsim " HIPLAB_VERSION "\n" : kHelp, stdout);
      return {};
    }
    if (word == "--no-checks") {
      set("HIPSIM_CHECKS", "0");
    } else if (name == "--device") {
      set("HIP_CPU_DEVICE", deviceId(value()));
    } else if (name == "--report") {
      set("HIP_CPU_REPORT", std::string(value()));
      set("HIP_CPU_COUNTERS", "1");
    } else if (name == "--listing") {
      set("HIPSIM_LISTING", std::string(value()));
      set("HIP_CPU_COUNTERS", "1");
    } else {
      throw Error("there is no option ", word, "; see hipsim --help");
    }
  }
  const char* const checks = std::getenv("HIPSIM_CHECKS");
  if (std::getenv("HIPSIM_LISTING") && checks && std::string_view(checks) == "0")
    throw Error("--listing needs the counters, which --no-checks and HIPSIM_CHECKS=0 turn off");
  if (words.empty()) throw Error("name the program to run; see hipsim --help");
  return words;
}

void interposeSimulator() {
  const std::string prefix =
      hiplab::parentPath(hiplab::parentPath(hiplab::absolutePath("/proc/self/exe")));
  const std::string folder = hiplab::joinPath(prefix, "lib/hipsim");
  if (!hiplab::isFile(hiplab::joinPath(folder, kLibrary)))
    throw Error(folder, " lacks ", kLibrary, "; install again, keeping bin/ and lib/ together");
  if (folder.find_first_of(":;") != std::string::npos)
    throw Error("the dynamic loader cannot search ", folder, "; install in a path without : or ;");
  // The path supplies ROCm's names. Preloading wins even where the program's RPATH names ROCm.
  prepend("LD_LIBRARY_PATH", folder);
  // It comes last, as ROCm's would, so that a tool's preloaded hooks still see each call.
  const char* const hooks = std::getenv("LD_PRELOAD");
  set("LD_PRELOAD", kLibrary);
  if (hooks && *hooks != '\0') prepend("LD_PRELOAD", hooks);
  set("HIPSIM", HIPLAB_VERSION);
}

}  // namespace

int main(int count, char** words) try {
  const std::span<char*> command = applyOptions(std::span(words, count).subspan(1));
  if (command.empty()) return 0;
  interposeSimulator();
  execvp(command.front(), command.data());
  std::fprintf(stderr, "hipsim: error: cannot run %s: %s; give its path, such as ./saxpy\n",
               command.front(), std::strerror(errno));
  return kCannotRunStatus;
} catch (const Error& error) {
  std::fprintf(stderr, "hipsim: error: %s\n", error.what());
  return kUsageStatus;
}
