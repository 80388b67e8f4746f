#include "workshop/course/course.h"

#include <algorithm>
#include <array>
#include <functional>

#include "workshop/course/installation.h"

namespace hiplab {
namespace {

bool isExercise(const std::string& folder) { return isFile(joinPath(folder, "exercise.json")); }

Strings exerciseFolders(const std::string& folder) {
  if (isExercise(folder)) return {folder};
  Strings folders;
  for (const std::string& name : listFolder(folder)) {
    if (isExercise(joinPath(folder, name))) folders.push_back(joinPath(folder, name));
  }
  return folders;
}

std::string numberOf(const Exercise& exercise) { return split(exercise.name, '-')[0]; }

std::string wordOf(const Exercise& exercise) {
  return exercise.name.substr(exercise.name.find('-') + 1);
}

const Exercise* abbreviated(std::string_view name, const std::vector<const Exercise*>& exercises) {
  const std::string wanted = foldedName(name);
  const std::optional<double> number = parseNumber(name);
  const std::array<std::function<bool(const Exercise&)>, 3> fromExactToLoose{
      [&](const Exercise& e) { return number && number == parseNumber(numberOf(e)); },
      [&](const Exercise& e) { return wanted == foldedName(wordOf(e)); },
      [&](const Exercise& e) {
        return !number && !wanted.empty() && contains(foldedName(e.name), wanted);
      }};
  for (const auto& matches : fromExactToLoose) {
    const Exercise* found = nullptr;
    Strings names;
    for (const Exercise* exercise : exercises) {
      if (!matches(*exercise)) continue;
      found = exercise;
      names.push_back(exercise->name);
    }
    if (names.size() > 1) throw Error("'", name, "' could be ", join(names, " or "), "; say which");
    if (found != nullptr) return found;
  }
  return nullptr;
}

}  // namespace

Course::Course(const Strings& extraFolders) {
  std::map<std::string, std::string> folders;
  for (const std::string& folder : exerciseFolders(sharePath("exercises"))) {
    folders[fileName(folder)] = folder;
  }
  for (const std::string& extra : extraFolders) {
    const Strings found = exerciseFolders(absolutePath(extra));
    if (found.empty()) throw Error(extra, ": no exercise.json is in this folder or one level down");
    for (const std::string& folder : found) folders[fileName(folder)] = folder;
  }
  if (folders.empty()) {
    throw Error(sharePath("exercises"), ": no exercises are there. Keep bin/ and share/ of the ",
                "installation together, or install it again.");
  }
  for (const auto& [name, folder] : folders) exercises_.push_back(Exercise::load(folder));
  std::ranges::stable_sort(exercises_, {}, &Exercise::order);
}

std::vector<const Exercise*> Course::listed(const Strings& lists) const {
  std::vector<const Exercise*> listed;
  for (const std::string& item : split(join(lists, ","), ',')) {
    const Strings ends = split(trim(item), '-');
    const bool isRange = ends.size() == 2 && parseNumber(ends[0]) && parseNumber(ends[1]);
    const Exercise* last = &find(isRange ? ends[1] : trim(item));
    const Exercise* first = isRange ? &find(ends[0]) : last;
    if (first > last)
      throw Error("the range ", item, " runs backwards; write ", ends[1], '-', ends[0]);
    for (const Exercise* exercise = first; exercise <= last; ++exercise) listed.push_back(exercise);
  }
  return listed;
}

const Exercise& Course::find(std::string_view name) const {
  // An abbreviation keeps its meaning when a later edition brings another exercise that it fits.
  std::map<int, std::vector<const Exercise*>> editions;
  for (const Exercise& exercise : exercises_) {
    if (contains(split(name, '/'), exercise.name)) return exercise;
    editions[exercise.edition].push_back(&exercise);
  }
  for (const auto& [edition, exercises] : editions) {
    if (const Exercise* found = abbreviated(name, exercises)) return *found;
  }
  Strings words;
  for (const Exercise& exercise : exercises_) words.push_back(wordOf(exercise));
  throw Error("no exercise is called '", name, "'", suggestion(name, words), "\nSee: hiplab list");
}

int Course::edition() const {
  return std::ranges::max_element(exercises_, {}, &Exercise::edition)->edition;
}

std::string_view partTitle(int part) {
  static constexpr std::array<std::string_view, 8> kTitles{
      "More exercises", "First kernels",          "Porting", "Debugging",
      "Speed",          "Clusters and profiling", "PyTorch", "Working alone"};
  return kTitles[part > 0 && part < static_cast<int>(kTitles.size()) ? part : 0];
}

}  // namespace hiplab
