#include "workshop/cluster/site.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <set>

#include "support/files.h"
#include "support/process.h"
#include "workshop/course/installation.h"
#include "workshop/support/json.h"

namespace hiplab::cluster {
namespace {

template <typename Type>
using Fields = std::map<std::string, Type Site::*>;

const Fields<std::string> kLines{{"title", &Site::title},
                                 {"compiler", &Site::compiler},
                                 {"upload_folder", &Site::uploadFolder},
                                 {"container_runtime", &Site::containerRuntime},
                                 {"gpu_flag", &Site::gpuFlag},
                                 {"binding", &Site::binding},
                                 {"whole_node_binding", &Site::wholeNodeBinding}};
const Fields<std::string> kWords{
    {"scheduler", &Site::scheduler},       {"backend", &Site::backend},
    {"architecture", &Site::architecture}, {"account", &Site::account},
    {"partition", &Site::partition},       {"whole_node_partition", &Site::wholeNodePartition}};
const Fields<Strings> kLists{
    {"modules", &Site::modules}, {"setup", &Site::setup}, {"directives", &Site::directives}};
const Fields<int> kCounts{{"minutes", &Site::minutes},
                          {"max_nodes", &Site::maxNodes},
                          {"gpus_per_node", &Site::gpusPerNode},
                          {"cores_per_gpu", &Site::coresPerGpu}};
const Fields<bool> kSwitches{{"purge_modules", &Site::purgeModules},
                             {"offline", &Site::offline},
                             {"needs_account", &Site::needsAccount}};

Strings knownKeys() {
  Strings keys{"format", "extends", "environment"};
  const auto add = [&](const auto& fields) {
    for (const auto& field : fields) keys.push_back(field.first);
  };
  add(kLines), add(kWords), add(kLists), add(kCounts), add(kSwitches);
  return keys;
}

std::string oneLine(const JsonObject& file, const std::string& key, std::string_view text) {
  if (contains(text, "\n") || printable(text) != text) file.fail(key, "must be one line of text");
  return std::string(trim(text));
}

void readEnvironment(const JsonObject& variables, Site& site) {
  for (const std::string& name : variables.keys()) {
    const auto allowed = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
    if (name.empty() || std::isdigit(name[0]) != 0 || !std::ranges::all_of(name, allowed)) {
      variables.fail(name, "cannot name a variable: use letters, digits and _");
    }
    site.environment[name] = oneLine(variables, name, variables.string(name));
  }
}

void readField(const JsonObject& file, const std::string& key, Site& site) {
  if (kLines.contains(key)) {
    site.*kLines.at(key) = oneLine(file, key, file.string(key));
  } else if (kWords.contains(key)) {
    site.*kWords.at(key) = oneLine(file, key, file.string(key));
    if (!isPlainWord(site.*kWords.at(key))) file.fail(key, "must be one word, without quotes");
  } else if (kLists.contains(key)) {
    Strings& list = site.*kLists.at(key) = file.strings(key);
    for (std::string& item : list) item = oneLine(file, key, item);
  } else if (kCounts.contains(key)) {
    const double count = file.number(key);
    if (count < 1 || count > 100'000 || count != std::floor(count)) {
      file.fail(key, "must be a whole number from 1 to 100000");
    }
    site.*kCounts.at(key) = static_cast<int>(count);
  } else if (kSwitches.contains(key)) {
    site.*kSwitches.at(key) = file.boolean(key);
  } else if (key == "environment") {
    readEnvironment(file.object(key), site);
  }
}

/// Files in `taken` are passed over, so that a user's lumi.json can extend the installed one.
std::string findSite(const std::string& name, const Strings& folders, const Strings& taken) {
  for (const std::string& folder : folders) {
    const std::string path = absolutePath(joinPath(folder, name + ".json"));
    if (isFile(path) && !contains(taken, path)) return path;
  }
  return "";
}

Site readSite(const std::string& path, const Strings& folders, Strings taken) {
  const JsonObject file = JsonObject::read(path);
  file.requireFormat(1);
  file.allowOnly(knownKeys());
  taken.push_back(absolutePath(path));
  Site site;
  if (file.has("extends")) {
    const std::string base = findSite(file.string("extends"), folders, taken);
    if (base.empty()) file.fail("extends", "must name another site; `hiplab sites` lists them");
    site = readSite(base, folders, taken);
  }
  for (const std::string& key : file.keys()) readField(file, key, site);
  if (!contains({"slurm", "flux", "plexus", "local"}, site.scheduler)) {
    file.fail("scheduler", "must be slurm, flux, plexus or local");
  }
  if (!contains({"", "auto", "cpu", "sim", "amd", "nvidia"}, site.backend)) {
    file.fail("backend", "must be auto, cpu, sim, amd or nvidia");
  }
  if (std::ranges::any_of(site.directives, [](auto& line) { return !line.starts_with('-'); })) {
    file.fail("directives", "must hold the scheduler's options, such as \"--qos=short\"");
  }
  site.path = path;
  site.name = fileName(path).substr(0, fileName(path).rfind('.'));
  return site;
}

}  // namespace

Strings siteFolders(const std::string& workspace) {
  Strings folders = split(environmentVariable("HIPLAB_SITES"), ':');
  std::erase(folders, "");
  if (!workspace.empty()) folders.push_back(joinPath(workspace, "sites"));
  std::string config = environmentVariable("XDG_CONFIG_HOME");
  if (config.empty()) config = joinPath(environmentVariable("HOME"), ".config");
  append(folders, {joinPath(config, "hiplab/sites"), sharePath("sites")});
  return folders;
}

Strings siteNames(const Strings& folders) {
  std::set<std::string> names;
  for (const std::string& folder : folders) {
    for (const std::string& file : listFolder(folder)) {
      if (file.ends_with(".json") && file[0] != '.') names.insert(file.substr(0, file.size() - 5));
    }
  }
  return {names.begin(), names.end()};
}

Site loadSite(const std::string& name, const Strings& folders) {
  const std::string path = extension(name) == ".json" ? name : findSite(name, folders, {});
  if (path.empty()) {
    throw Error("there is no site '", name, "'", suggestion(name, siteNames(folders)),
                "\nThe sites are: ", join(siteNames(folders), ", "));
  }
  return readSite(path, folders, {});
}

bool isPlainWord(std::string_view word) {
  return std::ranges::all_of(word, [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 || contains("_.,:+@-", {&c, 1});
  });
}

}  // namespace hiplab::cluster
