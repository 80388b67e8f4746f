#include "hipify/translate/names.h"

#include <array>
#include <utility>

#include "hipify/translate/scan.h"

namespace hipify {
namespace {

// In `cudaError_t cudaError`, both would become hipError_t.
bool isVariableNamedLikeType(const File& file, Index i, const Mapping& mapping) {
  const Tokens& tokens = file.tokens;
  if (!mapping.hip.name || tokens[i].ends_with("_t") || std::string_view(mapping.kind) != "type" ||
      !std::string_view(mapping.hip.name).ends_with("_t") ||
      tokens.is(i + 1, tok::raw_identifier, tok::star, tok::amp)) {
    return false;
  }
  return isMember(tokens, i) || file.unit.declares(tokens[i]);
}

// CUDA overloads where HIP has a second name.
std::string_view overloadFor(const Tokens& tokens, Index i, std::string_view hip) {
  if (hip != "hipEventCreate" && hip != "hipGraphInstantiate") return hip;
  const std::size_t given = tokens.arguments(i + 1).value_or(std::vector<Range>()).size();
  if (hip == "hipEventCreate") return given == 2 ? "hipEventCreateWithFlags" : hip;
  return given == 2 || given == 3 ? "hipGraphInstantiateWithFlags" : hip;
}

void addRename(const File& file, Index i, const Mapping& mapping, std::string_view hip, Fix& fix) {
  fix.edits.push_back(file.replacing(Range::of(i), std::string(hip)));
  fix.references.push_back({mapping.cuda, hip, mapping.kind, mapping.library, 1});
  if (hip.starts_with("hipify_")) fix.supplied.push_back(hip);
}

// A test for a macro needs no header. Nor does a macro's body, until a file that has one uses it.
bool needsRuntimeHeader(const File& file, Index i, const Mapping& mapping) {
  if (mapping.library != Library::runtime && mapping.library != Library::driver) return false;
  if (!file.tokens.inDirective(i)) return true;
  return isCudaPath(file.source.path()) && macroOf(file.tokens, file.tokens.directiveAt(i));
}

}  // namespace

const Target& targetOf(const Mapping& mapping, const Options& options) {
  if (!options.roc) return mapping.hip;
  const bool hasRocLibrary = mapping.library == Library::blas || mapping.library == Library::rand ||
                             mapping.library == Library::sparse ||
                             mapping.library == Library::solver;
  const bool isLt = contains(mapping.cuda, "Lt") || contains(mapping.cuda, "LT_");
  return mapping.roc.name || (hasRocLibrary && !isLt) ? mapping.roc : mapping.hip;
}

bool isCudasName(const File& file, Index i, const Mapping& mapping) {
  const Tokens& tokens = file.tokens;
  if (file.isUsersName(i)) return false;
  if (std::string_view(mapping.kind) != "device_function" || tokens[i].starts_with("__nv"))
    return !isVariableNamedLikeType(file, i, mapping);
  if (isMember(tokens, i)) return false;
  // A name such as `umin` could be anyone's. One with two underscores is CUDA's, also where the
  // program adds an overload, and it may be passed around.
  if (!tokens[i].starts_with("__"))
    return tokens.is(i + 1, tok::l_paren) && !file.unit.declares(tokens[i]);
  return (tokens.is(i + 1, tok::l_paren) || mapping.treatment) &&
         !file.unit.definesMacro(tokens[i]) &&
         !(mapping.treatment && file.unit.declares(tokens[i]));
}

bool hasOtherArguments(const File& file, Index i, const Mapping& mapping) {
  const Target& target = targetOf(mapping, file.options);
  if (target.mostArguments == 0 || target.name != overloadFor(file.tokens, i, target.name))
    return false;
  const auto arguments = file.tokens.arguments(i + 1);
  return arguments && (target.reordered || arguments->size() < target.leastArguments ||
                       arguments->size() > target.mostArguments);
}

Fix renaming(const File& file, Index i, const Mapping& mapping, std::string_view hip) {
  Fix fix;
  addRename(file, i, mapping, hip, fix);
  return fix;
}

Fix renames(const File& file, std::span<const MappedName> names) {
  const Tokens& tokens = file.tokens;
  Fix fix;
  for (const auto [i, mapping] : names) {
    const char* const hip = targetOf(*mapping, file.options).name;
    if (!hip || file.isUsersName(i)) continue;
    if (hip == tokens[i]) {
      // The peers count the device functions that keep their names, and handouts show that.
      if (std::string_view(mapping->kind) != "device_function" ||
          (tokens.is(i + 1, tok::l_paren) && !isMember(tokens, i))) {
        fix.references.push_back({mapping->cuda, hip, mapping->kind, mapping->library, 1});
      }
    } else if (file.isCuda() && isCudasName(file, i, *mapping)) {
      addRename(file, i, *mapping, overloadFor(tokens, i, hip), fix);
      const bool isKnown =
          fix.usesRuntimeAt != kNoToken && !file.source.isConditional(fix.usesRuntimeAt);
      if (!isKnown && needsRuntimeHeader(file, i, *mapping)) fix.usesRuntimeAt = i;
    }
  }
  return fix;
}

std::string withHipPrefix(std::string_view name) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 16> kPrefixes{
      {{"cuda", "hip"},
       {"CUDA_", "HIP_"},
       {"cublas", "hipblas"},
       {"CUBLAS", "HIPBLAS"},
       {"curand", "hiprand"},
       {"CURAND", "HIPRAND"},
       {"cufft", "hipfft"},
       {"CUFFT", "HIPFFT"},
       {"cusparse", "hipsparse"},
       {"CUSPARSE", "HIPSPARSE"},
       {"cusolver", "hipsolver"},
       {"CUSOLVER", "HIPSOLVER"},
       {"nvrtc", "hiprtc"},
       {"NVRTC", "HIPRTC"},
       {"__nv_", "__hip_"},
       {"__NV_", "__HIP_"}}};
  for (const auto& [cuda, hip] : kPrefixes) {
    if (name.starts_with(cuda)) return concat(hip, name.substr(cuda.size()));
  }
  return {};
}

}  // namespace hipify
