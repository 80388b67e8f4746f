#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "hipify/translate/file.h"

namespace hipify {

class Ast;

/// The tokens that set a rule off, in order.
using Sites = std::span<const Index>;

/// Stands for every launch's chevrons in a rule's `triggers`.
inline constexpr std::string_view kLaunchTrigger = "<<<";
/// Stands for every `##` there.
inline constexpr std::string_view kPasteTrigger = "##";
/// Stands for every CUDA name that HIP lacks.
inline constexpr std::string_view kLackingTrigger = "<lacking>";
/// Stands for every call whose arguments the HIP function may not take.
inline constexpr std::string_view kMisfitTrigger = "<misfit>";
/// Stands for every name whose counterpart a release that is ported to may lack.
inline constexpr std::string_view kUnsettledTrigger = "<unsettled>";
/// Stands for every name with a row in curated/treatments.tsv.
inline constexpr std::string_view kTreatedTrigger = "<treated>";
/// Stands for every name of an enum that ROCm numbers otherwise, and for each of its enumerators.
inline constexpr std::string_view kRenumberedTrigger = "<renumbered>";
/// Stands for the file itself: the rule always runs.
inline constexpr std::string_view kFileTrigger = "<file>";

/// The part of a rule that needs types, scopes, callees or data flow.
struct Inquiry {
  /// Picks the tokens that Clang must look at. A file with none is not parsed.
  std::vector<Index> (*select)(const File& file, Sites sites) = nullptr;
  /// Nothing if this parse cannot tell: the site is in another `#if` branch, or next to an error.
  std::optional<Findings> (*judge)(const Ast& ast, Index site) = nullptr;
  /// Completes "cannot tell …", in the warning at a site that no parse could judge.
  std::string_view question;
  /// In place of that warning, where the tokens are enough for such a site. Nothing if they are
  /// not.
  std::optional<Findings> (*withoutAst)(const File& file, Index site) = nullptr;
};

/// One kind of difference between CUDA and HIP. Its page is docs/rules/<id>.md, and its test
/// tests/hipify/data/rules/<id>.cu. A rule only reads, so the rules may run in any order.
struct Rule {
  std::string_view id;
  std::string_view summary;
  /// Names, separated by spaces. One pass finds those of all rules; a rule runs if it has any.
  std::string_view triggers;
  /// The part that needs only tokens, and so sees every `#if` branch and macro body.
  Findings (*check)(const File& file, Sites sites) = nullptr;
  Inquiry inquiry;
  /// It also runs on files that are HIP already.
  bool readsHip = false;
};

std::span<const Rule* const> allRules();

struct RuleSummary {
  std::string_view id;
  std::string_view summary;
};

/// Every id that a finding can have: the rules', and those of build files, clashes and `--verify`.
std::vector<RuleSummary> allRuleSummaries();

}  // namespace hipify
