// NVRTC's options, which programs mostly put together while they run.
#include <hip/hip_runtime.h>

// hipify_compile_program: hiprtcCompileProgram, for NVRTC's options. It compiles for the current
// GPU.
#include <hip/hiprtc.h>

#include <string>
#include <vector>
inline hiprtcResult hipify_compile_program(hiprtcProgram program, int count,
                                           const char* const* options) {
#ifdef __HIP_PLATFORM_NVIDIA__
  return hiprtcCompileProgram(program, count, const_cast<const char**>(options));
#else
  // The start of an option, and what replaces it. An option with no replacement is dropped.
  const char* const starts[][2] = {{"--gpu-architecture", ""},
                                   {"-arch", ""},
                                   {"--maxrregcount", ""},
                                   {"-maxrregcount", ""},
                                   {"--extra-device-vectorization", ""},
                                   {"--restrict", ""},
                                   {"-restrict", ""},
                                   {"--include-path=", "-I"},
                                   {"--define-macro=", "-D"},
                                   {"--undefine-macro=", "-U"},
                                   {"--std=", "-std="},
                                   {"--use_fast_math", "-fgpu-flush-denormals-to-zero"},
                                   {"-use_fast_math", "-fgpu-flush-denormals-to-zero"},
                                   {"--ftz=true", "-fgpu-flush-denormals-to-zero"},
                                   {"--ftz=false", ""},
                                   {"--fmad=false", "-ffp-contract=off"},
                                   {"--fmad=true", ""},
                                   {"--prec-div", ""},
                                   {"--prec-sqrt", ""},
                                   {"--generate-line-info", "-gline-tables-only"},
                                   {"-lineinfo", "-gline-tables-only"},
                                   {"--device-debug", "-g"},
                                   {"--relocatable-device-code=true", "-fgpu-rdc"},
                                   {"-rdc=true", "-fgpu-rdc"}};
  std::vector<std::string> texts;
  for (int i = 0; i < count; ++i) {
    std::string text = options[i];
    for (const auto& start : starts) {
      if (text.rfind(start[0], 0) != 0) continue;
      text = *start[1] ? start[1] + text.substr(std::string(start[0]).size()) : "";
      break;
    }
    if (!text.empty()) texts.push_back(text);
  }
  std::vector<const char*> translated;
  translated.reserve(texts.size());
  for (const std::string& text : texts) translated.push_back(text.c_str());
  return hiprtcCompileProgram(program, static_cast<int>(translated.size()), translated.data());
#endif
}
