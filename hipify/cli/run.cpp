#include "hipify/cli/run.h"

#include <llvm/Support/Threading.h>
#include <unistd.h>

#include <condition_variable>
#include <mutex>

#include "hipify/cli/build_inputs.h"
#include "hipify/cli/clashes.h"
#include "hipify/cli/reporter.h"
#include "hipify/compiler/compile_flags.h"
#include "hipify/compiler/verify.h"
#include "hipify/project/parallel.h"
#include "hipify/source/failure.h"

namespace hipify {
namespace {

// Files in work or waiting to be shown hold at most this much text, or one larger file.
constexpr std::uint64_t kMaxBytesInFlight = 4 << 20;

std::vector<std::string> sourcesAmong(const std::vector<Input>& inputs) {
  std::vector<std::string> sources;
  for (const Input& input : inputs) {
    if (input.kind == FileKind::source) sources.push_back(input.realPath);
  }
  return sources;
}

bool isCompiled(const Input& input) {
  return input.kind == FileKind::source &&
         isOneOf(llvm::StringRef(input.path).rsplit('.').second.lower(),
                 {"cu", "cpp", "cc", "cxx", "hip"});
}

class Run {
 public:
  Run(const Settings& settings, const std::vector<Input>& inputs, const CompileFlags& flags,
      const TranslatedBuild& build)
      : settings_(settings),
        inputs_(inputs),
        flags_(flags),
        build_(build),
        reporter_(settings, inputs),
        includers_(sourcesAmong(inputs), &originals_),
        threads_(inputs.size() < 2
                     ? 1
                     : llvm::hardware_concurrency(settings.threads).compute_thread_count()) {}

  /// `structure` has the folders and links of an output tree.
  int all(std::span<const Input> structure) {
    if (settings_.verify) verifyAll();
    if (settings_.writesFiles() && !settings_.selection.outputFolder.empty()) {
      tree_.emplace(settings_.selection.outputFolder);
      for (const Input& input : structure) attempt([&] { tree_->mirror(input); });
    }
    forEachInput([this](Headers& headers, std::size_t number) { runInOrder(headers, number); });
    for (const auto& [path, header] : supportHeaders_.all()) attempt([&] { deliver(header); });
    if (tree_) tree_->finish();
    return reporter_.finish();
  }

 private:
  template <typename Work>
  void attempt(const Work& work) try {
    work();
  } catch (const Failure& failure) {
    const std::scoped_lock lock(mutex_);
    reporter_.fail(failure.what());
  }

  void deliver(const SupportHeaders::Header& header) {
    reporter_.add(deliverSupportHeader(header, settings_, tree_ ? &*tree_ : nullptr));
  }

  template <typename Work>
  void forEachInput(const Work& work) {
    const auto makeHeaders = [this] {
      return Headers(settings_.options.environment.includeFolders, &originals_);
    };
    forEachInParallel(inputs_.size(), threads_, makeHeaders,
                      [&](Headers& headers, std::size_t number) {
                        headers.trim();
                        work(headers, number);
                      });
  }

  [[nodiscard]] Options optionsOf(const Input& input) const {
    Options options = settings_.options;
    options.environment.flags = flags_.forParse(input.realPath);
    return options;
  }

  // A header is compiled as part of the sources that include it, unless it stands alone.
  void verifyAll() {
    compiler_ = findHipCompiler(settings_.toolchain);
    if (compiler_.empty())
      throw Failure("hipify-cpp", "--verify found no HIP compiler",
                    "load ROCm's module, or name one with --hip-compiler");
    const bool hasSources = std::ranges::any_of(inputs_, isCompiled);
    forEachInput([&](Headers& headers, std::size_t number) {
      const Input& input = inputs_[number];
      if (input.bytes != 0 && (hasSources ? isCompiled(input) : input.kind == FileKind::source))
        attempt([&] { verifyUnit(input, headers); });
    });
  }

