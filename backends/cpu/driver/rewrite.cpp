#include "backends/cpu/driver/rewrite.h"

#include <algorithm>

#include "backends/cpu/driver/clang_dialect.h"
#include "hipify/tokens/launch.h"

namespace hipcc_cpu {
namespace {

using hipify::Tokens;

bool isInDeviceOnlyCode(const Unit& unit, Index token) {
  return std::ranges::any_of(unit.functions, [&](const Function& function) {
    return !function.alsoHost && function.body.contains(token);
  });
}

// `k<<<c>>>(a)` becomes `(Configuration(c), k(a))`. As an ordinary call, it deduces templates,
// takes default arguments and evaluates each argument once.
void rewriteLaunch(const Unit& unit, const hipify::Launch& launch, Edits& edits) {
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
      unit.replace(launch.close.begin, templateEnds + "), " + unit.spell(launch.kernel)));
  unit.erase({launch.close.begin + 1, launch.close.end}, edits);
  edits.push_back(unit.replace(launch.arguments.end - 1, "))"));
}

Range launchBounds(const Unit& unit, const Function& kernel) {
  const Tokens& tokens = unit.tokens();
  Index i = kernel.head.begin;
  while (i > 0 && !tokens.is(i - 1, tok::semi, tok::l_brace, tok::r_brace)) --i;
  for (; i < kernel.head.end; ++i) {
    if (tokens[i] == "__launch_bounds__" && tokens.partner(i + 1) != kNoToken)
      return {i + 1, tokens.partner(i + 1) + 1};
  }
  return {};
}

// The body becomes a closure over the parameters, which the runtime runs once for each thread.
void rewriteKernel(const Unit& unit, const Function& kernel, const Rewriting& how, Edits& edits) {
  const Place place = unit.placeOf(kernel.head.begin);
  const Range bounds = launchBounds(unit, kernel);
  edits.push_back(
      unit.replace(kernel.body.begin,
                   "{ struct hipcpu_kernel; static constexpr const auto& hipcpu_name = __func__; "
                   "::hipcpu::run<hipcpu_kernel>(hipcpu_name, \"" +
                       std::string(place.file) + "\", " + std::to_string(place.line) + ", " +
                       (bounds.empty() ? "0" : "::hipcpu::firstBound" + unit.spell(bounds)) +
                       ", [=]() mutable " +
                       (how.inlineKernels ? "__attribute__((always_inline)) " : "") + "-> void {"));
  for (Index i = kernel.body.begin; i < kernel.body.end; ++i) {
    if (unit.tokens()[i] == "__func__" || unit.tokens()[i] == "__FUNCTION__")
      edits.push_back(unit.replace(i, "hipcpu_name"));
  }
  edits.push_back(unit.replace(kernel.body.end - 1, "}); }"));
}

bool hasInstructions(const Tokens& tokens, Index keyword) {
  Index i = keyword + 1;
  while (tokens.isName(i)) ++i;
  for (++i; tokens.is(i, tok::string_literal); ++i) {
    if (tokens[i] != "\"\"") return true;
  }
  return false;
}

void rewriteDeviceCalls(const Unit& unit, const Function& function, Edits& edits) {
  const Tokens& tokens = unit.tokens();
  for (Index i = function.body.begin; i < function.body.end; ++i) {
    const std::string_view word = tokens[i];
    if ((word == "asm" || word == "__asm__" || word == "__asm") && !function.alsoHost &&
        hasInstructions(tokens, i)) {
      unit.refuseAt(i,
                    "inline PTX or GPU assembly cannot run on the CPU back end; write it in C++, "
                    "or use an intrinsic");
    }
    if (!tokens.is(i + 1, tok::l_paren) ||
        tokens.is(i - 1, tok::period, tok::arrow, tok::coloncolon))
      continue;
    if (word == "malloc") edits.push_back(unit.replace(i, "::hipcpu::deviceMalloc"));
    if (word == "free") edits.push_back(unit.replace(i, "::hipcpu::deviceFree"));
    if ((word == "__builtin_trap" || word == "abort") && !function.alsoHost)
      edits.push_back(unit.replace(i, "::hipcpu::trap"));
  }
}

// The launch needs the kernel's type, which `(void*)kernel` would lose.
void dropCastToVoid(const Unit& unit, Index first, Edits& edits) {
  const Tokens& tokens = unit.tokens();
  const Index last =
      tokens.is(first, tok::l_paren) ? tokens.partner(first) : tokens.templateClose(first + 1);
  if (last != kNoToken && tokens.is(last - 1, tok::star) && unit.has({first, last}, "void"))
    unit.erase({first, last + 1}, edits);
}

void rewriteKeywords(const Unit& unit, Edits& edits) {
  const Tokens& tokens = unit.tokens();
  for (Index i = 0; i < tokens.size(); ++i) {
    if (const auto launch = hipify::launchAt(tokens, i)) rewriteLaunch(unit, *launch, edits);
    if (!tokens.isName(i)) continue;
    const std::string_view word = tokens[i];
    if (isGpuMarker(word)) {
      unit.erase(Range::of(i), edits);
    } else if (word == "__launch_bounds__" && tokens.partner(i + 1) != kNoToken) {
      unit.erase({i, tokens.partner(i + 1) + 1}, edits);
    } else if (word == "__noinline__" &&
               !tokens.is(i - 1, tok::l_paren, tok::comma, tok::coloncolon, tok::l_square)) {
      edits.push_back(unit.replace(i, "__attribute__((noinline))"));
    } else if ((word == "hipLaunchKernel" || word == "cudaLaunchKernel") &&
               tokens.is(i + 1, tok::l_paren)) {
      dropCastToVoid(unit, i + 2, edits);
    }
  }
}

}  // namespace

std::string rewrite(const Unit& unit, const Rewriting& how) {
  Edits edits;
  markRegions(unit, edits);
  rewriteVariables(unit, how.dialect, edits);
  for (const Function& function : unit.functions) {
    if (function.kernel && !function.body.empty()) rewriteKernel(unit, function, how, edits);
    rewriteDeviceCalls(unit, function, edits);
  }
  rewriteKeywords(unit, edits);
  followClang(unit, how.dialect, edits);
  hipify::normalise(edits);
  std::string text = hipify::applyEdits(unit.text(), edits);
  if (how.dialect == Dialect::Cuda)
    text += "\nextern \"C\" { [[gnu::weak]] char hipcpu_cuda_dialect; }\n";
  return text;
}

}  // namespace hipcc_cpu
