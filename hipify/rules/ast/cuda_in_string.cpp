#include <llvm/ADT/StringExtras.h>

#include "hipify/ast/queries.h"
#include "hipify/rules/sites.h"
#include "hipify/source/failure.h"
#include "hipify/translate/translate.h"

namespace hipify::rules {
namespace {

using clang::Expr;

// The string literals that may flow into an argument.
std::vector<const clang::StringLiteral*> literalsOf(const Ast& ast, const clang::CallExpr& call,
                                                    unsigned argument) {
  std::vector<const clang::StringLiteral*> literals;
  const auto collect = [&](const clang::Stmt* node) {
    const auto* literal = llvm::dyn_cast<clang::StringLiteral>(node);
    if (literal && literal->getCharByteWidth() == 1) literals.push_back(literal);
    return false;
  };
  if (argument < call.getNumArgs())
    dependsOn(ast, call.getArg(argument), collect, [](const clang::Stmt*) { return false; });
  return literals;
}

// Whether the argument is always just literals, or a list of them.
bool isAllLiteral(const Ast& ast, const Expr* value, int depth = 6) {
  value = bare(value);
  if (!value || depth == 0) return false;
  if (llvm::isa<clang::StringLiteral>(value)) return true;
  if (const auto* member = llvm::dyn_cast<clang::CXXMemberCallExpr>(value)) {
    const Expr* text = member->getImplicitObjectArgument();
    return isOneOf(cudaCallee(ast, member), {"c_str", "data"}) &&
           isAllLiteral(ast, text, depth - 1);
  }
  if (const auto* made = llvm::dyn_cast<clang::CXXConstructExpr>(value))
    return made->getNumArgs() == 1 && isAllLiteral(ast, made->getArg(0), depth - 1);
  const auto* list = llvm::dyn_cast<clang::InitListExpr>(value);
  const std::vector<const Expr*> parts =
      list ? std::vector<const Expr*>(list->inits().begin(), list->inits().end())
           : valuesOf(ast, declarationOf(value));
  return llvm::all_of(parts, [&](const Expr* part) { return isAllLiteral(ast, part, depth - 1); });
}

bool needsTranslation(const std::string& code) {
  const Tokens tokens(code);
  for (Index i = 0; i < tokens.size(); ++i) {
    const Mapping* mapping = tokens.isName(i) ? findMapping(tokens[i]) : nullptr;
    if ((mapping && (!mapping->hip.name || mapping->hip.name != tokens[i] || mapping->treatment)) ||
        tokens[i].starts_with("__CUDA") || tokens[i].starts_with("__shfl") ||
        isOneOf(tokens[i], {"asm", "__asm__", "warpSize", "include", "min", "max"}))
      return true;
  }
  return false;
}

bool isNvidiasOption(llvm::StringRef option) {
  return !option.starts_with("-D") && !option.starts_with("-I") &&
         !option.ltrim('-').starts_with("std=");
}

bool isNvidiasLibrary(llvm::StringRef path) {
  const llvm::StringRef name = path.substr(path.find_last_of("/\\") + 1);
  return llvm::any_of(
      std::initializer_list<llvm::StringRef>{"cuda", "cublas", "cufft", "curand", "cusparse",
                                             "cusolver", "cudnn", "cupti", "nvrtc", "nvidia",
                                             "nccl", "nvToolsExt"},
      [&](llvm::StringRef library) { return name.contains(library); });
}

constexpr std::string_view kSmi = "nvidia-smi";

bool startsProgram(std::string_view name) {
  return isOneOf(name, {"system", "popen", "execl", "execlp", "execv", "execvp"});
}

std::optional<Hazard> hazardOf(const Ast& ast, const clang::CallExpr& call, Range where) {
  const std::string_view name = ast.file.tokens[where];
  const auto anyText = [&](unsigned argument, const auto& holds) {
    return llvm::any_of(literalsOf(ast, call, argument),
                        [&](const auto* literal) { return holds(literal->getString().str()); });
  };
  const auto isUnknown = [&](unsigned argument) {
    return argument >= call.getNumArgs() || !isAllLiteral(ast, call.getArg(argument));
  };
  if (startsProgram(name)) {
    if (!anyText(0, [](const std::string& command) { return contains(command, kSmi); }))
      return std::nullopt;
    return Hazard{where, "this runs nvidia-smi, which a machine with AMD GPUs lacks",
                  "run amd-smi or rocm-smi, whose options and output differ"};
  }
  if (name == "dlopen") {
    if (!anyText(0, isNvidiasLibrary)) return std::nullopt;
    return Hazard{where, "this loads one of NVIDIA's libraries, whose name is in a string",
                  "load its ROCm twin, such as libamdhip64.so, or link it"};
  }
  if (name == "dlsym") {
    if (!anyText(1, [](const std::string& symbol) {
          const Mapping* mapping = findMapping(symbol);
          return mapping && mapping->library != Library::device;
        }))
      return std::nullopt;
    return Hazard{where, "this looks up a CUDA function, whose name is in a string",
                  "write the symbol's name in ROCm; that of hipGetDeviceProperties ends in R0600"};
  }
  if (name == "nvrtcCreateProgram") {
    if (!isUnknown(1) && !anyText(1, needsTranslation)) return std::nullopt;
    return Hazard{where,
                  "the source that this compiles at run time is in a string, so it is still CUDA",
                  "put that source in a file, and translate it with --self-contained"};
  }
  if (name == "nvrtcCompileProgram") {
    if (call.getNumArgs() == 3 &&
        (valueOf(ast, call.getArg(1)) == 0 || (!isUnknown(2) && !anyText(2, isNvidiasOption))))
      return std::nullopt;
    return Hazard{
        where, "the options in these strings are NVRTC's, and hipRTC takes Clang's",
        "write --offload-arch for --gpu-architecture, and -ffast-math for --use_fast_math"};
  }
  // What hipRTC has just compiled is right.
  if (ast.file.unit.mentions({"nvrtcGetPTX", "nvrtcGetCUBIN"}) && contains(name, "Data") &&
      isUnknown(1))
    return std::nullopt;
  return Hazard{where,
                "this loads PTX or a cubin, from a string or a file, and AMD GPUs run neither",
                "translate the module's source, and build it with hipcc --genco"};
}

// hipRTC has the runtime's device functions built in, and finds no header. Nothing if the
// translation needs one, or leaves work open.
std::optional<std::string> translatedForHipRtc(const std::string& code, Options options) try {
  options.supportHeader.clear();
  const Source source("/nowhere/string.cu", code);
  const Translation translation = translate(source, options);
  if (translation.warnings != 0) return std::nullopt;
  std::string text;
  for (llvm::StringRef rest = translation.text; !rest.empty();) {
    const llvm::StringRef line = rest.take_front(rest.split('\n').first.size() + 1);
    rest = rest.drop_front(line.size());
    if (isOneOf(line.trim(), {"#include <hip/hip_runtime.h>", "#include <hip/hip_fp16.h>"}))
      continue;
    if (line.starts_with("#include") && !contains(code, line.trim())) return std::nullopt;
    text += line;
  }
  return text;
} catch (const Failure&) {
  return std::nullopt;
}

// In the style of the literal that is there: raw, or a line of source to a line.
std::string spelling(const File& file, Range old, const std::string& code) {
  const std::string_view ending = lineEnding(file.source.text());
  if (file.tokens[old].starts_with("R\"") && !contains(code, ")hip\""))
    return withLineEnding(concat("R\"hip(", code, ")hip\""), ending);
  const std::string nextLine =
      concat(file.tokens.inDirective(old.begin) ? " \\" : "", ending, "    ");
  std::string text = "\"";
  for (std::size_t at = 0; at < code.size(); ++at) {
    const char c = code[at];
    if (c == '"' || c == '\\' || c == '\n' || c == '\r') text += '\\';
    text += c == '\n' ? 'n' : c == '\r' ? 'r' : c;
    if (c == '\n' && at + 1 < code.size()) text += concat("\"", nextLine, "\"");
  }
  return text + "\"";
}

std::optional<Fix> translatingSource(const Ast& ast, const clang::CallExpr& call) {
  if (call.getNumArgs() < 2 || !isAllLiteral(ast, call.getArg(1))) return std::nullopt;
  Fix fix;
  for (const clang::StringLiteral* literal : literalsOf(ast, call, 1)) {
    const Index first = ast.tokenAt(literal->getBeginLoc());
    const Range old{first, first + literal->getNumConcatenated()};
    for (Index i = old.begin; i < old.end; ++i) {
      if (!ast.file.tokens.is(i, tok::string_literal)) return std::nullopt;
    }
    const std::string code = literal->getString().str();
    const std::optional<std::string> hip = translatedForHipRtc(code, ast.file.options);
    if (!hip) return std::nullopt;
    if (*hip != code) fix.edits.push_back(ast.file.replacing(old, spelling(ast.file, old, *hip)));
  }
  return fix;
}

void report(const Ast& ast, const clang::CallExpr& call, Hazard hazard, Findings& found) {
  const std::string_view name = ast.file.tokens[hazard.where];
  if (name == "nvrtcCompileProgram") {
    Fix fix{.edits = {ast.file.replacing(hazard.where, "hipify_compile_program")},
            .supplied = {"hipify_compile_program"}};
    return found.suggest(std::move(hazard), std::move(fix),
                         "the usual options are translated when the program runs");
  }
  std::optional<Fix> fix =
      name == "nvrtcCreateProgram" ? translatingSource(ast, call) : std::nullopt;
  if (!fix) return found.warn(std::move(hazard));
  if (!fix->edits.empty())
    found.suggest(std::move(hazard), std::move(*fix), "the string is translated");
}

std::vector<Index> select(const File& file, Sites sites) {
  return sitesWhere(sites, [&](Index i) {
    if (!startsProgram(file.tokens[i])) return file.callAt(i).has_value();
    const bool isStandard = i >= 2 && file.tokens[i - 2] == "std";
    return (isStandard || file.callAt(i)) && contains(file.source.text(), kSmi);
  });
}

std::optional<Findings> judge(const Ast& ast, Index site) {
  const auto calls = callsAt(ast, site);
  if (calls.empty()) return std::nullopt;
  Findings found;
  for (const clang::CallExpr* call : calls) {
    if (auto hazard = hazardOf(ast, *call, Range::of(site)))
      report(ast, *call, std::move(*hazard), found);
  }
  return found;
}

}  // namespace

extern const Rule kCudaInString{
    .id = "cuda-in-string",
    .summary = "CUDA's names, options, source or PTX are in a string",
    .triggers =
        "dlopen dlsym nvrtcCreateProgram nvrtcCompileProgram cuModuleLoad cuModuleLoadData "
        "cuModuleLoadDataEx cuLinkAddFile cuLinkAddData system popen execl execlp execv execvp",
    .inquiry = {select, judge,
                "whether a string that reaches this call holds CUDA's names, source or PTX"}};

}  // namespace hipify::rules
