#include "hipify/build_files/make/translate.h"

#include <list>

#include "hipify/build_files/flags.h"
#include "hipify/build_files/make/plan.h"

namespace hipify::make {
namespace {

constexpr std::string_view kRocm = "$(ROCM_PATH)";

// The first word outside comments and messages that holds one of `parts`.
std::string_view findMention(const Makefile& file, std::initializer_list<std::string_view> parts) {
  std::string_view found;
  const auto consider = [&](std::string_view text) {
    for (const std::string_view part : parts) {
      if (contains(text, part) && (found.empty() || text.data() < found.data())) found = text;
    }
  };
  for (const Assignment& assignment : file.assignments) consider(assignment.name);
  forEachList(file, [&](const Words& words, const Expansion*) {
    if (!words.empty() && isOneOf(words[0].text, {"echo", "printf"})) return;
    for (const Word& word : words) {
      if (word.expansions.empty() || word.expansions[0].function.empty()) consider(word.text);
    }
  });
  return found;
}

class FileTranslator {
 public:
  FileTranslator(const ParsedFile& parsed, const Plan& plan)
      : file_(parsed.file), syntax_(parsed.syntax), plan_(plan) {}

  void translate() {
    if (!findMention(syntax_, {"hipcc", "HIP_PLATFORM", "--offload-arch", "amdhip64", "ROCM_PATH"})
             .empty()) {
      if (const std::string_view nvcc = findMention(syntax_, {"nvcc"}); isNvcc(unquoted(nvcc)))
        file_.warnOfBothVendors(nvcc);
      return;
    }
    forEachList(syntax_,
                [this](const Words& words, const Expansion* call) { translateWords(words, call); });
    const std::string_view text = file_.text;
    for (auto entry = plan_.additions.upper_bound(text.data());
         entry != plan_.additions.upper_bound(text.data() + text.size()); ++entry) {
      for (const std::string& flags : entry->second)
        file_.insertAfter({entry->first, 0}, " " + flags);
    }
    if (plan_.implicitCompiles.contains(&file_))
      file_.insertAfter(text, concat("\noverride CPPFLAGS += ", kHostFlags, "\n"));
    defineSettings();
  }

 private:
  [[nodiscard]] Uses usesOf(const Word& word) const {
    const auto found = plan_.uses.find(word.text.data());
    return found == plan_.uses.end() ? Uses{} : found->second;
  }

  // A list that no known command reads is nvcc's if it has a flag that only nvcc has.
  [[nodiscard]] Reader readerOfUnused(const Words& words) const {
    for (std::size_t i = 0; i < words.size(); ++i) {
      const std::string_view word = words[i].text;
      const std::string_view next = i + 1 < words.size() ? words[i + 1].text : "";
      if (translateFlag(word, next, Reader::unknown, file_.options) &&
          !translateFlag(word, next, Reader::hostCompiler, file_.options))
        return Reader::nvcc;
    }
    return Reader::unknown;
  }

  void translateWords(const Words& words, const Expansion* call) {
    const Reader unused = commandsOf(words).size() > 1 ? Reader::unknown : readerOfUnused(words);
    for (std::size_t i = 0; i < words.size(); ++i) {
      const Word& word = words[i];
      const Uses uses = usesOf(word);
      if (uses.hipcc || isDone(word)) continue;
      if (uses.otherProgram && !uses.nvcc && !uses.hostCompiler) {
        translateArgument(words, word, call, uses);
        continue;
      }
      const Reader reader = uses.nvcc           ? Reader::nvcc
                            : uses.hostCompiler ? Reader::hostCompiler
                                                : unused;
      const bool hasNext = i + 1 < words.size();
      const auto change =
          translateFlag(word.text, hasNext ? words[i + 1].text : "", reader, file_.options);
      if (!change) {
        translateWord(word, call, uses);
        // Its value is the linker's flag.
        if (word.text == "-Xlinker" && hasNext) translateWord(words[++i], call, uses);
        continue;
      }
      std::string_view replaced = spanOf(word.text, words[change->takesNextWord ? ++i : i].text);
      // The function's other argument holds the values of the flag.
      if (call && call->function == "addprefix" && &words == call->arguments.data()) {
        if (change->namesTargets || (change->flags.empty() && !change->passesValueOn))
          replaced = call->text;
      }
      file_.replace(replaced, change->namesTargets ? targetFlag(words) : withPaths(change->flags));
      if (!change->warning.empty()) file_.warn(word.text, change->warning, change->help);
      done_[replaced.data()] = replaced.size();
    }
  }

