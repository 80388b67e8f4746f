#include "workshop/grade/file_choice.h"

#include "workshop/support/documents.h"

#include <algorithm>
#include <compare>

namespace hiplab {
namespace {

constexpr std::string_view kDigits = "0123456789";

struct Version {
  std::string name;
  double number = 0;
};

/// Undoes what uploads and editors do to a name: "Saxpy-2.hip", "saxpy (2).hip", "saxpy.hip.txt".
Version versionOf(const std::string& given) {
  std::string name = lowerCase(given);
  if (name.ends_with(".txt") && name.find('.') < name.size() - 4) name.resize(name.size() - 4);
  const std::string suffix = extension(name);
  std::string stem = name.substr(0, name.size() - suffix.size());
  const bool bracketed = stem.ends_with(')');
  if (bracketed) stem.pop_back();
  const std::size_t mark = stem.find_last_not_of(kDigits);
  if (mark == std::string::npos || mark + 1 == stem.size() ||
      stem[mark] != (bracketed ? '(' : '-')) {
    return {name};
  }
  return {concat(trim(stem.substr(0, mark)), suffix),
          parseNumber(stem.substr(mark + 1)).value_or(0)};
}

/// The length of what precedes `wanted` in `name`, with its separator; nothing if it is another
/// file.
std::optional<std::size_t> prefixLength(const std::string& name, const std::string& wanted) {
  for (const std::string& spelling : {lowerCase(name), versionOf(name).name}) {
    if (spelling == wanted) return 0;
    if (!spelling.ends_with(wanted)) continue;
    const std::size_t length = spelling.size() - wanted.size();
    if (contains("-_ .", spelling.substr(length - 1, 1))) return length;
  }
  return std::nullopt;
}

/// How many components at the end of `path` are those of `file`.
std::size_t sharedTail(const Strings& path, const std::string& file) {
  const Strings own = split(file, '/');
  return std::mismatch(own.rbegin(), own.rend(), path.rbegin(), path.rend()).first - own.rbegin();
}

/// Whether only the ending tells the two apart, as with "Saxpy-1.cpp" and "saxpy.hip".
bool differsInEnding(const std::string& name, const std::string& wanted) {
  const std::string stem = wanted.substr(0, wanted.find('.', 1));
  return prefixLength(name.substr(0, name.find('.', 1)), stem).has_value();
}

/// What a compiler, an editor or the translator leaves beside a source.
bool isByproduct(const std::string& name) {
  return name.ends_with('~') ||
         contains({"", ".o", ".d", ".s", ".out", ".orig", ".bak", ".prehip", ".pyc"},
                  extension(name));
}

/// Not so an upload that was cut to nothing, or a word processor's document.
bool isSourceText(const std::string& contents) {
  const std::string text = toPlainText(contents);
  return !text.empty() && text.find('\0') == std::string::npos && !text.starts_with("{\\rtf") &&
         !text.starts_with("%PDF");
}

}  // namespace

/// The greater is the likelier to be what the attendee meant.
struct FileChooser::Rank {
  bool edited;
  bool inOwnFolder;
  bool unprefixed;
  bool inOwnSubfolder;
  int shallowness;
  double version;

