#include "hipify/tokens/launch.h"
#include "hipify/translate/rule.h"

namespace hipify::rules {
namespace {

void checkLaunch(const File& file, Index i, Findings& found) {
  const std::optional<Launch> launch = launchAt(file.tokens, i);
  const std::optional<Function> function = launch ? file.source.functionAt(i) : std::nullopt;
  if (!function || !function->isDeviceOnly()) return;
  found.reject({launch->open, "HIP has no dynamic parallelism: a kernel cannot launch a kernel",
                "launch it from the host, or call its work as a __device__ function"});
}

// CUDA lets a kernel call part of the runtime, for the sake of dynamic parallelism.
void checkRuntimeCall(const File& file, Index i, Findings& found) {
  const std::optional<Function> function =
      file.callAt(i) ? file.source.functionAt(i) : std::nullopt;
  if (!function || !function->isDeviceOnly()) return;
  found.reject({Range::of(i),
                concat("HIP has no device runtime: a kernel cannot call ", quote(file.tokens[i])),
                "call it from the host; in a kernel, use malloc, free and memcpy"});
}

void checkName(const File& file, Index i, Findings& found) {
  const Tokens& tokens = file.tokens;
  const std::string_view word = tokens[i];
  const Range name = Range::of(i);
  if (word == "surface") {
    if (!tokens.is(i + 1, tok::less) || !tokens.isName(tokens.templateClose(i + 1) + 1) ||
        isMember(tokens, i))
      return;
    found.reject({name, "surface references are deprecated in HIP, and absent on gfx942 and later",
                  "use a surface object, or a plain pointer"},
                 {.usesRuntimeAt = i});
  } else if (word == "__grid_constant__") {
    found.repair({name, "HIP has no __grid_constant__", "remove it: it only spares a copy"},
                 {{file.replacing(name, "")}}, "it is removed");
  } else {
    found.reject({name, concat("HIP has no ", word),
                  word == "__maxnreg__"
                      ? "use __launch_bounds__"
                      : "AMD GPUs have no clusters: exchange data through global memory"});
  }
}

Findings check(const File& file, Sites sites) {
  Findings found;
  for (const Index i : sites) {
    if (!file.tokens.isName(i)) {
      checkLaunch(file, i, found);
    } else if (file.tokens[i].starts_with("cuda")) {
      checkRuntimeCall(file, i, found);
    } else if (!file.isUsersName(i) && file.tokens[i - 1] != "define") {
      checkName(file, i, found);
    }
  }
  return found;
}

}  // namespace

extern const Rule kUnsupportedFeature{
    "unsupported-feature", "a language feature that HIP lacks",
    "<<< surface __grid_constant__ __cluster_dims__ __maxnreg__ "
    "cudaDeviceGetAttribute cudaDeviceGetCacheConfig cudaDeviceGetLimit "
    "cudaDeviceGetSharedMemConfig cudaDeviceSynchronize cudaEventCreateWithFlags cudaEventDestroy "
    "cudaEventRecord cudaEventRecordWithFlags cudaFree cudaFuncGetAttributes cudaGetDevice "
    "cudaGetDeviceCount cudaGetErrorName cudaGetErrorString cudaGetLastError cudaGraphLaunch "
    "cudaMalloc cudaMemcpy2DAsync cudaMemcpy3DAsync cudaMemcpyAsync cudaMemset2DAsync "
    "cudaMemset3DAsync cudaMemsetAsync cudaOccupancyMaxActiveBlocksPerMultiprocessor "
    "cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags cudaOccupancyMaxPotentialBlockSize "
    "cudaOccupancyMaxPotentialBlockSizeVariableSMem "
    "cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags "
    "cudaOccupancyMaxPotentialBlockSizeWithFlags cudaPeekAtLastError cudaRuntimeGetVersion "
    "cudaStreamCreateWithFlags cudaStreamDestroy cudaStreamWaitEvent",
    check};

}  // namespace hipify::rules
