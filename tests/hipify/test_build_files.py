"""What the translations of build files say, and that they build."""

import ast
import json
import re
import shutil

from fixtures import DATA
from harness import BUILD, HIP_CLANG, SYSROOT, Case, needs, needs_rocm, write

CASES = DATA / "build-files"
ARCH = "--offload-arch=$(HIP_ARCH)"
HOST = "-D__HIP_PLATFORM_AMD__ -I$(ROCM_PATH)/include"
FAST_MATH = ["-fgpu-flush-denormals-to-zero", "-fno-hip-fp32-correctly-rounded-divide-sqrt"]
USES_RUNTIME = "#include <cuda_runtime.h>\n"


def examples(name):
    """Pairs of an input and its translation, from a file with a blank line after each pair."""
    pairs = (CASES / name).read_text().rstrip().split("\n\n")
    return [f"{pair}\n".split("=>\n") for pair in pairs]


class BuildCase(Case):
    def translate(self, files, *flags):
        """Returns the translations, and keeps the warnings. A second run must change nothing."""
        for folder in ("in", "out"):
            shutil.rmtree(self.cwd / folder, ignore_errors=True)
        write(self.cwd / "in", files)
        printed = self.hipify("in", "-o-dir", "out", *flags).stderr
        self.warnings = re.findall(
            r"^in/(\S+?:\d+):\d+: warning: (.*) \[build-file\]", printed, re.M
        )
        self.hipify("out", "--check", *flags)
        return {name: (self.cwd / "out" / name).read_bytes().decode() for name in files}

    def case(self, name):
        return self.translate({p.name: p.read_text() for p in (CASES / name).iterdir()})

    def assert_warns(self, *expected):
        """Each is a place, and a part of the message there."""
        self.assertEqual([place for place, _ in self.warnings], [place for place, _ in expected])
        for (_, message), (_, part) in zip(self.warnings, expected, strict=True):
            self.assertIn(part, message)


