#include "hipify/ast/queries.h"
#include "hipify/rules/sites.h"

namespace hipify::rules {
namespace {

using clang::Expr;

// The string literals that may flow into an argument.
std::vector<std::string> textsOf(const Ast& ast, const clang::CallExpr& call, unsigned argument) {
  std::vector<std::string> texts;
  const auto collect = [&](const clang::Stmt* node) {
    const auto* literal = llvm::dyn_cast<clang::StringLiteral>(node);
    if (literal && literal->getCharByteWidth() == 1) texts.push_back(literal->getString().str());
    return false;
  };
  if (argument < call.getNumArgs())
    dependsOn(ast, call.getArg(argument), collect, [](const clang::Stmt*) { return false; });
  return texts;
}

// Whether the argument is always just literals, or a list of them.
bool isAllLiteral(const Ast& ast, const Expr* value, int depth = 4) {
  value = bare(value);
  if (!value || depth == 0) return false;
  if (llvm::isa<clang::StringLiteral>(value)) return true;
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

std::optional<Hazard> hazardOf(const Ast& ast, const clang::CallExpr& call, Range where) {
  const std::string_view name = ast.file.tokens[where];
  const auto anyText = [&](unsigned argument, const auto& holds) {
    return llvm::any_of(textsOf(ast, call, argument), holds);
  };
  const auto isUnknown = [&](unsigned argument) {
    return argument >= call.getNumArgs() || !isAllLiteral(ast, call.getArg(argument));
  };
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
                  "put that source in a file, and translate it too"};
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

std::vector<Index> select(const File& file, Sites sites) {
  return sitesWhere(sites, [&](Index i) { return file.callAt(i).has_value(); });
}

std::optional<Findings> judge(const Ast& ast, Index site) {
  const auto calls = callsAt(ast, site);
  if (calls.empty()) return std::nullopt;
  Findings found;
  for (const clang::CallExpr* call : calls) {
    if (auto hazard = hazardOf(ast, *call, Range::of(site))) found.warn(std::move(*hazard));
  }
  return found;
}

}  // namespace

extern const Rule kCudaInString{
    .id = "cuda-in-string",
    .summary = "CUDA's names, options, source or PTX are in a string",
    .triggers =
        "dlopen dlsym nvrtcCreateProgram nvrtcCompileProgram cuModuleLoad cuModuleLoadData "
        "cuModuleLoadDataEx cuLinkAddFile cuLinkAddData",
    .inquiry = {select, judge,
                "whether a string that reaches this call holds CUDA's names, source or PTX"}};

}  // namespace hipify::rules
