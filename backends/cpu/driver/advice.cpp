#include "backends/cpu/driver/advice.h"

#include <algorithm>
#include <cctype>
#include <set>

namespace hipcc_cpu {
namespace {

bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

bool isApiName(std::string_view name, std::string_view prefix) {
  return name.starts_with(prefix) && name.size() > prefix.size() &&
         std::isupper(static_cast<unsigned char>(name[prefix.size()]));
}

// The first name that a diagnostic quotes.
std::string_view subjectOf(std::string_view message) {
  const std::size_t quote = std::min(message.find('\''), message.find("\u2018"));
  const auto inName = [](unsigned char c) { return std::isalnum(c) || c == '_'; };
  if (quote == std::string_view::npos) return {};
  const auto* const begin = std::find_if(message.begin() + quote, message.end(), inName);
  return {begin, std::find_if_not(begin, message.end(), inName)};
}

std::string adviceForName(const std::string& name, Dialect dialect) {
  const bool hip = dialect == Dialect::Hip;
  if (name == "threadIdx" || name == "blockIdx" || name == "hipMalloc" || name == "dim3") {
    if (hip) return "a HIP source needs #include <hip/hip_runtime.h>";
  }
  if (hip && (isApiName(name, "cuda") || isApiName(name, "cublas")))
    return name + " is a CUDA name, and this is a HIP source; rename it, or run hipify-cpp";
  if (!hip && isApiName(name, "hip"))
    return name +
           " is a HIP name, and this is a CUDA source; include <hip/hip_runtime.h> to make it HIP";
  if (isApiName(name, hip ? "hip" : "cuda") || name.starts_with("__builtin_amdgcn") ||
      isApiName(name, hip ? "hipblas" : "cublas") || name.starts_with("nvtx") ||
      name.starts_with("tex") || name == "nvcuda") {
    return "if " + name + " is spelt right, the CPU back end lacks it; see docs/cpu-backend.md";
  }
  return {};
}

std::string adviceForError(std::string_view message, Dialect dialect) {
  if (has(message, "a CUDA header in a HIP source"))
    return "include <hip/hip_runtime.h> in its place, or run hipify-cpp";
  if (has(message, "No such file") || has(message, "file not found")) {
    const std::string path = '/' + std::string(message.substr(message.starts_with('\'')));
    if (isVendorHeader(path)) return adviceForHeader(path);
    return path.starts_with("/mpi.h") ? "add --mpi to build with MPI" : "";
  }
  for (const char* unknown :
       {"not declared", "not been declared", "does not name a type", "undeclared",
        "unknown type name", "not a member", "no member named"}) {
    if (has(message, unknown)) return adviceForName(std::string(subjectOf(message)), dialect);
  }
  return {};
}

}  // namespace

bool isVendorLibrary(std::string_view name) {
  for (const std::string_view maker : {"hip", "roc", "cu"}) {
    for (const std::string_view library :
         {"blas", "fft", "rand", "sparse", "solver", "dnn", "prim", "tensor", "rtc", "wmma"}) {
      if (name.starts_with(maker) && name.substr(maker.size()).starts_with(library)) return true;
    }
  }
  for (const std::string_view start : {"rccl", "nccl", "nvrtc", "nvToolsExt", "nvtx", "roctx",
                                       "roctracer", "rocprofiler", "miopen", "MIOpen", "hipcub"}) {
    if (name.starts_with(start)) return true;
  }
  return false;
}

bool isVendorHeader(std::string_view path) {
  if (has(path, "/hipcc-cpu/include/")) return false;
  for (const std::string_view part :
       {"/thrust/", "/cub/", "/include/hip/", "/cuda/std/", "/mma.h", "/cuda_"}) {
    if (has(path, part)) return true;
  }
  for (std::size_t slash = path.find('/'); slash != std::string_view::npos;
       slash = path.find('/', slash + 1)) {
    if (isVendorLibrary(path.substr(slash + 1))) return true;
  }
  return false;
}

std::string adviceForHeader(std::string_view path) {
  for (const std::string_view library : {"/thrust/", "/cub/", "/hipcub/", "/rocprim/"}) {
    if (has(path, library)) {
      return "the CPU back end has no Thrust, CUB, rocThrust, hipCUB or rocPRIM; build the HIP "
             "program with hipcc, and run it in the simulator hipsim (see docs/simulator.md)";
    }
  }
  return std::string(kNoVendorLibraries);
}

std::string adviceFor(std::string_view diagnostics, Dialect dialect) {
  constexpr std::size_t kMaxNotes = 5;
  std::set<std::string> given;
  std::string notes;
  for (std::size_t at = 0, end = 0; (end = diagnostics.find('\n', at)) != std::string_view::npos;
       at = end + 1) {
    const std::string_view line = diagnostics.substr(at, end - at);
    const std::size_t word = line.find("error: ");
    if (word == std::string_view::npos) continue;
    const std::string advice =
        adviceForError(line.substr(word + std::string_view("error: ").size()), dialect);
    if (!advice.empty() && given.size() < kMaxNotes && given.insert(advice).second) {
      notes.append(line.substr(0, line.rfind(": ", word))).append(": note: ").append(advice) +=
          '\n';
    }
  }
  return notes;
}

}  // namespace hipcc_cpu
