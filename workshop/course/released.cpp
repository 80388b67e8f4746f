#include "workshop/course/released.h"

#include <algorithm>

#include "workshop/course/installation.h"
#include "workshop/support/documents.h"
#include "workshop/support/json.h"

namespace hiplab {
namespace {

JsonObject historyOf(const Exercise& exercise) {
  if (!isInside(exercise.folder, sharePath("exercises"))) return JsonObject::parse("{}", "");
  static const JsonObject kReleased = [] {
    const JsonObject file = JsonObject::read(sharePath("released/exercises.json"));
    file.requireFormat(1);
    return file.object("exercises");
  }();
  return kReleased.object(exercise.name);
}

}  // namespace

Strings releasedDefinitions(const Exercise& exercise) {
  return historyOf(exercise).strings("definitions");
}

Starters::Starters(const Exercise& exercise) {
  for (const auto& [file, text] : exercise.starterFiles()) versions_[file] = {toPlainText(text)};
  const JsonObject released = historyOf(exercise).object("starters");
  for (const std::string& file : released.keys()) append(versions_[file], released.strings(file));
}

Strings Starters::versionsOf(const std::string& file) const {
  return versions_.contains(file) ? versions_.at(file) : Strings();
}

bool Starters::has(const std::string& file, std::string_view contents) const {
  return versions_.contains(file) && contains(versions_.at(file), toPlainText(contents));
}

bool Starters::isUntouched(const Files& attempt) const {
  return std::ranges::all_of(attempt,
                             [&](const auto& file) { return has(file.first, file.second); });
}

}  // namespace hiplab
