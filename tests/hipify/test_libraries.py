"""The supplied libraries: each program in data/libraries prints what its .txt file records."""

from fixtures import DATA
from harness import (
    BUILD,
    HIP_CLANG,
    HIPCC_CPU,
    SHARE,
    SYSROOT,
    TOOLS,
    Case,
    needs,
    needs_rocm,
)

LIBRARIES = DATA / "libraries"
PROGRAMS = ("groups", "libcu", "textures")
OTHER_RELEASES = [TOOLS / name / "bin/hip-clang" for name in ("rocm5", "rocm7")]
STRICT = ("-Wall", "-Wextra", "-Werror", "-Wno-unused-result", "-Wno-unused-value")


class Translated(Case):
    def setUp(self):
        super().setUp()
        self.hipify(LIBRARIES, "-o-dir", ".", "--Werror")

    def assert_prints_record(self, name, *command, lines=None, env=None):
        printed = self.command(*command, env=env).stdout
        recorded = (LIBRARIES / f"{name}.txt").read_text()
        self.assertEqual(printed.splitlines(), recorded.splitlines()[:lines])


@needs_rocm
class InSimulator(Translated):
    target = ("gfx90a", "-O2")

    def simulate(self, name, lines=None):
        link = (
            f"-L{SYSROOT}/usr/lib/x86_64-linux-gnu",
            "-lamdhip64",
            "-Wl,--allow-shlib-undefined",
        )
        architecture, level = self.target
        flags = (*STRICT, "-Wno-unknown-pragmas", "-DLINEAR_ONLY", level, *link)
        self.command(HIP_CLANG, f"{name}.cu", *flags, "-o", name, env={"ARCH": architecture})
        self.assert_prints_record(name, BUILD / "bin/hipsim", f"./{name}", lines=lines)

    def test_cooperative_groups(self):
        self.simulate("groups")

    def test_libcu(self):
        self.simulate("libcu")

    def test_texture_references_to_linear_memory(self):
        self.simulate("textures", lines=2)


@needs_rocm
class Spellings(Translated):
    def test_they_compile(self):
        self.command(HIP_CLANG, "-w", "-c", "spellings.cu")
        self.assertNotIn("warning:", self.hipify("--check", ".").stderr)


class Unoptimised(InSimulator):
    target = ("gfx906", "-O0")


@needs(HIPCC_CPU)
class OnCpu(Translated):
    def test_each_program(self):
        for name in PROGRAMS:
            with self.subTest(name):
                self.command(HIPCC_CPU, "-x", "hip", f"{name}.cu", "-o", name)
                # The host keeps a reference's settings in its copy of the __device__ variable.
                excuse = {"HIP_CPU_IGNORE": "device-memory-on-host"} if name == "textures" else {}
                self.assert_prints_record(name, f"./{name}", env=excuse)


class OtherCompilers(Translated):
    @needs(*OTHER_RELEASES)
    def test_other_releases_of_rocm(self):
        sources = [f"{name}.cu" for name in (*PROGRAMS, "spellings")]
        for compiler in OTHER_RELEASES:
            self.command(compiler, "-w", "-fsyntax-only", *sources)

    @needs("nvcc")
    def test_nvcc_with_the_thin_headers(self):
        sources = [f"{name}.cu" for name in (*PROGRAMS, "spellings")]
        flags = ("-std=c++17", "-arch=sm_80", "--expt-relaxed-constexpr")
        self.command("nvcc", *flags, "-I", SHARE / "include/nvidia", "-ptx", *sources)


@needs_rocm
class HostCode(Case):
    """ROCm's libraries are replaced by ones that print their arguments."""

    def test_nvtx_in_c_needs_no_runtime(self):
        self.hipify(LIBRARIES, "-o-dir", ".", "--Werror")
        self.write(
            "roctx.c",
            "#include <stdio.h>\n"
            'void roctxMarkA(const char* text) { printf("mark(%s) ", text); }\n'
            'int roctxRangePushA(const char* text) { return printf("push(%s) ", text); }\n'
            'int roctxRangePop(void) { return printf("pop "); }\n',
        )
        self.command("gcc", *STRICT, "-isystem", SYSROOT / "usr/include", "markers.c", "roctx.c")
        self.assertEqual(self.command("./a.out").stdout, "mark() push(outer) push(inner) pop pop ")

    def test_nvrtc_options(self):
        self.write(
            "a.cpp",
            """#include <nvrtc.h>
            int main() {
              const char* options[] = {"--gpu-architecture=sm_90", "--include-path=a b", "-DN=1",
                                       "--std=c++17", "--fmad=false", "--unheard-of"};
              return nvrtcCompileProgram(nullptr, 6, options);
            }""",
        )
        self.write(
            "hiprtc.cpp",
            """#include <cstdio>
            extern "C" int hiprtcCompileProgram(void*, int count, const char** options) {
              for (int i = 0; i < count; ++i) std::printf("%s|", options[i]);
              return 0;
            }""",
        )
        self.hipify("a.cpp", "-inplace", "--fix", "--Werror")
        flags = ("-D__HIP_PLATFORM_AMD__", "-isystem", SYSROOT / "usr/include")
        self.command("g++", *flags, "a.cpp", "hiprtc.cpp")
        self.assertEqual(
            self.command("./a.out").stdout, "-Ia b|-DN=1|-std=c++17|-ffp-contract=off|--unheard-of|"
        )