  [[nodiscard]] bool isDone(const Word& word) const {
    auto entry = done_.upper_bound(word.text.data());
    if (entry == done_.begin()) return false;
    --entry;
    return word.text.data() < entry->first + entry->second;
  }

  std::string_view targetFlag(const Words& words) {
    return namedTargets_.insert(&words).second ? kTargetFlag : "";
  }

  static std::string withPaths(std::string flags) {
    if (const std::string_view folder = toolkitFolderIn(flags); !folder.empty()) {
      flags.replace(folder.data() - flags.data(), folder.size(), kRocm);
      if (const std::size_t at = flags.find("/lib64"); at != std::string::npos)
        flags.erase(at + 4, 2);
    }
    return flags;
  }

  // Of a program that is no compiler.
  void translateArgument(const Words& words, const Word& word, const Expansion* call,
                         const Uses& uses) {
    if (word.text.starts_with("-DCMAKE_CUDA_") || word.text.starts_with("-DCUDA_")) {
      file_.warn(word.text, "this passes a setting for CUDA to another build",
                 "pass the setting that its translation reads, such as CMAKE_HIP_ARCHITECTURES");
    }
    if (!isOneOf(words[0].text, {"echo", "printf"})) translateWord(word, call, uses);
  }

  void translateWord(const Word& word, const Expansion* call, const Uses& uses) {
    const std::string_view text = unquoted(word.text);
    const std::size_t equals = text.find('=');
    const bool isPlain = word.expansions.empty() || word.expansions[0].text.data() > text.data();
    if (const auto found = plan_.reordered.find(word.text.data()); found != plan_.reordered.end()) {
      file_.replace(word.text, found->second);
    } else if (uses.isPassedOn && word.expansions.empty() && !uses.hostCompiler) {
      file_.replace(word.text, withPaths(flagsPassedOn(word.text)));
    } else if (isPlain && equals != std::string_view::npos && text[0] != '-') {
      // As in `make CC=nvcc FLAGS="-arch=sm_80"`.
      translateInner(unquoted(text.substr(equals + 1)));
    } else if (text.size() < word.text.size() && text.starts_with('-')) {
      translateInner(text);
    } else if (isNvcc(text)) {
      translateCompiler(text, call, uses);
    } else if (word.expansions.empty() || word.expansions[0].arguments.empty() ||
               uses.isInToolkit) {
      translatePath(file_, text, kRocm, uses.isInToolkit);
    }
  }

  void translateInner(std::string_view text) {
    inner_.push_back(parseWords(text));
    if (inner_.size() < kMaxFindings) translateWords(inner_.back(), nullptr);
  }

  // A command finds hipcc on the PATH, but a test for the file needs its folder.
  void translateCompiler(std::string_view path, const Expansion* call, const Uses& uses) {
    const std::string_view name = baseName(path);
    if (!call && !uses.isTested) return file_.replace(path, "hipcc");
    if (!call && name != path) return file_.replace(path, concat(kRocm, "/bin/hipcc"));
    translatePath(file_, path, kRocm);
    file_.replace(name, "hipcc");
  }

