#include "workshop/course/includes.h"

#include <filesystem>

#include "hipify/tokens/tokens.h"
#include "workshop/course/installation.h"
#include "workshop/support/documents.h"

namespace hiplab {
namespace {

std::string harnessPath(const std::string& name) {
  return joinPath(sharePath("solutions/harness"), name);
}

bool isSource(const std::string& file) {
  return contains({".hip", ".cu", ".cuh", ".cpp", ".cc", ".h", ".hpp"}, extension(file));
}

}  // namespace

Strings includedBy(const std::string& file, const std::string& text) {
  const std::string plain = toPlainText(text);
  const hipify::Tokens tokens(plain);
  Strings paths;
  for (const hipify::Range directive : tokens.directives()) {
    const std::string_view quoted = tokens[directive.begin + 2];
    if (tokens[directive.begin + 1] != "include" || quoted.size() < 3 || quoted[0] != '"') continue;
    const std::filesystem::path folder = std::filesystem::path(file).parent_path();
    paths.push_back((folder / quoted.substr(1, quoted.size() - 2)).lexically_normal());
  }
  return paths;
}

bool isHarnessHeader(const std::string& path) {
  return !contains(path, "/") && isFile(harnessPath(path));
}

Files harnessHeadersOf(const Files& files) {
  Strings unread;
  for (const auto& [file, text] : files) {
    if (isSource(file)) append(unread, includedBy(file, text));
  }
  Files headers;
  while (!unread.empty()) {
    const std::string path = unread.back();
    unread.pop_back();
    // A source in a subfolder finds the header through -I.
    const std::string name = fileName(path);
    if (files.contains(path) || files.contains(name) || headers.contains(name)) continue;
    if (!isHarnessHeader(name)) continue;
    headers[name] = readFile(harnessPath(name));
    append(unread, includedBy(name, headers[name]));
  }
  return headers;
}

}  // namespace hiplab
