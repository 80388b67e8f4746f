#include "support/process_tree.h"

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <map>

#include "support/files.h"

namespace hiplab {
namespace {

/// Empty once the process has gone.
std::string procFile(int process, std::string_view name) {
  std::FILE* file = std::fopen(concat("/proc/", process, '/', name).c_str(), "re");
  if (file == nullptr) return "";
  std::array<char, 16384> buffer;
  std::string text(buffer.data(), std::fread(buffer.data(), 1, buffer.size(), file));
  std::fclose(file);
  return text;
}

std::multimap<int, int> childrenByParent() {
  std::multimap<int, int> children;
  for (const std::string& name : listFolder("/proc")) {
    const int process = static_cast<int>(parseNumber(name).value_or(0));
    // "PID (NAME) STATE PARENT ...", where NAME may itself hold parentheses.
    const std::string stat = process == 0 ? "" : procFile(process, "stat");
    const std::size_t close = stat.rfind(") ");
    if (close != std::string::npos && close + 4 < stat.size()) {
      children.emplace(std::strtol(&stat[close + 4], nullptr, 10), process);
    }
  }
  return children;
}

std::uint64_t field(const std::string& status, std::string_view name) {
  const std::size_t at = status.find(concat('\n', name, ':'));
  return at == std::string::npos ? 0 : std::strtoull(&status[at + name.size() + 2], nullptr, 10);
}

}  // namespace

ProcessTree::ProcessTree(int root) : processes{root} {
  const std::multimap<int, int> children = childrenByParent();
  for (std::size_t i = 0; i < processes.size() && i <= children.size(); ++i) {
    for (auto [child, end] = children.equal_range(processes[i]); child != end; ++child) {
      processes.push_back(child->second);
    }
    const std::string status = procFile(processes[i], "status");
    tasks += field(status, "Threads");
    // Pages of libraries are left out: every process would count them again.
    residentBytes +=
        1024 * (field(status, "RssAnon") + field(status, "RssShmem") + field(status, "VmSwap"));
  }
}

void ProcessTree::kill() const {
  for (const int process : processes) ::kill(process, SIGKILL);
}

}  // namespace hiplab
