"""The command line, and what must not compile."""

import shutil

from fixtures import DATA, CpuCase
from harness import HIPCC_CPU

HIP = "#include <hip/hip_runtime.h>\n"
HOST_CALLS = {
    "a function": "int f() { return 1; }\n__global__ void k(int* p) { *p = f(); }",
    "rand": "\n__device__ float f() { return sqrtf(rand()); }",
    "a method": "struct S { int f(); };\n__global__ void k(S s) { s.f(); }",
    "a template": "int f(int);\ntemplate <class T> __global__ void k(T t) { f(t); }\n"
    "void g() { k<<<1, 1>>>(1); }",
}
REFUSED = [
    ("a.cu", '__global__ void k() {\nasm("exit;"); }', r"a.cu:2: error: inline PTX"),
    ("a.cu", "#include <cufft.h>", "no vendor libraries"),
    ("a.hip", "#include <rocblas/rocblas.h>", "no vendor libraries"),
    ("a.cu", "#include <thrust/sort.h>", "the simulator hipsim"),
    ("a.hip", "#include <hipcub/hipcub.hpp>", "the simulator hipsim"),
    ("a.hip", "typedef int v __attribute__((ext_vector_type(4)));", "a.hip:1.*needs HIPCC_CPU_CXX"),
    ("a.hip", HIP + "void f() { cudaFree(0); }", r"a.hip:2:\d+: note: cudaFree is a CUDA name"),
    ("a.cu", HIP + "void f() { cudaFree(0); }", "cudaFree is a CUDA name"),
    ("a.cpp", HIP + "#include <cuda_runtime.h>", "a CUDA header in a HIP source"),
    ("a.hip", "#include <cuda_runtime.h>", "a CUDA header in a HIP source"),
    ("a.hip", "__device__ int f() { return threadIdx.x; }", "needs #include <hip/hip_runtime.h>"),
    ("a.hip", HIP + "__device__ void f() { __shfl_sync(0xffffffff, 1, 0); }", "has 64 bits"),
    ("a.cu", "void f() { cudaGraphicsResource_t r; }", "the CPU back end lacks it"),
    ("a.cu", "using R = int&;\n__global__ void k(R r) {}", "must see the &"),
    ("a.cu", "__global__ void k() { k<<<1, 1>>>(); }", "cannot launch a kernel"),
    ("a.cu", "__global__ void k() { __shared__ char s[49153]; }", "48 KiB"),
    ("a.cu", "__global__ void k() { __shared__ int s = 0; }", "cannot have an initialiser"),
    ("a.cu", "void f() {\n\nk<<<1, 1>>(); }", "a.cu:3: error: this launch has no closing"),
    ("a.cu", "__global__ void k() { if (__any_sync(1, 1)) for (;;", "error"),
]


class Driver(CpuCase):
    def compile(self, name, text, *flags):
        (self.cwd / name).write_text(text + "\n")
        return self.execute(HIPCC_CPU, "-fsyntax-only", name, *flags)

    def test_what_is_lacking_is_an_error(self):
        for name, text, message in REFUSED:
            with self.subTest(text):
                result = self.compile(name, text)
                self.assertRegex(result.stderr, message)
                self.assertEqual(result.returncode, 1)

    def test_device_code_may_not_call_the_host(self):
        if not (shutil.which("clang++-22") or shutil.which("clang++")):
            self.skipTest("Clang is not installed")
        for what, text in HOST_CALLS.items():
            with self.subTest(what):
                result = self.compile("a.cu", text)
                self.assertRegex(result.stderr, r"a.cu:2:\d+: error: .*\[host-call\]")
                self.assertEqual(result.returncode, 1)
        self.assert_prints(self.compile("a.cu", HOST_CALLS["rand"], "--no-device-check"), "")

    def test_headers_choose_the_dialect_and_raise_no_warning(self):
        for name, text in (
            (
                "a.cu",
                HIP + "#include <hip/hip_fp16.h>\n#include <hip/hip_complex.h>\nhipEvent_t e;",
            ),
            ("a.cpp", "#include <cuda_runtime.h>\n#include <math_constants.h>\ncudaEvent_t e;"),
        ):
            self.assert_prints(self.compile(name, text, "-Wall", "-Wextra", "-Werror"), "")

    def test_kernels_may_be_declared_in_any_way(self):
        clang = shutil.which("clang++-22") or shutil.which("clang++") or "g++"
        for compiler in ("g++", clang):
            for flags in ([], ["-g"], ["--no-checks"]):
                with self.subTest(compiler, flags=flags):
                    flags = [
                        *flags,
                        "-Wall",
                        "-Wno-unknown-pragmas",
                        "-Werror",
                        "--no-device-check",
                    ]
                    program = self.build("declarations.cu", *flags, HIPCC_CPU_CXX=compiler)
                    self.assert_prints(self.execute(program), "cudaSuccess 30\n")

    def test_too_old_a_compiler_is_named(self):
        compiler = self.cwd / "g++-4"
        compiler.write_text("#!/bin/sh\necho 4.8.5\n")
        compiler.chmod(0o755)
        result = self.execute(HIPCC_CPU, DATA / "assumes_32_lanes.cu", HIPCC_CPU_CXX=str(compiler))
        self.assertIn("is g++ 4, and 7 or later is needed", result.stderr)
        self.assertEqual(result.returncode, 1)

    def test_bad_command_lines_lose_nothing(self):
        source = self.cwd / "kept.cu"
        source.write_text("int main() {}")
        for arguments, message in (
            ([], "no source"),
            (["absent.hip"], "cannot read absent.hip"),
            (["kept.cu", "-o"], "-o needs a value"),
            (["kept.cu", "-o", "./kept.cu"], "would overwrite"),
            (["kept.cu", "-lcufft"], "no vendor libraries"),
            (["kept.cu", "-ptx"], "GPU machine code"),
            (["kept.cu", "-x", "fortran"], "expected hip"),
        ):
            result = self.execute(HIPCC_CPU, *arguments)
            self.assertIn(message, result.stderr)
            self.assertEqual((result.returncode, source.read_text()), (1, "int main() {}"))

    def test_a_source_as_windows_saves_it_with_nvcc_flags(self):
        text = (DATA / "assumes_32_lanes.cu").read_bytes() + b"// Andr\xe9"
        source = self.cwd / "with space.CU"
        source.write_bytes(b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n"))
        (self.cwd / "flags").write_bytes(b"\xef\xbb\xbf-arch=sm_80\r\n-Xcompiler '-Wall,-O2'\r\n")
        flags = [
            f"@{self.cwd}/flags",
            "-gencode",
            "arch=compute_80,code=sm_80",
            "-lineinfo",
            "-lcudart",
        ]
        self.assert_prints(self.execute(self.build(source, *flags)), "128\n")
