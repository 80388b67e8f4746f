"""The passes and outputs that need a compiler."""

import json
import os

from harness import HIP_CLANG, HIPIFY, SYSROOT, Case, needs_rocm

# Tokens alone cannot tell that Width is 32, how large a Tile is, or whose cuInit this is.
PROGRAM = """#include "sizes.h"
template <int Width> __global__ void rows(float* out) {
  __shared__ Tile tiles[Width];
  out[threadIdx.x / Width] = __shfl_sync(0xffffffff, tiles[0].cells[0], 0);
}
namespace own { int cuInit(int cudaSuccess) { return cudaSuccess; } }
int main() {
  rows<width()><<<1, 64>>>(nullptr);
  return own::cuInit(0) + cudaFree(nullptr);
}
"""
SIZES = "struct Tile { float cells[1024]; };\nconstexpr int width() { return 1 << SHIFT; }\n"


class Analyse(Case):
    def check(self, *flags):
        self.write("src/a.cu", PROGRAM)
        self.write("include/sizes.h", SIZES)
        done = self.command("env", "-i", HIPIFY, "src/a.cu", "--analyze", *flags)
        self.assertRegex(done.stderr, r"a.cu:4:\d+: note: .*\[warp-size\]")
        self.assertRegex(done.stderr, r"a.cu:3:\d+: warning: this needs 131072 bytes")
        self.assertIn("int cuInit(int cudaSuccess) { return cudaSuccess; }", done.stdout)
        self.assertIn("own::cuInit(0) + hipFree(nullptr)", done.stdout)

    def test_flags_after_dashes(self):
        self.check("--", "-Iinclude", "-DSHIFT=5")

    def test_compilation_database_of_nvcc(self):
        self.write("build/includes.rsp", "-I../include")
        command = "nvcc -arch sm_80 --options-file includes.rsp -DSHIFT=5 -x cu -c ../src/a.cu"
        entry = {"directory": str(self.cwd / "build"), "command": command, "file": "../src/a.cu"}
        self.write("build/compile_commands.json", json.dumps([entry]))
        self.check("-p", "build")

    def test_the_flags_of_a_toolkit_are_still_accepted(self):
        self.check("--cuda-path=/nowhere", "--clang-resource-directory=x", "-Iinclude", "-DSHIFT=5")


@needs_rocm
class Verify(Case):
    def test_errors_are_shown_at_their_cuda_lines(self):
        self.write("in/util.cuh", "__device__ int id() {\n  __syncwarp();\n  return absent;\n}\n")
        self.write("in/a b.cu", '#include "util.cuh"\n__global__ void k(int* p) { *p = id(); }\n')
        done = self.hipify("in", "-no-output", "--verify", f"--hip-compiler={HIP_CLANG}", status=1)
        self.assertEqual(
            done.stderr.count("in/util.cuh:3:10: error: the translation does not compile"), 1
        )
        self.assertNotIn("nvcc overlooks", done.stderr)
        self.write("in/util.cuh", "__device__ int id() { return __shfl_sync(~0U, 1, 0); }\n")
        self.hipify(
            "in/a b.cu", "--verify", f"--rocm-path={SYSROOT}/usr", "--offload-arch=gfx906,gfx90a"
        )

    def test_ptx_passes_a_syntax_check_but_not_this(self):
        self.write(
            "a.cu", '__global__ void k(int* p) {\n  asm("mov.u32 %0, %%smid;" : "=r"(*p));\n}\n'
        )
        done = self.hipify("a.cu", "--verify", f"--hip-compiler={HIP_CLANG}", status=1)
        self.assertRegex(done.stderr, r"a.cu:2:\d+: error: .*\[verify\]")

    def test_names_the_flags_for_what_nvcc_overlooks(self):
        self.write("a.cu", "template <int N>\n__device__ int unused() { return N + absent; }\n")
        done = self.hipify("a.cu", "--verify", f"--hip-compiler={HIP_CLANG}", status=1)
        self.assertRegex(done.stderr, r"(?s)a.cu:2:\d+: error: .*add -fdelayed-template-parsing")

    def test_no_compiler(self):
        done = self.hipify(
            self.write("a.cu", "int a;"), "--verify", "--hip-compiler=absent", status=2
        )
        self.assertIn("found no HIP compiler", done.stderr)


