#include "hipify/build_files/build_files.h"

#include <filesystem>

#include "hipify/build_files/cmake/translate.h"
#include "hipify/build_files/configure_script.h"
#include "hipify/build_files/make/translate.h"
#include "hipify/build_files/setup_script.h"
#include "hipify/source/failure.h"
#include "hipify/source/lines.h"
#include "support/text.h"

namespace hipify {
namespace {

std::string_view extensionOf(std::string_view name) {
  return name.substr(std::min(name.rfind('.'), name.size()));
}

bool isMakefileName(std::string_view name) {
  return name.starts_with("Makefile") || name.starts_with("makefile") || name == "GNUmakefile" ||
         isOneOf(extensionOf(name), {".mk", ".make", ".mak"});
}

// The words that show such a file to be for CUDA, for the build systems that are not translated.
std::vector<std::string_view> signsOfCuda(std::string_view name) {
  if (isListed(name,
               " meson.build SConstruct SConscript BUILD WORKSPACE wscript xmake.lua "
               "premake5.lua premake4.lua build.rs build.ninja CMakePresets.json ") ||
      isListed(extensionOf(name), " .bazel .bzl .pro .pri .vcxproj .gyp .gn .gni .jam "))
    return {"cuda", "nvcc"};
  if (name == "configure" || isListed(extensionOf(name), " .sh .bash .bat ")) return {"nvcc"};
  if (name.ends_with(".pc.in") || name.ends_with(".cmake.in") || name.ends_with(".cmakein"))
    return {"-lcud", "cuda::", "cudatoolkit"};
  return {};
}

void warnIfForCuda(BuildFile& file) {
  const Lines lines(file.text);
  for (std::uint32_t number = 1; number <= lines.count(); ++number) {
    const std::string_view line = lines[number];
    const std::string code = hiplab::lowerCase(line.substr(0, line.find('#')));
    for (const std::string_view sign : signsOfCuda(file.name())) {
      const std::size_t at = code.find(sign);
      if (at == std::string::npos) continue;
      return file.warn(
          line.substr(at, sign.size()),
          concat(quote(file.name()), " builds for CUDA, and is not translated"),
          file.name() == "configure"
              ? "if Autoconf made it, make it again with autoreconf"
              : "make it compile with hipcc and --offload-arch, and link ROCm's libraries");
    }
  }
}

class BuildTranslator {
 public:
  BuildTranslator(const Tree& tree, const Options& options)
      : tree_(tree), options_(options), sources_(tree.sources, [this](const std::string& path) {
          return read(path).value_or("");
        }) {
    for (const auto& [path, name] : tree.buildFiles) paths_.insert(path);
    paths_.insert(tree.sources.begin(), tree.sources.end());
    paths_.insert(tree.otherFiles.begin(), tree.otherFiles.end());
  }

  TranslatedBuild translate() {
    std::vector<BuildFile*> makefiles;
    std::vector<BuildFile*> cmakeFiles;
    for (const auto& [path, name] : tree_.buildFiles) {
      if (!isCMakePath(name) && !isMakefileName(baseName(name))) {
        translateScript(path, baseName(name));
      } else if (BuildFile* file = open(path)) {
        (isCMakePath(name) ? cmakeFiles : makefiles).push_back(file);
      }
    }
    for (const std::string& path : tree_.otherFiles) translateScript(path, baseName(path));
    make::translate(
        makefiles,
        [this](const std::string& path, std::string_view folder) {
          return openInclude(path, folder);
        },
        sources_, configured_);
    TranslatedBuild build;
    build.addedFiles = cmake::translate(cmakeFiles, sources_, [this](const std::string& path) {
      return tree_.mayAddFiles && !std::filesystem::exists(path);
    });
    for (auto& [path, file] : files_) {
      if (tree_.buildFiles.contains(path) || file.hasChangesOrWarnings())
        build.files[path] = {file.text, file.finish()};
    }
    return build;
  }

 private:
  // A file that cannot be read is reported when it is itself translated or copied.
  [[nodiscard]] std::optional<std::string> read(const std::string& path) const try {
    return tree_.read(path);
  } catch (const Failure&) {
    return std::nullopt;
  }

  BuildFile* open(const std::string& path) {
    if (const auto found = files_.find(path); found != files_.end()) return &found->second;
    std::optional<std::string> text = read(path);
    return text ? &files_.try_emplace(path, path, std::move(*text), options_).first->second
                : nullptr;
  }

  BuildFile* openInclude(const std::string& name, std::string_view folder) {
    if (name.starts_with('/')) {
      const std::string path = std::filesystem::path(name).lexically_normal().string();
      if (paths_.contains(path)) return open(path);
      return nullptr;
    }
    // Of those that end so, the one that is fewest folders up from the includer.
    const std::string end = concat("/", baseName(name));
    for (; end.size() > 1 && !folder.empty();
         folder = folder.substr(0, folder.rfind('/', folder.size() - 2) + 1)) {
      for (auto path = paths_.lower_bound(folder);
           path != paths_.end() && path->starts_with(folder); ++path) {
        if (path->ends_with(end) && contains(name, "/")) return open(*path);
      }
      if (folder.size() == 1) break;
    }
    return nullptr;
  }

  void translateScript(const std::string& path, std::string_view name) {
    const bool isAutoconf =
        name == "configure.ac" || name == "configure.in" || name.ends_with(".m4");
    if (!isAutoconf && name != "setup.py" && signsOfCuda(name).empty()) return;
    BuildFile* file = files_.contains(path) ? nullptr : open(path);
    if (!file) return;
    if (name == "setup.py") {
      translateSetupScript(*file);
    } else if (isAutoconf) {
      configured_[std::string(file->folder())] += translateConfigureScript(*file);
    } else {
      warnIfForCuda(*file);
    }
  }

  const Tree& tree_;
  const Options& options_;
  Sources sources_;
  std::set<std::string, std::less<>> paths_;
  std::map<std::string, BuildFile> files_;
  std::map<std::string, std::string> configured_;
};

}  // namespace

bool isCMakePath(std::string_view path) {
  return baseName(path) == "CMakeLists.txt" || path.ends_with(".cmake");
}

bool isBuildPath(std::string_view path) {
  const std::string_view name = baseName(path);
  return !contains(name, ".prehip") &&
         (isCMakePath(name) || isMakefileName(name) ||
          isOneOf(name, {"setup.py", "configure.ac", "configure.in"}));
}

TranslatedBuild translateBuild(const Tree& tree, const Options& options) {
  return BuildTranslator(tree, options).translate();
}

}  // namespace hipify
