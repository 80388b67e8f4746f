#include "hipify/cli/build_inputs.h"

#include <algorithm>

#include "hipify/source/source.h"
#include "support/files.h"

namespace hipify {
namespace {

// A new file is included by a relative path, so the output must be laid out as the input is.
bool keepsLayout(const Settings& settings, const Input& input) {
  return settings.inPlace || (input.ownership && input.realPath.ends_with("/" + input.output));
}

Input addedInput(const std::string& realPath, const std::vector<Input>& inputs) {
  const auto neighbour = std::ranges::find_if(inputs, [&](const Input& input) {
    return input.kind == FileKind::buildFile &&
           hiplab::parentPath(input.realPath) == hiplab::parentPath(realPath);
  });
  const auto beside = [&](const std::string& path) {
    return path.substr(0, path.rfind('/') + 1) + hiplab::fileName(realPath);
  };
  return {beside(neighbour->path), realPath, beside(neighbour->output),
          FileKind::added,         0,        neighbour->ownership};
}

}  // namespace

TranslatedBuild translateBuildInputs(const Settings& settings, std::vector<Input>& inputs) {
  Tree tree{.read = readSourceText,
            .mayAddFiles =
                settings.writesFiles() && settings.outputFile.empty() && !settings.selfContained};
  for (const Input& input : inputs) {
    if (input.kind == FileKind::source) tree.sources.push_back(input.realPath);
    if (input.kind == FileKind::other) tree.otherFiles.push_back(input.realPath);
    if (input.kind != FileKind::buildFile) continue;
    tree.buildFiles.emplace(input.realPath, input.path);
    if (isCMakePath(input.path) && !keepsLayout(settings, input)) tree.mayAddFiles = false;
  }
  TranslatedBuild build = translateBuild(tree, settings.options);
  for (Input& input : inputs) {
    if (build.files.contains(input.realPath)) input.kind = FileKind::buildFile;
  }
  if (settings.selection.outputFolder.empty())
    std::erase_if(inputs, [](const Input& input) { return input.kind == FileKind::other; });
  for (const auto& [path, text] : build.addedFiles) inputs.push_back(addedInput(path, inputs));
  return build;
}

}  // namespace hipify
