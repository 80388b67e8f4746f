#include "hipify/build_files/make/plan.h"

#include "hipify/build_files/flags.h"

namespace hipify::make {
namespace {

using Tool = Command::Tool;
using Visit = std::function<void(const Words&, const Expansion*)>;

void visitList(const Words& words, const Expansion* call, const Visit& visit) {
  visit(words, call);
  for (const Word& word : words) {
    for (const Expansion& expansion : word.expansions) {
      if (isListed(expansion.function, " info warning error ")) continue;
      for (const Words& argument : expansion.arguments) visitList(argument, &expansion, visit);
    }
  }
}

bool isRelocatable(const Command& command) {
  return command.tool == Tool::nvcc &&
         (command.mayHave({"-dc", "--device-c", "-rdc=true", "--relocatable-device-code=true"}) ||
          (command.mayHave({"-rdc", "--relocatable-device-code"}) && command.mayHave({"true"})));
}

bool linksDeviceCode(const Command& command) {
  return command.tool == Tool::nvcc && command.mayHave({"-dlink", "--device-link"});
}

bool linksOnHost(const Command& command) {
  return command.tool == Tool::hostCompiler && command.links() &&
         command.anyValue([](const Value& value) {
           return value.text.starts_with("-l") && translateLibrary(value.text.substr(2), {});
         });
}

struct PlacedCommand : Command {
  BuildFile* file;
};

// What the runs in one folder, and in those below it, do with their objects.
struct Linking {
  bool isRelocatable = false;
  bool isOnHost = false;
  std::set<std::string, std::less<>> deviceLinks;  ///< The files that -dlink makes.
};

class RunPlanner {
 public:
  RunPlanner(const Run& run, Sources& sources, Plan& plan)
      : folder(run.files[0]->file.folder()), run_(run), sources_(sources), plan_(plan) {
    for (const ParsedFile* parsed : run.files) {
      for (const Rule& rule : parsed->syntax.rules) {
        for (const Words& line : rule.recipe) addCommands(line, &rule, parsed->file);
      }
      noteImpliedSources(*parsed);
      forEachList(parsed->syntax, [&](const Words& words, const Expansion* call) {
        if (call && call->function == "shell") addCommands(words, nullptr, parsed->file);
        for (const Word& word : words) notePath(word, call);
      });
    }
  }

  const std::string_view folder;

  void addTo(Linking& linking) const {
    for (const Command& command : commands_) {
      linking.isRelocatable |= isRelocatable(command);
      linking.isOnHost |= linksOnHost(command);
      if (linksDeviceCode(command))
        linking.deviceLinks.insert(command.output().empty() ? "a_dlink.o" : command.output());
    }
  }

  void complete(const Linking& linking) {
    for (const PlacedCommand& command : commands_) {
      if (command.tool == Tool::nvcc) completeNvcc(command, linking);
      if (command.tool == Tool::hostCompiler) completeHostCompiler(command);
      if (command.links() && (command.tool == Tool::nvcc || linksOnHost(command)))
        completeLink(command, linking);
      if (baseName(command.program) == "ar" && positionOfDeviceLink(command, linking) > 0) {
        command.file->warn(command.words[0].text,
                           "what -dlink made is now a library, which cannot go into another",
                           "copy it, and add the other objects to the copy");
      }
    }
    noteImplicitCompiles();
  }

 private:
  void addCommands(const Words& line, const Rule* rule, BuildFile& file) {
    for (const std::span<const Word> words : commandsOf(line)) {
      PlacedCommand command{{words, rule, run_.variables}, &file};
      if (command.tool == Tool::unknown) identifyByFlags(command);
      // Clang compiles CUDA too.
      if (command.tool == Tool::hostCompiler && command.anyValue([](const Value& value) {
            return value.text.starts_with("--cuda-gpu-arch");
          })) {
        file.warn(command.words[0].text, "this compiles CUDA with Clang", "use hipcc in its place");
      }
      warnOfTool(file, command.words[0].text, command.program);
      if (command.tool == Tool::nvcc && command.mayHave({"--version", "-V"}) && !rule) {
        file.warn(command.words[0].text,
                  "this reads nvcc's version, and hipcc prints its own otherwise",
                  "check what the build decides by it");
      }
      noteUses(command, rule);
      commands_.push_back(std::move(command));
    }
  }

