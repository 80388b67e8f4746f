#include "workshop/grade/download_names.h"

#include "support/text.h"

namespace hiplab {
namespace {

bool isDigits(const std::string& word) {
  return !word.empty() && word.size() < 20 &&
         word.find_first_not_of("0123456789") == std::string::npos;
}

std::string joined(const Strings& words, std::size_t from, std::size_t to = std::string::npos) {
  to = std::min(to, words.size());
  return from < to ? join({words.begin() + from, words.begin() + to}, "_") : "";
}

/// FULL NAME_PARTICIPANT_assignsubmission_PLUGIN[_FILE]
std::optional<DownloadName> parseMoodle(const Strings& words) {
  for (std::size_t i = 2; i + 1 < words.size(); ++i) {
    if (words[i] != "assignsubmission" || !isDigits(words[i - 1])) continue;
    return DownloadName{.person = joined(words, 0, i - 1),
                        .moodleParticipant = words[i - 1],
                        .file = joined(words, i + 2)};
  }
  return std::nullopt;
}

/// NAME[_LATE]_USER_UPLOAD_FILE, NAME[_LATE]_USER_text.html or [LATE_]anon_ID_UPLOAD_FILE
std::optional<DownloadName> parseCanvas(Strings words) {
  DownloadName name;
  for (std::size_t i = 0; i < 2 && i < words.size() && !name.late; ++i) {
    name.late = lowerCase(words[i]) == "late" && (i == 1 || words[i] == "LATE");
    if (name.late) words.erase(words.begin() + i);
  }
  if (words.size() < 3 || !contains(words.back(), ".")) return std::nullopt;
  const bool anonymous = words[0] == "anon";
  const bool typed = words.size() == 3 && contains(Strings{"text.html", "link.html"}, words[2]);
  if ((!anonymous && !isDigits(words[1])) ||
      (!typed && (words.size() < 4 || !isDigits(words[2])))) {
    return std::nullopt;
  }
  name.person = anonymous ? joined(words, 0, 2) : words[0];
  name.canvasId = words[1];
  name.upload = typed ? 0 : std::stod(words[2]);
  name.file = joined(words, typed ? 2 : 3);
  return name;
}

}  // namespace

std::optional<DownloadName> parseDownloadName(const std::string& name) {
  const Strings words = split(name, '_');
  const std::optional<DownloadName> moodle = parseMoodle(words);
  return moodle ? moodle : parseCanvas(words);
}

}  // namespace hiplab
