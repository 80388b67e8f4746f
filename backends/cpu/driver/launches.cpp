// `k<<<c>>>(a)` becomes `(Configuration(c), k(a))`. As an ordinary call, it deduces templates,
// takes default arguments and evaluates each argument once.
#include <algorithm>
#include <map>
#include <set>

#include "backends/cpu/driver/kernel_signature.h"
#include "backends/cpu/driver/rewrite.h"
#include "hipify/tokens/launch.h"

namespace hipcc_cpu {
namespace {

using hipify::Tokens;

// A breakpoint on a kernel would also stop that call on the host. So for a debugger, the launch
// takes the kernel's address instead. Each declaration of a template or an overload gets a twin
// for this, which only yields the kernel's type.
enum class Address { OfName, ByTwin };
using Kernels = std::map<std::string_view, Address>;
constexpr const char* kTwin = "hipcpu_type_of_";

bool isInDeviceOnlyCode(const Unit& unit, Index token) {
  return std::ranges::any_of(unit.functions, [&](const Function& function) {
    return !function.alsoHost && function.body.contains(token);
  });
}

// Whether the name here may be one that is being declared, or brought in by `using`.
bool mayDeclare(const Tokens& tokens, Index name) {
  Index first = name;
  while (tokens.is(first - 1, tok::coloncolon)) first -= tokens.isName(first - 2) ? 2 : 1;
  if (tokens[first - 1] == "using") return true;
  if (tokens.is(name + 1, tok::less, tok::lessless, tok::lesslessless)) return false;
  return !tokens.is(first - 1, tok::l_paren, tok::r_paren, tok::comma, tok::equal) ||
         tokens.is(name + 1, tok::equal);
}

std::string parameterTypes(const Unit& unit, const KernelSignature& signature) {
  std::string text;
  for (const Parameter& parameter : signature.parameters) {
    for (Index i = parameter.tokens.begin; i < parameter.tokens.end; ++i) {
      if (i != parameter.name) text += unit.spell(Range::of(i));
    }
  }
  return text;
}

bool canHaveTwin(const Unit& unit, const KernelSignature& signature) {
  const Range result{
      signature.templateList ? signature.templateList->end : signature.declaration.begin,
      signature.name.begin};
  return unit.has(result, "void") && !unit.has(result, "<") && !unit.has(result, "friend") &&
         !unit.has(signature.parameterList, "auto") &&
         (signature.templateList || !unit.has(result, "static"));
}

// The kernels whose names can mean nothing else, and whose calls need no default argument.
Kernels addressableKernels(const Unit& unit) {
  const Tokens& tokens = unit.tokens();
  Kernels kernels;
  std::map<std::string_view, std::string> firstTypes;
  std::set<std::string_view> excluded, withoutTwin;
  std::set<Index> declared;
  for (const Function& function : unit.functions) {
    if (!function.kernel) continue;
    const KernelSignature signature(unit, function);
    const std::string_view name = tokens[function.name];
    const std::string types = parameterTypes(unit, signature);
    Address& address = kernels[name];
    if (firstTypes.try_emplace(name, types).first->second != types || signature.templateList ||
        unit.has(signature.parameterList, "auto"))
      address = Address::ByTwin;
    if (std::ranges::any_of(signature.parameters, &Parameter::hasDefault)) excluded.insert(name);
    if (!canHaveTwin(unit, signature)) withoutTwin.insert(name);
    declared.insert(function.name);
  }
  for (const Range code : unit.programCode()) {
    for (Index i = code.begin; i < code.end; ++i) {
      if (kernels.contains(tokens[i]) && !declared.contains(i) && mayDeclare(tokens, i))
        excluded.insert(tokens[i]);
    }
  }
  std::erase_if(kernels, [&](const auto& entry) {
    return excluded.contains(entry.first) ||
           (entry.second == Address::ByTwin && withoutTwin.contains(entry.first));
  });
  return kernels;
}

void declareTwin(const Unit& unit, const Function& kernel, Edits& edits) {
  const KernelSignature signature(unit, kernel);
  const std::optional<Range> list = signature.templateList;
  // A specialisation, an instantiation or a qualified definition adds no overload.
  if ((list ? list->empty() : unit.has(signature.declaration, "template")) ||
      unit.tokens().is(kernel.name - 1, tok::coloncolon))
    return;
  const std::string parameters = '(' + unit.spell(signature.parameterList) + ')';
  edits.push_back(unit.before(
      signature.declaration.begin,
      (list ? "template <" + unit.spell({list->begin, list->end + 1}) : "") +
          (unit.has(signature.declaration, "static") ? "static " : "") + "::hipcpu::Pointer<void" +
          parameters + "> " + kTwin + std::string(unit.tokens()[kernel.name]) + parameters + "; "));
}

std::string calleeOf(const Unit& unit, const hipify::Launch& launch, const Kernels& kernels) {
  const Tokens& tokens = unit.tokens();
  std::string kernel = unit.spell(launch.kernel);
  Index name = launch.kernel.begin + tokens.is(launch.kernel.begin, tok::coloncolon);
  while (tokens.is(name + 1, tok::coloncolon)) name += 2;
  const bool isName = name + 1 == launch.kernel.end || tokens.is(name + 1, tok::less);
  const auto found = kernels.find(tokens[name]);
  if (!isName || found == kernels.end()) return kernel;
  if (found->second == Address::OfName) return "::hipcpu::direct(" + kernel + ')';
  // C++17 allows no lambda in decltype.
  if (unit.has(launch.arguments, "{")) return kernel;
  return "::hipcpu::direct(static_cast<decltype(" + unit.spell({launch.kernel.begin, name}) +
         kTwin + unit.spell({name, launch.kernel.end}) + unit.spell(launch.arguments) + ")>(" +
         kernel + "))";
}

void rewriteLaunch(const Unit& unit, const hipify::Launch& launch, const Kernels& kernels,
                   Edits& edits) {
  const Index at = launch.open.begin;
  if (launch.close.empty()) unit.refuseAt(at, "this launch has no closing >>>");
  if (launch.kernel.empty() || launch.arguments.empty())
    unit.refuseAt(at, "a launch reads kernel<<<grid, block>>>(arguments)");
  if (launch.configuration.size() < 2 || launch.configuration.size() > 4) {
    unit.refuseAt(at, "a launch takes two to four values: <<<grid, block, sharedBytes, stream>>>");
  }
  if (isInDeviceOnlyCode(unit, at)) {
    unit.refuseAt(at,
                  "device code cannot launch a kernel, in HIP or on the CPU back end; launch it "
                  "from the host");
  }
  const std::string templateEnds(std::ranges::count(unit.spell(launch.close), '>') - 3, '>');
  edits.push_back(unit.replace(launch.kernel.begin, "(::hipcpu::Configuration("));
  unit.erase({launch.kernel.begin + 1, launch.open.end}, edits);
  edits.push_back(
      unit.replace(launch.close.begin, templateEnds + "), " + calleeOf(unit, launch, kernels)));
  unit.erase({launch.close.begin + 1, launch.close.end}, edits);
  edits.push_back(unit.replace(launch.arguments.end - 1, "))"));
}

}  // namespace

void rewriteLaunches(const Unit& unit, const Rewriting& how, Edits& edits) {
  const Tokens& tokens = unit.tokens();
  const Kernels kernels = how.forDebugger ? addressableKernels(unit) : Kernels{};
  for (const Function& function : unit.functions) {
    const auto found = kernels.find(tokens[function.name]);
    if (function.kernel && found != kernels.end() && found->second == Address::ByTwin)
      declareTwin(unit, function, edits);
  }
  for (Index i = 0; i < tokens.size(); ++i) {
    if (const auto launch = hipify::launchAt(tokens, i))
      rewriteLaunch(unit, *launch, kernels, edits);
  }
}

}  // namespace hipcc_cpu
