#include "hipify/build_files/build_file.h"

#include "hipify/source/lines.h"
#include "support/text.h"

namespace hipify {

BuildFile::BuildFile(std::string realPath, std::string source, const Options& settings)
    : path(std::move(realPath)), text(std::move(source)), options(settings) {}

std::string_view BuildFile::body() const {
  return std::string_view(text).substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size()
                                                                        : 0);
}

std::string_view BuildFile::folder() const {
  return std::string_view(path).substr(0, path.rfind('/') + 1);
}

std::string_view BuildFile::name() const { return baseName(path); }

std::string BuildFile::targets(std::string_view separator) const {
  return hiplab::join(options.targets, separator);
}

void BuildFile::replace(std::string_view word, std::string_view replacement) {
  if (word == replacement) return;
  const std::uint32_t offset = offsetOf(word);
  const std::uint32_t space = replacement.empty() && offset > 0 && text[offset - 1] == ' ' ? 1 : 0;
  result_.edits.push_back({offset - space, static_cast<std::uint32_t>(word.size() + space),
                           withLineEnding(replacement, lineEnding(text))});
}

void BuildFile::insertAfter(std::string_view word, std::string_view addition) {
  replace(word.substr(word.size()), addition);
}

void BuildFile::insertFirst(std::string_view word, std::string_view addition) {
  result_.edits.insert(result_.edits.begin(),
                       {offsetOf(word), 0, withLineEnding(addition, lineEnding(text))});
}

void BuildFile::insertAbove(std::string_view word, const std::vector<std::string>& lines) {
  const std::string_view before = std::string_view(text).substr(0, offsetOf(word));
  const std::string_view indent = before.substr(before.find_last_not_of(" \t") + 1);
  std::string inserted;
  for (const std::string& line : lines) inserted += concat(line, "\n", indent);
  replace(word.substr(0, 0), inserted);
}

void BuildFile::removeLine(std::string_view statement) {
  std::size_t start = offsetOf(statement);
  std::size_t end = start + statement.size();
  while (start > 0 && isBlank(text[start - 1])) --start;
  while (end < text.size() && isBlank(text[end])) ++end;
  if ((start > 0 && !isLineEnd(text[start - 1])) || end == text.size() || !isLineEnd(text[end]))
    return replace(statement, "");
  end += text.compare(end, 2, "\r\n") == 0 ? 2 : 1;
  // Something may be inserted above the statement, so its first byte starts an edit of its own.
  const std::uint32_t offset = offsetOf(statement);
  if (start < offset)
    result_.edits.push_back({std::uint32_t(start), std::uint32_t(offset - start)});
  result_.edits.push_back({offset, std::uint32_t(end - offset)});
}

bool BuildFile::writes(std::string_view part) const {
  return std::ranges::any_of(result_.edits,
                             [&](const Edit& edit) { return contains(edit.text, part); });
}

void BuildFile::warn(std::string_view word, std::string message, std::string help) {
  if (options.disabledRules.contains("build-file") || !warned_.insert(offsetOf(word)).second)
    return;
  ++result_.warnings;
  if (result_.findings.size() == kMaxFindings) return;
  result_.findings.push_back({"build-file", Severity::warning, offsetOf(word),
                              static_cast<std::uint32_t>(word.size()), std::move(message),
                              std::move(help)});
}

void BuildFile::warnOfBothVendors(std::string_view cudaWord) {
  warn(cudaWord, "this file has settings for both CUDA and HIP, so it is left as it is",
       "choose its HIP settings when you build");
}

bool BuildFile::hasChangesOrWarnings() const {
  return !result_.edits.empty() || !result_.findings.empty();
}

Translation BuildFile::finish() {
  normalise(result_.edits);
  result_.text = applyEdits(text, result_.edits);
  std::ranges::stable_sort(result_.findings, {}, &Finding::offset);
  return std::move(result_);
}

}  // namespace hipify