class Makefiles(BuildCase):
    def body(self, text, **others):
        """The translation without the settings at its top."""
        translated = self.translate({"Makefile": text} | others)["Makefile"]
        return re.sub(r"((ROCM_PATH|HIP_ARCH) \?= .*\n)+\r?\n", "", translated)

    def test_words(self):
        for cuda, hip in examples("make-examples.txt"):
            with self.subTest(cuda):
                self.assertEqual((self.body(cuda), self.warnings), (hip, []))

    def test_line_ends_and_byte_order_mark(self):
        text = "F = -lineinfo \\\n  -G\na:\n\t@nvcc $F a.cu\n"
        clean = self.translate({"Makefile": text})["Makefile"]
        for ending in ("\r\n", "\r"):
            marked = self.translate({"Makefile": "\ufeff" + text.replace("\n", ending)})
            self.assertEqual(marked["Makefile"], "\ufeff" + clean.replace("\n", ending))

    def test_what_is_left_is_named(self):
        self.body(
            "L = -lnppig -lcurl\nV := $(shell nvcc --version)\na:\n\tnvcc --run a.cu\n"
            "\t$(GPUCC) -c a.cu\n\tnvcc -rdc=$(R) -c a.cu -I/usr/local/cuda/samples\n"
        )
        self.assert_warns(
            ("Makefile:1", "-lnppig"),
            ("Makefile:2", "nvcc's version"),
            ("Makefile:4", "--run"),
            ("Makefile:5", "$(GPUCC)"),
            ("Makefile:6", "-rdc"),
            ("Makefile:6", "samples"),
        )

    def test_a_file_for_both_vendors_stays(self):
        text = "ifdef CUDA\nCC = nvcc -x cu\nelse\nCC = hipcc\nendif\n"
        self.assertEqual(self.body(text), text)
        self.assert_warns(("Makefile:2", "both CUDA and HIP"))

    def test_includes_are_followed_whatever_their_names(self):
        files = {
            "config/site": "GPU = nvcc\nA = -G\nB = -G\n",
            "app/Makefile": "TOP = ..\ninclude $(TOP)/config/site\n"
            "a:\n\t$(GPU) $A -c a.cu\n\tcmake $B\n",
        }
        self.assertEqual(self.translate(files)["config/site"], "GPU = hipcc\nA = -g\nB = -G\n")
        self.hipify("in", "-inplace")
        self.assertEqual(self.read("in/config/site"), self.read("out/config/site"))

    def test_only_host_code_that_uses_the_runtime_is_told_of_it(self):
        sources = {"a.c": '#include "a.h"\n', "a.h": USES_RUNTIME, "b.c": "", "c.cpp": USES_RUNTIME}
        self.assertEqual(
            self.body("app: c.o\n\tmpicc -c a.c\n\tgcc -c b.c\n", **sources),
            f"app: c.o\n\tmpicc {HOST} -c a.c\n\tgcc -c b.c\n\noverride CPPFLAGS += {HOST}\n",
        )

    def test_a_pattern_covers_objects_in_other_folders(self):
        files = {"main/Makefile": "a: ../lib/b.o\n.c.o:\n\t$(CC) -c $<\n", "main/a.c": ""}
        files["lib/b.c"] = "void f(void) { cudaSetDevice(0); }\n"
        self.assertIn(f"$(CC) {HOST} -c", self.translate(files)["main/Makefile"])

    def test_linked_device_code_comes_after_the_objects(self):
        body = self.body("a:\n\tnvcc -dlink a.o -o d.o\n\tg++ d.o a.o -lcudart\n")
        self.assertIn("g++ -L$(ROCM_PATH)/lib a.o d.o -lamdhip64\n", body)

    def test_nvtx_now_needs_a_library(self):
        body = self.body("a:\n\tnvcc a.cu\n", **{"a.cu": "#include <nvtx3/nvToolsExt.h>\n"})
        self.assertEqual(body, f"a:\n\thipcc {ARCH} a.cu -lroctx64\n")

    @needs("make")
    def test_a_function_in_a_flag_and_the_users_target(self):
        self.case("make-function-in-flag")
        for target, setting in (("gfx90a", []), ("gfx942", ["HIP_ARCH=gfx942"])):
            printed = self.command("make", "-sn", "-C", "out", *setting).stdout
            self.assertEqual(printed, f"hipcc --offload-arch={target} app.cu -o app\n")

    def test_another_compilers_flags_stay(self):
        self.assertIn(
            "-O3 -restrict -prec-div -prec-sqrt\n", self.case("make-other-compiler")["Makefile"]
        )

    def test_rare_flags(self):
        makefile = self.case("make-rare-flags")["Makefile"]
        self.assertNotIn("-t=0", makefile)
        self.assertIn("\tcuobjdump -ptx app\n", makefile)
        self.assert_warns(("Makefile:3", "-cuda"), ("Makefile:4", "cuobjdump"))


class CMakeFiles(BuildCase):
    def test_commands(self):
        for cuda, hip in examples("cmake-examples.txt"):
            for ending in ("\n", "\r"):
                with self.subTest(cuda, ending=ending):
                    text = self.translate({"CMakeLists.txt": cuda.replace("\n", ending)})
                    self.assertIn(hip.replace("\n", ending), text["CMakeLists.txt"])
                    self.assert_warns()

    def test_what_is_left_is_named(self):
        text = "if(CUDA_VERSION LESS 11)\nlink_libraries(CUDA::nppc)\ncuda_wrap_srcs(a)\nendif()\n"
        self.translate({"a.cmake": text})
        self.assert_warns(
            ("a.cmake:1", "CUDA_VERSION"), ("a.cmake:2", "nppc"), ("a.cmake:3", "FindCUDA")
        )

    def test_one_file_of_support_for_a_tree_and_none_for_a_single_file(self):
        files = {"CMakeLists.txt": "add_subdirectory(a)\n", "a/CMakeLists.txt": "project(a CUDA)\n"}
        translated = self.translate(files, "--offload-arch=gfx906,gfx942")
        self.assertIn("/../hip_support.cmake)", translated["a/CMakeLists.txt"])
        self.assertIn('"gfx906;gfx942" CACHE', self.read("out/hip_support.cmake"))
        self.assertIn("function(hip_finish_target", self.hipify("in/a/CMakeLists.txt").stdout)
        self.hipify("in", "-inplace")
        self.assertIn('"gfx90a" CACHE', self.read("in/hip_support.cmake"))


