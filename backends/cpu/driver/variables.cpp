// __shared__, __device__, __constant__ and __managed__ variables.
#include <algorithm>

#include "backends/cpu/driver/rewrite.h"

namespace hipcc_cpu {
namespace {

using hipify::Tokens;

constexpr const char* kUntracked = " static const ::hipcpu::UntrackedMemory hipcpu_untracked";

bool isInKernel(const Unit& unit, Index token) {
  return std::ranges::any_of(unit.functions, [&](const Function& function) {
    return function.kernel && function.body.contains(token);
  });
}

// The declaration becomes the members of a structure, which gives each variable's type. Its name
// becomes a reference to storage that the worker owns, with margins for the bounds check.
void rewriteShared(const Unit& unit, const Variables& variables, Dialect dialect, Edits& edits) {
  const Tokens& tokens = unit.tokens();
  const Range declaration = variables.declaration;
  const bool dynamic = unit.has(declaration, "extern");
  const std::string holder = "hipcpu_shared" + std::to_string(declaration.begin);
  for (Index i = declaration.begin; i < declaration.end; ++i) {
    if (tokens[i] == "static" || tokens[i] == "extern") unit.erase(Range::of(i), edits);
  }
  std::string text = "; };";
  for (const Index index : variables.names) {
    const std::string name(tokens[index]);
    std::string type = "decltype(";
    type.append(holder).append("::").append(name).append(")");
    if (tokens.is(index + 1, tok::equal))
      unit.refuseAt(index,
                    "a __shared__ variable cannot have an initialiser; let one thread assign it, "
                    "then call __syncthreads()");
    text += " [[maybe_unused]] static thread_local ";
    if (!dynamic) {
      text.append("auto& ")
          .append(name)
          .append(" = *static_cast<")
          .append(type)
          .append("*>(::hipcpu::allocateShared(sizeof(")
          .append(type)
          .append("), \"")
          .append(name)
          .append("\"));");
    } else if (tokens.is(index + 1, tok::l_square)) {
      if (tokens.is(index + 2, tok::r_square)) edits.push_back(unit.after(index + 1, "1"));
      text.append("auto* const ")
          .append(name)
          .append(" = static_cast<typename ::hipcpu::ElementOf<")
          .append(type)
          .append(">::Type*>(::hipcpu::dynamicShared());");
    } else {
      unit.refuseAt(index, "dynamic shared memory is declared as an array: extern __shared__ T " +
                               name + "[];");
    }
  }
  if (!dynamic) {
    const int kibibytes = dialect == Dialect::Cuda ? 48 : 64;
    text += " static_assert(sizeof(" + holder + ") <= " + std::to_string(kibibytes * 1024) +
            ", \"a block has " + std::to_string(kibibytes) + " KiB of static shared memory\");";
    if (isInKernel(unit, declaration.begin))
      text += " (void)&::hipcpu::countShared<hipcpu_kernel, " + holder + ">;";
  }
  edits.push_back(unit.before(declaration.begin, "struct " + holder + " { "));
  edits.push_back(unit.replace(declaration.end, text));
}

void registerVariables(const Unit& unit, const Variables& variables, Edits& edits) {
  const Tokens& tokens = unit.tokens();
  const Range declaration = variables.declaration;
  if (declaration.empty() || (unit.has(declaration, "extern") && !unit.has(declaration, "=")))
    return;
  const char* space = unit.has(declaration, "__managed__")    ? "Managed"
                      : unit.has(declaration, "__constant__") ? "Constant"
                                                              : "Device";
  // Inside a function, an ordinary static's guard would be host memory that a kernel reads.
  const bool local = unit.functionAround(declaration.begin) != nullptr;
  std::string text = ";";
  for (const Index index : variables.names) {
    const std::string name(tokens[index]);
    if (tokens[declaration.begin] == "template" || tokens.is(index - 1, tok::coloncolon)) {
      text.append(kUntracked).append(std::to_string(index)).append(";");
      continue;
    }
    text.append(local ? " thread_local" : "")
        .append(" static const ::hipcpu::Symbol hipcpu_symbol")
        .append(std::to_string(index))
        .append("(__builtin_addressof(")
        .append(name);
    text.append("), sizeof ")
        .append(name)
        .append(", ::hipcpu::Space::")
        .append(space)
        .append(", \"")
        .append(name)
        .append("\");");
  }
  edits.push_back(unit.replace(declaration.end, text));
}

// A static variable of a device function lives in device memory.
void registerStatics(const Unit& unit, const Function& function, Edits& edits) {
  const Tokens& tokens = unit.tokens();
  for (Index i = function.body.begin; i < function.body.end; ++i) {
    if (tokens[i] != "static" || !tokens.is(i - 1, tok::semi, tok::l_brace, tok::r_brace)) continue;
    const Variables variables = variablesAt(tokens, i);
    const bool marked = std::ranges::any_of(
        unit.variables, [&](const Variables& other) { return other.declaration.contains(i); });
    const bool method = !variables.names.empty() && tokens.is(variables.names[0] + 1, tok::l_paren);
    if (!marked && !method && !unit.has(variables.declaration, "const") &&
        !unit.has(variables.declaration, "constexpr")) {
      registerVariables(unit, variables, edits);
    }
  }
}

}  // namespace

void rewriteVariables(const Unit& unit, Dialect dialect, Edits& edits) {
  for (const Variables& variables : unit.variables) {
    if (unit.has(variables.declaration, "__shared__")) {
      rewriteShared(unit, variables, dialect, edits);
    } else if (!unit.has(variables.declaration, "constexpr")) {
      registerVariables(unit, variables, edits);
    }
  }
  for (const Function& function : unit.functions) {
    if (!function.alsoHost) registerStatics(unit, function, edits);
  }
}

}  // namespace hipcc_cpu
