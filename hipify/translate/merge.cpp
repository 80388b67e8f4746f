#include "hipify/translate/merge.h"

#include <llvm/ADT/DenseMap.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "hipify/translate/includes.h"

namespace hipify {
namespace {

using Kind = Proposal::Kind;

// Whether `line` has a comment such as `hipify-ignore` or `hipify-ignore(a, b)` that covers `rule`.
bool silences(std::string_view line, std::string_view marker, std::string_view rule) {
  constexpr std::size_t kMaxCommentBytes = 400;
  line.remove_prefix(line.size() - std::min(line.size(), kMaxCommentBytes));
  const std::size_t at = line.find(marker);
  if (at == std::string_view::npos) return false;
  const std::string_view rest = line.substr(at + marker.size());
  if (rest.starts_with('(')) return contains(rest.substr(0, rest.find(')')), rule);
  return !rest.starts_with('-');
}

// The bytes from a fix's first edit to its last.
struct Extent {
  std::uint32_t begin = ~0U;
  std::uint32_t end = 0;

  explicit Extent(const Fix& fix) {
    for (const Edit& edit : fix.edits) {
      begin = std::min(begin, edit.offset);
      end = std::max(end, edit.offset + edit.length);
    }
  }
  [[nodiscard]] std::int64_t size() const { return end < begin ? 0 : end - begin; }
};

// The bytes that the fixes made so far replace, and the places where they insert.
class Claims {
 public:
  // The rule whose edit `edit` would overlap; empty if there is none.
  [[nodiscard]] std::string_view rivalOf(const Edit& edit) const {
    const std::uint32_t end = edit.offset + edit.length;
    const auto next = replaced_.upper_bound(edit.offset);
    if (next != replaced_.end() && next->first < end) return next->second.rule;
    if (next != replaced_.begin()) {
      const auto& [begin, claim] = *std::prev(next);
      if (claim.end > edit.offset && (edit.length > 0 || begin < edit.offset)) return claim.rule;
    }
    const auto inserted = inserted_.upper_bound(edit.offset);
    return inserted != inserted_.end() && inserted->first < end ? inserted->second : "";
  }

  void add(const Edit& edit, std::string_view rule) {
    if (edit.length == 0) {
      inserted_.emplace(edit.offset, rule);
    } else {
      replaced_.emplace(edit.offset, Claim{edit.offset + edit.length, rule});
    }
  }

 private:
  struct Claim {
    std::uint32_t end;
    std::string_view rule;
  };

  std::map<std::uint32_t, Claim> replaced_;
  std::map<std::uint32_t, std::string_view> inserted_;
};

class Merger {
 public:
  explicit Merger(const File& file) : file_(file) {}

  void add(std::vector<Proposal> proposals) {
    // A macro or a template shows one site to a rule many times.
    const auto key = [](const Proposal& p) {
      const Extent extent(p.fix);
      return std::tuple(-extent.size(), extent.begin, p.hazard.where.begin, p.rule,
                        std::string_view(p.hazard.message), p.fix.usesRuntimeAt);
    };
    std::ranges::stable_sort(proposals, {}, key);
    for (const Proposal& proposal : proposals) {
      if (proposal.kind == Kind::rejection) rejected_.insert(proposal.hazard.where.begin);
    }
    for (std::size_t i = 0; i < proposals.size(); ++i) {
      const bool hasPlace = !proposals[i].hazard.where.empty() || !proposals[i].fix.edits.empty();
      if (i == 0 || !hasPlace || key(proposals[i]) != key(proposals[i - 1])) add(proposals[i]);
    }
  }

  Translation finish(Fix renames) {
    std::erase_if(renames.edits, [&](const Edit& edit) { return !claims_.rivalOf(edit).empty(); });
    preamble_.add(file_, renames);
    count(renames);
    Edits edits;
    if (file_.isCuda()) {
      Fix includes = translateIncludes(file_, preamble_);
      count(includes);
      result_.supplied.assign(preamble_.supplied.begin(), preamble_.supplied.end());
      edits = std::move(includes.edits);
    }
    std::ranges::stable_sort(ranked_, {}, &RankedEdit::rank);
    for (RankedEdit& ranked : ranked_) edits.push_back(std::move(ranked.edit));
    std::ranges::move(renames.edits, std::back_inserter(edits));

    normalise(edits);
    result_.text = applyEdits(file_.source.text(), edits);
    result_.edits = std::move(edits);
    std::ranges::stable_sort(result_.findings, {}, &Finding::offset);
    if (result_.findings.size() > kMaxFindings) result_.findings.resize(kMaxFindings);
    return std::move(result_);
  }

 private:
  // Insertions at one place nest: first those that close a fix, from the narrowest, and then those
  // that open one, from the widest.
  struct RankedEdit {
    std::pair<bool, std::int64_t> rank;
    Edit edit;
  };

