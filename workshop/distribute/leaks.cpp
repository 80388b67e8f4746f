#include "workshop/distribute/leaks.h"

#include <algorithm>

namespace hiplab {

Lesson::Lesson(const Exercise& exercise) {
  if (!exercise.hasSolution()) return;
  for (const auto& [file, text] : exercise.solutionFiles()) lines_.merge(tellingLines(text));
  for (const auto& [file, text] : exercise.starterFiles()) {
    if (extension(file) == ".md") continue;
    for (const std::string& line : tellingLines(text)) lines_.erase(line);
  }
}

std::size_t Lesson::countIn(const std::set<std::string>& lines) const {
  return std::ranges::count_if(lines_, [&](const auto& line) { return lines.contains(line); });
}

std::set<std::string> tellingLines(std::string_view text) {
  constexpr std::size_t kShortest = 16;
  std::set<std::string> telling;
  for (std::string line : lines(text)) {
    line = line.substr(0, line.find("//"));
    std::erase_if(line, [](char c) { return c == ' ' || c == '\t'; });
    if (line.size() >= kShortest && !line.starts_with('#')) telling.insert(line);
  }
  return telling;
}

}  // namespace hiplab