  // The program comes from the environment, or from a file that is not among the inputs.
  static void identifyByFlags(PlacedCommand& command) {
    const bool compilesCuda = command.mayHave({"-c", "-o", "-dc"}) &&
                              std::ranges::any_of(command.sources(), [](const std::string& name) {
                                return name.ends_with(".cu");
                              });
    if (!compilesCuda) return;
    command.tool = Tool::nvcc;
    command.file->warn(command.words[0].text,
                       concat("cannot tell what ", quote(command.words[0].text), " is set to"),
                       "it compiles CUDA, so set it to hipcc");
  }

  void noteUses(const Command& command, const Rule* rule) {
    // These pass their arguments on to programs that are not known here.
    const bool isOther =
        command.tool == Tool::other &&
        !isListed(baseName(command.program), " make gmake libtool sh bash export ");
    const bool tests = isListed(command.program, " test [ ls ");
    for (const Word* word : command.reached) {
      Uses& uses = plan_.uses[word->text.data()];
      uses.nvcc |= command.tool == Tool::nvcc;
      uses.hipcc |= command.tool == Tool::hipcc;
      uses.hostCompiler |= command.tool == Tool::hostCompiler;
      // Printing a variable says nothing of its readers.
      uses.otherProgram |=
          isOther && (!isListed(command.program, " echo printf ") ||
                      (word >= &command.words.front() && word <= &command.words.back()));
      uses.isTested |= tests;
    }
    if (command.tool != Tool::nvcc) return;
    for (std::size_t i = 0; i < command.reached.size(); ++i) {
      const std::string_view text = command.reached[i]->text;
      if (!text.starts_with("-Xcompiler") && !text.starts_with("--compiler-options")) continue;
      const bool isJoined = contains(text, "=");
      if (!isJoined && i + 1 == command.reached.size()) continue;
      std::vector<const Word*> passed;
      run_.variables.expand(*command.reached[isJoined ? i : i + 1], rule, &passed);
      for (const Word* word : passed) plan_.uses[word->text.data()].isPassedOn = true;
    }
  }

  void notePath(const Word& word, const Expansion* call) {
    if (word.expansions.empty()) return;
    const bool isTested = call && isListed(call->function, " wildcard realpath ");
    if (!isTested && !contains(word.text, "/lib64") && !contains(word.text, "/targets/")) return;
    std::vector<const Word*> reached;
    for (const Value& value : run_.variables.expand(word, nullptr, &reached)) {
      plan_.uses[word.text.data()].isInToolkit |=
          !toolkitFolderIn(value.text).empty() || contains(value.text, "nvcc");
    }
    for (const Word* part : reached) plan_.uses[part->text.data()].isTested |= isTested;
  }

  void add(const Word& word, std::string_view flags) {
    std::vector<std::string>& additions = plan_.additions[word.text.data() + word.text.size()];
    if (std::ranges::count(additions, flags) == 0) additions.emplace_back(flags);
  }

  // A pattern also stands for sources in other folders, whose objects are prerequisites here.
  Needs needsOf(const std::vector<std::string>& names) {
    Needs needs;
    for (const std::string& name : names) {
      needs |= sources_.needsOf(folder, name);
      if (!contains(name, "%")) continue;
      for (const std::string& implied : impliedSources_) {
        if (implied.ends_with(name.substr(name.rfind('.'))))
          needs |= sources_.needsOf(folder, implied);
      }
    }
    return needs;
  }