class OtherSystems(BuildCase):
    def test_setup_script(self):
        script = self.case("setup-py-flags")["setup.py"]
        flags = ast.literal_eval(re.search(r"device_flags = (.*)", script)[1])
        self.assertEqual((flags, self.warnings), (["-O3", *FAST_MATH], []))

    def test_flags_are_followed_through_a_scripts_variables(self):
        script = (
            'sm, flags, host = "80", ["-G", "--threads", str(4)], ["-G"]\n'
            "more = []\nif sm:\n    more.append('-gencode')\n"
            "    more.append(f'arch=compute_{sm},code=sm_{sm}')\n"
            "more.append('--use_fast_math')\nmore += ['-G', '-Xcompiler', '-Wall,-g']\n"
            'result = dict(libraries=["cublas", "m"], args={"cxx": host, "nvcc": more})\n'
        )
        names = {}
        exec(self.translate({"setup.py": script})["setup.py"], names)
        arguments = {"cxx": ["-G"], "nvcc": [*FAST_MATH, "-g", "-Wall", "-g"]}
        self.assertEqual(names["result"], {"libraries": ["hipblas", "m"], "args": arguments})

    def test_a_script_that_runs_nvcc(self):
        self.translate({"setup.py": 'run([home + "/bin/nvcc", "-V"])\nv = torch.version.cuda\n'})
        self.assert_warns(("setup.py:1", "nvcc"), ("setup.py:2", "torch.version.cuda"))

    def test_checks_of_configure(self):
        script = (
            'AC_CHECK_LIB([cudart], [cudaMalloc])\nF="-O2 -arch=sm_$S"\nAC_CHECK_HEADER([cuda.h])\n'
        )
        translated = self.translate({"configure.ac": script})["configure.ac"]
        self.assertIn(
            '([amdhip64], [hipMalloc])\nF="-O2 --offload-arch=${HIP_ARCH:-gfx90a}"', translated
        )
        self.assert_warns(("configure.ac:3", "cuda.h"))

    def test_what_is_not_translated_is_named(self):
        self.case("meson-cuda")
        self.assert_warns(("meson.build:1", "not translated"))
        self.translate({"build.sh": "# nvcc\nnvcc a.cu\n", "meson.build": "project('a', 'c')\n"})
        self.assert_warns(("build.sh:2", "not translated"))


@needs("hipcc", "make")
class MakeBuilds(BuildCase):
    """With the system's hipcc, whose own habits are part of what is tested."""

    def build(self):
        self.assert_warns()
        # Debian's hipcc would link device code with the system's lld, which may be too old.
        linker = {"HIPCC_LINK_FLAGS_APPEND": "-B/usr/lib/llvm-15/bin"}
        self.command("make", "-C", "out", env=linker)
        self.assertIn(b"amdgcn-amd-amdhsa--gfx90a", (self.cwd / "out/app").read_bytes())

    def test_separable_compilation(self):
        self.case("make-device-link")
        self.build()

    def test_host_compiler(self):
        self.case("make-host-compiler")
        self.build()

    def test_a_device_link_for_the_hosts_linker(self):
        files = {
            name: (CASES / "make-device-link" / name).read_text() for name in ("main.cu", "damp.cu")
        }
        files["Makefile"] = (
            "app: link.o main.o damp.o\n\tg++ $^ -lcudart -o $@\n"
            "link.o: main.o damp.o\n\tnvcc -dlink $^ -o $@\n%.o: %.cu\n\tnvcc -dc $<\n"
        )
        self.translate(files)
        self.build()
        self.command(BUILD / "bin/hipsim", "--no-checks", "out/app")

    @needs_rocm
    def test_host_sources_get_what_is_supplied(self):
        self.translate(
            {
                "Makefile": "app:\n\tgcc -c a.c\n\tg++ -c b.cpp\n\tg++ -c c.cpp\n",
                "a.c": "#include <cuda_runtime.h>\n#include <nvml.h>\n"
                "int f(void** p) { return nvmlInit() || cudaMallocHost(p, 8); }\n",
                "b.cpp": "#define GRID 8\n#include <cuda_gl_interop.h>\n#include <cuda.h>\n"
                "void f(CUfunction k, struct cudaGraphicsResource*) { cuLaunch(k); }\n",
                "c.cpp": '#define uint4 int\n#include "node.cu"\n',
                "node.cu": "struct Node { uint4 data; };\n",
            }
        )
        self.command("make", "-C", "out", f"ROCM_PATH={SYSROOT}/usr")

    @needs("autoreconf", "automake")
    def test_autotools(self):
        self.case("autotools-nvcc")
        self.command("sh", "-c", "autoreconf -i && ./configure", cwd=self.cwd / "out")
        self.build()


