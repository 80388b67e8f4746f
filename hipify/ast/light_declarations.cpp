#include "hipify/ast/light_declarations.h"

#include <llvm/ADT/StringExtras.h>

#include <set>

#include "hipify/mappings/declarations.h"

namespace hipify {
namespace {

const std::string& writtenDeclarations() {
  static const std::string text =
#include "hipify/ast/light.inc"
      ;
  return text;
}

bool isWrittenOut(std::string_view name) {
  static const Tokens tokens(writtenDeclarations());
  static const std::set<std::string_view> names = [] {
    std::set<std::string_view> found{"__shfl_sync",       "__shfl_up_sync",    "__shfl_down_sync",
                                     "__shfl_xor_sync",   "__half_raw",        "__half2_raw",
                                     "__nv_bfloat16_raw", "__nv_bfloat162_raw"};
    // Members and templates of the C++ library may share a name with one of CUDA's functions.
    for (Index i = 0; i < tokens.size(); ++i) {
      if (tokens.isName(i) && !isOneOf(tokens[i], {"min", "max"})) found.insert(tokens[i]);
    }
    return found;
  }();
  return names.contains(name);
}

// The table's spelling of an integer type, in C++.
std::string withCppTypes(llvm::StringRef text) {
  std::string result;
  while (!text.empty()) {
    const llvm::StringRef word =
        text.take_while([](char c) { return llvm::isAlnum(c) || c == '_'; });
    result += word.empty()       ? text.take_front().str()
              : word == "int64"  ? "long long"
              : word == "uint64" ? "unsigned long long"
              : word == "int8"   ? "char"
              : isOneOf(word, {"uint8", "int16", "uint16", "int32", "uint32"}) ? word.str() + "_t"
                                                                               : word.str();
    text = text.drop_front(std::max<std::size_t>(word.size(), 1));
  }
  return result;
}

std::string_view statusTypeOf(Library library) {
  switch (library) {
    case Library::runtime:
      return "cudaError_t";
    case Library::blas:
      return "cublasStatus_t";
    case Library::solver:
      return "cusolverStatus_t";
    case Library::dnn:
      return "cudnnStatus_t";
    default:
      return "int";
  }
}

class Writer {
 public:
  explicit Writer(bool hasHalves) : hasHalves_(hasHalves) {}

  void declare(std::string_view name, bool isCalled) {
    const Mapping* mapping = findMapping(name);
    const std::string_view kind = mapping ? mapping->kind : "";
    const bool isConstant = kind == "numeric_literal" || kind == "define";
    const bool isType = kind == "type" || kind == "device_type";
    if (kind == "include" || kind == "user" || (!isConstant && !isType && !isCalled) ||
        isWrittenOut(name) || !declared_.insert(name).second)
      return;
    if (mapping && mapping->isRenumbered) {
      declareEnum(*findRenumberedEnum(name));
    } else if (isConstant) {
      types_ += concat("enum { ", name, " = ", std::to_string(declared_.size()), " };\n");
    } else if (isType) {
      types_ += concat("typedef __opaque ", name, ";\n");
    } else if (!declareOverloads(name) && mapping) {
      const std::string_view status = statusTypeOf(mapping->library);
      declare(status, false);
      functions_ += concat("template <typename...> ", status, " ", name, "(...);\n");
    }
  }

  void declareHipName(std::string_view name) {
    const Mapping* mapping = findHipName(name);
    if (!mapping || !declared_.insert(name).second) return;
    declare(mapping->cuda, true);
    functions_ += concat("#define ", name, " ", mapping->cuda, "\n");
  }

  [[nodiscard]] std::string text() const { return types_ + functions_; }

 private:
  void declareEnum(const RenumberedEnum& renumbered) {
    if (!enums_.insert(&renumbered).second) return;
    types_ += concat("enum ", renumbered.names[0], " {");
    for (const auto& enumerator : renumbered.enumerators)
      types_ += concat(enumerator.name, "=", std::to_string(enumerator.value), ",");
    types_ += "};\n";
    for (const std::string_view alias : llvm::drop_begin(renumbered.names))
      types_ += concat("typedef ", renumbered.names[0], " ", alias, ";\n");
  }

  bool declareOverloads(std::string_view name) {
    const llvm::StringRef signatures = signaturesOf(name);
    if (signatures.empty() || name.starts_with("curand")) return false;
    for (const llvm::StringRef signature : llvm::split(signatures, '\t')) {
      if (!hasHalves_ && (signature.contains("half") || signature.contains("bfloat"))) continue;
      const auto [result, parameters] = signature.split('(');
      functions_ += concat(withCppTypes(result), " ", name, "(", withCppTypes(parameters), ";\n");
    }
    if (!isOneOf(name, {"min", "max"}))
      functions_ += concat("namespace std { using ::", name, "; }\n");
    return true;
  }

  bool hasHalves_;
  std::set<std::string_view> declared_;
  std::set<const RenumberedEnum*> enums_;
  std::string types_;
  std::string functions_;
};

}  // namespace

bool usesLibcu(const Unit& unit) {
  const auto isLibcus = [](const Include& include) {
    return !include.quoted && include.path.starts_with("cuda/") && !contains(include.path, ".");
  };
  // The include may be in a header that is out of sight, or translated already.
  return unit.any({"uses libcu++", [&](const Source& source) {
                     return std::ranges::any_of(source.includes(), isLibcus) ||
                            contains(source.text(), "cuda::thread_scope");
                   }});
}

std::string lightDeclarations(const File& file) {
  const bool hasHalves = mayUseHalves(file.unit);
  Writer writer(hasHalves);
  for (const Source* source : file.unit.sources()) {
    const Tokens& tokens = source->tokens();
    for (Index i = 0; i < tokens.size(); ++i) {
      if (!tokens.isName(i)) continue;
      const std::string_view name = tokens[i];
      if (mappedNames().mayHave(name) && findMapping(name)) {
        writer.declare(name, tokens.is(i + 1, tok::l_paren, tok::less) || name.starts_with("cu"));
      } else if (name.starts_with("hip") || name.starts_with("HIP") || name.starts_with("__hip")) {
        writer.declareHipName(name);
      } else if (tokens.is(i + 1, tok::l_paren) && !signaturesOf(name).empty()) {
        writer.declare(name, true);
      }
    }
  }
  return concat(
      "#pragma clang system_header\n#define HIPIFY_BALLOT unsigned",
      file.keeps32Lanes() ? "\n" : " long long\n", hasHalves ? "#define HIPIFY_HALVES\n" : "",
      file.unit.mentions({"cooperative_groups"}) ? "#define HIPIFY_GROUPS\n" : "",
      usesLibcu(file.unit) ? "#define HIPIFY_LIBCU\n" : "",
      file.unit.mentions({"cub", "hipcub"}) ? "#define HIPIFY_CUB\n" : "",
      file.isCuda() ? "#define __CUDACC__ 1\n#define __NVCC__ 1\n#define __CUDA_ARCH__ 800\n"
                    : "#define __HIPCC__ 1\n#define __HIP_PLATFORM_AMD__ 1\n"
                      "#define __HIP_DEVICE_COMPILE__ 1\n",
      writtenDeclarations(), writer.text());
}

}  // namespace hipify