MAKEFILE = """NVCC ?= nvcc
FLAGS = -arch=sm_80 -Xcompiler -Wall -lineinfo --expt-relaxed-constexpr --use_fast_math -Iinclude
app: src/main.cu
\t$(NVCC) $(FLAGS) $< -o $@ -lcudart
"""
CMAKE = """cmake_minimum_required(VERSION 3.22)
project(app LANGUAGES CXX CUDA)
find_package(CUDAToolkit REQUIRED)
add_executable(app src/main.cu)
set_target_properties(app PROPERTIES CUDA_ARCHITECTURES "80;90" CUDA_STANDARD 17)
target_include_directories(app PRIVATE include)
target_link_libraries(app PRIVATE CUDA::cudart)
"""


@needs_rocm
class TreesBuild(Case):
    def setUp(self):
        super().setUp()
        self.write("in/Makefile", MAKEFILE)
        self.write("in/CMakeLists.txt", CMAKE)
        self.write(
            "in/include/k.cuh", "__global__ void k(float* p) { *p = __shfl_sync(~0U, *p, 0); }\n"
        )
        self.write(
            "in/src/main.cu",
            '#include "k.cuh"\nint main() { k<<<1, 64>>>(0); return cudaDeviceSynchronize(); }\n',
        )
        self.hipify("in", "-o-dir", "out")
        libraries = next((SYSROOT / "usr/lib").glob("*-linux-gnu"))
        self.link_flags = f"-L{libraries} -Wl,--allow-shlib-undefined"

    def assert_has_gpu_code(self, name):
        self.assertIn(b"amdgcn-amd-amdhsa--gfx90a", (self.cwd / name).read_bytes())

    def test_makefile(self):
        self.write("bin/hipcc", f'#!/bin/sh\nexec {HIP_CLANG} "$@" {self.link_flags}\n').chmod(
            0o755
        )
        self.command("make", "-C", "out", env={"PATH": f"{self.cwd}/bin:{os.environ['PATH']}"})
        self.assert_has_gpu_code("out/app")

    def test_cmake(self):
        # The unpacked ROCm lacks the packages that its own CMake files ask for, so these stand in.
        self.write(
            "rocm/lib/cmake/hip-lang/hip-lang-config.cmake",
            "add_library(hip-lang::device INTERFACE IMPORTED)\n"
            "set(_CMAKE_HIP_DEVICE_RUNTIME_TARGET hip-lang::device)\n",
        )
        self.write(
            "rocm/lib/cmake/hip/hip-config.cmake",
            "add_library(hip::host INTERFACE IMPORTED)\n"
            "target_link_libraries(hip::host INTERFACE amdhip64)\n",
        )
        bitcode = next(SYSROOT.rglob("ocml.bc")).parent
        flags = (
            f"-D__AMDGCN_WAVEFRONT_SIZE=64 -B/usr/lib/llvm-22/bin --rocm-path={SYSROOT}/usr "
            f"--rocm-device-lib-path={bitcode} -isystem {SYSROOT}/usr/include "
            f"{self.link_flags} -Wno-unused-command-line-argument"
        )
        self.command(
            "cmake",
            "-S",
            "out",
            "-B",
            "build",
            "-DCMAKE_HIP_COMPILER=clang++-22",
            f"-DCMAKE_HIP_FLAGS={flags}",
            f"-DCMAKE_HIP_COMPILER_ROCM_ROOT={self.cwd}/rocm",
            f"-DCMAKE_PREFIX_PATH={self.cwd}/rocm",
            "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY",
        )
        self.command("cmake", "--build", "build")
        self.assert_has_gpu_code("build/app")
