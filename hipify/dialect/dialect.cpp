#include "hipify/dialect/dialect.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/Support/FileSystem.h>

#include <filesystem>
#include <set>

#include "hipify/source/words.h"

namespace hipify {
namespace {

// Whether an includer, or one of theirs, says "hip" at all. Mostly none does, and none is lexed.
bool mayLeadToHip(std::vector<Includer> reached, Includers& includers) {
  std::set<std::string> seen;
  for (std::size_t next = 0; next < reached.size() && seen.size() < kMaxIncluders; ++next) {
    if (reached[next].mentionsHip) return true;
    if (!seen.insert(reached[next].realPath).second || isCompiledPath(reached[next].realPath))
      continue;
    std::ranges::move(includers.of(reached[next].realPath), std::back_inserter(reached));
  }
  return false;
}

// A header of the unit that was written as HIP, or for both vendors.
std::string nativeHipHeader(const Unit& unit) {
  const auto isNative = [](const Source& header) {
    return !isCompiledPath(header.path()) && contains(header.text(), "hip") &&
           evidenceOf(header).isNativeHip();
  };
  if (!unit.anyHeader({"is HIP", isNative})) return {};
  return (*std::ranges::find_if(unit.sources().begin() + 1, unit.sources().end(),
                                [&](const Source* header) { return isNative(*header); }))
      ->path();
}

Evidence evidenceOf(const Unit& unit) {
  return evidenceOf(unit.main(), [&](std::string_view name) { return unit.declares(name); });
}

// An includer that is HIP, if none is CUDA or was translated from it.
std::string hipIncluder(std::vector<Includer> reached, Headers& headers, Includers& includers) {
  const Environment environment;
  std::string witness;
  std::set<std::string> seen;
  for (std::size_t next = 0; next < reached.size() && seen.size() < kMaxIncluders; ++next) {
    const std::string path = reached[next].realPath;
    const Source* source = seen.insert(path).second ? headers.read(path) : nullptr;
    if (!source) continue;
    const Unit unit(*source, environment, headers);
    const Evidence evidence = evidenceOf(unit);
    if (evidence.isCuda || evidence.isMarked) return {};
    if (evidence.isHip || !nativeHipHeader(unit).empty()) {
      if (witness.empty()) witness = path;
    } else {
      std::ranges::move(includers.of(path), std::back_inserter(reached));
    }
  }
  return witness;
}

// A HIP source that includes one of the same headers. Had it been translated, it would be marked.
std::string hipSharerOfHeader(const Unit& unit, Includers& includers) {
  std::vector<Includer> sharers;
  for (const Include& include : unit.main().includes()) {
    const Source* header = unit.headers().find(unit.main().path(), include.path, include.quoted);
    if (header && sharers.size() < kMaxIncluders)
      llvm::append_range(sharers, includers.of(header->path()));
  }
  // A library's header may serve programs of both dialects.
  const auto folderOf = [](const std::string& path) {
    return std::filesystem::absolute(path).lexically_normal().parent_path();
  };
  std::erase_if(sharers, [&](const Includer& sharer) {
    return folderOf(sharer.realPath) != folderOf(unit.main().path());
  });
  return mayLeadToHip(sharers, includers) ? hipIncluder(sharers, unit.headers(), includers) : "";
}

// `#ifdef __CUDACC__` around macros that the header's HIP part does not define.
bool onlyDefinesOwnMacros(const Source& source, Index leftover) {
  const Tokens& tokens = source.tokens();
  const std::optional<Branch> branch = source.branchAt(leftover);
  if (!branch || branch->conditional->branches.size() != 1 ||
      !mentions(tokens, branch->directive(), {"__CUDACC__"}) ||
      contains(tokens[branch->directive()], "HIP"))
    return false;
  for (Index i = branch->directive().end; i < branch->conditional->end;
       i = tokens.directiveAt(i).end) {
    const std::optional<Macro> macro = macroOf(tokens, tokens.directiveAt(i));
    if (!macro || source.macrosNamed(tokens[macro->name]).size() != 1) return false;
  }
  return true;
}

// A header for both dialects, whose CUDA includers would lose their macros once they are HIP.
bool mustServeTranslations(const Unit& unit, const Evidence& evidence, Includers& includers) {
  const auto isForIncluders = [&](Index i) { return onlyDefinesOwnMacros(unit.main(), i); };
  llvm::SmallString<256> realPath;
  if (evidence.leftovers.empty() || !std::ranges::all_of(evidence.leftovers, isForIncluders) ||
      llvm::sys::fs::real_path(unit.main().path(), realPath))
    return false;
  return std::ranges::any_of(includers.of(realPath.str().str()), [&](const Includer& includer) {
    const Source* source = unit.headers().read(includer.realPath);
    return source && (evidenceOf(*source).isCuda || evidenceOf(*source).isMarked);
  });
}

}  // namespace

Dialect dialectOf(const Unit& unit, Includers& includers) {
  using enum Dialect::Kind;
  using Basis = Dialect::Basis;
  const std::string& path = unit.main().path();
  Evidence evidence = evidenceOf(unit);
  if (!evidence.isCuda && mustServeTranslations(unit, evidence, includers)) {
    evidence.isCuda = true;
    evidence.leftovers.clear();
  }
  if (evidence.isCuda) return {cuda, Basis::ownText, {}, std::move(evidence)};
  if (evidence.isHip || (evidence.hasGpuCode && path.ends_with(".hip")))
    return {hip, Basis::ownText, {}, std::move(evidence)};
  if (!evidence.hasGpuCode && !isCudaPath(path)) return {};

  llvm::SmallString<256> realPath;
  const std::vector<Includer> direct = llvm::sys::fs::real_path(path, realPath)
                                           ? std::vector<Includer>()
                                           : includers.of(realPath.str().str());
  if (mayLeadToHip(direct, includers)) {
    std::string witness = hipIncluder(direct, unit.headers(), includers);
    if (!witness.empty()) return {hip, Basis::includers, std::move(witness), std::move(evidence)};
  }
  if (!direct.empty()) return {cuda, Basis::includers, {}, std::move(evidence)};
  std::string witness = nativeHipHeader(unit);
  if (witness.empty()) witness = hipSharerOfHeader(unit, includers);
  if (witness.empty()) return {cuda, Basis::nothing, {}, std::move(evidence)};
  return {hip, Basis::headers, std::move(witness), std::move(evidence)};
}

}  // namespace hipify
