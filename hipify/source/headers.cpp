#include "hipify/source/headers.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

#include "hipify/source/failure.h"
#include "hipify/source/words.h"

namespace hipify {
namespace {

constexpr std::size_t kMaxKeptBytes = 32 << 20;

bool isToolkitFolder(const std::string& folder) {
  return llvm::sys::fs::exists(folder + "/cuda_runtime.h") ||
         llvm::sys::fs::exists(folder + "/hip/hip_runtime.h");
}

}  // namespace

std::optional<std::string> findLocalHeader(const std::string& includer, std::string_view path,
                                           bool quoted, const std::vector<std::string>& folders) {
  const auto findIn = [&](llvm::StringRef folder) -> std::optional<std::string> {
    llvm::SmallString<256> candidate(path.starts_with('/') ? "" : folder);
    llvm::sys::path::append(candidate, path);
    llvm::SmallString<256> real;
    if (!llvm::sys::fs::is_regular_file(candidate) || llvm::sys::fs::real_path(candidate, real)) {
      return std::nullopt;
    }
    return real.str().str();
  };
  if (quoted) {
    if (auto found = findIn(llvm::sys::path::parent_path(includer))) return found;
  }
  for (const std::string& folder : folders) {
    if (auto found = findIn(folder); found && !isToolkitFolder(folder)) return found;
  }
  return std::nullopt;
}

void Originals::keep(const std::string& realPath, std::string_view text) {
  const std::scoped_lock lock(mutex_);
  texts_.emplace(realPath, text);
}

std::string Originals::read(const std::string& realPath) const {
  // In this order, a file that was rewritten before it was read has been kept.
  std::string text = readSourceText(realPath);
  const std::scoped_lock lock(mutex_);
  const auto kept = texts_.find(realPath);
  return kept == texts_.end() ? text : kept->second;
}

const Source* Headers::read(const std::string& realPath) {
  const auto [entry, isNew] = headers_.try_emplace(realPath);
  if (isNew) {
    try {
      entry->second.source = std::make_unique<Source>(
          realPath, originals_ ? originals_->read(realPath) : readSourceText(realPath));
      bytes_ += entry->second.source->text().size();
    } catch (const Failure&) {
      return nullptr;
    }
  }
  return entry->second.source.get();
}

const Source* Headers::find(const std::string& includer, std::string_view path, bool quoted) {
  if (!quoted && includeFolders_.empty()) return nullptr;
  const std::string_view folder = quoted ? llvm::sys::path::parent_path(includer) : "";
  const auto [entry, isNew] = searches_.try_emplace(concat(folder, quoted ? "\"" : "<", path));
  if (isNew) {
    if (const auto realPath = findLocalHeader(includer, path, quoted, includeFolders_))
      entry->second = read(*realPath);
  }
  return entry->second;
}

const std::vector<Headers::Header*>& Headers::includesOf(Header& header) {
  if (header.includes) return *header.includes;
  header.includes.emplace();
  for (const Include& include : header.source->includes()) {
    if (const Source* found = find(header.source->path(), include.path, include.quoted))
      header.includes->push_back(&headers_.at(found->path()));
  }
  return *header.includes;
}

const std::vector<const Source*>& Headers::closureOf(const Source& header) {
  Header& first = headers_.at(header.path());
  if (!first.closure.empty()) return first.closure;
  first.lastWalk = ++walks_;
  std::vector<Header*> reached{&first};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    first.closure.push_back(reached[next]->source.get());
    for (Header* included : includesOf(*reached[next])) {
      if (std::exchange(included->lastWalk, walks_) != walks_) reached.push_back(included);
    }
  }
  return first.closure;
}

bool Headers::holdsInClosure(const Source& header, const Question& question) {
  Header& first = headers_.at(header.path());
  if (const auto known = first.answers.find(question.key); known != first.answers.end())
    return known->second;
  first.lastWalk = ++walks_;
  const std::size_t walk = walks_;
  std::vector<Header*> reached{&first};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    Header& current = *reached[next];
    const auto known = current.answers.find(question.key);
    const bool isKnown = known != current.answers.end();
    if (isKnown ? known->second : question.holds(*current.source)) {
      return first.answers[question.key] = true;
    }
    if (isKnown) continue;
    for (Header* included : includesOf(current)) {
      if (std::exchange(included->lastWalk, walk) != walk) reached.push_back(included);
    }
  }
  // It holds nowhere below any of them.
  for (Header* header : reached) header->answers[question.key] = false;
  return false;
}

void Headers::trim() {
  if (bytes_ <= kMaxKeptBytes) return;
  searches_.clear();
  headers_.clear();
  bytes_ = 0;
}

}  // namespace hipify
