#include "backends/runtime/process.h"

#include <cstdio>
#include <cstdlib>
#include <string>

#include "backends/runtime/format.h"

namespace hipcpu {
namespace {

std::string startOfFile(const std::string& path) {
  std::FILE* file = std::fopen(path.c_str(), "re");
  if (!file) return {};
  std::string text(4096, '\0');
  text.resize(std::fread(text.data(), 1, text.size(), file));
  std::fclose(file);
  return text;
}

long statusField(std::string_view name) {
  const std::string status = startOfFile("/proc/self/status");
  const std::size_t field = status.find(name);
  return field == std::string::npos ? 0 : std::strtol(&status[field + name.size()], nullptr, 10);
}

}  // namespace

std::size_t threadsOfProcess() { return statusField("Threads:"); }

bool isBeingDebugged() {
  const std::string tracer = startOfFile(format("/proc/%ld/comm", statusField("TracerPid:")));
  return tracer.find("db") != std::string::npos;
}

}  // namespace hipcpu
