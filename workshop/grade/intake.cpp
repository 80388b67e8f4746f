#include "workshop/grade/intake.h"

#include <algorithm>
#include <cctype>

#include "workshop/grade/download_names.h"
#include "workshop/support/documents.h"
#include "workshop/support/json.h"

namespace hiplab {
namespace {

using Entries = std::vector<Entry>;

/// Beside other folders, one with fewer attempts at an exercise is one attendee's, with backups.
constexpr int kSmallestSection = 4;

/// The entries under each top-level name, without that name. A file has one with an empty path.
std::map<std::string, Entries> childrenOf(const Entries& entries) {
  std::map<std::string, Entries> children;
  for (Entry entry : entries) {
    if (entry.path.empty()) continue;
    const std::string name = entry.path.front();
    entry.path.erase(entry.path.begin());
    children[name].push_back(std::move(entry));
  }
  return children;
}

bool isLeaf(const Entries& entries) { return entries.size() == 1 && entries[0].path.empty(); }

std::string safeKey(const std::string& label) {
  constexpr std::size_t kLongest = 80;
  std::string key;
  for (const unsigned char c : lowerCase(printable(label))) {
    if (key.size() >= kLongest && (c & 0xc0) != 0x80) break;
    const bool plain = c >= 0x80 || std::isalnum(c) != 0;
    if (plain || (!key.empty() && key.back() != '-')) key += plain ? c : '-';
  }
  if (key.ends_with('-')) key.pop_back();
  return key.empty() ? "attendee" : key;
}

void readClaim(const Entries& entries, Submission& submission) {
  for (const Entry& entry : entries) {
    if (entry.path.empty() || entry.path.back() != kPackManifest) continue;
    try {
      const JsonObject claim = JsonObject::parse(entry.contents, join(entry.path, "/"));
      claim.requireFormat(1);
      submission.claimedName = excerpt(claim.string("name", ""), 1);
      submission.claimedId = excerpt(claim.string("id", ""), 1);
      submission.syllabus = Syllabus::in(claim);
    } catch (const Error& error) {
      submission.notes.emplace_back(error.what());
    }
  }
}

class Sorter {
 public:
  explicit Sorter(const FileChooser& chooser) : chooser_(chooser) {}

  /// Whether these are the files of one attendee, as opposed to those of a class.
  [[nodiscard]] bool isOnePerson(const Entries& entries) const {
    const auto children = childrenOf(entries);
    if (holdsDownload(entries)) return false;
    return std::ranges::any_of(
               children,
               [&](const auto& child) {
                 return child.first == kPackManifest ||
                        (!isLeaf(child.second) && chooser_.isExerciseFolder(child.first));
               }) ||
           std::ranges::all_of(children, [&](const auto& child) {
             return isLeaf(child.second) && child.second[0].problem.empty() &&
                    chooser_.prefixOf(child.first).empty();
           });
  }

  void addClass(const std::string& folder, const Entries& entries) {
    const auto children = childrenOf(entries);
    const auto folders =
        std::ranges::count_if(children, [](const auto& c) { return !isLeaf(c.second); });
    for (const auto& [name, inner] : children) {
      const bool plainFile = isLeaf(inner) && inner[0].problem.empty() && contains(name, ".");
      if (const std::optional<DownloadName> download = parseDownloadName(name)) {
        addDownload(*download, inner);
      } else if (plainFile && !chooser_.prefixOf(name).empty()) {
        addPerson(chooser_.prefixOf(name), folder, renamed(inner, name));
      } else if (plainFile) {
        warnings_.push_back(concat(name, " is in nobody's folder or archive, and was ignored."));
      } else if (holdsDownload(inner) ||
                 holdsSeveralPeople(inner, folders == 1 ? 2 : kSmallestSection)) {
        addClass(joinPath(folder, name), inner);
      } else {
        const std::string label = withoutArchiveSuffix(name);
        addPerson(label.substr(label.starts_with("hiplab-") ? 7 : 0), folder, renamed(inner, name));
      }
    }
  }

