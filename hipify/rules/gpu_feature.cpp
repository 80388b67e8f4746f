#include <array>

#include "hipify/translate/includes.h"
#include "hipify/translate/names.h"
#include "hipify/translate/rule.h"
#include "support/devices.h"

#define HIPIFY_TEXTURE_CALLS                                                                      \
  "tex1D tex1Dfetch tex1DGrad tex1DLayered tex1DLayeredGrad tex1DLayeredLod tex1DLod tex2D "      \
  "tex2Dgather tex2DGrad tex2DLayered tex2DLayeredGrad tex2DLayeredLod tex2DLod tex3D tex3DGrad " \
  "tex3DLod texCubemap texCubemapGrad texCubemapLayered texCubemapLayeredGrad "                   \
  "texCubemapLayeredLod texCubemapLod surf1Dread surf1Dwrite surf1DLayeredread "                  \
  "surf1DLayeredwrite surf2Dread surf2Dwrite surf2DLayeredread surf2DLayeredwrite surf3Dread "    \
  "surf3Dwrite surfCubemapread surfCubemapwrite surfCubemapLayeredread surfCubemapLayeredwrite "  \
  "cudaCreateTextureObject cudaCreateSurfaceObject cudaBindTexture cudaBindTexture2D "            \
  "cudaBindTextureToArray cudaBindTextureToMipmappedArray cudaMallocArray cudaMalloc3DArray "     \
  "cudaMallocMipmappedArray cuTexObjectCreate cuArrayCreate cuArray3DCreate"

namespace hipify::rules {
namespace {

struct Feature {
  std::string_view id;  ///< Its word in the `lacks` of support/devices.json.
  std::string_view lack;
  std::string_view help;
  Effort effort;
};

constexpr Feature kTextures{"textures", "has no texture units, so it lacks textures and surfaces",
                            "read through a plain pointer, and clamp and interpolate in the kernel",
                            Effort::hours};
constexpr Feature kOcpFp8{
    "ocp-fp8", "has other fp8 encodings, so its kernels cannot use CUDA's",
    "use HIP's _fnuz types in kernels, and convert stored data: their range and NaN differ",
    Effort::hours};

// A library that has no kernels for some GPUs, from some release on.
struct GpuLibrary {
  std::string_view headers;  ///< CUDA's, each between spaces.
  RocmVersion from;
  Feature feature;
};

constexpr std::array kLibraries{
    GpuLibrary{" cublasLt.h ",
               0,
               {"hipblaslt", "is not supported by hipBLASLt",
                "call hipblasGemmEx, and apply the epilogue in a kernel", Effort::hours}},
    GpuLibrary{" cutensor.h ",
               0,
               {"hiptensor", "is not supported by hipTensor",
                "write the contractions as GEMMs of hipBLAS", Effort::days}},
    GpuLibrary{
        " cublas.h cublas_v2.h cublas_api.h cusolverDn.h ",
        604,
        {"rocblas-6.4", "has no kernels in AMD's packages of rocBLAS 6.4 and later",
         "use ROCm 6.3 or older, or a rocBLAS that was built for this GPU", Effort::minutes}}};

// The first GPU to port to that lacks the feature; empty if there is none.
std::string_view gpuWithout(const Feature& feature, const Options& options) {
  for (const std::string& target : options.targets) {
    const std::string_view architecture = std::string_view(target).substr(0, target.find(':'));
    for (const hiplab::devices::Device& device : hiplab::devices::kDevices) {
      if (architecture == device.architecture && device.lacks &&
          isListed(feature.id, concat(" ", device.lacks, " ")))
        return architecture;
    }
  }
  return {};
}

Hazard hazardOf(Range where, std::string_view gpu, const Feature& feature) {
  return {where, concat(gpu, " ", feature.lack), std::string(feature.help), feature.effort};
}

void checkLibraries(const File& file, Findings& found) {
  for (const GpuLibrary& library : kLibraries) {
    const std::string_view gpu = gpuWithout(library.feature, file.options);
    if (gpu.empty() || file.options.rocmVersion.value_or(kUsualRocm) < library.from) continue;
    for (const Include& include : file.source.includes()) {
      if (isListed(include.path, library.headers) && cudaHeader(file, include))
        found.warn(hazardOf(Range::of(include.pathToken()), gpu, library.feature));
    }
  }
}

// Host code keeps CUDA's fp8 types on every GPU.
void checkFp8(const File& file, Index i, Findings& found) {
  const std::string_view gpu = gpuWithout(kOcpFp8, file.options);
  if (gpu.empty()) return;
  const std::optional<Function> function = file.source.functionAt(i);
  if (!function || function->onDevice || file.tokens.inDirective(i))
    found.warn(hazardOf(Range::of(i), gpu, kOcpFp8));
}

void checkTexture(const File& file, Index i, Findings& found) {
  const std::string_view gpu = gpuWithout(kTextures, file.options);
  if (gpu.empty() || !file.tokens.is(i + 1, tok::l_paren, tok::less) || isMember(file.tokens, i) ||
      file.unit.declares(file.tokens[i]))
    return;
  // A supplied texture reference reads linear memory with plain loads. An object needs its type.
  const bool readsReference =
      file.tokens[i] == "tex1Dfetch" &&
      file.tokens.arguments(i + 1).value_or(std::vector<Range>()).size() == 2;
  if (file.options.repair && (readsReference || file.tokens[i] == "cudaBindTexture")) return;
  // The runtime's calls compile, and fail when they run.
  Hazard hazard = hazardOf(Range::of(i), gpu, kTextures);
  file.tokens[i].starts_with("cu") ? found.warn(std::move(hazard))
                                   : found.reject(std::move(hazard));
}

Findings check(const File& file, Sites sites) {
  Findings found;
  checkLibraries(file, found);
  for (const Index i : sites) {
    const std::string_view name = file.tokens[i];
    const Mapping* mapping = findMapping(name);
    if (file.isUsersName(i) || (mapping && mapping->library == Library::user)) continue;
    if (name.starts_with("__nv_fp8")) {
      checkFp8(file, i, found);
    } else if (isListed(name, " " HIPIFY_TEXTURE_CALLS " ")) {
      checkTexture(file, i, found);
    }
  }
  return found;
}

}  // namespace

extern const Rule kGpuFeature{
    "gpu-feature", "a GPU that is ported to lacks what the program uses",
    "<file> __nv_fp8_e4m3 __nv_fp8_e5m2 __nv_fp8x2_e4m3 __nv_fp8x2_e5m2 __nv_fp8x4_e4m3 "
    "__nv_fp8x4_e5m2 " HIPIFY_TEXTURE_CALLS,
    check};

}  // namespace hipify::rules
