#include "backends/cpu/driver/rewrite.h"

#include <utility>

#include "backends/cpu/driver/clang_dialect.h"

namespace hipcc_cpu {
namespace {

using hipify::Tokens;

bool hasInstructions(const Tokens& tokens, Index keyword) {
  Index i = keyword + 1;
  while (tokens.isName(i)) ++i;
  for (++i; tokens.is(i, tok::string_literal); ++i) {
    if (tokens[i] != "\"\"") return true;
  }
  return false;
}

constexpr std::pair<std::string_view, const char*> kDeviceFunctions[] = {
    {"malloc", "::hipcpu::deviceMalloc"},
    {"free", "::hipcpu::deviceFree"},
    {"printf", "::hipcpu::devicePrintf"},
    {"clock", "::hipcpu::clockOfThisSide"}};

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
    if (!tokens.isName(i) || !tokens.is(i + 1, tok::l_paren)) continue;
    // The C library's function, with no qualifier, `::` or `std::`.
    Index first = i - tokens.is(i - 1, tok::coloncolon);
    if (first != i && tokens[first - 1] == "std")
      first -= 1 + tokens.is(first - 2, tok::coloncolon);
    const bool isMember = first == i
                              ? tokens.is(i - 1, tok::period, tok::arrow)
                              : tokens.is(first - 1, tok::greater) ||
                                    (tokens.isName(first - 1) && tokens[first - 1] != "return" &&
                                     tokens[first - 1] != "else");
    if (isMember || (word == "clock" && !tokens.is(i + 2, tok::r_paren))) continue;
    for (const auto& [name, ours] : kDeviceFunctions) {
      if (word != name) continue;
      unit.erase({first, i}, edits);
      edits.push_back(unit.replace(i, ours));
    }
    if ((word == "__builtin_trap" || word == "abort") && first == i && !function.alsoHost)
      edits.push_back(unit.replace(i, "::hipcpu::trap"));
  }
}

// Whether the program brings its own `new` or `delete`, outside any class.
bool replacesNew(const Unit& unit) {
  const Tokens& tokens = unit.tokens();
  for (Index i = 0; i < tokens.size(); ++i) {
    if (tokens.is(i, tok::l_brace)) i = tokens.partner(i);
    if (tokens[i] == "operator" && (tokens[i + 1] == "new" || tokens[i + 1] == "delete") &&
        !tokens.is(i - 1, tok::coloncolon))
      return true;
  }
  return false;
}

// Sends the calls of `new` and `delete`, those that the compiler makes up too, to the runtime,
// which gives a kernel device memory.
std::string redirectNew(const Unit& unit) {
  if (replacesNew(unit)) return "\nstatic const ::hipcpu::UntrackedMemory hipcpu_untracked;\n";
  constexpr std::pair<const char*, const char*> kFunctions[] = {
      {"_Znwm", "new"},
      {"_Znam", "new_array"},
      {"_ZnwmSt11align_val_t", "new_aligned"},
      {"_ZnamSt11align_val_t", "new_array_aligned"},
      {"_ZnwmRKSt9nothrow_t", "new_nothrow"},
      {"_ZnamRKSt9nothrow_t", "new_array_nothrow"},
      {"_ZdlPv", "delete"},
      {"_ZdlPvm", "delete"},
      {"_ZdaPv", "delete_array"},
      {"_ZdaPvm", "delete_array"},
      {"_ZdlPvSt11align_val_t", "delete_aligned"},
      {"_ZdaPvSt11align_val_t", "delete_array_aligned"},
      {"_ZdlPvmSt11align_val_t", "delete_sized_aligned"},
      {"_ZdaPvmSt11align_val_t", "delete_array_sized_aligned"}};
  std::string text = "\n__asm__(\"";
  for (const auto& [symbol, ours] : kFunctions)
    text.append(".set ").append(symbol).append(", hipcpu_").append(ours).append("\\n");
  return text + "\");\n";
}

// Spares the checks a hook for each `threadIdx.x`. Any use of the name that is not plainly a
// member's could be a declaration that hides the built-in variable, and then it is left alone.
void readBuiltinsPlainly(const Unit& unit, Edits& edits) {
  const Tokens& tokens = unit.tokens();
  for (const std::string_view name : {"threadIdx", "blockIdx", "blockDim", "gridDim"}) {
    Edits found;
    bool mayBeHidden = false;
    for (const Range code : unit.programCode()) {
      for (Index i = code.begin; i < code.end; ++i) {
        if (tokens[i] != name || tokens.is(i - 1, tok::period, tok::arrow, tok::coloncolon))
          continue;
        mayBeHidden |= !tokens.is(i + 1, tok::period);
        if (const Function* function = unit.functionAround(i); function && function->kernel)
          found.push_back(unit.replace(i, "::hipcpu::plain::" + std::string(name)));
      }
    }
    if (!mayBeHidden) edits.insert(edits.end(), found.begin(), found.end());
  }
}

void rewriteKeywords(const Unit& unit, Edits& edits) {
  const Tokens& tokens = unit.tokens();
  for (Index i = 0; i < tokens.size(); ++i) {
    if (!tokens.isName(i)) continue;
    const std::string_view word = tokens[i];
    if (isGpuMarker(word)) {
      unit.erase(Range::of(i), edits);
    } else if (word == "__launch_bounds__" && tokens.partner(i + 1) != kNoToken) {
      unit.erase({i, tokens.partner(i + 1) + 1}, edits);
    } else if (word == "__noinline__" &&
               !tokens.is(i - 1, tok::l_paren, tok::comma, tok::coloncolon, tok::l_square)) {
      edits.push_back(unit.replace(i, "__attribute__((noinline))"));
    }
  }
}

}  // namespace

std::string rewrite(const Unit& unit, const Rewriting& how) {
  Edits edits;
  rewriteKernels(unit, how, edits);
  markRegions(unit, edits);
  countLoopTurns(unit, edits);
  rewriteVariables(unit, how.dialect, edits);
  for (const Function& function : unit.functions) rewriteDeviceCalls(unit, function, edits);
  rewriteLaunches(unit, how, edits);
  if (how.checks && !how.forDebugger) readBuiltinsPlainly(unit, edits);
  rewriteKeywords(unit, edits);
  followClang(unit, how.dialect, edits);
  hipify::normalise(edits);
  std::string text = hipify::applyEdits(unit.text(), edits);
  if (how.dialect == Dialect::Cuda)
    text += "\nextern \"C\" { [[gnu::weak]] char hipcpu_cuda_dialect; }\n";
  return how.checks ? text + redirectNew(unit) : text;
}

}  // namespace hipcc_cpu
