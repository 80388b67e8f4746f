#include "support/nvcc_flags.h"

#include <algorithm>
#include <array>

#include "support/text.h"

namespace hiplab {
namespace {

using Role = NvccFlag::Role;

constexpr bool kValue = true;
constexpr bool kNoValue = false;
constexpr std::string_view kLinksDeviceCode =
    "pass -fgpu-rdc when linking too, and drop any separate device link";

constexpr std::array kFlags{
    NvccFlag{"-arch --gpu-architecture -gencode --generate-code -code --gpu-code", kValue,
             Role::gpuOnly, "--offload-arch=$"},
    NvccFlag{"-Xcompiler --compiler-options", kValue, Role::hostFlags, "@"},
    NvccFlag{"-Xptxas --ptxas-options -Xcudafe -Xnvlink --nvlink-options -Xfatbin -ccbin "
             "--compiler-bindir -cudart --cudart "
             "--threads --diag-suppress -diag-suppress -maxrregcount --maxrregcount -prec-div "
             "--prec-div -prec-sqrt --prec-sqrt",
             kValue, Role::gpuOnly, ""},
    NvccFlag{"--expt-relaxed-constexpr -expt-relaxed-constexpr --expt-extended-lambda "
             "-expt-extended-lambda --extended-lambda -extended-lambda "
             "-Wno-deprecated-gpu-targets --Wno-deprecated-gpu-targets "
             "-forward-unknown-to-host-compiler --forward-unknown-to-host-compiler "
             "-allow-unsupported-compiler --allow-unsupported-compiler -restrict --restrict "
             "--source-in-ptx -src-in-ptx --extra-device-vectorization "
             "-lcudadevrt -lculibos",
             kNoValue, Role::gpuOnly, ""},
    NvccFlag{"-lineinfo --generate-line-info", kNoValue, Role::gpuOnly, "-gline-tables-only"},
    NvccFlag{"-G --device-debug", kNoValue, Role::gpuOnly, "-g"},
    NvccFlag{"--resource-usage -res-usage", kNoValue, Role::gpuOnly,
             "-Rpass-analysis=kernel-resource-usage"},
    // Unlike -ffast-math, these leave host code alone and keep NaN and infinity, as nvcc's flag
    // does.
    NvccFlag{"--use_fast_math -use_fast_math", kNoValue, Role::gpuOnly,
             "-fgpu-flush-denormals-to-zero -fno-hip-fp32-correctly-rounded-divide-sqrt"},
    NvccFlag{"-ftz --ftz", kValue, Role::gpuOnly, "-fgpu-flush-denormals-to-zero", "true"},
    NvccFlag{"-fmad --fmad", kValue, Role::gpuOnly, "-ffp-contract=off", "false"},
    NvccFlag{"-rdc --relocatable-device-code", kValue, Role::gpuOnly, "-fgpu-rdc", "true"},
    NvccFlag{"--default-stream -default-stream", kValue, Role::gpuOnly,
             "-fgpu-default-stream=per-thread", "per-thread"},
    NvccFlag{
        "-ftz --ftz -fmad --fmad -rdc --relocatable-device-code --default-stream -default-stream",
        kValue, Role::gpuOnly, ""},
    NvccFlag{"-x --x", kValue, Role::other, "-x hip", "cu"},
    NvccFlag{"--std", kValue, Role::other, "-std=@"},
    NvccFlag{"-dc --device-c", kNoValue, Role::other, "-fgpu-rdc -c", {}, kLinksDeviceCode},
    NvccFlag{
        "-dlink --device-link -dlto", kNoValue, Role::other, "-fgpu-rdc", {}, kLinksDeviceCode},
    NvccFlag{"-ptx --ptx -cubin --cubin -fatbin --fatbin",
             kNoValue,
             Role::gpuCode,
             "--genco",
             {},
             "this now makes an AMD code object: load it with hipModuleLoad"},
    NvccFlag{"--include-path", kValue, Role::preprocessor, "-I@"},
    NvccFlag{"--system-include", kValue, Role::preprocessor, "-isystem@"},
    NvccFlag{"--define-macro", kValue, Role::preprocessor, "-D@"},
    NvccFlag{"--undefine-macro", kValue, Role::preprocessor, "-U@"},
    NvccFlag{"--pre-include", kValue, Role::preprocessor, "-include@"},
    NvccFlag{"--options-file", kValue, Role::preprocessor, "@@"},
    NvccFlag{"-lcudart -lcudart_static -lcuda", kNoValue, Role::gpuOnly, "-lamdhip64"},
    NvccFlag{"-lcublas -lcublas_static", kNoValue, Role::other, "-lhipblas"},
    NvccFlag{"-lcublasLt", kNoValue, Role::other, "-lhipblaslt"},
    NvccFlag{"-lcurand -lcurand_static", kNoValue, Role::other, "-lhiprand"},
    NvccFlag{"-lcufft -lcufft_static", kNoValue, Role::other, "-lhipfft"},
    NvccFlag{"-lcusparse -lcusparse_static", kNoValue, Role::other, "-lhipsparse"},
    NvccFlag{"-lcusolver -lcusolver_static", kNoValue, Role::other, "-lhipsolver"},
    NvccFlag{"-lcudnn", kNoValue, Role::other, "-lMIOpen"},
    NvccFlag{"-lnccl", kNoValue, Role::other, "-lrccl"},
    NvccFlag{"-lnvrtc", kNoValue, Role::other, "-lhiprtc"},
    NvccFlag{"-lnvToolsExt", kNoValue, Role::other, "-lroctx64"}};

}  // namespace

std::string NvccFlag::hipWith(std::string_view value) const {
  return hip.ends_with('@') ? concat(hip.substr(0, hip.size() - 1), value) : std::string(hip);
}

const NvccFlag* findNvccFlag(std::string_view name, std::string_view value) {
  const std::string word = concat(' ', name, ' ');
  const auto* flag = std::ranges::find_if(kFlags, [&](const NvccFlag& row) {
    return contains(row.names, name) && contains(concat(' ', row.names, ' '), word) &&
           (row.onlyForValue.empty() || row.onlyForValue == value);
  });
  return flag == kFlags.end() ? nullptr : flag;
}

}  // namespace hiplab
