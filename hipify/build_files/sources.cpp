#include "hipify/build_files/sources.h"

#include <set>

#include "hipify/build_files/build_file.h"
#include "hipify/mappings/mapping.h"

namespace hipify {
namespace {

std::vector<std::string_view> includedNames(std::string_view text) {
  constexpr std::string_view kInclude = "include";
  std::vector<std::string_view> names;
  for (std::size_t at = 0; (at = findText(text, kInclude, at)) != std::string_view::npos;) {
    const std::size_t before = at == 0 ? 0 : text.find_last_not_of(" \t", at - 1);
    at += kInclude.size();
    const std::size_t open = text.find_first_not_of(" \t", at);
    if (before == std::string_view::npos || text[before] != '#' || open == std::string_view::npos ||
        (text[open] != '<' && text[open] != '"'))
      continue;
    names.push_back(text.substr(open + 1, text.find_first_of(">\"\r\n", open + 1) - open - 1));
  }
  return names;
}

// Without any header, as old C code may do. The translation then includes one.
bool callsRuntime(std::string_view text) {
  for (std::size_t at = 0; (at = findText(text, "cuda", at)) != std::string_view::npos; ++at) {
    const std::string_view call = text.substr(at, 64);
    const std::string_view name = call.substr(0, call.find('('));
    if (findMapping(name, hashName(name))) return true;
  }
  return false;
}

// The length of the folders that two paths share.
std::size_t nearness(std::string_view folder, std::string_view path) {
  const std::size_t same = std::ranges::mismatch(folder, path).in1 - folder.begin();
  return folder.substr(0, same).rfind('/') + 1;
}

}  // namespace

Needs& Needs::operator|=(const Needs& other) {
  runtime |= other.runtime;
  roctx |= other.roctx;
  return *this;
}

Sources::Sources(const std::vector<std::string>& realPaths, Read read) : read_(std::move(read)) {
  for (const std::string& path : realPaths) pathsByName_.emplace(baseName(path), path);
}

std::vector<const std::string*> Sources::find(std::string_view folder,
                                              std::string_view name) const {
  name = baseName(name);
  const bool isPattern = name.find_first_of("%*$") != std::string_view::npos;
  const std::string_view extension = name.substr(std::min(name.rfind('.'), name.size()));
  std::vector<const std::string*> found;
  std::size_t nearest = 0;
  for (auto [entry, end] = isPattern ? std::pair(pathsByName_.begin(), pathsByName_.end())
                                     : pathsByName_.equal_range(name);
       entry != end; ++entry) {
    if (!entry->first.ends_with(extension)) continue;
    const std::size_t shared = nearness(folder, entry->second);
    if (shared > nearest) found.clear();
    nearest = std::max(nearest, shared);
    if (shared == nearest) found.push_back(&entry->second);
  }
  return found;
}

const Sources::Includes& Sources::includesOf(const std::string* path) {
  const auto [entry, isNew] = includes_.try_emplace(path);
  Includes& includes = entry->second;
  if (!isNew) return includes;
  const std::string text = read_(*path);
  includes.needs.runtime = callsRuntime(text);
  for (const std::string_view name : includedNames(text)) {
    includes.needs.runtime |= findHeader(name) != nullptr;
    includes.needs.roctx |= name.starts_with("nvtx3/") || name.starts_with("nvToolsExt");
    for (const std::string* file : find(*path, name)) includes.files.push_back(file);
  }
  return includes;
}

Needs Sources::needsOf(std::vector<const std::string*> files) {
  Needs needs;
  std::set<const std::string*> seen;
  while (!files.empty()) {
    const std::string* file = files.back();
    files.pop_back();
    if (!seen.insert(file).second) continue;
    const Includes& includes = includesOf(file);
    needs |= includes.needs;
    files.insert(files.end(), includes.files.begin(), includes.files.end());
  }
  return needs;
}

Needs Sources::needsOf(std::string_view folder, std::string_view name) {
  return needsOf(find(folder, name));
}

Needs Sources::needsBelow(std::string_view folder) {
  std::vector<const std::string*> files;
  for (const auto& [name, path] : pathsByName_) {
    if (path.starts_with(folder)) files.push_back(&path);
  }
  return needsOf(std::move(files));
}

}  // namespace hipify
