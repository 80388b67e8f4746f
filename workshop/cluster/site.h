#pragma once

#include <map>
#include <string>

#include "support/text.h"

namespace hiplab::cluster {

/// How to run jobs on one cluster; docs/sites/README.md describes each field.
struct Site {
  std::string name;
  std::string path;
  std::string title;
  std::string scheduler;

  std::string backend;
  std::string architecture;
  std::string compiler;
  bool purgeModules = false;
  Strings modules;
  std::map<std::string, std::string> environment;
  Strings setup;
  bool offline = false;
  std::string containerRuntime = "apptainer";
  std::string uploadFolder = ".";

  bool needsAccount = false;
  std::string account;
  std::string partition;
  int minutes = 10;
  int maxNodes = 4096;
  int gpusPerNode = 1;
  int coresPerGpu = 1;
  std::string gpuFlag = "--gres=gpu:{gpus}";
  Strings directives;
  std::string binding;
  std::string wholeNodePartition;
  std::string wholeNodeBinding;
};

/// The folders that hold profiles, the user's own first. `workspace` may be empty.
Strings siteFolders(const std::string& workspace);
Strings siteNames(const Strings& folders);
/// By name, or by the path of a .json file.
Site loadSite(const std::string& name, const Strings& folders);

/// Whether a scheduler's directive can hold it without quotes.
bool isPlainWord(std::string_view word);

}  // namespace hiplab::cluster
