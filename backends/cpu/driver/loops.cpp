// Makes each loop that may wait for another thread count its turns. A `for` loop that counts up
// or down to a bound ends by itself, and is left as fast as it was.
#include <algorithm>

#include "backends/cpu/driver/rewrite.h"

namespace hipcc_cpu {
namespace {

using hipify::Tokens;

// The first token of that kind in `range` that is in no bracket, or the range's end.
Index findOutside(const Tokens& tokens, Range range, tok::TokenKind kind) {
  Index i = range.begin;
  while (i < range.end && !tokens.is(i, kind)) i = endOfBracket(tokens, i) + 1;
  return std::min(i, range.end);
}

void countInCondition(const Unit& unit, Range condition, Edits& edits) {
  const Tokens& tokens = unit.tokens();
  const bool neverRepeats = condition.size() == 1 &&
                            (tokens[condition.begin] == "0" || tokens[condition.begin] == "false");
  if (neverRepeats) return;
  // A declaration, as in `while (Node* n = next())`, can only be extended in its initialiser.
  const Index equal = findOutside(tokens, condition, tok::equal);
  if (equal != condition.end && equal > condition.begin + 1) {
    if (tokens.is(equal + 1, tok::l_brace)) return;
    edits.push_back(unit.after(equal, "(::hipcpu::turn(), "));
    edits.push_back(unit.before(condition.end, ")"));
    return;
  }
  edits.push_back(unit.after(condition.begin - 1,
                             condition.empty() ? "::hipcpu::turn(), true" : "::hipcpu::turn(), "));
}

void countInFor(const Unit& unit, Range head, Edits& edits) {
  const Tokens& tokens = unit.tokens();
  const Index first = findOutside(tokens, head, tok::semi);
  const Index second = findOutside(tokens, {first + 1, head.end}, tok::semi);
  if (second == head.end) return;
  const Range condition{first + 1, second};
  bool hasBound = false;
  for (Index i = condition.begin; i < condition.end; ++i)
    hasBound |= tokens.is(i, tok::less, tok::lessequal, tok::greater, tok::greaterequal);
  const bool steps = second + 1 < head.end;
  if (!hasBound || !steps || unit.has(condition, "||")) countInCondition(unit, condition, edits);
}

}  // namespace

void countLoopTurns(const Unit& unit, Edits& edits) {
  const Tokens& tokens = unit.tokens();
  for (const Function& function : unit.functions) {
    if (unit.isConstexpr(function)) continue;
    for (Index i = function.body.begin; i < function.body.end; ++i) {
      const Range head{i + 2, tokens.is(i + 1, tok::l_paren) ? tokens.partner(i + 1) : kNoToken};
      const bool hasHead = head.end != kNoToken;
      if (tokens[i] == "while" && hasHead) countInCondition(unit, head, edits);
      if (tokens[i] == "for" && hasHead) countInFor(unit, head, edits);
      if (tokens[i] == "goto" && tokens.is(i + 2, tok::semi)) {
        edits.push_back(unit.replace(i, "{ ::hipcpu::turn(); goto"));
        edits.push_back(unit.replace(i + 2, "; }"));
      }
    }
  }
}

}  // namespace hipcc_cpu
