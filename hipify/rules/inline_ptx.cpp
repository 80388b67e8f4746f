#include <array>

#include "hipify/ptx/layout.h"
#include "hipify/supplied/supplied.h"
#include "hipify/translate/rule.h"

namespace hipify::rules {
namespace {

constexpr std::string_view kMessage = "inline PTX cannot be assembled for an AMD GPU";

constexpr std::array<std::pair<ptx::Remark, std::string_view>, 4> kRemarks{{
    {ptx::Remark::takesCarry,
     ", and the carry of an earlier statement may pass through 1 KiB of shared memory"},
    {ptx::Remark::mayLock, ", but no lane may use it to wait for another of its wavefront"},
    {ptx::Remark::copiesAtOnce, ", whose copy does not overlap with other work"},
    {ptx::Remark::multipliesSlowly,
     ", which is much slower than the matrix cores that rocWMMA and hipBLAS use"},
}};

// Host assembly and AMD's own are also written with `asm`. PTX's opcodes carry a dotted suffix.
bool isPtx(const File& file, const ptx::AsmStatement& statement) {
  std::string_view text = statement.text;
  const auto skipSpace = [&] {
    text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n{"), text.size()));
  };
  for (skipSpace(); text.starts_with("//"); skipSpace())
    text.remove_prefix(std::min(text.find('\n'), text.size()));
  if (text.starts_with("v_") || text.starts_with("s_") || text.starts_with("ds_")) return false;
  const std::optional<Function> function = file.source.functionAt(statement.whole.begin);
  if (text.empty()) {
    return (!statement.unknown.empty() || contains(statement.text, "{")) && function &&
           function->onDevice;
  }
  const std::string_view opcode = text.substr(0, text.find_first_of(" \t\r\n;"));
  if (opcode.starts_with(".reg") || opcode.starts_with('@') || contains(opcode.substr(1), ".") ||
      (isOneOf(opcode, {"trap", "brkpt", "exit"}) && text.substr(opcode.size()).starts_with(';')))
    return true;
  return function && function->isDeviceOnly();
}

class Checker {
 public:
  explicit Checker(const File& file) : file_(file), tokens_(file.tokens) {}

  Findings found;

  void checkAsm(Index keyword) {
    const std::optional<ptx::AsmStatement> statement = ptx::asmStatementAt(file_, keyword);
    if (!statement || !isPtx(file_, *statement)) return;
    try {
      repair(*statement);
    } catch (const ptx::Untranslatable& failure) {
      found.reject({statement->whole, concat(kMessage, ", and ", failure.what()),
                    std::string(failure.help)});
    }
  }

  // PTX takes the addresses that these functions give, and ROCm has none of them.
  void checkAddressCast(Index name) {
    if (!file_.callAt(name) || file_.unit.declares(tokens_[name])) return;
    const std::string_view supplied = suppliedName(concat("hipify_", tokens_[name].substr(2)));
    found.edit({.edits = {file_.replacing(Range::of(name), std::string(supplied))},
                .supplied = {supplied},
                .usesRuntimeAt = name});
  }

 private:
  // The registers that a statement declares for those after it, up to the end of its C++ block.
  struct Declarations {
    Index end;
    std::vector<ptx::Statement> statements;
  };

  [[nodiscard]] Index endOfBlock(Index i) const {
    while (i < tokens_.size() && !tokens_.is(i, tok::r_brace)) {
      i = tokens_.is(i, tok::l_brace) ? tokens_.partner(i) + 1 : i + 1;
    }
    return i;
  }

  std::vector<ptx::Statement> inheritedAt(Index i) {
    std::erase_if(declared_, [&](const Declarations& earlier) { return earlier.end < i; });
    std::vector<ptx::Statement> all;
    for (const Declarations& earlier : declared_)
      all.insert(all.end(), earlier.statements.begin(), earlier.statements.end());
    return all;
  }

  void repair(const ptx::AsmStatement& statement) {
    const Range whole = statement.whole;
    if (!statement.unknown.empty()) {
      throw ptx::Untranslatable(concat("its text depends on ", quote(statement.unknown)),
                                "write the instructions and the operands out in the statement");
    }
    if (contains(tokens_[whole], {&ptx::kKeptExpression, 1}))
      throw ptx::Untranslatable("it has a control character");
    const std::vector<ptx::Statement> program = ptx::parse(statement.text);
    const std::vector<ptx::Argument> arguments = ptx::argumentsOf(file_, statement);
    const ptx::Translated translated =
        ptx::translate(program, {arguments, inheritedAt(whole.begin), statement.clobbersMemory});

    Fix fix{.edits = ptx::replacingAsm(file_, statement, arguments, translated),
            .usesRuntimeAt = whole.begin};
    std::string code;
    for (const std::string& line : translated.lines) code += line;
    for (const std::string_view name : suppliedNamesIn(code)) fix.supplied.push_back(name);
    const Range directive = tokens_.directiveAt(whole.begin);
    if (!directive.empty() && directive.end != keptDirective_.end) {
      keptDirective_ = directive;
      for (Edit& edit : ptx::keepingDefinition(file_, directive)) fix.edits.push_back(edit);
    }
    if (ptx::onlyDeclares(program) && directive.empty())
      declared_.push_back({endOfBlock(whole.end), program});

    std::string done = "it is now C++";
    for (const auto& [remark, text] : kRemarks) {
      if (translated.remarks.contains(remark)) done += text;
    }
    found.repair({whole, std::string(kMessage), "translate without --no-repair, to get it as C++"},
                 std::move(fix), done);
    warnOfLanes(whole, translated);
  }

  [[nodiscard]] bool mayBeInWaitingLoop(Index i) const {
    const std::optional<Function> function = file_.source.functionAt(i);
    return function && mentions(tokens_, {function->body.begin, i}, {"while", "do"});
  }

  void warnOfLanes(Range where, const ptx::Translated& translated) {
    if (!file_.keeps32Lanes() && translated.remarks.contains(ptx::Remark::countsLanes)) {
      found.warn({where, "this PTX counts a warp of 32 lanes, but a wavefront may have 64",
                  "use __lane_id(), __shfl(), __ballot() and their kin"});
    }
    if (translated.remarks.contains(ptx::Remark::mayLock) &&
        (translated.hasLoop || mayBeInWaitingLoop(where.begin))) {
      found.warn({where,
                  "this PTX may wait in a loop, which never ends if it waits for a lane of its own "
                  "wavefront",
                  "let one lane of a wavefront wait, for a thread of another"});
    }
  }

  const File& file_;
  const Tokens& tokens_;
  std::vector<Declarations> declared_;
  Range keptDirective_;
};

Findings check(const File& file, Sites sites) {
  Checker checker(file);
  for (const Index i : sites) {
    if (file.tokens[i].starts_with("__cvta")) {
      checker.checkAddressCast(i);
    } else {
      checker.checkAsm(i);
    }
  }
  return std::move(checker.found);
}

}  // namespace

extern const Rule kInlinePtx{"inline-ptx", "inline PTX",
                             "asm __asm__ __asm __cvta_generic_to_shared __cvta_shared_to_generic "
                             "__cvta_generic_to_global __cvta_global_to_generic",
                             check};

}  // namespace hipify::rules
