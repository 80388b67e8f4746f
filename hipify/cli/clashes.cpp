#include "hipify/cli/clashes.h"

#include <llvm/Support/FileSystem.h>

#include <unordered_map>
#include <unordered_set>

#include "hipify/project/files.h"
#include "hipify/source/failure.h"
#include "hipify/source/words.h"

namespace hipify {
namespace {

[[noreturn]] void refuse(const std::string& cause, const std::string& remedy) {
  throw Failure("hipify-cpp", cause, remedy);
}

// In `--html *.cu` the first source becomes the report's name, and is no input at all.
void checkReport(const std::string& report, std::span<const Input> inputs) {
  if (report.empty()) return;
  const std::string real = realPath(report);
  const auto input = std::ranges::find(inputs, real, &Input::realPath);
  if (input != inputs.end() && input->kind != FileKind::other)
    refuse(concat("the report ", quote(report), " would overwrite an input"),
           "give it another name");
  if (kindOf(real) != FileKind::other && llvm::sys::fs::exists(real)) {
    refuse(concat("the report ", quote(report), " would overwrite a source"),
           "name the report's file right after its option");
  }
}

void checkTree(const std::string& folder, std::span<const Input> inputs) {
  std::unordered_set<std::string_view> sources;
  for (const Input& input : inputs) sources.insert(input.realPath);
  std::unordered_map<std::string, const Input*> writers;
  const bool isNew = !llvm::sys::fs::exists(folder);
  for (const Input& input : inputs) {
    if (input.kind == FileKind::link) continue;
    const std::string path = concat(folder, input.output.empty() ? "" : "/", input.output);
    const std::string real = isNew ? path : realPath(path);
    if (sources.contains(real) && (input.kind != FileKind::folder || real != path)) {
      refuse(concat("-o-dir would overwrite the input ", quote(real),
                    real == path ? "" : concat(", to which the link ", quote(path), " leads")),
             "name another folder, or use -inplace");
    }
    const auto [entry, isFirst] = writers.emplace(real, &input);
    if (isFirst || entry->second->realPath == input.realPath || input.kind == FileKind::folder)
      continue;
    refuse(concat(quote(entry->second->path), " and ", quote(input.path),
                  " would both be written to ", quote(real)),
           "name their common folder instead");
  }
}

}  // namespace

void refuseClashingOutputs(const Settings& settings, std::span<const Input> inputs) {
  const std::vector<std::string>& paths = settings.selection.paths;
  if (!settings.outputFile.empty() && (paths.size() > 1 || llvm::sys::fs::is_directory(paths[0])))
    refuse("-o takes one input file", "use -o-dir or -inplace for several");
  for (const std::string* report :
       {&settings.statisticsFile, &settings.sarifFile, &settings.htmlFile})
    checkReport(*report, inputs);
  if (!settings.selection.outputFolder.empty())
    checkTree(realPath(settings.selection.outputFolder), inputs);
}

}  // namespace hipify
