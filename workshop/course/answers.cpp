#include "workshop/course/answers.h"

#include "workshop/support/documents.h"
#include "workshop/support/json.h"

namespace hiplab {
namespace {

/// JSON has no text of several lines, so a list stands for one.
std::string textOf(const JsonObject& object, const std::string& key) {
  const bool isList = object.has(key) && object.raw().get(key)->getAsArray() != nullptr;
  return isList ? join(object.strings(key), "\n") : object.string(key);
}

std::size_t onlyPlace(const JsonObject& edit, const std::string& key, const std::string& text,
                      const Answer& answer) {
  const std::string part = textOf(edit, key);
  const std::size_t at = text.find(part);
  if (at == std::string::npos || text.find(part, at + 1) != std::string::npos) {
    edit.fail(answer.name,
              concat("replaces '", part, "', which must be in the solution exactly once"));
  }
  return at;
}

void applyEdit(const JsonObject& edit, const Exercise& exercise, Answer& answer) {
  edit.allowOnly({"file", "replace", "up_to", "with"});
  const std::string file = edit.string("file", exercise.edit[0]);
  if (!edit.has("replace")) {
    if (file.empty() || file.starts_with('/') || contains(split(file, '/'), ".."))
      edit.fail("file", concat("names '", file, "', outside the exercise"));
    answer.files[file] = textOf(edit, "with") + '\n';
    return;
  }
  if (!answer.files.contains(file))
    edit.fail("file", concat("names '", file, "', which the solution lacks"));
  std::string& text = answer.files.at(file);
  const std::size_t begin = onlyPlace(edit, "replace", text, answer);
  std::size_t end = begin + textOf(edit, "replace").size();
  if (edit.has("up_to")) end = text.find(textOf(edit, "up_to"), end);
  if (end == std::string::npos)
    edit.fail(answer.name,
              concat("replaces up to '", textOf(edit, "up_to"), "', which does not follow"));
  text.replace(begin, end - begin, textOf(edit, "with"));
}

}  // namespace

std::vector<Answer> otherAnswers(const Exercise& exercise) {
  const std::string path = joinPath(exercise.folder, "solution/other-answers.json");
  if (!isFile(path)) return {};
  const JsonObject document = JsonObject::read(path);
  document.requireFormat(1);
  document.allowOnly({"format", "answers"});
  std::vector<Answer> answers;
  for (const JsonObject& entry : document.objects("answers")) {
    entry.allowOnly({"name", "fails_with", "says", "points", "edits"});
    Answer answer{entry.string("name"), exercise.solutionFiles(), entry.string("fails_with", ""),
                  entry.string("says", ""), entry.number("points", 0)};
    for (auto& [file, text] : answer.files) text = toPlainText(text);
    for (const JsonObject& edit : entry.objects("edits")) applyEdit(edit, exercise, answer);
    answers.push_back(std::move(answer));
  }
  return answers;
}

}  // namespace hiplab
