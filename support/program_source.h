#pragma once

#include <initializer_list>
#include <string_view>

namespace hiplab {

/// Whether a file that debug information names is the user's, and not the system's, a vendor's or
/// ours.
inline bool isProgramSource(std::string_view file) {
  for (const char* part :
       {"/include/hipcpu/", "/backends/runtime/", "/backends/cpu/executor/", "/backends/record/",
        "/backends/sim/executor/", "/backends/sim/api/", "/include/c++/", "/include/hip/",
        "/include/hipcub/", "/include/rocprim/", "/include/rocrand/", "/include/thrust/",
        "/include/cccl/", "/include/cub/", "/include/crt/", "/cuda_runtime.h", "/tmpxft_",
        "/lib/clang/"}) {
    if (file.find(part) != std::string_view::npos) return false;
  }
  return !file.starts_with("??") && !file.starts_with("/usr/include/") &&
         !file.starts_with("/usr/lib/");
}

}  // namespace hiplab