  [[nodiscard]] bool isSilenced(const Proposal& proposal) const {
    const Lines& lines = file_.source.lines();
    const std::uint32_t line =
        lines.position(file_.tokens.offset(proposal.hazard.where.begin)).line;
    return file_.options.disabledRules.contains(proposal.rule) ||
           silences(lines[line], "hipify-ignore", proposal.rule) ||
           silences(lines[line - 1], "hipify-ignore-next-line", proposal.rule);
  }

  [[nodiscard]] bool leadsIntoRejection(const Proposal& proposal) const {
    return std::ranges::any_of(proposal.leadsInto, [&](Range range) {
      const auto found = rejected_.lower_bound(range.begin);
      return found != rejected_.end() && *found < range.end;
    });
  }

  void report(const Proposal& proposal, Severity severity, std::string_view addition = "",
              bool fixable = false) {
    if (isSilenced(proposal)) return;
    if (severity == Severity::warning) ++result_.warnings;
    const Hazard& hazard = proposal.hazard;
    result_.findings.push_back(
        {proposal.rule, severity, file_.tokens.offset(hazard.where.begin),
         static_cast<std::uint32_t>(file_.tokens[hazard.where].size()),
         concat(hazard.message, addition), severity == Severity::note ? "" : hazard.help, fixable,
         proposal.kind == Kind::rejection, hazard.effort, hazard.replacement});
  }

  void count(const Fix& fix) {
    for (const Reference& reference : fix.references) {
      const auto [entry, isNew] = referenceOf_.try_emplace(
          {reference.cuda.data(), reference.hip.data()}, result_.references.size());
      if (isNew) {
        result_.references.push_back(reference);
      } else {
        result_.references[entry->second].count += reference.count;
      }
    }
  }

  void reportClash(const Proposal& proposal, const Edit& edit, std::string_view rival) {
    const Range where =
        proposal.hazard.where.empty()
            ? Range::of(std::min(file_.tokens.tokenAt(edit.offset), file_.tokens.size()))
            : proposal.hazard.where;
    const std::string cause = proposal.hazard.message.empty() ? "" : ": " + proposal.hazard.message;
    report({Kind::warning,
            {where,
             concat("an edit of the rule ", proposal.rule, " overlaps one of ", rival,
                    ", so it is not made", cause),
             "give this part a statement of its own, and translate the original again"},
            {},
            {},
            {},
            kClashId},
           Severity::warning);
  }

  bool apply(const Proposal& proposal) {
    const Fix& fix = proposal.fix;
    for (const Edit& edit : fix.edits) {
      if (const std::string_view rival = claims_.rivalOf(edit); !rival.empty()) {
        reportClash(proposal, edit, rival);
        return false;
      }
    }
    const Extent extent(fix);
    for (const Edit& edit : fix.edits) {
      claims_.add(edit, proposal.rule);
      const bool opens = edit.offset == extent.begin;
      ranked_.push_back({{opens, opens ? -extent.size() : extent.size()}, edit});
    }
    preamble_.add(file_, fix);
    count(fix);
    return true;
  }

  void add(const Proposal& proposal) {
    const Options& options = file_.options;
    switch (proposal.kind) {
      case Kind::edit:
        apply(proposal);
        return;
      case Kind::note:
        return report(proposal, Severity::note);
      case Kind::warning:
      case Kind::rejection:
        if (file_.isCuda() || proposal.fix.edits.empty()) apply(proposal);
        return report(proposal, Severity::warning);
      case Kind::repair:
        if (!options.repair || !file_.isCuda()) return report(proposal, Severity::warning);
        if (leadsIntoRejection(proposal)) {
          return report(proposal, Severity::warning,
                        "; it is left so, since CUDA's branch has something that HIP lacks");
        }
        if (apply(proposal)) report(proposal, Severity::note, "; repaired: " + proposal.done);
        return;
      case Kind::suggestion:
        if (!options.fix || !file_.isCuda() || isSilenced(proposal))
          return report(proposal, Severity::warning, "", file_.isCuda());
        if (apply(proposal)) report(proposal, Severity::note, "; fixed: " + proposal.done);
        return;
    }
  }

  const File& file_;
  std::set<Index> rejected_;
  Claims claims_;
  std::vector<RankedEdit> ranked_;
  Preamble preamble_;
  llvm::DenseMap<std::pair<const char*, const char*>, std::size_t> referenceOf_;
  Translation result_;
};

}  // namespace

Translation merge(const File& file, Fix renames, std::vector<Proposal> proposals) {
  Merger merger(file);
  merger.add(std::move(proposals));
  return merger.finish(std::move(renames));
}

}  // namespace hipify
