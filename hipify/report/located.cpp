#include "hipify/report/located.h"

#include <algorithm>

#include "hipify/report/text.h"

namespace hipify {
namespace {

constexpr std::uint32_t kMaxCountedBytes = 4096;
constexpr std::size_t kMaxLineBytes = 200;

Position inCharacters(const Lines& lines, std::uint32_t offset) {
  Position position = lines.position(offset);
  const std::uint32_t bytes = std::min(position.column - 1, kMaxCountedBytes);
  const std::string before = asUtf8(lines[position.line].substr(0, bytes));
  const auto characters = std::ranges::count_if(before, [](char c) { return (c & 0xc0) != 0x80; });
  position.column = position.column - bytes + characters;
  return position;
}

std::string excerptAt(const Lines& lines, std::uint32_t offset) {
  const Position position = lines.position(offset);
  std::string_view line = lines[position.line];
  if (line.size() > kMaxLineBytes) {
    const std::size_t column = std::min<std::size_t>(position.column - 1, line.size());
    line = line.substr(column - std::min(column, kMaxLineBytes / 2), kMaxLineBytes);
  }
  return std::string(line.substr(std::min(line.find_first_not_of(" \t"), line.size())));
}

}  // namespace

Locator::Locator(std::string path, const Lines& before, std::string outputPath, const Lines& after,
                 const std::vector<Edit>& edits)
    : path_(std::move(path)),
      before_(before),
      outputPath_(std::move(outputPath)),
      after_(after),
      edits_(edits) {
  for (const Edit& edit : edits)
    growth_.push_back(growth_.back() + std::ssize(edit.text) - edit.length);
}

std::uint32_t Locator::outputOffset(std::uint32_t offset) const {
  const auto next = std::ranges::partition_point(
      edits_, [&](const Edit& edit) { return edit.offset + edit.length <= offset; });
  const std::uint32_t start = next == edits_.end() ? offset : std::min(offset, next->offset);
  return start + growth_[next - edits_.begin()];
}

LocatedFinding Locator::locate(const Finding& finding) const {
  const std::uint32_t offset = outputOffset(finding.offset);
  return {path_,       inCharacters(before_, finding.offset), finding,
          outputPath_, inCharacters(after_, offset),          excerptAt(after_, offset)};
}

}  // namespace hipify
