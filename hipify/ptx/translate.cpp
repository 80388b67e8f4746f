#include "hipify/ptx/translate.h"

#include <map>

#include "hipify/ptx/form.h"

namespace hipify::ptx {
namespace {

using Kind = Statement::Kind;

void emitInstruction(Emitter& out, const Statement& instruction) {
  for (const Forms* family :
       {&kIntegerForms, &kCarryForms, &kBitForms, &kMoveForms, &kFloatForms, &kHalfForms,
        &kComparisonForms, &kConversionForms, &kMemoryForms, &kAtomicForms, &kWarpForms,
        &kControlForms, &kVideoForms, &kMatrixForms}) {
    for (const Form& form : *family) {
      const std::optional<Match> match = Match::of(form, instruction);
      if (!match) continue;
      if (family == &kWarpForms || family == &kMatrixForms) out.remarks.insert(Remark::countsLanes);
      return (form.emit ? form.emit : emitRow)(out, *match);
    }
  }
  throw Untranslatable(quote(instruction.spelling()) + " has no translation");
}

// Appends the statements of one instruction, with its guard.
void appendInstruction(Emitter& out, const Statement& instruction, bool isAlone,
                       std::vector<std::string>& lines) {
  const std::string guard =
      instruction.guard ? concat("if (", out.read(*instruction.guard, kPredicate), ") ") : "";
  emitInstruction(out, instruction);
  const std::vector<std::string> statements = out.takeStatements();
  if (statements.size() == 1 || (isAlone && guard.empty())) {
    for (const std::string& statement : statements) lines.push_back(guard + statement);
  } else if (!statements.empty()) {
    lines.push_back(guard + "{");
    for (const std::string& statement : statements) lines.push_back("  " + statement);
    lines.emplace_back("}");
  }
}

bool isOutput(const Argument& argument) {
  return argument.constraint.starts_with('=') || argument.constraint.starts_with('+');
}

Type typeOf(const Argument& argument) {
  if (const std::optional<Type> type = typeOfConstraint(argument.constraint)) return *type;
  throw Untranslatable(concat("the constraint \"", argument.constraint, "\" is not translated"));
}

std::string declarationOf(const Register& variable, const std::string& value = "") {
  return concat(
      variable.isRead ? "" : "[[maybe_unused]] ", variable.type.cpp(), " ", variable.code, " = ",
      value.empty() ? literal({.kind = Operand::Kind::integer}, variable.type) : value, ";");
}

class Translator {
 public:
  Translator(const std::vector<Statement>& program, const Surroundings& surroundings)
      : program_(program), surroundings_(surroundings), arguments_(surroundings.arguments) {}

  Translated declarations() {
    Emitter out = emitterFor({});
    for (const Statement& statement : program_) declareAll(out, statement);
    for (std::size_t n = inheritedCount_; n < out.locals.size(); ++n)
      result_.lines.push_back(declarationOf(out.locals[n]));
    return result_;
  }

  // One C++ statement that names the program's own expressions, where that is enough.
  std::optional<Translated> direct() {
    if (program_.size() != 1 || program_[0].kind != Kind::instruction || program_[0].name == "bra")
      return std::nullopt;
    std::vector<Register> registers;
    std::string expected;
    for (std::size_t n = 0; n < arguments_.size(); ++n) {
      const std::string marked = concat(kKeptExpression, std::to_string(n), kKeptExpression);
      const bool isKept = arguments_[n].expression.empty();
      registers.push_back(
          {isKept ? marked : arguments_[n].expression, typeOf(arguments_[n]), true});
      if (isKept) expected += marked;
    }
    Emitter out = emitterFor(registers);
    std::vector<std::string> lines;
    appendInstruction(out, program_[0], true, lines);
    for (std::size_t n = 0; n < arguments_.size(); ++n) {
      if (out.arguments[n].isWritten && !isOutput(arguments_[n])) return std::nullopt;
    }
    if (lines.size() != 1 || program_[0].guard || takeMarks(lines[0]) != expected)
      return std::nullopt;
    // An expression with an effect must always run, and before the carry that it may set is read.
    const bool isConditional =
        contains(lines[0], "?") || contains(lines[0], "&&") || contains(lines[0], "||");
    if (!expected.empty() && (isConditional || out.remarks.contains(Remark::takesCarry)))
      return std::nullopt;
    return Translated{lines, false, out.remarks};
  }

  // Each operand gets a register, so that no result changes an input.
  Translated block() {
    std::vector<Register> registers;
    registers.reserve(arguments_.size());
    for (const Argument& argument : arguments_)
      registers.push_back({"ptx" + std::to_string(registers.size()), typeOf(argument)});
    Emitter out = emitterFor(registers);
    const std::vector<std::string> body = bodyOf(out);

    std::vector<std::string>& lines = result_.lines;
    for (const auto& [name, place] : labels_) lines.push_back(concat("__label__ ", name, ";"));
    std::vector<std::string> stores;
    for (std::size_t n = 0; n < arguments_.size(); ++n)
      bind(arguments_[n], out.arguments[n], stores);
    for (std::size_t n = inheritedCount_; n < out.locals.size(); ++n)
      lines.push_back(declarationOf(out.locals[n]));
    lines.insert(lines.end(), body.begin(), body.end());
    lines.insert(lines.end(), stores.begin(), stores.end());
    result_.isBlock = true;
    result_.remarks = out.remarks;
    if (hasOwnCarry()) result_.remarks.erase(Remark::takesCarry);
    return result_;
  }