  void completeNvcc(const Command& command, const Linking& linking) {
    if (command.mayHave({"--version", "-V", "--help"}) || command.words.size() < 2) return;
    const Word& program = command.words[0];
    std::vector<std::string> sources = command.sources();
    const bool linksOnly = sources.empty() && (command.links() || linksDeviceCode(command));
    if ((!linksOnly || linking.isRelocatable) &&
        !command.alwaysHas({"-arch", "--gpu-architecture", "-gencode", "--generate-code"}))
      add(program, kTargetFlag);
    // ROCm's compiler, unlike most others, may not make position-independent programs by itself.
    if (linking.isOnHost && !linksOnly && !command.links() &&
        !command.alwaysHas({"-fPIC", "-fpic"}) &&
        command.mayHave({"-c", "-dc", "--compile", "--device-c"}))
      add(program, "-fPIC");
    if (linksDeviceCode(command) && command.output().empty())
      add(command.words.back(), "-o a_dlink.o");
    // hipcc compiles these as C, with nothing of HIP's.
    std::erase_if(sources, [](const std::string& name) { return !name.ends_with(".c"); });
    if (needsOf(sources).runtime) add(program, kHostFlags);
    if (command.links() || linksDeviceCode(command)) separateObjects(command);
  }

  // hipcc puts `-x hip` before a source, after which Clang takes every object for a source too.
  // Once hipcc has seen a `-x` it adds no more, so a later source needs its own.
  void separateObjects(const Command& command) {
    bool followsSource = false;
    bool namedLanguage = false;
    for (std::size_t i = 1; i < command.words.size(); ++i) {
      if (!command.isInput(i)) continue;
      const Values& values = command.values[i];
      const auto source = std::ranges::find_if(values, isSource, &Value::text);
      const bool hasSource = source != values.end();
      if (hasSource && namedLanguage && !followsSource)
        add(command.words[i - 1], source->text.ends_with(".c") ? "-x c" : "-x hip");
      followsSource |= hasSource;
      if (!followsSource || std::ranges::none_of(values, isObject, &Value::text)) continue;
      if (hasSource) {
        constexpr std::string_view kSources = "%.cu %.cpp %.cc %.cxx %.c,";
        const std::string_view word = command.words[i].text;
        plan_.reordered[word.data()] =
            concat("$(filter ", kSources, word, ") -x none $(filter-out ", kSources, word, ")");
      } else {
        add(command.words[i - 1], "-x none");
      }
      followsSource = false;
      namedLanguage = true;
    }
  }

  void completeHostCompiler(const Command& command) {
    std::vector<std::string> sources = command.sources();
    if (sources.empty() && !command.links() && command.mayHave({"-c"}))
      sources = {"%.c", "%.cc", "%.cpp", "%.cxx"};
    if (sources.empty()) return;
    const bool namesToolkit = command.anyValue([](const Value& value) {
      return value.text.starts_with("-I") && !toolkitFolderIn(value.text).empty();
    });
    if (namesToolkit || needsOf(sources).runtime) add(command.words[0], kHostFlags);
  }

  static std::size_t positionOfDeviceLink(const Command& command, const Linking& linking) {
    for (std::size_t i = 1; i < command.words.size(); ++i) {
      for (const Value& value : command.values[i]) {
        if (command.isInput(i) && linking.deviceLinks.contains(baseName(value.text))) return i;
      }
    }
    return 0;
  }

  // The linked device code is now in a library, which must be searched after all the objects.
  void moveDeviceLink(const Command& command, std::size_t position, const Linking& linking) {
    std::string name;
    std::size_t lastObject = 0;
    for (std::size_t i = position; i < command.words.size(); ++i) {
      for (const Value& value : command.values[i]) {
        if (linking.deviceLinks.contains(baseName(value.text))) {
          name = baseName(value.text);
        } else if (!name.empty() && command.isInput(i) && isObject(value.text)) {
          lastObject = i;
        }
      }
    }
    if (lastObject == 0) return;
    const std::string_view word = command.words[position].text;
    const bool isAlone = command.values[position].size() == 1;
    const std::string arguments = concat(" %", name, ",", word, ")");
    plan_.reordered[word.data()] = isAlone ? "" : "$(filter-out" + arguments;
    add(command.words[lastObject], isAlone ? std::string(word) : "$(filter" + arguments);
  }

