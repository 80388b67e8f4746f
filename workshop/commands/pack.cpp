#include <algorithm>

#include "workshop/commands/session.h"
#include "workshop/grade/archive.h"
#include "workshop/grade/submission.h"
#include "workshop/support/console.h"
#include "workshop/support/documents.h"
#include "workshop/support/json.h"

namespace hiplab {
namespace {

std::string fileNameFor(std::string name) {
  std::ranges::replace_if(
      name, [](char c) { return contains(" /\\:*?\"<>|'$`\t\n", std::string(1, c)); }, '-');
  return concat("hiplab-", name, ".zip");
}

int pack(const Arguments& arguments) {
  const Session session(arguments);
  const Workspace& workspace = session.workspace();
  const std::string login = environmentVariable("USER");
  const std::string name = printable(trim(arguments.value("name", login)));
  const std::string id = printable(trim(arguments.value("id", login)));
  if (name.empty()) throw Error("say who you are: hiplab pack --name \"Your Name\"");
  const std::string path = arguments.value("output", fileNameFor(name));
  if (extension(path) != ".zip")
    throw Error(path, ": the hand-in is a zip file; end its name in .zip");

  std::map<std::string, Progress> progress = workspace.progress();
  Files files;
  Strings packed;
  Strings unproven;
  for (const Exercise& exercise : session.course().exercises()) {
    const Files attempt = exercise.attemptIn(workspace.folderOf(exercise));
    const Files starter = exercise.starterFiles();
    if (std::ranges::includes(starter, attempt)) continue;
    for (const auto& [file, text] : attempt) files[joinPath(exercise.name, file)] = text;
    packed.push_back(exercise.name);
    const Progress& last = progress[exercise.name];
    if (!last.solved() || last.digest != digestOf(attempt)) unproven.push_back(exercise.name);
  }
  if (packed.empty()) throw Error("no exercise is changed yet, so there is nothing to hand in");
  json::Object claim{{"format", 1}, {"name", name}, {"id", id}, {"packed", timestamp()}};
  workspace.syllabus().addTo(claim);
  files[std::string(kPackManifest)] = formatJson(std::move(claim));
  writeFile(path, makeZip(files));

  if (arguments.has("json")) {
    printJson(json::Object{{"format", 1},
                           {"file", toUtf8(absolutePath(path))},
                           {"exercises", jsonArray(packed)},
                           {"not_passing", jsonArray(unproven)}});
    return kExitPassed;
  }
  printLine("Packed ", counted(packed.size(), "exercise"), " for ", name, ". Hand in ", path);
  if (!unproven.empty())
    printLine("Not passing, or changed since the last check: ", join(unproven, ", "));
  return kExitPassed;
}

}  // namespace

Command packCommand() {
  return {"pack",
          "",
          "Put your work in one zip file to hand in",
          {{"name", "NAME", "your name as the instructor knows it (default: your login)"},
           {"id", "ID", "your student number or e-mail address (default: your login)"},
           {"output", "FILE", "the zip file (default: hiplab-NAME.zip)", 'o'},
           kJsonOption},
          pack};
}

}  // namespace hiplab
