#include "support/nvcc_flags.h"

#include <algorithm>
#include <array>

#include "support/text.h"

namespace hiplab {
namespace {

using Role = NvccFlag::Role;

constexpr bool kValue = true;
constexpr bool kNoValue = false;

constexpr std::array kFlags{
    NvccFlag{"-arch --gpu-architecture -gencode --generate-code -code --gpu-code --gpu-name",
             kValue, Role::gpuOnly, "--offload-arch=$"},
    NvccFlag{"-Xcompiler --compiler-options", kValue, Role::hostFlags, "@"},
    NvccFlag{
        "-Xptxas --ptxas-options -Xcudafe -Xnvlink --nvlink-options -Xfatbin -ccbin "
        "--compiler-bindir -cudart --cudart "
        "--threads --diag-suppress -diag-suppress -maxrregcount --maxrregcount -prec-div "
        "--prec-div -prec-sqrt --prec-sqrt -t -Xopencc --opencc-options -Xarchive "
        "--archive-options -arbin --archiver-binary -cudadevrt --cudadevrt -ldir "
        "--libdevice-directory -target-dir --target-directory -opt-info --optimization-info "
        "-Ofc --Ofast-compile -dopt --dopt -split-compile --split-compile -keep-dir --keep-dir "
        "-split-compile-extended --split-compile-extended -diag-error --diag-error -diag-warn "
        "--diag-warn -brief-diag --brief-diagnostics -jtd --jump-table-density -compress-mode "
        "--compress-mode -static-global-template-stub --static-global-template-stub "
        "-device-entity-has-hidden-visibility --device-entity-has-hidden-visibility "
        "-device-stack-protector --device-stack-protector -m --machine",
        kValue, Role::gpuOnly, ""},
    NvccFlag{"--expt-relaxed-constexpr -expt-relaxed-constexpr --expt-extended-lambda "
             "-expt-extended-lambda --extended-lambda -extended-lambda "
             "-Wno-deprecated-gpu-targets --Wno-deprecated-gpu-targets "
             "-forward-unknown-to-host-compiler --forward-unknown-to-host-compiler "
             "-allow-unsupported-compiler --allow-unsupported-compiler -restrict --restrict "
             "--source-in-ptx -src-in-ptx --extra-device-vectorization "
             "-extra-device-vectorization -forward-unknown-to-host-linker "
             "--forward-unknown-to-host-linker -forward-unknown-opts --forward-unknown-opts "
             "-dlto --dlink-time-opt -lto --lto -gen-opt-lto --gen-opt-lto -keep --keep -objtemp "
             "--objdir-as-tempdir -noprof --dont-use-profile -nodlink --no-device-link -ewp "
             "--extensible-whole-program -no-compress --no-compress -err-no --display-error-number "
             "-no-err-no --no-display-error-number -keep-device-functions --keep-device-functions "
             "-Wdefault-stream-launch --Wdefault-stream-launch -Wmissing-launch-bounds "
             "--Wmissing-launch-bounds -Wext-lambda-captures-this --Wext-lambda-captures-this "
             "-nohdinitlist --no-host-device-initializer-list -nohdmoveforward "
             "--no-host-device-move-forward -use-local-env --use-local-env --m64 -link --link "
             "--jobserver -lcudadevrt -lculibos -lnvidia-ml",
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
    NvccFlag{"-dc --device-c", kNoValue, Role::other, "-fgpu-rdc -c"},
    NvccFlag{"-dw --device-w --compile", kNoValue, Role::other, "-c"},
    // A host's linker takes from this library only the member that holds the linked device code.
    NvccFlag{"-dlink --device-link", kNoValue, Role::other, "-fgpu-rdc --emit-static-lib"},
    NvccFlag{"-lib --lib", kNoValue, Role::other, "--emit-static-lib"},
    NvccFlag{"-cubin --cubin -fatbin --fatbin", kNoValue, Role::gpuCode, "--genco"},
    NvccFlag{"-ptx --ptx",
             kNoValue,
             Role::gpuCode,
             "--genco",
             {},
             "this now makes an AMD code object, which is no text: load it with hipModuleLoad"},
    NvccFlag{"-cuda --cuda",
             kNoValue,
             Role::other,
             "-fsyntax-only",
             {},
             "this now only checks the source: pass -E to preprocess it"},
    NvccFlag{"-deviceemu --device-emulation",
             kNoValue,
             Role::other,
             "",
             {},
             "build with hipcc-cpu to run kernels on the CPU"},
    NvccFlag{"-Werror --Werror", kValue, Role::gpuOnly, "-Werror", "all-warnings"},
    NvccFlag{"-Werror --Werror", kValue, Role::gpuOnly, "",
             "cross-execution-space-call reorder default-stream-launch missing-launch-bounds "
             "ext-lambda-captures-this deprecated-declarations"},
    NvccFlag{"--Wno-deprecated-declarations", kNoValue, Role::other,
             "-Wno-deprecated-declarations"},
    NvccFlag{"--Wreorder", kNoValue, Role::other, "-Wreorder"},
    NvccFlag{"--disable-warnings", kNoValue, Role::other, "-w"},
    NvccFlag{"--no-exceptions -noeh", kNoValue, Role::other, "-fno-exceptions"},
    NvccFlag{"--debug", kNoValue, Role::other, "-g"},
    NvccFlag{"--profile", kNoValue, Role::other, "-pg"},
    NvccFlag{"--verbose", kNoValue, Role::other, "-v"},
    NvccFlag{"--shared", kNoValue, Role::other, "-shared"},
    NvccFlag{"--preprocess", kNoValue, Role::other, "-E"},
    NvccFlag{"--generate-dependencies", kNoValue, Role::other, "-M"},
    NvccFlag{"--generate-nonsystem-dependencies", kNoValue, Role::other, "-MM"},
    NvccFlag{"--generate-dependencies-with-compile", kNoValue, Role::other, "-MD"},
    NvccFlag{"--generate-nonsystem-dependencies-with-compile", kNoValue, Role::other, "-MMD"},
    NvccFlag{"--dependency-output", kValue, Role::other, "-MF @"},
    NvccFlag{"--dependency-target-name", kValue, Role::other, "-MT @"},
    NvccFlag{"--optimize", kValue, Role::other, "-O@"},
    NvccFlag{"--output-file", kValue, Role::other, "-o @"},
    NvccFlag{"--library-path", kValue, Role::other, "-L@"},
    NvccFlag{"--include-path", kValue, Role::preprocessor, "-I@"},
    NvccFlag{"--system-include", kValue, Role::preprocessor, "-isystem@"},
    NvccFlag{"--define-macro", kValue, Role::preprocessor, "-D@"},
    NvccFlag{"--undefine-macro", kValue, Role::preprocessor, "-U@"},
    NvccFlag{"--pre-include", kValue, Role::preprocessor, "-include@"},
    NvccFlag{"--options-file -optf", kValue, Role::preprocessor, "@@"},
    NvccFlag{"-lcudart -lcudart_static -lcuda", kNoValue, Role::gpuOnly, "-lamdhip64"},
    NvccFlag{"-lcublas -lcublas_static", kNoValue, Role::other, "-lhipblas"},
    NvccFlag{"-lcublasLt -lcublasLt_static", kNoValue, Role::other, "-lhipblaslt"},
    NvccFlag{"-lcurand -lcurand_static", kNoValue, Role::other, "-lhiprand"},
    NvccFlag{"-lcufft -lcufft_static", kNoValue, Role::other, "-lhipfft"},
    NvccFlag{"-lcusparse -lcusparse_static", kNoValue, Role::other, "-lhipsparse"},
    NvccFlag{"-lcusolver -lcusolver_static", kNoValue, Role::other, "-lhipsolver"},
    NvccFlag{"-lcufftw", kNoValue, Role::other, "-lhipfftw"},
    NvccFlag{"-lcutensor", kNoValue, Role::other, "-lhiptensor"},
    NvccFlag{"-lcudnn", kNoValue, Role::other, "-lMIOpen"},
    NvccFlag{"-lnccl -lnccl_static", kNoValue, Role::other, "-lrccl"},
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
           (row.onlyForValue.empty() ||
            contains(concat(' ', row.onlyForValue, ' '), concat(' ', value, ' ')));
  });
  return flag == kFlags.end() ? nullptr : flag;
}

}  // namespace hiplab
