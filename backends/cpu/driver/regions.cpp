// Marks the control flow around wavefront operations, so that the runtime can tell which lanes
// reach one together. A kernel without such operations is left alone.
#include <algorithm>
#include <set>

#include "backends/cpu/driver/rewrite.h"

namespace hipcc_cpu {
namespace {

using hipify::Tokens;
using Names = std::set<std::string_view>;

bool isWavefrontOperation(std::string_view word) {
  // A region in a loop counts its turns, so a thread that polls there would seem to be at work.
  if (word == "__builtin_amdgcn_s_sleep" || word == "__builtin_amdgcn_fence") return false;
  for (const std::string_view start :
       {"__shfl", "__ballot", "__any", "__all", "__match_", "__reduce_", "__activemask",
        "__syncwarp", "__uni_sync", "__lanemask_lt", "__lanemask_gt", "__builtin_amdgcn_",
        "coalesced_threads"}) {
    if (word.starts_with(start)) return true;
  }
  return false;
}

class Marker {
 public:
  Marker(const Unit& unit, Edits& edits) : unit_(unit), tokens_(unit.tokens()), edits_(edits) {
    for (bool grew = true; grew;) {
      grew = false;
      for (const Function& function : unit.functions) {
        if (function.name != kNoToken && usesWavefront(function.body))
          grew |= callers_.insert(tokens_[function.name]).second;
      }
    }
  }

  void markFunction(const Function& function) {
    if (!usesWavefront(function.body) || unit_.isConstexpr(function)) return;
    // A jump may not pass a region's declaration.
    const bool jumps = unit_.has(function.body, "goto");
    edits_.push_back(unit_.atStartOf(function, region(0)));
    if (!jumps) statement(function.body.begin, 0);
  }

 private:
  static constexpr int kMaxDepth = 500;

  [[nodiscard]] bool usesWavefront(Range range) const {
    for (Index i = range.begin; i < range.end; ++i) {
      if (tokens_.isName(i) && (isWavefrontOperation(tokens_[i]) || callers_.contains(tokens_[i])))
        return true;
    }
    return false;
  }

  std::string region(int branch) {
    return " ::hipcpu::Region hipcpu_region" + std::to_string(count_++) + '(' +
           std::to_string(branch) + "); ";
  }

  // Openings are added inside out, so each goes before those that are there already.
  void wrap(Range range, int branch, std::size_t firstInnerEdit) {
    if (!usesWavefront(range)) return;
    // After the previous token, to stay clear of a pragma that belongs to a loop.
    edits_.insert(edits_.begin() + static_cast<std::ptrdiff_t>(firstInnerEdit),
                  unit_.after(range.begin - 1, " {" + region(branch)));
    edits_.push_back(unit_.after(range.end - 1, " }"));
  }

  Index branch(Index begin, int number, int depth) {
    const std::size_t firstInnerEdit = edits_.size();
    const Index end = statement(begin, depth + 1);
    wrap({begin, end}, number, firstInnerEdit);
    return end;
  }

  [[nodiscard]] Index afterBracket(Index open) const {
    return std::min(tokens_.partner(open), tokens_.size()) + 1;
  }

  [[nodiscard]] Index afterFirst(Index i, tok::TokenKind kind) const {
    while (i < tokens_.size() && !tokens_.is(i, kind, tok::r_brace))
      i = tokens_.is(i, tok::l_paren, tok::l_square, tok::l_brace) ? afterBracket(i) : i + 1;
    return tokens_.is(i, kind) ? i + 1 : i;
  }

  // Marks the statement at `begin`, and returns its end.
  Index statement(Index begin, int depth) {
    const std::string_view word = tokens_[begin];
    const std::size_t firstInnerEdit = edits_.size();
    if (depth > kMaxDepth)
      unit_.refuseAt(begin, "statements are nested more than 500 deep; split the function");
    Index end = begin;
    if (word == "{") {
      end = afterBracket(begin);
      for (Index i = begin + 1; i + 1 < end;) i = std::max(i + 1, statement(i, depth + 1));
      return end;
    }
    if (word == "case" || word == "default") return afterFirst(begin, tok::colon);
    if (word == "if") {
      end = branch(afterBracket(begin + 1 + (tokens_[begin + 1] == "constexpr")), 0, depth);
      if (tokens_[end] == "else") end = branch(end + 1, 1, depth);
    } else if (word == "for" || word == "while") {
      end = branch(afterBracket(begin + 1), 0, depth);
    } else if (word == "do") {
      end = afterFirst(branch(begin + 1, 0, depth), tok::semi);
    } else if (word == "switch") {
      end = statement(afterBracket(begin + 1), depth + 1);
    } else {
      return afterFirst(begin, tok::semi);
    }
    if (end <= tokens_.size()) wrap({begin, end}, 0, firstInnerEdit);
    return end;
  }

  const Unit& unit_;
  const Tokens& tokens_;
  Edits& edits_;
  Names callers_;
  int count_ = 0;
};

}  // namespace

void markRegions(const Unit& unit, Edits& edits) {
  Marker marker(unit, edits);
  for (const Function& function : unit.functions) marker.markFunction(function);
}

}  // namespace hipcc_cpu
