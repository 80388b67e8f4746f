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

// CUDA overloads, or names a struct and its typedef alike, where HIP has a second name.
std::string_view overloadFor(const Tokens& tokens, Index i, std::string_view hip) {
  if (hip == "hipGraphicsResource" && tokens[i - 1] == "struct") return "_hipGraphicsResource";
  if (hip != "hipEventCreate" && hip != "hipGraphInstantiate") return hip;
  const std::size_t given = tokens.arguments(i + 1).value_or(std::vector<Range>()).size();
  if (hip == "hipEventCreate") return given == 2 ? "hipEventCreateWithFlags" : hip;
  return given == 2 || given == 3 ? "hipGraphInstantiateWithFlags" : hip;
}

// hipHostMalloc's flags have a default only in C++.
void addFlagsForC(const File& file, Index i, Fix& fix) {
  const std::string& path = file.source.path();
  if (!path.ends_with(".c") && !path.ends_with(".h")) return;
  const auto arguments = file.callAt(i);
  if (arguments && arguments->size() == 2)
    fix.edits.push_back(file.before(file.tokens.partner(i + 1), ", hipHostMallocDefault"));
}

void addRename(const File& file, Index i, const Mapping& mapping, std::string_view hip, Fix& fix) {
  fix.edits.push_back(file.replacing(Range::of(i), std::string(hip)));
  fix.references.push_back({mapping.cuda, hip, mapping.kind, mapping.library, 1,
                            targetOf(mapping, file.options).releases});
  if (hip.starts_with("hipify_")) fix.supplied.push_back(hip);
  if (hip == "hipHostMalloc") addFlagsForC(file, i, fix);
}

// A test for a macro needs no header. Nor does a macro's body, until a file that has one uses it.
bool needsRuntimeHeader(const File& file, Index i, const Mapping& mapping) {
  if (mapping.library != Library::runtime && mapping.library != Library::driver) return false;
  if (!file.tokens.inDirective(i)) return true;
  return isCudaPath(file.source.path()) && macroOf(file.tokens, file.tokens.directiveAt(i));
}

// Of one row, whichever releases have it.
const Target& targetInRow(const Mapping& row, const Options& options) {
  if (!options.roc) return row.hip;
  const bool hasRocLibrary = row.library == Library::blas || row.library == Library::rand ||
                             row.library == Library::sparse || row.library == Library::solver;
  const bool isLt = contains(row.cuda, "Lt") || contains(row.cuda, "LT_");
  return row.roc.name || (hasRocLibrary && !isLt) ? row.roc : row.hip;
}

Releases::Presence presenceOf(const Target& target, const Options& options) {
  if (!target.name) return Releases::Presence::absent;
  return target.releases.in(options.rocmVersion.value_or(kUsualRocm));
}

}  // namespace

const Target& targetOf(const Mapping& mapping, const Options& options) {
  static constexpr Target kNone{};
  for (const Mapping* row = &mapping; row; row = row->variant) {
    const Target& target = targetInRow(*row, options);
    if (presenceOf(target, options) != Releases::Presence::absent) return target;
  }
  return kNone;
}

const Target* targetInOtherRelease(const Mapping& mapping, const Options& options) {
  for (const Mapping* row = &mapping; row; row = row->variant) {
    const Target& target = targetInRow(*row, options);
    if (target.name && presenceOf(target, options) == Releases::Presence::absent) return &target;
  }
  return nullptr;
}

bool isUnsettled(const Mapping& mapping, const Options& options) {
  const Target& target = targetOf(mapping, options);
  return presenceOf(target, options) == Releases::Presence::uncertain ||
         (!options.rocmVersion && target.releases.droppedIn() != 0);
}

bool mayConcern(Releases releases, const Options& options) {
  const auto isAmong = [&](RocmVersion version) {
    return releases.in(version) == Releases::Presence::present;
  };
  if (!options.rocmVersion) return isAmong(kUsualRocm) || isAmong(knownReleases().back());
  if (releases.in(*options.rocmVersion) != Releases::Presence::uncertain)
    return isAmong(*options.rocmVersion);
  // ROCm changes a declaration in a major release, and seldom between two.
  return std::ranges::any_of(knownReleases(), [&](RocmVersion version) {
    return version / 100 == *options.rocmVersion / 100 && isAmong(version);
  });
}

bool isCudasName(const File& file, Index i, const Mapping& mapping) {
  const Tokens& tokens = file.tokens;
  if (file.isUsersName(i)) return false;
  if (mapping.library == Library::user) return true;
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
    const Target& target = targetOf(*mapping, file.options);
    const char* const hip = target.name;
    if (!hip || file.isUsersName(i)) continue;
    if (hip == tokens[i]) {
      // The peers count the device functions that keep their names, and handouts show that.
      if (std::string_view(mapping->kind) != "device_function" ||
          (tokens.is(i + 1, tok::l_paren) && !isMember(tokens, i))) {
        fix.references.push_back(
            {mapping->cuda, hip, mapping->kind, mapping->library, 1, target.releases});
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
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 18> kPrefixes{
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
       {"cutensor", "hiptensor"},
       {"CUTENSOR", "HIPTENSOR"},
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
