#include "workshop/course/readme.h"

#include "workshop/support/documents.h"

#include <utility>

namespace hiplab {

std::vector<CommandBlock> commandBlocks(std::string_view readme) {
  std::vector<CommandBlock> blocks;
  CommandBlock next;
  std::size_t number = 0;
  for (const std::string& whole : lines(toPlainText(readme))) {
    const std::string_view line = trim(whole);
    ++number;
    if (next.line != 0) {
      line == "```" ? blocks.push_back(std::exchange(next, {})) : void(next.script += whole + '\n');
    } else if (line == "```sh" || line == "```bash") {
      next.line = number;
    } else if (line.starts_with("<!--") && line.ends_with("-->") && line.size() > 7) {
      const std::string_view mark = trim(line.substr(4, line.size() - 7));
      if (mark == "fails") next.fails = true;
      if (mark == "solved") next.solved = true;
      if (mark.starts_with("needs:")) append(next.needs, split(trim(mark.substr(6)), ' '));
    }
  }
  return blocks;
}

std::size_t countItems(std::string_view markdown, std::string_view heading) {
  std::size_t count = 0;
  bool isUnder = false;
  for (const std::string& line : lines(toPlainText(markdown))) {
    if (line.starts_with("## ")) isUnder = trim(std::string_view(line).substr(3)) == heading;
    const std::size_t digits = line.find_first_not_of("0123456789");
    if (isUnder && digits > 0 && digits == line.find(". ") && digits != std::string::npos) ++count;
  }
  return count;
}

}  // namespace hiplab