 private:
  // Such registers get their names in the same order in every statement that sees them.
  static void declareAll(Emitter& out, const Statement& declaration) {
    out.openScope();
    out.declare(declaration);
    out.useScope();
  }

  Emitter emitterFor(std::vector<Register> registers) {
    Emitter out(std::move(registers));
    out.clobbersMemory = surroundings_.clobbersMemory;
    for (const Statement& declaration : surroundings_.inherited) declareAll(out, declaration);
    inheritedCount_ = out.locals.size();
    out.openScope();
    return out;
  }

  // Reduces each marked number in `line` to one `kKeptExpression`, and returns them as they were.
  static std::string takeMarks(std::string& line) {
    std::string marks;
    for (std::size_t at = 0; (at = line.find(kKeptExpression, at)) != std::string::npos; ++at) {
      const std::size_t length = line.find(kKeptExpression, at + 1) - at;
      marks += line.substr(at, length + 1);
      line.erase(at, length);
    }
    return marks;
  }

  [[nodiscard]] bool hasOwnCarry() const {
    for (const Statement& statement : program_) {
      if (isOneOf(statement.name, {"addc", "subc", "madc"})) return false;
      if (std::ranges::count(statement.modifiers, "cc") != 0) return true;
    }
    return false;
  }

  std::vector<std::string> bodyOf(Emitter& out) {
    for (std::size_t place = 0; place < program_.size(); ++place) {
      const Statement& statement = program_[place];
      if (statement.kind == Kind::label &&
          !labels_.emplace(Emitter::label(statement.name), place).second)
        throw Untranslatable(concat("it has the label ", quote(statement.name), " twice"));
    }
    const bool isAlone =
        std::ranges::count(program_, Kind::instruction, &Statement::kind) == 1 && labels_.empty();
    std::vector<std::string> lines;
    for (std::size_t place = 0; place < program_.size(); ++place) {
      const Statement& statement = program_[place];
      if (statement.kind == Kind::open) out.openScope();
      if (statement.kind == Kind::close) out.closeScope();
      if (statement.kind == Kind::declaration) out.declare(statement);
      if (statement.kind == Kind::label) lines.push_back(Emitter::label(statement.name) + ":;");
      if (statement.kind != Kind::instruction) continue;
      appendInstruction(out, statement, isAlone, lines);
      if (statement.name == "bra") checkBranch(statement, place);
    }
    return lines;
  }

  void checkBranch(const Statement& branch, std::size_t place) {
    const auto label = labels_.find(Emitter::label(branch.operands[0].name));
    if (label == labels_.end()) {
      throw Untranslatable(concat("the label ", quote(branch.operands[0].name), " is not its own"),
                           "join the statements into one");
    }
    result_.hasLoop = result_.hasLoop || label->second < place;
  }

  // Declares an operand's register, and adds what stores it.
  void bind(const Argument& argument, Register variable, std::vector<std::string>& stores) {
    std::vector<std::string>& lines = result_.lines;
    const bool isKept = argument.expression.empty();
    std::string expression = isKept ? std::string(1, kKeptExpression) : argument.expression;
    if (!isOutput(argument)) {
      if (!isKept && !variable.isRead && !variable.isWritten) return;
      lines.push_back(declarationOf(variable, call(variable.type.cpp(), expression)));
      return;
    }
    if (isKept) {
      lines.push_back(concat("auto& ", variable.code, "_target = ", expression, ";"));
      expression = variable.code + "_target";
    }
    variable.isRead = true;
    const bool isInputToo = argument.constraint.starts_with('+');
    lines.push_back(
        declarationOf(variable, isInputToo ? call(variable.type.cpp(), expression) : ""));
    stores.push_back(variable.type == kU64
                         ? concat("hipify_ptx_assign(", expression, ", ", variable.code, ");")
                         : concat(expression, " = ", variable.code, ";"));
  }

  const std::vector<Statement>& program_;
  const Surroundings& surroundings_;
  const std::vector<Argument>& arguments_;
  std::size_t inheritedCount_ = 0;
  std::map<std::string, std::size_t> labels_;
  Translated result_;
};

}  // namespace

bool onlyDeclares(const std::vector<Statement>& program) {
  return !program.empty() && std::ranges::all_of(program, [](const Statement& statement) {
    return statement.kind == Kind::declaration;
  });
}

Translated translate(const std::vector<Statement>& program, const Surroundings& surroundings) {
  Translator translator(program, surroundings);
  if (onlyDeclares(program) && surroundings.arguments.empty()) return translator.declarations();
  if (std::optional<Translated> direct = translator.direct()) return *direct;
  return translator.block();
}

}  // namespace hipify::ptx
