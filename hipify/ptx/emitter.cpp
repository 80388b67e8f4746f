#include "hipify/ptx/emitter.h"

#include <cctype>
#include <utility>

namespace hipify::ptx {
namespace {

constexpr std::string_view kComponents = "xyzw";

std::string nameOf(const Operand& operand) {
  return operand.selector.empty() ? operand.name : concat(operand.name, ".", operand.selector);
}

std::string identifier(std::string_view name) {
  std::string text = "ptx_";
  for (const char c : name) {
    if (std::isalnum(static_cast<unsigned char>(c)) != 0) {
      text += c;
    } else if (!text.ends_with('_')) {
      text += '_';
    }
  }
  return text;
}

}  // namespace

std::string Emitter::label(std::string_view name) { return identifier(name) + "_label"; }

void Emitter::declare(const Statement& declaration) {
  const std::vector<std::string>& words = declaration.modifiers;
  const bool isVector = words.size() == 2 && isOneOf(words[0], {"v2", "v4"});
  const std::optional<Type> type =
      words.size() == 1 || isVector ? typeNamed(words.back()) : std::nullopt;
  if (!type) throw Untranslatable(quote(".reg" + declaration.spelling()) + " has no known type");
  for (const Operand& name : declaration.operands) {
    scopes_.back()[name.number > 0 ? name.name + "<>" : name.name] = {
        *type, isVector ? words[0][1] - '0' : 1, name.number, {}};
  }
}

void Emitter::useScope() {
  constexpr std::int64_t kMostRegisters = 256;
  for (auto& [key, declared] : scopes_.back()) {
    if (declared.count > kMostRegisters) throw Untranslatable("it declares too many registers");
    for (std::int64_t n = 0; n < std::max<std::int64_t>(declared.count, 1); ++n) {
      const std::string name =
          declared.count > 0 ? key.substr(0, key.size() - 2) + std::to_string(n) : key;
      for (const Operand& part : elements({.kind = Operand::Kind::name, .name = name})) find(part);
    }
  }
}

Emitter::Declared* Emitter::declarationOf(const std::string& name) {
  const std::size_t digits = name.find_last_not_of("0123456789") + 1;
  constexpr std::size_t kMostDigits = 9;
  const bool isNumbered = digits < name.size() && name.size() - digits <= kMostDigits;
  for (std::size_t depth = scopes_.size(); depth > 0; --depth) {
    auto& scope = scopes_[depth - 1];
    if (const auto found = scope.find(name); found != scope.end()) return &found->second;
    const auto range = isNumbered ? scope.find(name.substr(0, digits) + "<>") : scope.end();
    if (range != scope.end() && std::stol(name.substr(digits)) < range->second.count)
      return &range->second;
  }
  return nullptr;
}

Register& Emitter::local(Declared& declared, const std::string& name) {
  const auto [entry, isNew] = declared.used.try_emplace(name, locals.size());
  if (isNew) {
    std::string code = identifier(name);
    while (!localNames_.insert(code).second) code += concat("_", std::to_string(locals.size()));
    locals.push_back({code, declared.type});
  }
  return locals[entry->second];
}

Register* Emitter::find(const Operand& operand) {
  if (operand.kind == Operand::Kind::argument) {
    if (std::cmp_greater_equal(operand.number, arguments.size()) || !operand.selector.empty())
      throw Untranslatable("it has no operand " + quote(nameOf(operand)));
    return &arguments[operand.number];
  }
  if (operand.kind != Operand::Kind::name) throw Untranslatable("an operand is no register");
  Declared* const declared = declarationOf(operand.name);
  if (!declared) return nullptr;
  const bool fits =
      declared->width == 1
          ? operand.selector.empty()
          : operand.selector.size() == 1 &&
                kComponents.substr(0, declared->width).find(operand.selector) != std::string::npos;
  if (!fits) throw Untranslatable(quote(nameOf(operand)) + " is no single register");
  return &local(*declared, nameOf(operand));
}

bool Emitter::isPredicate(const Operand& operand) {
  const Declared* const declared = declarationOf(operand.name);
  return declared && declared->type == kPredicate;
}

std::string Emitter::read(const Operand& operand, Type type) {
  if (operand.kind == Operand::Kind::integer || operand.kind == Operand::Kind::real)
    return literal(operand, type);
  if (operand.prefix != 0 && (operand.prefix != '!' || type != kPredicate))
    throw Untranslatable(quote(operand.name) + " cannot be negated here");
  Register* const found = find(operand);
  if (found) found->isRead = true;
  const Register source = found ? *found : specialRegister(nameOf(operand));
  if (!found && contains(source.code, "hipify_lane")) remarks.insert(Remark::countsLanes);
  if (operand.prefix != 0) return concat("!", reinterpreted(source.code, source.type, type));
  if (!source.isForeign) return reinterpreted(source.code, source.type, type);
  const bool isPlainCast = !source.type.isReal() && !type.isReal() && type.bits <= source.type.bits;
  if (isPlainCast) return call(type.cpp(), source.code);
  return reinterpreted(call(source.type.cpp(), source.code), source.type, type);
}

void Emitter::write(const Operand& operand, Type type, const std::string& value) {
  if (operand.kind == Operand::Kind::sink) return statement(call("static_cast<void>", value));
  Register* const target = find(operand);
  if (!target) {
    specialRegister(nameOf(operand));
    throw Untranslatable(quote(nameOf(operand)) + " cannot be written");
  }
  if (operand.prefix != 0) throw Untranslatable(quote(operand.name) + " cannot be negated here");
  target->isWritten = true;
  // Between integers of one size, the assignment converts.
  const bool isAssignable = target->type == type || (!type.isReal() && !target->type.isReal() &&
                                                     target->type.bits == type.bits);
  const std::string code =
      isAssignable ? value : reinterpreted(call(type.cpp(), value), type, target->type);
  if (target->isForeign && target->type == kU64) {
    statement(concat("hipify_ptx_assign(", target->code, ", ", code, ")"));
  } else {
    statement(concat(target->code, " = ", code));
  }
}

std::string Emitter::address(const Operand& operand, Type type) {
  if (operand.kind != Operand::Kind::address) throw Untranslatable("an operand is no address");
  std::string sum;
  for (const Operand& part : operand.parts) {
    const bool isOffset = !sum.empty() && part.kind == Operand::Kind::integer &&
                          part.number == static_cast<std::int32_t>(part.number);
    if (!sum.empty()) sum += " + ";
    sum += read(part, isOffset ? kS32 : type);
  }
  return sum;
}

std::string Emitter::pointer(const Operand& operand, bool isShared) {
  return isShared ? call("hipify_cvta_shared_to_generic", address(operand, kU32))
                  : call("reinterpret_cast<void*>", address(operand, kU64));
}

std::vector<Operand> Emitter::elements(const Operand& operand) {
  if (operand.kind == Operand::Kind::vector) return operand.parts;
  const Declared* const declared = declarationOf(operand.name);
  if (!declared || declared->width == 1 || !operand.selector.empty()) return {operand};
  std::vector<Operand> parts(declared->width, operand);
  for (int n = 0; n < declared->width; ++n) parts[n].selector = kComponents[n];
  return parts;
}

std::vector<Operand> Emitter::elements(const Operand& operand, std::size_t count) {
  std::vector<Operand> parts = elements(operand);
  if (parts.size() != count) {
    throw Untranslatable(concat("an operand has ", std::to_string(parts.size()),
                                " registers in place of ", std::to_string(count)));
  }
  return parts;
}

void Emitter::statement(const std::string& code) {
  if (!code.empty()) statements_.push_back(code + ";");
}

std::string Emitter::temporary(std::string_view name, const std::string& value) {
  // No register's name is like this, as `identifier` gives each an underscore after `ptx`.
  std::string code = concat("ptx", name);
  statement(concat("const auto ", code, " = ", value));
  return code;
}

std::vector<std::string> Emitter::takeStatements() { return std::exchange(statements_, {}); }

}  // namespace hipify::ptx
