#include "hipify/dialect/includers.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include "hipify/source/failure.h"
#include "hipify/source/words.h"

namespace hipify {
namespace {

namespace path = llvm::sys::path;

// A home folder or /tmp may hold anything, so the search of one folder is bounded.
constexpr int kMaxNeighbours = 2000;

// Lexing every neighbour would take as long as translating it.
std::vector<llvm::StringRef> includedPaths(llvm::StringRef text) {
  std::vector<llvm::StringRef> paths;
  for (std::size_t at = 0; (at = text.find('#', at)) != llvm::StringRef::npos; ++at) {
    llvm::StringRef line = text.substr(at + 1, 512).ltrim(" \t");
    const std::size_t before = text.find_last_not_of(" \t", at);
    const bool startsLine = before == llvm::StringRef::npos || text[before] == '\n' ||
                            text[before] == '\r' ||
                            std::string_view(text.take_front(at)) == kByteOrderMark;
    if (!startsLine || !line.consume_front("include")) continue;
    line = line.ltrim(" \t");
    if (line.consume_front("\"") || line.consume_front("<"))
      paths.push_back(line.take_front(line.find_first_of("\">\n")));
  }
  return paths;
}

// A path that leads nowhere from its includer may lead to `realPath` from a folder given with -I.
bool mayLeadTo(const std::string& includer, const std::string& included,
               const std::string& realPath) {
  if (const auto beside = findLocalHeader(includer, included, true, {})) return *beside == realPath;
  return realPath.ends_with("/" + included);
}

}  // namespace

void Includers::index(const std::string& realPath, Mentions& mentions) const try {
  const std::string text = originals_ ? originals_->read(realPath) : readSourceText(realPath);
  const Includer includer{realPath, contains(text, "hip") || contains(text, "__HIP")};
  for (const llvm::StringRef included : includedPaths(text))
    mentions.emplace(path::filename(included), Mention{includer, included.str()});
} catch (const Failure&) {
  return;  // It is reported when it is itself an input.
}

const Includers::Mentions& Includers::inFolder(const std::string& folder) {
  const auto [known, isNew] = folders_.try_emplace(folder);
  if (!isNew) return known->second;
  std::error_code error;
  int count = 0;
  for (llvm::sys::fs::directory_iterator entry(folder, error, false), end;
       !error && entry != end && count < kMaxNeighbours; entry.increment(error)) {
    if (entry->type() != llvm::sys::fs::file_type::regular_file || !isSourcePath(entry->path()))
      continue;
    index(entry->path(), known->second);
    ++count;
  }
  return known->second;
}

const Includers::Mentions& Includers::inInputs() {
  if (amongInputs_) return *amongInputs_;
  amongInputs_.emplace();
  for (const std::string& input : inputs_) index(input, *amongInputs_);
  return *amongInputs_;
}

std::vector<Includer> Includers::of(const std::string& realPath) {
  const std::scoped_lock lock(mutex_);
  const auto [answer, isNew] = answers_.try_emplace(realPath);
  std::vector<Includer>& found = answer->second;
  if (!isNew) return found;
  const auto search = [&](const Mentions& mentions) {
    for (auto [entry, end] = mentions.equal_range(path::filename(realPath).str()); entry != end;
         ++entry) {
      const auto& [includer, included] = entry->second;
      if (mayLeadTo(includer.realPath, included, realPath)) found.push_back(includer);
    }
  };
  const llvm::StringRef folder = path::parent_path(realPath);
  search(inFolder(folder.str()));
  search(inFolder(path::parent_path(folder).str()));
  if (found.empty() && inputs_.size() > 1 && !isCompiledPath(realPath)) search(inInputs());
  std::ranges::sort(found, {}, &Includer::realPath);
  found.resize(std::min(found.size(), kMaxIncluders));
  return found;
}

}  // namespace hipify