  void completeLink(const Command& command, const Linking& linking) {
    if (command.words.size() < 2) return;
    const Word& program = command.words[0];
    const Word& last = command.words.back();
    const bool isHipcc = command.tool == Tool::nvcc;
    if (!isHipcc) add(program, "-L$(ROCM_PATH)/lib");
    if (const std::size_t position = positionOfDeviceLink(command, linking)) {
      moveDeviceLink(command, position, linking);
    } else if (isHipcc && linking.isRelocatable &&
               !command.alwaysHas({"-rdc=true", "--relocatable-device-code=true"})) {
      add(program, "-fgpu-rdc");
    }
    if (!isHipcc && !command.alwaysHas({"-lcudart"}) && !command.mayHave({"-lcuda"}))
      add(last, "-lamdhip64");
    if (needsRoctx() && !command.alwaysHas({"-lnvToolsExt"})) add(last, "-lroctx64");
  }

  bool needsRoctx() {
    if (needsRoctx_) return *needsRoctx_;
    Needs needs;
    for (const Command& command : commands_) needs |= needsOf(command.sources());
    needsRoctx_ = needs.roctx;
    return needs.roctx;
  }

  [[nodiscard]] bool hasRecipeFor(std::string_view source) const {
    const std::string_view extension = source.substr(source.rfind('.'));
    return std::ranges::any_of(commands_, [&](const Command& command) {
      return std::ranges::any_of(command.sources(), [&](const std::string& name) {
        return baseName(name) == baseName(source) ||
               (name.ends_with(extension) && name.find_first_of("%*$") != std::string::npos);
      });
    });
  }

  void noteImpliedSources(const ParsedFile& parsed) {
    for (const Rule& rule : parsed.syntax.rules) {
      for (const Word& word : rule.prerequisites) {
        for (const Value& value : run_.variables.expand(word)) {
          if (!value.text.ends_with(".o") || contains(value.text, "%")) continue;
          for (const char* extension : {"c", "cc", "cpp", "cu"})
            impliedSources_.insert(value.text.substr(0, value.text.size() - 1) + extension);
        }
      }
    }
    for (const Assignment& assignment : parsed.syntax.assignments) {
      if (!parsed.file.path.ends_with(".am") || !assignment.name.ends_with("_SOURCES")) continue;
      for (const Word& word : assignment.value) impliedSources_.emplace(word.text);
    }
  }

  // Make compiles a source that has no recipe with a rule of its own.
  void noteImplicitCompiles() {
    for (const std::string& name : impliedSources_) {
      if (isSource(name) && !name.ends_with(".cu") && sources_.needsOf(folder, name).runtime &&
          !hasRecipeFor(name))
        plan_.implicitCompiles.insert(&run_.files[0]->file);
    }
  }

  const Run& run_;
  Sources& sources_;
  Plan& plan_;
  std::vector<PlacedCommand> commands_;
  std::set<std::string> impliedSources_;  // By the names of objects, and by Automake's lists.
  std::optional<bool> needsRoctx_;
};

}  // namespace

void forEachList(const Makefile& file, const Visit& visit) {
  for (const Assignment& assignment : file.assignments) visitList(assignment.value, nullptr, visit);
  for (const Words& words : file.expressions) visitList(words, nullptr, visit);
  for (const Rule& rule : file.rules) {
    for (const Words& line : rule.recipe) visitList(line, nullptr, visit);
  }
}

Plan planOf(const std::vector<Run>& runs, Sources& sources) {
  Plan plan;
  std::vector<RunPlanner> planners;
  planners.reserve(runs.size());
  for (const Run& run : runs) planners.emplace_back(run, sources, plan);
  for (RunPlanner& planner : planners) {
    // Objects are often compiled in one folder, and linked in another above it.
    Linking linking;
    Linking above;
    for (const RunPlanner& other : planners) {
      if (other.folder.starts_with(planner.folder)) other.addTo(linking);
      if (planner.folder.starts_with(other.folder)) other.addTo(above);
    }
    linking.isOnHost |= above.isOnHost;
    planner.complete(linking);
  }
  return plan;
}

}  // namespace hipify::make
