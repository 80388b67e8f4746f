#include "hipify/cli/job.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>

#include <chrono>

#include "hipify/project/files.h"
#include "hipify/report/diagnostics.h"
#include "hipify/report/text.h"
#include "hipify/source/failure.h"
#include "hipify/source/words.h"
#include "hipify/supplied/supplied.h"

namespace hipify {
namespace {

void write(const Job& job, std::string_view original, std::string_view text, Outcome& outcome) {
  const Settings& settings = job.settings;
  if (job.tree) {
    const std::string note = job.tree->write(job.input, text);
    if (!note.empty()) outcome.diagnostics += forTerminal(note) + "\n";
  } else if (!settings.inPlace && realPath(settings.outputFile) != job.input.realPath) {
    writeAtomically(settings.outputFile, text);
  } else if (text != original) {
    job.originals.keep(job.input.realPath, original);
    replaceInPlace(job.input.path, original, text, !settings.noBackup);
  }
}

void copy(const Job& job, Outcome& outcome) {
  const auto file = llvm::MemoryBuffer::getFile(job.input.path, false, false);
  if (!file)
    throw Failure(job.input.path, "cannot read the file: " + file.getError().message(),
                  "check its permissions, or leave it out with -exclude-files");
  write(job, (*file)->getBuffer(), (*file)->getBuffer(), outcome);
}

// Empty if the translation is not written to a file.
std::string outputPathOf(const Input& input, const Settings& settings) {
  if (!settings.writesFiles()) return {};
  if (settings.inPlace) return input.path;
  if (!settings.outputFile.empty()) return settings.outputFile;
  return concat(llvm::StringRef(settings.selection.outputFolder).rtrim('/'), "/", input.output);
}

void reportFindings(const Input& input, const Settings& settings, const Lines& lines,
                    const Translation& translation, bool colour, Outcome& outcome) {
  const bool listsNotes = !settings.sarifFile.empty() || !settings.htmlFile.empty();
  const Lines after(translation.text);
  const Locator locator(input.path, lines, outputPathOf(input, settings), after, translation.edits);
  for (Finding finding : translation.findings) {
    if (settings.warningsAreErrors && finding.severity == Severity::warning)
      finding.severity = Severity::error;
    const bool isNote = finding.severity == Severity::note;
    if (listsNotes || !isNote) outcome.findings.push_back(locator.locate(finding));
    if (settings.quiet && finding.severity != Severity::error) continue;
    std::string text = formatDiagnostic(input.path, lines, finding, colour);
    if (!isNote && settings.writesFiles()) {
      text += formatOutputPlace(outcome.findings.back().outputPath,
                                after.position(locator.outputOffset(finding.offset)), colour);
    }
    outcome.shownFindings.push_back({causeKey(finding), std::move(text)});
  }
}

void report(const Input& input, const Settings& settings, std::string_view original,
            const Translation& translation, bool colour, Outcome& outcome) {
  const bool wantsStatistics = settings.printStatistics || settings.csvStatistics ||
                               settings.jsonStatistics || !settings.statisticsFile.empty() ||
                               !settings.htmlFile.empty();
  if (!wantsStatistics && !settings.diff && translation.findings.empty()) return;
  const Lines lines(original);
  if (!translation.findings.empty())
    reportFindings(input, settings, lines, translation, colour, outcome);
  if (translation.findings.size() >= kMaxFindings && !settings.quiet) {
    outcome.diagnostics += concat(forTerminal(input.path), ": note: only the first ",
                                  std::to_string(kMaxFindings), " findings are shown\n");
  }
  if (wantsStatistics) outcome.statistics = statisticsOf(input.path, original, lines, translation);
  if (!settings.diff && settings.htmlFile.empty()) return;
  const Lines after(translation.text);
  const std::vector<Hunk> hunks = hunksOf(lines, after, translation.edits);
  if (settings.diff) outcome.out = formatUnifiedDiff(input.path, lines, after, hunks);
  if (!settings.htmlFile.empty()) outcome.comparison = formatComparison(lines, after, hunks);
}

void deliver(const Job& job, std::string_view original, Translation translation, Outcome& outcome) {
  const Input& input = job.input;
  const Settings& settings = job.settings;
  outcome.changed = translation.text != original;
  outcome.warnings = translation.warnings;
  report(input, settings, original, translation, job.colour, outcome);
  outcome.references = std::move(translation.references);
  if (settings.writesFiles()) write(job, original, translation.text, outcome);
  if (settings.check && outcome.changed)
    outcome.diagnostics +=
        concat(forTerminal(input.path),
               ": error: this file is not translated yet; run hipify-cpp -inplace on it\n");
  // A folder's build files would not be told apart from its sources there.
  if (settings.writesToStdout() && (input.kind == FileKind::source ||
                                    llvm::is_contained(settings.selection.paths, input.path))) {
    outcome.out = std::move(translation.text);
  }
  outcome.translated = true;
}

void deliverBuildFile(const Job& job, Outcome& outcome) {
  const auto file = job.build.files.find(job.input.realPath);
  if (file != job.build.files.end())
    return deliver(job, file->second.original, file->second.translation, outcome);
  // It could not be read, and a second try says why.
  readSourceText(job.input.path);
  throw Failure(job.input.path, "the file changed while it was read", "run again");
}

void add(const Job& job, Outcome& outcome) {
  const std::string& text = job.build.addedFiles.at(job.input.realPath);
  if (job.tree) return write(job, "", text, outcome);
  writeAtomically(job.input.realPath, text, job.input.ownership);
}

}  // namespace

Outcome deliverSupportHeader(const SupportHeaders::Header& header, const Settings& settings,
                             OutputTree* tree) {
  const auto textOf = [](const std::string& path) {
    return llvm::sys::fs::exists(path) ? readSourceText(path) : "";
  };
  const Input& input = header.file;
  const std::string original = textOf(input.path);
  if (!original.empty() && !contains(original, kTranslationMark) && !header.uses.empty()) {
    throw Failure(input.path,
                  "this file is not hipify-cpp's, but has the name of its support header",
                  "rename it, or translate with --self-contained");
  }
  std::set<std::string_view> uses = header.uses;
  // Another tree may have been translated into the same folder.
  if (tree && !uses.empty())
    uses.merge(suppliedNamesIn(textOf(concat(settings.selection.outputFolder, "/", input.output))));
  const std::string text = uses.empty() ? original : extendedSupportHeader(original, uses);
  Outcome outcome;
  if (settings.diff && text != original) {
    const Lines before(original);
    const Lines after(text);
    const Edit addition{static_cast<std::uint32_t>(original.size()), 0,
                        text.substr(original.size())};
    outcome.out = formatUnifiedDiff(input.path, before, after, hunksOf(before, after, {addition}));
  }
  if (tree) {
    const std::string note = tree->write(input, text);
    if (!note.empty()) outcome.diagnostics = forTerminal(note) + "\n";
  } else if (settings.writesFiles() && text != original) {
    writeAtomically(input.path, text, input.ownership);
  }
  return outcome;
}

Outcome runJob(const Job& job) {
  const Input& input = job.input;
  const auto start = std::chrono::steady_clock::now();
  Outcome outcome{.failure = input.failure};
  try {
    if (job.supportHeaders.takeOver(input)) return outcome;
    if (input.kind == FileKind::source) {
      const Source source(input.path, readSourceText(input.path));
      Translation translation = translate(source, job.options, job.context);
      llvm::append_range(translation.findings, job.compileErrors);
      job.supportHeaders.add(input, translation);
      deliver(job, source.text(), std::move(translation), outcome);
    } else if (input.kind == FileKind::buildFile) {
      deliverBuildFile(job, outcome);
    } else if (input.kind == FileKind::added) {
      add(job, outcome);
    } else if (job.tree && input.kind == FileKind::other) {
      copy(job, outcome);
    }
  } catch (const Failure& failure) {
    outcome.failure = failure.what();
  } catch (const std::bad_alloc&) {
    outcome.failure =
        Failure(input.path, "out of memory", "translate it alone, or with -j 1").what();
  }
  if (outcome.statistics)
    outcome.statistics->seconds =
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return outcome;
}

}  // namespace hipify