  auto operator<=>(const Rank&) const = default;
};

FileChooser::FileChooser(const std::vector<Exercise>& course, std::vector<const Exercise*> graded)
    : course_(course), graded_(std::move(graded)) {
  for (const Exercise* exercise : graded_) {
    starters_[exercise] = exercise->starterFiles();
    everyStarter_.emplace(exercise, *exercise);
    for (const std::string& file : exercise->edit) ++uses_[lowerCase(fileName(file))];
  }
}

bool FileChooser::isWanted(const std::string& name) const {
  return name.ends_with(kPackManifest) || std::ranges::any_of(uses_, [&](const auto& use) {
           return prefixLength(name, use.first).has_value();
         });
}

bool FileChooser::mayBeIncluded(const std::string& name) {
  return contains({".h", ".hh", ".hpp", ".hxx", ".cuh", ".inc", ".inl", ".hip", ".cu", ".cpp"},
                  extension(name));
}

std::string FileChooser::prefixOf(const std::string& name) const {
  std::size_t shortest = std::string::npos;
  for (const auto& [wanted, count] : uses_) {
    shortest = std::min(shortest, prefixLength(name, wanted).value_or(shortest));
  }
  return shortest == 0 || shortest == std::string::npos ? "" : name.substr(0, shortest - 1);
}

/// A later edition must not change how the hand-ins of an earlier one are read.
bool FileChooser::isExpected(const Exercise& exercise) const {
  return exercise.edition == 1 || starters_.contains(&exercise);
}

/// Whether a folder of this name, with `file` in it, is the exercise's.
bool FileChooser::names(const std::string& folder, const Exercise& exercise,
                        const std::string& file) const {
  const std::string name = replaceAll(lowerCase(withoutArchiveSuffix(folder)), "_", "-");
  const std::string own = replaceAll(lowerCase(exercise.name), "_", "-");
  if (name == own) return true;
  if (name != own.substr(own.find('-') + 1) || !isExpected(exercise)) return false;
  // "reduction/reduction.hip" is not 04d-reduction's, since an older exercise asks for that file.
  const auto isIt = [&](const std::string& path) {
    return prefixLength(file, lowerCase(fileName(path))).has_value();
  };
  return exercise.edition == 1 || !isWanted(file) || std::ranges::any_of(exercise.edit, isIt);
}

bool FileChooser::isExerciseFolder(const std::string& name) const {
  return std::ranges::any_of(course_, [&](const Exercise& e) { return names(name, e); });
}

const Exercise* FileChooser::exerciseOfPath(const Strings& path) const {
  for (auto folder = path.rbegin() + 1; folder != path.rend(); ++folder) {
    for (const Exercise& exercise : course_) {
      if (names(*folder, exercise, path.back())) return &exercise;
    }
  }
  return nullptr;
}

std::optional<FileChooser::Rank> FileChooser::rank(const Entry& entry, const Exercise& exercise,
                                                   const std::string& file) const {
  if (entry.path.empty() || !entry.problem.empty()) return std::nullopt;
  const std::string wanted = lowerCase(fileName(file));
  const std::string& name = entry.path.back();
  const std::optional<std::size_t> prefix = prefixLength(name, wanted);
  // "tiled_nbody.hip" is no "nbody.hip" where another exercise asks for it.
  if (!prefix || (*prefix != 0 && prefixOf(name).empty())) return std::nullopt;
  const Exercise* home = exerciseOfPath(entry.path);
  if (home != nullptr ? home != &exercise : uses_.at(wanted) > 1) return std::nullopt;

  const Files& starter = starters_.at(&exercise);
  const std::size_t tail = sharedTail(entry.path, file);
  for (const auto& [other, contents] : starter) {
    // This is the original beside the port, as cuda/Makefile is beside hip/Makefile.
    if (other != file && sharedTail(entry.path, other) > tail) return std::nullopt;
  }
  return Rank{.edited = !everyStarter_.at(&exercise).has(file, entry.contents),
              .inOwnFolder = home != nullptr,
              .unprefixed = *prefix == 0,
              .inOwnSubfolder = tail > 1,
              .shallowness = -static_cast<int>(entry.path.size()),
              .version = versionOf(name).number};
}

/// The file that shares most of its path with `header`, and of those the nearest to `includer`.
std::optional<std::string> FileChooser::findHeader(const std::vector<Entry>& entries,
                                                   const Exercise& exercise, const Entry& includer,
                                                   const std::string& header) const {
  std::optional<std::string> contents;
  std::pair<std::size_t, std::ptrdiff_t> best{1, 0};
  for (const Entry& entry : entries) {
    if (entry.path.empty() || !entry.problem.empty() || !mayBeIncluded(entry.path.back())) continue;
    const Exercise* home = exerciseOfPath(entry.path);
    const auto parting = std::ranges::mismatch(entry.path, includer.path).in1;
    const std::pair likeness{sharedTail(entry.path, header), parting - entry.path.begin()};
    if ((home != nullptr && home != &exercise) || likeness < best) continue;
    best = likeness;
    contents = entry.contents;
  }
  return contents;
}

void FileChooser::chooseFile(const std::vector<Entry>& entries, const Exercise& exercise,
                             const std::string& file, Submission& submission) const {
  const Entry* best = nullptr;
  Rank bestRank{};
  Strings versions;
  for (const Entry& entry : entries) {
    const std::optional<Rank> own = rank(entry, exercise, file);
    if (!own) continue;
    if (own->edited && !contains(versions, digest(entry.contents)))
      versions.push_back(digest(entry.contents));
    if (best != nullptr && *own < bestRank) continue;
    best = &entry;
    bestRank = *own;
  }
  if (best != nullptr) {
    Files& attempt = submission.attempts[exercise.name];
    attempt[file] = best->contents;
    exercise.addOwnHeaders(attempt, [&](const std::string& header) {
      return findHeader(entries, exercise, *best, header);
    });
  }
  if (best != nullptr && versions.size() > 1) {
    submission.notes.push_back(concat(exercise.name, ": ", versions.size(), " versions of ", file,
                                      " were handed in; ", join(best->path, "/"), " was graded."));
  }
  std::string doubt;
  if (best != nullptr && bestRank.edited && !isSourceText(best->contents)) {
    doubt = concat(join(best->path, "/"), " is empty, or is not plain text.");
  }
  for (const Entry& entry : entries) {
    if (doubt.empty()) doubt = doubtAbout(entry, exercise, file, best, bestRank.edited);
  }
  if (!doubt.empty()) submission.doubts.emplace(exercise.name, doubt);
}

/// Why `entry`, although it was not chosen, may be or hold the attendee's `file`; empty if not.
std::string FileChooser::doubtAbout(const Entry& entry, const Exercise& exercise,
                                    const std::string& file, const Entry* chosen,
                                    bool edited) const {
  if (entry.path.empty()) return entry.problem.empty() ? "" : "The hand-in could not be read.";
  const Exercise* home = exerciseOfPath(entry.path);
  if (&entry == chosen || (home != nullptr && home != &exercise)) return "";
  const std::string shown = join(entry.path, "/");
  const std::string& name = entry.path.back();
  const std::string wanted = lowerCase(fileName(file));
  const bool sameName = prefixLength(name, wanted).has_value();
  if (!entry.problem.empty()) {
    const bool mayBeFolder = withoutArchiveSuffix(name) != name || extension(name).empty();
    return sameName || mayBeFolder ? concat(shown, " could not be read.") : "";
  }
  if (edited) return "";
  if (sameName) {
    const bool ambiguous = home == nullptr && uses_.at(wanted) > 1;
    return ambiguous ? concat(shown, " may be meant for it, but is in no exercise's folder.") : "";
  }
  const auto isHandedOut = [&](const auto& given) { return fileName(given.first) == name; };
  if (isWanted(name) || std::ranges::any_of(starters_.at(&exercise), isHandedOut) ||
      (chosen != nullptr && isByproduct(name))) {
    return "";
  }
  const bool renamed =
      home != nullptr && contains(wanted, ".") && extension(name) == extension(wanted);
  if (!renamed && !differsInEnding(name, wanted)) return "";
  return concat(shown, " was handed in, but the file that counts is ", file, '.');
}

bool FileChooser::belongsToTheCourse(const Entry& entry) const {
  if (entry.path.empty()) return false;
  const auto isEdited = [&](const std::string& file) {
    return prefixLength(entry.path.back(), lowerCase(fileName(file))).has_value();
  };
  return entry.path.back() == kPackManifest || exerciseOfPath(entry.path) != nullptr ||
         std::ranges::any_of(course_, [&](const Exercise& exercise) {
           return isExpected(exercise) && std::ranges::any_of(exercise.edit, isEdited);
         });
}

void FileChooser::choose(const std::vector<Entry>& entries, Submission& submission) const {
  constexpr std::size_t kMostNotes = 20;
  for (const Entry& entry : entries) {
    if (submission.notes.size() >= kMostNotes) break;
    const std::string shown = entry.path.empty() ? submission.label : join(entry.path, "/");
    const auto use =
        entry.path.empty() ? uses_.end() : uses_.find(versionOf(entry.path.back()).name);
    if (!entry.problem.empty()) {
      submission.notes.push_back(concat(shown, " was not read: ", entry.problem, '.'));
    } else if (use != uses_.end() && use->second > 1 && exerciseOfPath(entry.path) == nullptr) {
      submission.notes.push_back(concat(shown, " was not graded: several exercises have a file of ",
                                        "that name. Put it in its exercise's folder."));
    }
  }
  const bool recognised =
      std::ranges::any_of(entries, [&](const Entry& entry) { return belongsToTheCourse(entry); });
  for (const Exercise* exercise : graded_) {
    for (const std::string& file : exercise->edit) chooseFile(entries, *exercise, file, submission);
    if (recognised) continue;
    submission.doubts.emplace(exercise->name, "No file of the hand-in is that of an exercise.");
  }
}

}  // namespace hiplab
