#include "hipify/cli/settings.h"

#include <llvm/ADT/StringExtras.h>

#include <array>

#include "hipify/source/failure.h"
#include "hipify/translate/rule.h"
#include "support/options.h"

namespace hipify {
namespace {

using Text = llvm::StringRef;

[[noreturn]] void refuse(const std::string& cause,
                         const std::string& remedy = "see hipify-cpp --help") {
  throw Failure("hipify-cpp", cause, remedy);
}

template <typename Container>
void addEach(Text list, Container& container) {
  for (const Text item : llvm::split(list, ',')) {
    if (!item.trim().empty()) container.insert(container.end(), item.trim().str());
  }
}

void define(Settings& s, Text definition) {
  s.toolchain.flags.push_back("-D" + definition.str());
  const auto [name, text] = definition.split('=');
  if (std::int64_t value = 1; text.empty() || !text.getAsInteger(0, value))
    s.options.environment.definedValues[name.str()] = value;
}

void include(Settings& s, Text folder) { s.toolchain.flags.push_back("-I" + folder.str()); }

void disable(Settings& s, Text list) {
  addEach(list, s.options.disabledRules);
  const std::vector<RuleSummary> rules = allRuleSummaries();
  for (const std::string& id : s.options.disabledRules) {
    if (std::ranges::count(rules, id, &RuleSummary::id) == 0)
      refuse("there is no rule " + quote(id), "see hipify-cpp --list-rules");
  }
}

void addTargets(Settings& s, Text list) {
  addEach(list, s.options.targets);
  for (const std::string& target : s.options.targets) {
    const auto isAllowed = [](char c) {
      return llvm::isAlnum(c) || c == ':' || c == '+' || c == '-';
    };
    if (!target.starts_with("gfx") || !std::ranges::all_of(target, isAllowed))
      refuse(quote(target) + " is no AMD GPU target", "write one such as gfx90a");
  }
}

void setRocmVersion(Settings& s, Text version) {
  const auto [majorText, rest] = version.split('.');
  unsigned major = 0;
  unsigned minor = 0;
  if (majorText.getAsInteger(10, major) ||
      (!rest.empty() && rest.split('.').first.getAsInteger(10, minor)) || major < 5 || major > 99 ||
      minor > 99) {
    refuse(quote(version) + " is no supported ROCm version", "write one from 5.0 on, such as 6.2");
  }
  s.options.rocmVersion = 100 * major + minor;
  s.options.forRocm7 = major >= 7;
}

void setThreads(Settings& s, Text count) {
  if (count.getAsInteger(10, s.threads) || s.threads == 0)
    refuse(quote(count) + " is no number of jobs", "write a number from 1 on");
}

void setLaunchSyntax(Settings& s, LaunchSyntax syntax) {
  if (s.options.launchSyntax != LaunchSyntax::keep && s.options.launchSyntax != syntax)
    refuse("the two kernel-execution-syntax flags contradict each other", "give one");
  s.options.launchSyntax = syntax;
}

// A row with no name is a heading of the help; one with no help is a peer's flag that changes
// nothing.
struct Flag {
  std::string_view name;
  std::string_view value;
  std::string_view help;
  void (*apply)(Settings&, Text) = [](Settings&, Text) {};
};

template <bool Settings::* Member>
void turnOn(Settings& s, Text /*value*/) {
  s.*Member = true;
}

template <std::string Settings::* Member>
void store(Settings& s, Text value) {
  s.*Member = value;
}

template <std::string Toolchain::* Member>
void storeTool(Settings& s, Text value) {
  s.toolchain.*Member = value;
}

// clang-format off
constexpr std::array kFlags{
    Flag{"", "", "Output (with none of these, the source goes to stdout)"},
    Flag{"o", "FILE", "write the one input's translation here", store<&Settings::outputFile>},
    Flag{"o-dir", "DIR", "write a folder's whole tree, or FILE.hip for each file, here",
         [](Settings& s, Text v) { s.selection.outputFolder = v; }},
    Flag{"inplace", "", "rewrite the inputs, and keep each as FILE.prehip", turnOn<&Settings::inPlace>},
    Flag{"no-backup", "", "keep no FILE.prehip", turnOn<&Settings::noBackup>},
    Flag{"self-contained", "", "copy supplied functions into each file, not into one header", turnOn<&Settings::selfContained>},
    Flag{"no-output", "", "write no translation", turnOn<&Settings::noOutput>},
    Flag{"examine", "", "-no-output and -print-stats",
         [](Settings& s, Text) { s.noOutput = s.printStatistics = true; }},
    Flag{"diff", "", "print the change as a unified diff", turnOn<&Settings::diff>},
    Flag{"check", "", "write nothing; exit 1 if a file would change",
         [](Settings& s, Text) { s.check = s.noOutput = true; }},
    Flag{"", "", "Inputs"},
    Flag{"exclude-dirs", "LIST", "leave out these folders: names, paths or patterns",
         [](Settings& s, Text v) { addEach(v, s.selection.excludedFolders); }},
    Flag{"exclude-files", "LIST", "leave out these files",
         [](Settings& s, Text v) { addEach(v, s.selection.excludedFiles); }},
    Flag{"I", "DIR", "look for the program's own headers here", include},
    Flag{"D", "NAME[=VALUE]", "define a macro", define},
    Flag{"j", "N", "work on N files at once (default: one for each core)", setThreads},
    Flag{"", "", "Translation"},
    Flag{"hip-kernel-execution-syntax", "", "turn <<<>>> into hipLaunchKernelGGL",
         [](Settings& s, Text) { setLaunchSyntax(s, LaunchSyntax::hip); }},
    Flag{"cuda-kernel-execution-syntax", "", "turn hipLaunchKernelGGL into <<<>>>",
         [](Settings& s, Text) { setLaunchSyntax(s, LaunchSyntax::cuda); }},
    Flag{"roc", "", "use rocBLAS, rocRAND, rocSPARSE and rocSOLVER",
         [](Settings& s, Text) { s.options.roc = true; }},
    Flag{"miopen", "", "use MIOpen for cuDNN, which is the default"},
    Flag{"experimental", "", "guess the names that ROCm lacks, for a newer one",
         [](Settings& s, Text) { s.options.experimental = true; }},
    Flag{"whitelist", "LIST", "neither rename nor report these names",
         [](Settings& s, Text v) { addEach(v, s.options.keptNames); }},
    Flag{"mappings", "FILE", "add your own name mappings, one to a line",
         [](Settings& s, Text v) { s.mappingFiles.push_back(v.str()); }},
    Flag{"fix", "", "also make the edits that are only probably right",
         [](Settings& s, Text) { s.options.fix = true; }},
    Flag{"no-repair", "", "warn of hazards instead of repairing them",
         [](Settings& s, Text) { s.options.repair = false; }},
    Flag{"warp-size", "32|native", "keep warps of 32 lanes (default), or use the whole wavefront", [](Settings& s, Text v) { s.options.nativeWarpSize = v == "native"; }},
    Flag{"offload-arch", "LIST", "the GPUs to port to (default: gfx90a)", addTargets},
    Flag{"rocm-version", "X.Y", "use the names of this ROCm, and no others (default: those of 6.4)", setRocmVersion},
    Flag{"", "", "Reports (on stderr unless a file is named)"},
    Flag{"print-stats", "", "print statistics", turnOn<&Settings::printStatistics>},
    Flag{"print-stats-csv", "", "statistics as CSV", turnOn<&Settings::csvStatistics>},
    Flag{"print-stats-json", "", "statistics as JSON", turnOn<&Settings::jsonStatistics>},
    Flag{"o-stats", "FILE", "write the statistics here: CSV, or JSON for FILE.json", store<&Settings::statisticsFile>},
    Flag{"sarif", "FILE", "write the findings for code scanning", store<&Settings::sarifFile>},
    Flag{"html", "FILE", "write a page of the changes and of what is left to do", store<&Settings::htmlFile>},
    Flag{"quiet-warnings", "", "print no warnings or notes", turnOn<&Settings::quiet>},
    Flag{"all-findings", "", "show every repeat of a cause on a terminal too", turnOn<&Settings::allFindings>},
    Flag{"disable", "LIST", "silence these rules", disable},
    Flag{"Werror", "", "exit 1 if there is a warning", turnOn<&Settings::warningsAreErrors>},
    Flag{"", "", "Compilers (flags after -- go to them)"},
    Flag{"no-analyze", "", "never parse with Clang; warn where only a parse could tell",
         [](Settings& s, Text) { s.options.analysis = Analysis::never; }},
    Flag{"analyze", "", "also parse for faults that the HIP compiler would report",
         [](Settings& s, Text) { s.options.analysis = Analysis::always; }},
    Flag{"p", "PATH", "take flags from this compile_commands.json", storeTool<&Toolchain::buildFolder>},
    Flag{"verify", "", "compile the translation, and show errors at their CUDA lines", turnOn<&Settings::verify>},
    Flag{"rocm-path", "DIR", "ROCm", storeTool<&Toolchain::rocmPath>},
    Flag{"hip-compiler", "COMMAND", "for -verify (default: $HIPCXX, or ROCm's hipcc)", storeTool<&Toolchain::hipCompiler>},
    Flag{"", "", "Information"},
    Flag{"list-rules", "", "list the rules", turnOn<&Settings::listRules>},
    Flag{"list-mappings", "", "list each CUDA name, and what it becomes", turnOn<&Settings::listMappings>},
    Flag{"version", "", "print the version", turnOn<&Settings::showVersion>},
    Flag{"help", "", "print this", turnOn<&Settings::showHelp>},
    Flag{"h", "", "", turnOn<&Settings::showHelp>},
    Flag{"extra-arg", "FLAG", "", [](Settings& s, Text v) { s.toolchain.flags.push_back(v.str()); }},
    Flag{"default-preprocessor"}, Flag{"skip-excluded-preprocessor-conditional-blocks"}, Flag{"amap"},
    Flag{"no-undocumented-features"}, Flag{"no-warnings-on-undocumented-features"}, Flag{"save-temps"},
    Flag{"v"}, Flag{"cuda-gpu-arch", "ARCH"}, Flag{"temp-dir", "DIR"}, Flag{"cuda-path", "DIR"},
    Flag{"clang-resource-directory", "DIR"}};
// clang-format on

hiplab::CommandLine takeApart(std::span<const char* const> arguments) try {
  std::vector<hiplab::Option> options;
  for (const Flag& flag : kFlags) {
    // As for a compiler, the value may follow these at once.
    const char letter = isOneOf(flag.name, {"I", "D", "j"}) ? flag.name[0] : '\0';
    if (!flag.name.empty()) options.push_back({flag.name, flag.value, flag.help, letter});
  }
  return {"hipify-cpp",
          options,
          {arguments.begin(), arguments.end()},
          hiplab::CommandLine::Dashes::oneOrTwo};
} catch (const hiplab::Error& error) {
  const auto [cause, remedy] = Text(error.what()).split("; ");
  refuse(cause.str(), remedy.empty() ? "see hipify-cpp --help" : remedy.str());
}

void checkConsistent(const Settings& s) {
  if (s.showHelp || s.showVersion || s.listRules || s.listMappings) return;
  if (s.selection.paths.empty())
    refuse("no input files", "name a file or a folder, or see hipify-cpp --help");
  if (int{s.inPlace} + int{!s.outputFile.empty()} + int{!s.selection.outputFolder.empty()} > 1) {
    refuse("-o, -o-dir and -inplace contradict each other", "give one");
  }
  if (s.csvStatistics && s.jsonStatistics)
    refuse("-print-stats-csv and -print-stats-json contradict each other", "give one");
  if ((s.inPlace || s.verify) && llvm::is_contained(s.selection.paths, "-")) {
    refuse("-inplace and -verify need a file, not standard input", "name one");
  }
}

}  // namespace

Settings parseCommandLine(std::span<const char* const> arguments) {
  Settings settings;
  const std::vector<std::string> usualTargets = std::exchange(settings.options.targets, {});
  const hiplab::CommandLine line = takeApart(arguments);
  for (const auto& [name, value] : line.given()) {
    const Flag& flag = *std::ranges::find(kFlags, name, &Flag::name);
    if (!flag.value.empty() && value.empty())
      refuse(concat("--", name, " needs a value: ", flag.value));
    flag.apply(settings, value);
  }
  settings.selection.paths = line.operands();
  llvm::append_range(settings.toolchain.flags, line.rest());
  if (settings.options.targets.empty()) settings.options.targets = usualTargets;
  if (settings.outputFile == "-") settings.outputFile.clear();
  settings.selection.followLinks = !settings.inPlace;
  checkConsistent(settings);
  return settings;
}

std::string helpText() {
  constexpr std::size_t kHelpColumn = 34;
  std::string text =
      "usage: hipify-cpp [options] FILE|FOLDER... [-- compiler flags]\n\n"
      "Translates CUDA to HIP, and reports what a rename cannot fix. Options take one dash or "
      "two.\n"
      "Exit status: 0 done; 1 a file failed, or --check or --Werror did; 2 a wrong command line.\n";
  for (const Flag& flag : kFlags) {
    if (flag.name.empty()) {
      text += concat("\n", flag.help, ":\n");
    } else if (!flag.help.empty()) {
      std::string usage =
          concat(flag.name.size() == 1 ? "  -" : "  --", flag.name, " ", flag.value);
      usage.resize(std::max(kHelpColumn, usage.size() + 1), ' ');
      text += concat(usage, flag.help, "\n");
    }
  }
  return text;
}

}  // namespace hipify
