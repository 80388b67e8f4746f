#include <algorithm>

#include "workshop/commands/command.h"
#include "workshop/course/course.h"
#include "workshop/course/installation.h"
#include "workshop/support/console.h"
#include "workshop/support/documents.h"
#include "workshop/support/json.h"
#include "workshop/support/new_folder.h"

namespace hiplab {
namespace {

/// What the example calls itself and its source.
constexpr const char* kExampleName = "99-example";
constexpr const char* kExampleSource = "example.hip";

void requireFitName(const std::string& name, const Course& course) {
  constexpr std::size_t kLongestName = 60;
  const std::string plain = lowerCase(name);
  if (name.empty() || name.size() > kLongestName || name[0] == '-' || name.back() == '-' ||
      plain.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") != std::string::npos) {
    throw Error("'", printable(name), "' cannot name an exercise. Use up to ", kLongestName,
                " letters, digits and dashes, such as 20-scan");
  }
  if (std::ranges::count(course.exercises(), name, &Exercise::name) > 0)
    throw Error(name, " would replace the installed exercise of that name; choose another");
}

/// A file whose name no other exercise uses can be handed in without its folder.
std::string sourceName(const std::string& name, const Course& course) {
  const auto sourceFor = [](const std::string& words) {
    return replaceAll(words, "-", "_") + ".hip";
  };
  const bool isNumbered = name[0] >= '0' && name[0] <= '9';
  const std::string brief = sourceFor(isNumbered ? name.substr(name.find('-') + 1) : name);
  const bool isTaken = std::ranges::any_of(
      course.exercises(), [&](const Exercise& other) { return contains(other.edit, brief); });
  return isTaken ? sourceFor(isNumbered ? name : "my-" + name) : brief;
}

Files exampleAs(const std::string& name, const std::string& source) {
  const std::string example = sharePath("new-exercise");
  if (!isFile(joinPath(example, "exercise.json")))
    throw Error(example, " is missing. Write exercises with the full installation.");
  Files files;
  for (const std::string& path : listFiles(example)) {
    const std::string text = replaceAll(readFile(joinPath(example, path)), kExampleSource, source);
    files[replaceAll(path, kExampleSource, source)] = replaceAll(text, kExampleName, name);
  }
  return files;
}

int makeExercise(const Arguments& arguments) {
  const std::string given = arguments.operand();
  const std::string folder = absolutePath(given);
  const Course course;
  const std::string name = fileName(folder);
  requireFitName(name, course);
  const std::string source = sourceName(name, course);
  const Files files = exampleAs(name, source);
  makeNewFolder(given, [&](const std::string& draft) { writeFiles(draft, files); });

  if (arguments.has("json")) {
    printJson(json::Object{
        {"format", 1}, {"folder", toUtf8(folder)}, {"files", jsonArray(listFiles(folder))}});
    return kExitPassed;
  }
  printLine("Wrote ", given, ", a working exercise. To make it yours, change in this order:");
  const std::vector<std::pair<std::string, const char*>> steps{
      {"check/reference.cpp", "the cases, the inputs and the right outputs"},
      {"solution/" + source, "the solution"},
      {source, "the starter: the solution without the lesson"},
      {"exercise.json", "the title, the goals and the hints"},
      {"solution/other-answers.json",
       "lazy answers that must fail, and unusual ones that must pass"},
      {"README.md", "the task"},
      {"solution/answers.md", "the key to its questions"}};
  for (const auto& [file, purpose] : steps) printLine("  ", padded(file, 28), ' ', purpose);
  printLine("Test it with: hiplab verify ", shellQuote(given));
  return kExitPassed;
}

}  // namespace

Command newCommand() {
  return {"new",
          "NAME",
          "For authors: write a working exercise to start from",
          {kJsonOption},
          makeExercise};
}

}  // namespace hiplab
