#include "support/process_tree.h"

#include <unistd.h>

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

using Children = std::multimap<int, int>;

/// The words of a file that each thread of the process has.
std::vector<Strings> threadFiles(int process, std::string_view name) {
  std::vector<Strings> files;
  for (const std::string& thread : listFolder(concat("/proc/", process, "/task"))) {
    files.push_back(split(trim(procFile(process, concat("task/", thread, '/', name))), ' '));
  }
  return files;
}

void addChildrenOf(int parent, Children& children) {
  for (const Strings& words : threadFiles(parent, "children")) {
    for (const std::string& word : words) {
      if (const auto child = parseNumber(word)) children.emplace(parent, static_cast<int>(*child));
    }
  }
}

/// Reads every process of the machine, for kernels that do not list a thread's children.
Children childrenByParent() {
  Children children;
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
  static const bool kListsChildren = isFile("/proc/thread-self/children");
  Children children = kListsChildren ? Children() : childrenByParent();
  for (std::size_t i = 0; i < processes.size() && i <= children.size(); ++i) {
    if (kListsChildren) addChildrenOf(processes[i], children);
    for (auto [child, end] = children.equal_range(processes[i]); child != end; ++child) {
      processes.push_back(child->second);
    }
    const std::string status = procFile(processes[i], "status");
    tasks += field(status, "Threads");
    suspended = suspended || contains(status, "\nState:\tT");
    // Pages of libraries are left out: every process would count them again.
    residentBytes +=
        1024 * (field(status, "RssAnon") + field(status, "RssShmem") + field(status, "VmSwap"));
  }
}

ProcessTree::Times ProcessTree::times() const {
  // After the name, these four fields hold the ticks of the process and of its dead children.
  constexpr std::size_t kFirstTicks = 11;
  constexpr std::size_t kTickFields = 4;
  const auto number = [](const Strings& words, std::size_t index) {
    return index < words.size() ? parseNumber(words[index]).value_or(0) : 0;
  };
  Times times;
  for (const int process : processes) {
    const std::string stat = procFile(process, "stat");
    const Strings fields = split(trim(stat.substr(stat.rfind(')') + 1)), ' ');
    for (std::size_t i = kFirstTicks; i < kFirstTicks + kTickFields; ++i) {
      times.running += number(fields, i) / static_cast<double>(::sysconf(_SC_CLK_TCK));
    }
    for (const Strings& words : threadFiles(process, "schedstat")) {
      times.waiting += 1e-9 * number(words, 1);
    }
  }
  return times;
}

void ProcessTree::kill() const {
  for (const int process : processes) ::kill(process, SIGKILL);
}

}  // namespace hiplab
