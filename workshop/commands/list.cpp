#include <utility>

#include "workshop/commands/session.h"
#include "workshop/support/console.h"
#include "workshop/support/json.h"

namespace hiplab {
namespace {

std::string stateOf(const Session& session, const Exercise& exercise, const Progress& progress) {
  if (progress.status.empty()) return "todo";
  if (!progress.solved()) return progress.status == "skip" ? "skipped" : "failing";
  const Files files = exercise.attemptIn(session.workspace().folderOf(exercise));
  return digestOf(files) == progress.digest ? "solved" : "edited";
}

Style styleOf(const std::string& state) {
  if (state == "solved") return Style::kGreen;
  if (state == "failing") return Style::kRed;
  return state == "todo" ? Style::kDim : Style::kYellow;
}

int list(const Arguments& arguments) {
  const Session session(arguments);
  std::map<std::string, Progress> progress;
  if (session.hasWorkspace()) progress = session.workspace().progress();
  const Exercise* next = session.hasWorkspace() ? session.nextUnsolved() : nullptr;

  std::string text;
  std::string names;
  json::Array entries;
  int part = -1;
  for (const Exercise* listed : session.exercises()) {
    const Exercise& exercise = *listed;
    const std::string state = stateOf(session, exercise, progress[exercise.name]);
    if (std::exchange(part, exercise.part) != exercise.part) {
      text += concat(styled(Style::kBold, partTitle(part)), '\n');
    }
    text += concat(&exercise == next ? "> " : "  ", padded(exercise.name, 24), ' ',
                   styled(styleOf(state), padded(state, 8)), exercise.title,
                   exercise.optional ? " (optional)" : "", '\n');
    names += concat(exercise.name, '\n');
    entries.push_back(json::Object{{"name", exercise.name},
                                   {"title", exercise.title},
                                   {"part", exercise.part},
                                   {"minutes", exercise.minutes},
                                   {"points", exercise.points},
                                   {"optional", exercise.optional},
                                   {"edit", jsonArray(exercise.edit)},
                                   {"state", state}});
  }
  if (arguments.has("json")) {
    printJson(json::Object{{"format", 1},
                           {"exercises", std::move(entries)},
                           {"next", next != nullptr ? json::Value(next->name) : nullptr}});
  } else if (arguments.has("names")) {
    print(names);
  } else {
    print(session.hasWorkspace() ? concat(text, '\n', session.progressBar(), '\n') : text);
  }
  return kExitPassed;
}

}  // namespace

Command listCommand() {
  return {"list",
          "",
          "Show the exercises and how far you are",
          {kJsonOption, {"names", "", "print only the names"}, kExercisesOption},
          list};
}

}  // namespace hiplab