@needs_rocm
@needs("cmake", "make")
class CMakeBuilds(BuildCase):
    def test_every_case_in_one_project(self):
        files = {str(p.relative_to(CASES)): p.read_text() for p in CASES.glob("cmake-*/*")}
        files["host/probe.cpp"] = (CASES / "make-host-compiler/probe.cpp").read_text()
        files["host/CMakeLists.txt"] = "add_library(probe STATIC probe.cpp)\n"
        folders = sorted({name.split("/")[0] for name in files})
        files["CMakeLists.txt"] = (
            "cmake_minimum_required(VERSION 3.18)\nproject(all CXX CUDA)\n"
            + "".join(f"add_subdirectory({folder})\n" for folder in folders)
        )
        self.translate(files)
        self.assert_warns()

        # The unpacked ROCm lacks the packages that its own CMake files ask for, so these stand in.
        libraries = next((SYSROOT / "usr/lib").glob("*-linux-gnu"))
        self.write(
            "rocm/lib/cmake/hip-lang/hip-lang-config.cmake",
            "add_library(hip-lang::device INTERFACE IMPORTED)\n"
            f"target_link_options(hip-lang::device INTERFACE --hip-link -L{libraries}"
            " -Wl,--allow-shlib-undefined)\n"
            "set(_CMAKE_HIP_DEVICE_RUNTIME_TARGET hip-lang::device)\n",
        )
        self.write("rocm/lib/cmake/hip/hip-config.cmake", "")
        (self.cwd / "rocm/include").symlink_to(SYSROOT / "usr/include")
        flags = re.findall(r"-D__AMD\S+|-B\S+|--rocm\S+", HIP_CLANG.read_text().replace('"', ""))
        self.command(
            "cmake",
            "-Sout",
            "-Bbuild",
            "-DCMAKE_HIP_COMPILER=clang++-22",
            f"-DCMAKE_HIP_FLAGS={' '.join(flags)} -isystem {SYSROOT}/usr/include -w",
            f"-DCMAKE_HIP_COMPILER_ROCM_ROOT={self.cwd}/rocm",
            "-DCMAKE_HIP_ARCHITECTURES=gfx906",
            "-DCMAKE_TRY_COMPILE_TARGET_TYPE=STATIC_LIBRARY",
            "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
        )
        for entry in json.loads(self.read("build/compile_commands.json")):
            words = entry["command"].split()
            if entry["file"].endswith(".cu"):
                targets = {word for word in words if word.startswith("--offload-arch")}
                self.assertEqual(targets, {"--offload-arch=gfx906"})
                self.assertIn("-O3", words)
                self.assertEqual("-fgpu-rdc" in words, "separable" in entry["file"])
                self.assertEqual("-gline-tables-only" in words, "old-find" in entry["file"])
        self.command("cmake", "--build", "build")
        self.assertIn(b"amdhsa--gfx906", (self.cwd / "build/cmake-separable/app").read_bytes())