  void defineSettings() {
    // Automake has no `?=`.
    const std::string_view assign = file_.path.ends_with(".am") ? " = " : " ?= ";
    std::string lines;
    if (file_.writes(kRocm)) lines += concat("ROCM_PATH", assign, "/opt/rocm\n");
    if (file_.writes(kTargetFlag)) lines += concat("HIP_ARCH", assign, file_.targets(","), "\n");
    if (!lines.empty()) file_.insertFirst(syntax_.start, lines + "\n");
  }

  BuildFile& file_;
  const Makefile& syntax_;
  const Plan& plan_;
  std::map<const char*, std::size_t> done_;  // What is replaced as a whole.
  std::set<const Words*> namedTargets_;
  std::list<Words> inner_;
};

// Finds the runs of make: each file that no other includes starts one.
class RunFinder {
 public:
  explicit RunFinder(const OpenInclude& open) : open_(open) {}

  std::vector<Run> runsOf(const std::vector<BuildFile*>& files) {
    std::vector<Run> runs;
    for (BuildFile* file : files) {
      Run run;
      read(parsedFile(*file), run);
      runs.push_back(std::move(run));
    }
    std::erase_if(runs, [this](const Run& run) { return included_.contains(run.files[0]); });
    return runs;
  }

  std::map<const BuildFile*, ParsedFile> parsed;

 private:
  const ParsedFile& parsedFile(BuildFile& file) {
    if (!parsed.contains(&file)) parsed.emplace(&file, ParsedFile{file, parse(file.body())});
    return parsed.at(&file);
  }

  void read(const ParsedFile& file, Run& run) {
    run.files.push_back(&file);
    auto assignment = file.syntax.assignments.begin();
    const auto assignBefore = [&](const char* place) {
      for (; assignment != file.syntax.assignments.end() && assignment->name.data() < place;
           ++assignment)
        run.variables.add(*assignment);
    };
    for (const Word& include : file.syntax.includes) {
      assignBefore(include.text.data());
      for (const Value& value : run.variables.expand(include)) {
        BuildFile* found = find(value.text, run.files[0]->file.folder());
        if (!found) continue;
        const ParsedFile& included = parsedFile(*found);
        if (std::ranges::count(run.files, &included) > 0) continue;
        included_.insert(&included);
        read(included, run);
      }
    }
    assignBefore(file.file.text.data() + file.file.text.size());
  }

  [[nodiscard]] BuildFile* find(const std::string& name, std::string_view folder) const {
    const std::size_t unknown = name.find_last_of(")}@");
    if (unknown != std::string::npos) return open_(concat("*", name.substr(unknown + 1)), folder);
    return open_(name.starts_with('/') ? name : concat(folder, name), folder);
  }

  const OpenInclude& open_;
  std::set<const ParsedFile*> included_;
};

}  // namespace

void translate(const std::vector<BuildFile*>& files, const OpenInclude& open, Sources& sources,
               const std::map<std::string, std::string>& configured) {
  RunFinder finder(open);
  std::vector<Run> runs = finder.runsOf(files);
  std::list<Makefile> configurations;
  for (Run& run : runs) {
    const BuildFile& file = run.files[0]->file;
    for (const auto& [folder, assignments] : configured) {
      if (!file.path.starts_with(folder) || !contains(file.name(), ".")) continue;
      for (const Assignment& assignment :
           configurations.emplace_back(parse(assignments)).assignments)
        run.variables.add(assignment);
    }
    for (const Run& parent : runs) {
      const BuildFile& above = parent.files[0]->file;
      if (file.folder() != above.folder() && file.path.starts_with(above.folder()) &&
          std::ranges::any_of(parent.files, [](const ParsedFile* parsed) {
            return contains(parsed->file.text, "\nexport");
          }))
        run.variables.inherit(parent.variables);
    }
  }
  const Plan plan = planOf(runs, sources);
  for (const auto& [file, parsed] : finder.parsed) FileTranslator(parsed, plan).translate();
}

}  // namespace hipify::make