  void addPerson(const std::string& label, const std::string& folder, const Entries& entries) {
    // "alice/" beside "alice.zip" is one person; a namesake in another section is not.
    Person& person = people_[concat(label, '\n', folder)];
    person.submission.label = label;
    person.entries.insert(person.entries.end(), entries.begin(), entries.end());
  }

  Intake finish() {
    Intake intake{.warnings = warnings_};
    std::map<std::string, int> uses;
    for (auto& [identity, person] : people_) {
      Submission& submission = person.submission;
      submission.key =
          safeKey(concat(submission.label, ' ', submission.canvasId, submission.moodleParticipant));
      ++uses[submission.key];
      readClaim(person.entries, submission);
      chooser_.choose(person.entries, submission);
    }
    for (auto& [identity, person] : people_) {
      Submission& submission = person.submission;
      if (uses[submission.key] > 1) submission.key += concat('-', digest(identity).substr(0, 6));
      intake.submissions.push_back(std::move(submission));
    }
    std::ranges::sort(intake.submissions, {}, &Submission::key);
    return intake;
  }

 private:
  struct Person {
    Submission submission;
    Entries entries;
    double newestUpload = 0;
  };

  static Entries renamed(Entries entries, const std::string& name) {
    for (Entry& entry : entries) {
      if (!name.empty()) entry.path.insert(entry.path.begin(), name);
    }
    return entries;
  }

  /// Whether this is a bulk download, perhaps wrapped in a folder or two.
  static bool holdsDownload(const Entries& entries) {
    const auto children = childrenOf(entries);
    if (children.size() == 1 && holdsDownload(children.begin()->second)) return true;
    // One attendee may well have a "run_1_2_out.txt"; in a download, most names are like that.
    const std::size_t named = std::ranges::count_if(
        children, [](const auto& child) { return parseDownloadName(child.first).has_value(); });
    return 2 * named > children.size();
  }

  /// Whether `least` subfolders each have their own attempt at one exercise.
  [[nodiscard]] bool holdsSeveralPeople(const Entries& entries, int least) const {
    if (isOnePerson(entries)) return false;
    const auto children = childrenOf(entries);
    if (children.size() == 1) return holdsSeveralPeople(children.begin()->second, least);
    std::map<std::string, int> attempts;
    for (const auto& [name, inner] : children) {
      Submission candidate;
      chooser_.choose(renamed(inner, name), candidate);
      for (const auto& [exercise, files] : candidate.attempts) {
        if (++attempts[exercise] >= least) return true;
      }
    }
    return false;
  }

  void addDownload(const DownloadName& name, const Entries& entries) {
    Person& person = people_[concat('/', name.canvasId, '/', name.moodleParticipant)];
    person.submission.label = name.person;
    person.submission.canvasId = name.canvasId;
    person.submission.moodleParticipant = name.moodleParticipant;
    person.submission.late = person.submission.late || name.late;
    const Entries own = renamed(entries, name.file);
    const bool newest = name.upload >= person.newestUpload;
    person.entries.insert(newest ? person.entries.end() : person.entries.begin(), own.begin(),
                          own.end());
    if (newest) person.newestUpload = name.upload;
  }

  const FileChooser& chooser_;
  std::map<std::string, Person> people_;
  Strings warnings_;
};

}  // namespace

Intake takeIn(const std::string& path, const FileChooser& chooser, bool single,
              const Strings& skip) {
  const auto isNeeded = [&](const std::string& name) {
    return chooser.isWanted(name) || FileChooser::mayBeIncluded(name);
  };
  const Entries entries = readTree(path, isNeeded, skip);
  Sorter sorter(chooser);
  const bool anyWork = std::ranges::any_of(entries, [&](const Entry& entry) {
    return !entry.path.empty() && chooser.isWanted(entry.path.back());
  });
  if (single || (anyWork && sorter.isOnePerson(entries))) {
    sorter.addPerson(toUtf8(withoutArchiveSuffix(fileName(absolutePath(path)))), "", entries);
  } else {
    sorter.addClass("", entries);
  }
  return sorter.finish();
}

}  // namespace hiplab
