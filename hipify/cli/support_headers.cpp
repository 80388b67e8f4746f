#include "hipify/cli/support_headers.h"

#include <llvm/Support/Path.h>

#include "hipify/source/words.h"
#include "hipify/supplied/supplied.h"

namespace hipify {
namespace {

std::string headerAbove(llvm::StringRef path, std::size_t depth) {
  for (; depth > 0; --depth) path = llvm::sys::path::parent_path(path);
  return concat(path.str(), path.empty() || path.ends_with("/") ? "" : "/", kSupportHeader);
}

}  // namespace

SupportHeaders::SupportHeaders(const Settings& settings)
    : isWanted_(!settings.selfContained && !settings.writesToStdout()) {}

std::string SupportHeaders::pathFrom(const Input& input) const {
  if (!isWanted_ || input.depth == 0) return {};
  std::string path;
  for (std::size_t level = 1; level < input.depth; ++level) path += "../";
  return concat(path, kSupportHeader);
}

SupportHeaders::Header& SupportHeaders::headerOf(const Input& input) {
  const std::string path = headerAbove(input.path, input.depth);
  Header& header = headers_[path];
  header.file.path = path;
  header.file.output = headerAbove(input.output, input.depth);
  return header;
}

void SupportHeaders::add(const Input& input, const Translation& translation) {
  const std::string path = pathFrom(input);
  if (path.empty() || !contains(translation.text, concat("\"", path, "\""))) return;
  // The text counts too, since the run that translated it may have been killed.
  std::set<std::string_view> uses = suppliedNamesIn(translation.text);
  uses.insert(translation.supplied.begin(), translation.supplied.end());
  const std::scoped_lock lock(mutex_);
  headerOf(input).uses.merge(uses);
}

bool SupportHeaders::takeOver(const Input& input) {
  const std::string path = pathFrom(input);
  if (path != kSupportHeader || llvm::sys::path::filename(input.path) != path) return false;
  const std::scoped_lock lock(mutex_);
  headerOf(input).file.ownership = input.ownership;
  return true;
}

}  // namespace hipify
