"""A HIP source computes what ROCm does, and a translation what its CUDA did."""

from fixtures import DATA, CpuCase
from harness import HIP_CLANG, HIPCC_CPU, HIPIFY, needs, needs_rocm

HIP = "#include <hip/hip_runtime.h>\n"
# Each prints 0.75: the program has a max of its own in scope, or the call may run on the device.
OTHER_MAX = """
namespace a { template <typename T> T max(T x, T y) { return x < y ? y : x; }
float f() { return max(0.25f, 0.75f); } }
constexpr float g(float x) { return min(x, 0.75f); }
struct S { float x = min(0.75f, 2.0f); };
static inline __forceinline__ float h() { return [] { return min(0.75f, 2.0f); }(); }
int main() { printf("%g %g %g %g", a::f(), g(2), S().x, h()); }
"""
ONLY_FOR_CLANG = """
template <typename T> struct Config {};
struct Solver { using Config = Config<int>; };
__device__ void __syncwarp() {}
__global__ void k(int* p) { __builtin_assume(p != nullptr); __syncwarp(); }
void f(int* p) { std::sort(p, p + 2); }
"""
CUDA_NUMBERS = """
#include <cuda_fp16.h>
#include <cstdio>
__global__ void k(int negative, unsigned zero, half* sums) {
  const half nan = NAN;
  atomicAdd(&sums[1], half(2));
  printf("%u %d %d %d %d %g", min(negative, zero + 5), __popc(zero) - 1, __hne(nan, nan),
         nan <= sums[0], __half2int_rn(half(2.75f)), __half2float(sums[1]));
}
int main(int count, char**) {
  half* sums;
  cudaMalloc(&sums, 4);
  cudaMemset(sums, 0, 4);
  printf("%g ", max(0.25f * count, 0.75f));
  k<<<1, 1>>>(-3, 0, sums);
  cudaDeviceSynchronize();
  cudaFree(sums);
}
"""


class Dialects(CpuCase):
    def test_hip_gives_rocms_results(self):
        self.assert_prints(self.execute(self.build("rocm_results.hip")), "")

    @needs_rocm
    def test_those_results_are_rocms(self):
        for side, function in (("device", "bfloats"), ("host", "main")):
            flags = [f"--cuda-{side}-only", "-O2", "-S", "-emit-llvm", "-w", "-o-"]
            code = self.command(HIP_CLANG, *flags, DATA / "rocm_results.hip").stdout
            self.assertIn(function, code)
            self.assertEqual([line for line in code.splitlines() if "unexpected" in line], [])

    def test_only_plain_host_calls_are_narrowed_to_int(self):
        program = self.build(self.write("a.hip", HIP + OTHER_MAX))
        self.assert_prints(self.execute(program), "0.75 0.75 0.75 0.75")

    @needs(HIPIFY)
    def test_a_translation_gives_cudas_results(self):
        source = self.write("a.cu", CUDA_NUMBERS)
        self.hipify(source, "-o", "a.hip")
        for name in ("a.cu", "a.hip"):
            self.assert_prints(self.execute(self.build(self.cwd / name)), "0.75 5 -1 0 0 3 2")

    def test_what_only_clang_accepts_compiles(self):
        source = self.write("a.hip", HIP + ONLY_FOR_CLANG)
        self.command(HIPCC_CPU, "-fsyntax-only", "--no-device-check", source)

    def test_a_handle_may_be_declared_by_hand(self):
        text = "struct ihipStream_t;\ntypedef struct ihipStream_t* hipStream_t;\n" + HIP
        source = self.write("a.hip", text + "int f(ihipStream_t* s) { return hipStreamQuery(s); }")
        self.command(HIPCC_CPU, "-fsyntax-only", source)

    def test_the_device_has_mathematics_that_was_included_first(self):
        code = "constexpr int f() { return 2; }\n__global__ void k(float* p) { *p = sqrtf(f()); }"
        source = self.write("a.hip", "#include <math.h>\n" + HIP + code)
        self.command(HIPCC_CPU, "-fsyntax-only", source)

    def test_a_kernel_template_may_restrict_its_pointers(self):
        kernel = (
            "template <class T> __global__ void k(T* __restrict__ a, T* const __restrict__ b) {}"
        )
        source = self.write("a.cu", kernel + "void f(int* p) { k<<<1, 1>>>(p, p); }")
        self.command(HIPCC_CPU, "-fsyntax-only", source)

    def test_the_guards_that_helper_cuda_h_tests_are_defined(self):
        for name, header, guards in (
            ("a.cu", "cublas_v2.h", "__DRIVER_TYPES_H__ __CUDA_RUNTIME_H__ CUBLAS_API_H_"),
            ("a.hip", "hipblas/hipblas.h", "HIP_INCLUDE_HIP_HIP_RUNTIME_API_H HIPBLAS_H"),
            ("a.hip", "hip/hip_runtime.h", "HIP_INCLUDE_HIP_HIP_RUNTIME_H"),
        ):
            tests = "".join(
                f"#ifndef {guard}\n#error {guard}\n#endif\n" for guard in guards.split()
            )
            self.command(HIPCC_CPU, "-E", self.write(name, f"#include <{header}>\n{tests}"))

    def test_that_leniency_hides_no_mistake(self):
        source = self.write("a.hip", ONLY_FOR_CLANG.partition("__device__")[0] + "int* p = 1;")
        self.assertIn("error: ", self.command(HIPCC_CPU, "-fsyntax-only", source, status=1).stderr)

    def test_what_rocm_lacks_does_not_compile(self):
        calls = ("__fadd_ru(1, 2)", "umin(1, 2)", "__vadd4(1, 2)", "atomicInc_system(0, 1)")
        source = self.write("a.hip", HIP + "__device__ void f() { " + "; ".join(calls) + "; }")
        errors = self.execute(HIPCC_CPU, "-fsyntax-only", "--no-device-check", source).stderr
        for call in calls:
            self.assertRegex(errors, f"error: .*{call.partition('(')[0]}")