  void verifyUnit(const Input& input, Headers& headers) {
    const Overlay overlay = translateUnit(input.realPath, optionsOf(input), {headers, includers_});
    std::vector<CompileError> errors = verify(input.realPath, overlay, compiler_,
                                              flags_.of(input.realPath), settings_.options.targets);
    const std::scoped_lock lock(mutex_);
    for (CompileError& error : errors) {
      if (std::ranges::count(inputs_, error.realPath, &Input::realPath) == 0) {
        const std::string text = readSourceText(error.realPath);
        error.finding.message +=
            concat(" (in ", place(error.realPath, Lines(text).position(error.finding.offset)), ")");
        error = {input.realPath,
                 {error.finding.rule, Severity::error, 0, 1, error.finding.message}};
      }
      std::vector<Finding>& known = errors_[error.realPath];
      const auto isSame = [&](const Finding& other) {
        return other.offset == error.finding.offset && other.message == error.finding.message;
      };
      if (std::ranges::none_of(known, isSame)) known.push_back(std::move(error.finding));
    }
    if (!errors.empty()) unverified_.insert(input.realPath);
  }

  // Outcomes are shown in the inputs' order, whichever thread finishes first.
  void runInOrder(Headers& headers, std::size_t number) {
    static const std::vector<Finding> noErrors;
    const Input& input = inputs_[number];
    std::unique_lock lock(mutex_);
    progress_.wait(lock, [&] {
      return number == shown_ || bytesInFlight_ + input.bytes <= kMaxBytesInFlight;
    });
    bytesInFlight_ += input.bytes;
    lock.unlock();

    const auto errors = errors_.find(input.realPath);
    Options options = optionsOf(input);
    options.supportHeader = supportHeaders_.pathFrom(input);
    Outcome outcome = runJob({input,
                              settings_,
                              options,
                              {headers, includers_},
                              originals_,
                              tree_ ? &*tree_ : nullptr,
                              supportHeaders_,
                              errors == errors_.end() ? noErrors : errors->second,
                              colour_,
                              build_});
    if (outcome.failure.empty() && unverified_.contains(input.realPath)) {
      outcome.failure = Failure(input.path, "its translation does not compile",
                                "port by hand the lines marked [verify]")
                            .what();
    }

    lock.lock();
    waiting_.emplace(number, std::move(outcome));
    for (; !waiting_.empty() && waiting_.begin()->first == shown_; ++shown_) {
      reporter_.add(std::move(waiting_.extract(waiting_.begin()).mapped()));
      bytesInFlight_ -= inputs_[shown_].bytes;
    }
    progress_.notify_all();
  }

  const Settings& settings_;
  const std::vector<Input>& inputs_;
  const CompileFlags& flags_;
  const TranslatedBuild& build_;
  Reporter reporter_;
  SupportHeaders supportHeaders_{settings_};
  Originals originals_;
  Includers includers_;
  const unsigned threads_;
  const bool colour_ = stderrIsTerminal() && !std::getenv("NO_COLOR");

  std::optional<OutputTree> tree_;
  std::vector<std::string> compiler_;
  std::map<std::string, std::vector<Finding>> errors_;
  std::set<std::string> unverified_;

  std::mutex mutex_;
  std::condition_variable progress_;
  std::map<std::size_t, Outcome> waiting_;
  std::size_t shown_ = 0;
  std::uint64_t bytesInFlight_ = 0;
};

}  // namespace

int run(Settings settings) {
  std::vector<Input> inputs = findInputs(settings.selection);
  const TranslatedBuild build = translateBuildInputs(settings, inputs);
  refuseClashingOutputs(settings, inputs);
  const auto isStructure = [](const Input& input) {
    return input.failure.empty() &&
           (input.kind == FileKind::folder || input.kind == FileKind::link);
  };
  std::vector<Input> structure;
  std::ranges::copy_if(inputs, std::back_inserter(structure), isStructure);
  std::erase_if(inputs, isStructure);
  if (inputs.empty())
    print(STDERR_FILENO, "hipify-cpp: note: there is no source or build file among the inputs\n");
  const CompileFlags flags(settings.toolchain);
  settings.options.environment.includeFolders = flags.includeFolders();
  return Run(settings, inputs, flags, build).all(structure);
}

}  // namespace hipify
