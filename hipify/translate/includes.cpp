#include "hipify/translate/includes.h"

#include <llvm/ADT/StringExtras.h>

#include <set>

#include "hipify/supplied/supplied.h"
#include "hipify/translate/names.h"

namespace hipify {
namespace {

constexpr std::string_view kRuntimeHeader = "hip/hip_runtime.h";

std::string_view translatedPath(const File& file, const Include& include) {
  const Mapping* row = cudaHeader(file, include);
  const char* target = row ? targetOf(*row, file.options).name : nullptr;
  return target ? target : include.path;
}

// Where a line can go before token `i`: the start of its line, unless a comment ends there.
std::uint32_t lineStartBefore(const File& file, Index i) {
  const std::string_view before = file.tokens.text().substr(0, file.tokens.offset(i));
  const std::size_t last = before.find_last_not_of(" \t");
  if (last == std::string_view::npos) return 0;
  return before[last] == '\n' || before[last] == '\r' ||
                 before.substr(0, last + 1) == kByteOrderMark
             ? last + 1
             : before.size();
}

// Removes a directive, and its line unless a comment shares it.
Edit erasing(const File& file, Range directive) {
  const std::string_view text = file.tokens.text();
  const std::uint32_t begin = lineStartBefore(file, directive.begin);
  const std::size_t end = std::min(
      text.find_first_not_of(" \t", file.tokens.endOffset(directive.end - 1)), text.size());
  const std::size_t ending = text.compare(end, 2, "\r\n") == 0        ? 2
                             : text.find_first_of("\r\n", end) == end ? 1
                                                                      : 0;
  return {begin, static_cast<std::uint32_t>(end + ending - begin), ""};
}

// `#define _GNU_SOURCE` and its like configure the headers that follow.
bool isSetting(const Tokens& tokens, Range directive) {
  const std::string_view name = tokens[directive.begin + 2];
  return tokens[directive.begin + 1] == "define" &&
         ((name.starts_with('_') &&
           (contains(name, "_SOURCE") || contains(name, "_USE_") || name.starts_with("__HIP"))) ||
          name.starts_with("HIP_") || name.starts_with("CUDA_API_") ||
          isOneOf(name, {"NOMINMAX", "NDEBUG"}));
}

// The first token before which the runtime header may stand.
Index topOf(const File& file) {
  Index top = file.source.firstToken();
  while (file.tokens.startsDirective(top) && isSetting(file.tokens, file.tokens.directiveAt(top))) {
    top = file.tokens.directiveAt(top).end;
  }
  return top;
}

// Whether the program's own headers, macros or code come before `include`.
bool comesTooLate(const File& file, Index top, const Include& include) {
  const Tokens& tokens = file.tokens;
  for (Index i = top; i < include.directive.begin; i = tokens.directiveAt(i).end) {
    if (!tokens.startsDirective(i)) return true;
    if (tokens[i + 1] == "define" && !isSetting(tokens, tokens.directiveAt(i))) return true;
  }
  for (const Include& earlier : file.source.includes()) {
    if (&earlier == &include) break;
    // Before ROCm 6, this header does not include the runtime's itself.
    if (earlier.path.starts_with("cooperative_groups")) return true;
    if (earlier.quoted ? translatedPath(file, earlier) == earlier.path : file.unit.isLocal(earlier))
      return true;
  }
  return false;
}

bool needsRuntime(const File& file, const Preamble& preamble) {
  if (preamble.usesRuntime) return true;
  if (!isCudaPath(file.source.path())) return false;
  return preamble.usesRuntimeAnywhere || !preamble.supplied.empty() ||
         (file.dialect.evidence.hasGpuCode &&
          std::ranges::any_of(file.source.includes(), &Include::quoted)) ||
         file.unit.anyHeader(
             {"has GPU code", [](const Source& header) { return evidenceOf(header).hasGpuCode; }});
}

// The include of the runtime header that can stay where it is, if there is one.
const Include* runtimeInPlace(const File& file, Index top) {
  for (const Include& include : file.source.includes()) {
    if (include.conditional || translatedPath(file, include) != kRuntimeHeader) continue;
    const bool moves = include.path != kRuntimeHeader && isCudaPath(file.source.path()) &&
                       comesTooLate(file, top, include);
    return moves ? nullptr : &include;
  }
  return nullptr;
}

// Renames each include, and drops those that an earlier one has made redundant.
void renameIncludes(const File& file, const Include* runtime, Fix& fix) {
  std::set<std::string_view> included;
  for (const Include& include : file.source.includes()) {
    const std::string_view path = translatedPath(file, include);
    const bool isMoved = path == kRuntimeHeader && !include.conditional && !runtime;
    const bool isRepeat = !include.conditional && !included.insert(path).second;
    if (path == include.path) continue;
    if (isMoved || isRepeat) {
      fix.edits.push_back(erasing(file, include.directive));
    } else {
      if (path == "hipblas/hipblas.h") {
        // Only with these does ROCm 6 take the twins of CUDA's types: complex, half, hipDataType.
        fix.edits.push_back(
            file.before(include.directive.begin,
                        withLineEnding("#define HIPBLAS_V2 1\n#define HIPBLAS_USE_HIP_HALF 1\n",
                                       lineEnding(file.source.text()))));
      }
      if (path == "hip/hip_gl_interop.h" && !isCudaPath(file.source.path())) {
        // Unlike CUDA's, it does not declare the types that it uses.
        fix.edits.push_back(file.before(
            include.directive.begin,
            concat("#include <hip/hip_runtime_api.h>", lineEnding(file.source.text()))));
      }
      fix.edits.push_back({file.tokens.offset(include.pathToken()) + 1,
                           static_cast<std::uint32_t>(include.path.size()), std::string(path)});
    }
    const Mapping& row = *findHeader(include.path);
    fix.references.push_back(
        {row.cuda, path, "include", row.library, 1, targetOf(row, file.options).releases});
  }
}

// `#if __has_include(<cuda_fp16.h>)` must look for the header that its branch now includes.
void renameProbes(const File& file, Fix& fix) {
  const Tokens& tokens = file.tokens;
  for (const Index i : file.source.placesOf("__has_include")) {
    const Range spelled{i + 2, tokens.partner(i + 1)};
    if (spelled.end == kNoToken || tokens[spelled].size() < 3 || file.dialect.excludes(i)) continue;
    const std::string_view path = tokens[spelled].substr(1, tokens[spelled].size() - 2);
    const std::string_view target =
        translatedPath(file, {tokens.directiveAt(i), path, tokens.is(i + 2, tok::string_literal)});
    if (target != path) fix.edits.push_back(file.replacing(spelled, concat("<", target, ">")));
  }
}

Edit linesBefore(const File& file, Index before, const std::string& lines) {
  const std::string_view text = file.source.text();
  const std::uint32_t at = lineStartBefore(file, before);
  const bool startsLine = at == 0 || text[at - 1] == '\n' || text[at - 1] == '\r' ||
                          text.substr(0, at) == kByteOrderMark;
  return {at, 0,
          withLineEnding(startsLine || lines.empty() ? lines : "\n" + lines, lineEnding(text))};
}

// Lines go directly under the directive that ends at `end`, above the next declaration's comment.
Edit linesUnder(const File& file, Index end, const std::string& lines) {
  if (end == 0) return linesBefore(file, end, lines);
  const std::string_view text = file.source.text();
  const std::string_view gap = text.substr(
      file.tokens.endOffset(end - 1), file.tokens.offset(end) - file.tokens.endOffset(end - 1));
  const std::size_t ending = gap.find(lineEnding(text));
  if (ending == std::string_view::npos || contains(gap.substr(0, ending), "/*") ||
      contains(gap.substr(0, ending), "\\")) {
    return linesBefore(file, end, lines);
  }
  return {static_cast<std::uint32_t>(gap.data() - text.data() + ending + lineEnding(text).size()),
          0, withLineEnding(lines, lineEnding(text))};
}

// Other files take their dialect from a header, and from a file that includes them.
bool needsMark(const File& file) {
  if (file.dialect.evidence.isMarked) return false;
  if (!isCompiledPath(file.source.path()) && isSourcePath(file.source.path())) return true;
  return std::ranges::any_of(file.source.includes(), [&](const Include& include) {
    return include.quoted ? !cudaHeader(file, include) : file.unit.isLocal(include);
  });
}

}  // namespace

const Mapping* cudaHeader(const File& file, const Include& include) {
  const Mapping* row = findHeader(include.path);
  if (!row || file.options.keptNames.contains(include.path) ||
      file.dialect.excludes(include.directive.begin))
    return nullptr;
  // A project's own math_functions.h or cuda.h is not CUDA's; its own copy of CUB is.
  const bool mayBeLocal = row->library == Library::cub || row->library == Library::user;
  return !mayBeLocal && file.unit.isLocal(include) ? nullptr : row;
}

void Preamble::add(const File& file, const Fix& fix) {
  supplied.insert(fix.supplied.begin(), fix.supplied.end());
  settings.insert(fix.settings.begin(), fix.settings.end());
  if (!fix.lines.empty()) lines.insert(fix.lines);
  hasEdits |= !fix.edits.empty();
  if (fix.usesRuntimeAt == kNoToken) return;
  usesRuntimeAnywhere = true;
  usesRuntime = usesRuntime || !file.source.isConditional(fix.usesRuntimeAt);
}

Fix translateIncludes(const File& file, const Preamble& preamble) {
  const Index top = topOf(file);
  const Include* runtime = runtimeInPlace(file, top);
  // A file that chooses between CUDA and HIP itself has what it needs.
  const bool choosesItself =
      !runtime && std::ranges::any_of(file.source.includes(), [](const Include& include) {
        return include.path == kRuntimeHeader;
      });
  const bool adds =
      !runtime && ((needsRuntime(file, preamble) && !choosesItself) ||
                   std::ranges::any_of(file.source.includes(), [&](const Include& include) {
                     return !include.conditional && translatedPath(file, include) == kRuntimeHeader;
                   }));
  const bool followsInclude = runtime && !comesTooLate(file, top, *runtime);

  std::string lines = adds ? concat("#include <", kRuntimeHeader, ">\n") : "";
  const std::string& header = file.options.supportHeader;
  const std::string rest = concat(header.empty() ? suppliedFunctions(preamble.supplied)
                                                 : supportInclude(preamble.supplied, header),
                                  llvm::join(preamble.lines, ""));
  // The host's compiler may build such a file, and needs what is supplied too.
  const bool isForHost = !rest.empty() && preamble.lines.empty() &&
                         !contains(suppliedFunctions(preamble.supplied), "__device__");
  if (followsInclude || adds ||
      (preamble.lines.empty() && !needsRuntimeHeader(preamble.supplied))) {
    lines += rest;
  } else if (!rest.empty() && isForHost && runtime) {
    lines += concat("#include <", kRuntimeHeader, ">\n", rest);
  } else if (!rest.empty()) {
    // For NVIDIA GPUs it is the runtime header that defines __HIPCC__.
    lines += concat("#if defined(__HIPCC__) || defined(__NVCC__)",
                    isForHost ? " || (defined(__cplusplus) && defined(__HIP_PLATFORM_AMD__))" : "",
                    "\n#include <", kRuntimeHeader, ">\n", rest, "#endif\n");
  }

  Fix fix;
  renameIncludes(file, runtime, fix);
  renameProbes(file, fix);
  const bool changes = preamble.hasEdits || !lines.empty() || !fix.edits.empty();
  std::string settings = changes && needsMark(file) ? concat(kTranslationMark, "\n") : "";
  for (const std::string_view setting : preamble.settings) {
    if (file.source.macrosNamed(setting).empty()) settings += concat("#define ", setting, " 1\n");
  }
  const Edits added = followsInclude ? Edits{linesBefore(file, top, settings),
                                             linesUnder(file, runtime->directive.end, lines)}
                                     : Edits{linesUnder(file, top, settings + lines)};
  fix.edits.insert(fix.edits.begin(), added.begin(), added.end());
  std::erase_if(fix.edits, [](const Edit& edit) { return edit.length == 0 && edit.text.empty(); });
  return fix;
}

}  // namespace hipify
