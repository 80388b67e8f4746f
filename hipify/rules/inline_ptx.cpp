#include <llvm/ADT/StringExtras.h>

#include "hipify/rules/ptx_idioms.h"
#include "hipify/supplied/supplied.h"
#include "hipify/translate/rule.h"

namespace hipify::rules {
namespace {

struct Statement {
  Range whole;
  std::string text;  ///< The instructions, with escaped line ends and tabs as spaces.
  std::vector<AsmOperand> operands;
  bool isPlain = true;  ///< No macro stands for any of it, and no operand needs translating.
};

void addText(std::string_view literal, std::string& text) {
  for (std::size_t i = literal.find('"') + 1; i + 1 < literal.size(); ++i) {
    const bool isEscape = literal[i] == '\\';
    text += isEscape ? ' ' : literal[i];
    if (isEscape) ++i;
  }
}

bool needsTranslating(const Tokens& tokens, Range range) {
  for (Index i = range.begin; i < range.end; ++i) {
    const Mapping* mapping = findMapping(tokens[i]);
    if (tokens[i] == "warpSize" ||
        (mapping && (mapping->treatment || !mapping->hip.name || tokens[i] != mapping->hip.name)))
      return true;
  }
  return false;
}

std::optional<Statement> statementAt(const Tokens& tokens, Index keyword) {
  Index open = keyword + 1;
  while (isOneOf(tokens[open], {"volatile", "__volatile__", "__volatile", "inline"})) ++open;
  if (!tokens.is(open, tok::l_paren) || tokens.partner(open) == kNoToken) return std::nullopt;
  Statement statement{{keyword, tokens.partner(open) + 1}};
  bool inText = true;
  for (Index i = open + 1; i + 1 < statement.whole.end; ++i) {
    if (tokens.is(i, tok::colon, tok::coloncolon)) {
      inText = false;
    } else if (!tokens.is(i, tok::string_literal)) {
      statement.isPlain &= tokens.is(i, tok::comma);
    } else if (inText) {
      addText(tokens[i], statement.text);
    } else if (tokens.is(i + 1, tok::l_paren) && tokens.partner(i + 1) != kNoToken) {
      const Range expression{i + 2, tokens.partner(i + 1)};
      statement.operands.push_back({tokens[i].substr(1, tokens[i].size() - 2), tokens[expression]});
      statement.isPlain &= !needsTranslating(tokens, expression);
      i = expression.end;
    }
  }
  return statement;
}

// Host assembly and AMD's own are also written with `asm`. PTX's opcodes carry a dotted suffix.
bool isPtx(const File& file, const Statement& statement) {
  const llvm::StringRef text = llvm::StringRef(statement.text).ltrim(" {");
  if (text.starts_with("v_") || text.starts_with("s_") || text.starts_with("ds_") ||
      text.starts_with("//"))
    return false;
  const std::optional<Function> function = file.source.functionAt(statement.whole.begin);
  if (text.trim().empty()) return !statement.isPlain && function && function->onDevice;
  if (text.starts_with(".reg") || text.starts_with("@") ||
      llvm::getToken(text).first.drop_front().contains('.'))
    return true;
  return function && function->isDeviceOnly();
}

std::string_view adviceFor(std::string_view text) {
  if (contains(text, "mma") || contains(text, "ldmatrix"))
    return "use rocWMMA, or the __builtin_amdgcn_mfma functions";
  if (contains(text, "cp.async") || contains(text, "mbarrier"))
    return "copy with ordinary loads and stores, then call __syncthreads()";
  if (contains(text, "shfl") || contains(text, "vote"))
    return "use the __shfl and __ballot functions";
  if (contains(text, "%smid")) return "use __smid(), whose values are not consecutive";
  if (contains(text, "%globaltimer"))
    return "use wall_clock64(), at the rate of hipDeviceAttributeWallClockRate";
  if (contains(text, "%warpid")) return "compute it from threadIdx";
  return "write it in C++, or with Clang's __builtin_amdgcn functions";
}

Findings check(const File& file, Sites sites) {
  Findings found;
  for (const Index i : sites) {
    const std::optional<Statement> statement = statementAt(file.tokens, i);
    if (!statement || !isPtx(file, *statement)) continue;
    Hazard hazard{statement->whole, "inline PTX cannot be assembled for an AMD GPU",
                  std::string(adviceFor(statement->text))};
    const auto code =
        statement->isPlain ? equivalentOf(statement->text, statement->operands) : std::nullopt;
    if (!code) {
      found.reject(std::move(hazard));
      continue;
    }
    hazard.help = concat("write: ", *code);
    Fix fix{.edits = {file.replacing(statement->whole, *code)}, .usesRuntimeAt = i};
    for (const std::string_view name : suppliedNames()) {
      if (contains(*code, concat(name, "("))) fix.supplied.push_back(name);
    }
    if (!file.keeps32Lanes() && contains(*code, "hipify_lane")) {
      found.warn({statement->whole,
                  "this PTX counts a warp of 32 lanes, but a wavefront may have 64",
                  "use __lane_id(), __lanemask_lt() and their kin"});
    }
    found.repair(std::move(hazard), std::move(fix), "it is now C++");
  }
  return found;
}

}  // namespace

extern const Rule kInlinePtx{"inline-ptx", "inline PTX", "asm __asm__ __asm", check};

}  // namespace hipify::rules
