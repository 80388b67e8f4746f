#include "backends/runtime/report/source_lines.h"

#include <dlfcn.h>
#include <execinfo.h>
#include <fcntl.h>
#include <link.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cstdint>
#include <cstdlib>
#include <map>
#include <string_view>

#include "backends/runtime/format.h"
#include "backends/runtime/memory/span.h"
#include "backends/runtime/settings.h"
#include "support/program_source.h"

namespace hipcpu {
namespace {

std::string outputOf(std::vector<std::string> command) {
  int channel[2];
  if (pipe2(channel, O_CLOEXEC) != 0) return {};
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, channel[1], STDOUT_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
  pid_t child = 0;
  const bool started =
      posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ) == 0 ||
      posix_spawn(&child, "/usr/bin/addr2line", &actions, nullptr, arguments.data(), environ) == 0;
  posix_spawn_file_actions_destroy(&actions);
  close(channel[1]);
  std::string output;
  char buffer[4096];
  for (ssize_t count = 0; (count = read(channel[0], buffer, sizeof buffer)) > 0;) {
    output.append(buffer, count);
  }
  close(channel[0]);
  if (started) waitpid(child, nullptr, 0);
  return output;
}

SourceLine parse(std::string_view text) {
  const std::size_t colon = text.rfind(':');
  if (colon == std::string_view::npos || !hiplab::isProgramSource(text)) return {};
  std::string_view file = text.substr(0, colon);
  char folder[4096];
  if (getcwd(folder, sizeof folder) && file.starts_with(std::string(folder) + '/')) {
    file.remove_prefix(std::string_view(folder).size() + 1);
  }
  while (file.starts_with("./")) file.remove_prefix(2);
  return {std::string(file), static_cast<int>(std::strtol(text.data() + colon + 1, nullptr, 10))};
}

struct LoadedCode : Span {
  const DeviceCode& code;
  const LoadedCode* next;
};
std::atomic<const LoadedCode*> loadedCode{nullptr};

const LoadedCode* deviceCodeAt(Site site) {
  const LoadedCode* loaded = loadedCode;
  while (loaded && !loaded->holds(addressOf(site))) loaded = loaded->next;
  return loaded;
}

struct Request {
  std::vector<std::string> addresses;
  std::vector<std::size_t> positions;
};

}  // namespace

std::string diagnosticPrefix(const SourceLine& place) {
  return place.line == 0 ? backEnd().tool : format("%s:%d", place.file.c_str(), place.line);
}

void registerDeviceCode(const void* image, std::size_t bytes, const DeviceCode& code) {
  auto* const loaded = new LoadedCode{{addressOf(image), bytes}, code, loadedCode};
  while (!loadedCode.compare_exchange_weak(loaded->next, loaded)) {
  }
}

std::string instructionAt(Site site) {
  const LoadedCode* const loaded = deviceCodeAt(site);
  return loaded ? loaded->code.describe(site) : "";
}

// addr2line comes with the linker, so it is there wherever a program was built.
std::vector<SourceLine> sourceLines(const std::vector<Site>& sites) {
  std::map<std::string, Request> modules;
  for (std::size_t i = 0; i < sites.size(); ++i) {
    const auto ask = [&](const std::string& path, Address base) {
      // One byte back is inside the call, whose line is the one wanted.
      modules[path].addresses.push_back(format("%#zx", addressOf(sites[i]) - base - 1));
      modules[path].positions.push_back(i);
    };
    if (const LoadedCode* loaded = deviceCodeAt(sites[i]))
      ask(loaded->code.debugFile(), loaded->begin);
    Dl_info info;
    link_map* module = nullptr;
    if (!dladdr1(sites[i], &info, reinterpret_cast<void**>(&module), RTLD_DL_LINKMAP)) continue;
    const std::string_view name = module->l_name;
    if (name.starts_with("/lib") || name.starts_with("/usr/lib")) continue;
    ask(name.empty() ? format("/proc/%d/exe", getpid()) : module->l_name, module->l_addr);
  }

  std::vector<SourceLine> lines(sites.size());
  for (const auto& [path, request] : modules) {
    std::vector<std::string> command{"addr2line", "--addresses", "--inlines", "-e", path};
    command.insert(command.end(), request.addresses.begin(), request.addresses.end());
    const std::string output = outputOf(command);
    std::size_t answered = 0;
    for (std::size_t at = 0, end = 0; (end = output.find('\n', at)) != std::string::npos;
         at = end + 1) {
      const std::string_view text = std::string_view(output).substr(at, end - at);
      if (text.starts_with("0x")) {
        ++answered;
      } else if (answered > 0 && answered <= request.positions.size()) {
        SourceLine& line = lines[request.positions[answered - 1]];
        if (line.line == 0) line = parse(text);
      }
    }
  }
  return lines;
}

std::vector<Site> callStack() {
  constexpr int kMaxFrames = 48;
  void* frames[kMaxFrames];
  std::vector<Site> sites(frames, frames + backtrace(frames, kMaxFrames));
  return sites;
}

}  // namespace hipcpu
