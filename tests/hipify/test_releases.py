"""The releases of ROCm: what --rocm-version does, and what each release's compiler says."""

import re
import unittest

from fixtures import DATA, RUNTIME
from harness import NO_ROCM_7, SYSROOT, TOOLS, Case, needs, needs_rocm

SYSROOTS = {"5.7": TOOLS / "rocm5", "6.4": SYSROOT, "7.2": TOOLS / "rocm7"}
needs_rocm_5 = needs(SYSROOTS["5.7"] / "bin/hip-clang")
needs_rocm_7 = unittest.skipUnless((SYSROOTS["7.2"] / "bin/hip-clang").exists(), NO_ROCM_7)

# ROCm 7.2's headers for fp4 and fp6 both define these.
APART_FROM_FP4 = "".join(
    f"#define {name} fp6_{name}\n"
    for name in ("half_to_f16", "half2_to_f16x2", "hipbf16_to_bf16", "hipbf162_to_bf16x2")
)


class Versions(Case):
    def translate(self, code, *flags):
        done = self.hipify(self.write("a.cu", code + "\n"), *flags)
        return done.stdout, re.findall(r"warning: (.*)", done.stderr)

    def test_a_new_name_is_used_only_on_request(self):
        code = "void f() { cudaStreamGetId(s, &id); }"
        text, (warning,) = self.translate(code)
        self.assertIn("cudaStreamGetId", text)
        self.assertIn("not supported by ROCm 6.4, but 7.2 has 'hipStreamGetId'", warning)
        for version in ("7.2", "7.2.4", "8"):
            text, warnings = self.translate(code, f"--rocm-version={version}")
            self.assertEqual((text, warnings), (RUNTIME + code.replace("cuda", "hip") + "\n", []))
        text, (warning,) = self.translate(code, "--rocm-version=7")
        self.assertIn("hipStreamGetId", text)
        self.assertIn("may be missing from ROCm 7.0: ROCm 7.2 has it and 6.4 does not", warning)
        self.assertIn("hipStreamGetId", self.translate(code, "-experimental")[0])

    def test_what_an_earlier_run_left_is_still_reported(self):
        left, _ = self.translate("void f() { cudaFree(p); cudaStreamGetId(s, &id); }")
        _, (warning,) = self.translate(left, "--rocm-version=7.2")
        self.assertIn("left in HIP code; it is 'hipStreamGetId'", warning)

    def test_an_old_release_refuses_what_it_lacks(self):
        code = "void f() { cudaEventRecordWithFlags(e, s, 0); }"
        self.assertEqual(self.translate(code)[1], [])
        for version in ("5.4", "5.7", "6.2"):
            text, (warning,) = self.translate(code, f"--rocm-version={version}")
            self.assertIn("cudaEventRecordWithFlags", text)
            self.assertIn(f"not supported by ROCm {version}, but 6.4 has", warning)
        text, (warning,) = self.translate(code, "--rocm-version=6.3")
        self.assertIn("hipEventRecordWithFlags", text)
        self.assertIn("ROCm 6.4 has it and 6.2 does not", warning)

    def test_a_dropped_name(self):
        for code, flags, name in (
            ("auto type = CUDNN_DATA_FP8_E4M3;", [], "miopenFloat8"),
            ("cublasComputeType_t type;", ["-roc"], "rocblas_computetype"),
        ):
            text, (warning,) = self.translate(code, *flags)
            self.assertIn(name, text)
            self.assertIn("ROCm 6.4 has it and 7.2 does not", warning)
            self.assertEqual(self.translate(code, *flags, "--rocm-version=6.4"), (text, []))
            text, (warning,) = self.translate(code, *flags, "--rocm-version=7.2")
            self.assertNotIn(name, text)
            self.assertIn("not supported by ROCm 7.2, but 6.4 has", warning)

    def test_a_declaration_counts_only_in_the_releases_that_differ(self):
        for code, differing in (
            ("int f(cudaDeviceProp p) { return p.asyncEngineCount; }", ["5.7"]),
            ("void f() { cublasCscal(handle, n, &a, x, 1); }", ["5.7"]),
            ("__nv_bfloat16 x;", ["5.7"]),
            ("__device__ void f() { auto tile = cg::tiled_partition<32>(block); }", ["5.7"]),
            ("__half f(__half x) { return __hneg(x); }", ["5.7", "6.2"]),
            ("__device__ __half f(__half x) { return __hneg(x); }", []),
            ("void f() { cuGraphAddMemsetNode(&n, g, d, 0, &p, c); }", ["5.7", "6.2", "6.4"]),
            # Its declaration agrees in 7.2, but in every release it only returns an error.
            ("void f() { cuCtxGetApiVersion(context, &version); }", ["5.7", "6.2", "6.4", "7.2"]),
        ):
            versions = ("5.7", "6.2", "6.4", "7.2")
            warned = [v for v in versions if self.translate(code, f"--rocm-version={v}")[1]]
            self.assertEqual(warned, differing, code)

    def test_cutensor(self):
        code = (
            "#include <cutensor.h>\n"
            "void f() { cutensorCreateTensorDescriptor(h, &d, 2, e, 0, CUDA_R_32F, 128); }\n"
            "cutensorComputeDescriptor_t c = CUTENSOR_COMPUTE_DESC_32F;"
        )
        text, warnings = self.translate(code, "--rocm-version=7.2")
        self.assertEqual(warnings, [])
        self.assertNotRegex(text, "(?i)cutensor")
        self.assertIn("0, static_cast<hiptensorDataType_t>(HIP_R_32F), 128", text)
        self.assertEqual(len(self.translate(code)[1]), 4)
        self.assertEqual(
            len(self.translate("int c = cutensorInit(h);", "--rocm-version=7.2")[1]), 1
        )

    def test_cufftw_but_not_fftw(self):
        call = "void f() { fftwf_plan_many_dft(1, n, 1, a, 0, 1, 0, b, 0, 1, 0, -1, 0); }"
        _, (warning,) = self.translate("#include <cufftw.h>\n" + call, "--rocm-version=7.2")
        self.assertIn("hipFFTW has no 'fftwf_plan_many_dft'", warning)
        _, (warning,) = self.translate("#include <cufftw.h>\n" + call)
        self.assertIn("but 7.2 has 'hipfft/hipfftw.h'", warning)
        with_fftw = f"#include <fftw3.h>\n{call}\nint e = cudaFree(0);"
        self.assertEqual(self.translate(with_fftw, "--rocm-version=7.2")[1], [])

    def test_fp4_beside_fp6(self):
        code = "#include <cuda_fp4.h>\n#include <cuda_fp6.h>"
        _, (warning,) = self.translate(code, "--rocm-version=7.2")
        self.assertIn("cannot be included together", warning)

    def test_libraries_that_the_mi50_lacks(self):
        code = "#include <cublas_v2.h>\n#include <cublasLt.h>"
        self.assertEqual(self.translate(code)[1], [])
        self.assertEqual(len(self.translate(code, "--offload-arch=gfx90a,gfx906")[1]), 2)
        _, (warning,) = self.translate(code, "--offload-arch=gfx906", "--rocm-version=6.2")
        self.assertIn("gfx906 is not supported by hipBLASLt", warning)


class Release(Case):
    """What is checked with the headers of each release."""

    version = ""
    # Neither Debian nor conda-forge has these for the release.
    unpackaged = "hiptensor"

    def compile(self, *words, **options):
        return self.command(SYSROOTS[self.version] / "bin/hip-clang", "-w", *words, **options)

    def rows(self, *flags):
        table = self.hipify("--list-mappings", f"--rocm-version={self.version}", *flags).stdout
        rows = [line.split("\t") for line in table.splitlines()[1:]]
        self.assertGreater(len(rows), 10000)
        return rows

    def check_each_target_exists(self):
        self.assertEqual([row[0] for row in self.rows() if not row[1] and not row[4]], [])
        rows = [row for row in self.rows() + self.rows("-roc") if row[1]]
        rows = [row for row in rows if not re.match(self.unpackaged, row[1], re.IGNORECASE)]
        headers = sorted({row[1] for row in rows if row[2] == "include" and "/" in row[1]})
        include = SYSROOTS[self.version] / "usr/include"
        self.assertEqual([header for header in headers if not (include / header).exists()], [])
        # These are numbers, settings, builtins or supplied, and no header declares them.
        undeclared = re.compile(
            r"[(\d]|hipify_|__builtin|int$|uint\d+_t|HIPCUB_STDERR|HIP_API_PER|__HIPCC_RTC"
        )
        names = {row[1] for row in rows if row[2] != "include" and not undeclared.match(row[1])}
        # Debian's ROCm 6.4 has an older RCCL, so the tables do not claim to know.
        names -= {row[1] for row in rows if row[3] == "NCCL API" and row[5] > self.version}
        source = "#define HIPBLAS_V2\n#define MIOPEN_BETA_API\n" + RUNTIME
        for header in headers:
            source += APART_FROM_FP4 if header == "hip/hip_fp6.h" else ""
            source += f"#include <{header}>\n" if "thrust" not in header else ""
        source += "".join(
            f"#ifndef {n}\nnamespace probe {{ using ::{n}; }}\n#endif\n" for n in sorted(names)
        )
        flags = ["-fsyntax-only", "--cuda-device-only", "-ferror-limit=0", "-fno-caret-diagnostics"]
        self.compile(*flags, self.write("probe.hip", source))

    def check_default_output_compiles(self, *names):
        for name in names:
            with self.subTest(name):
                self.hipify(DATA / name, "-o", "a.hip")
                self.compile("-fsyntax-only", "a.hip")


@needs_rocm_5
class Rocm5(Release):
    version = "5.7"
    unpackaged = "hiptensor|hipblaslt|miopen"

    def test_each_target_exists(self):
        self.check_each_target_exists()

    def test_default_output(self):
        self.check_default_output_compiles("every_release.cu")


@needs_rocm
class Rocm6(Release):
    version = "6.4"

    def test_each_target_exists(self):
        self.check_each_target_exists()

    def test_default_output(self):
        self.check_default_output_compiles("every_release.cu")

    def test_what_gfx942_lacks_does_not_compile_for_it(self):
        for body in ("tex1Dfetch<float>(t, 0)", "float(__nv_fp8_e4m3(*p))"):
            kernel = f"__global__ void k(cudaTextureObject_t t, float* p) {{ *p = {body}; }}"
            self.write("a.cu", f"#include <cuda_fp8.h>\n{kernel}\n")
            done = self.hipify("a.cu", "--offload-arch=gfx942", "-o", "a.hip")
            self.assertIn("[gpu-feature]", done.stderr)
            words = ["-fsyntax-only", "--cuda-device-only", "a.hip"]
            self.compile(*words, env={"ARCH": "gfx942"}, status=1)


@needs_rocm_7
class Rocm7(Release):
    version = "7.2"

    def test_each_target_exists(self):
        self.check_each_target_exists()

    def test_default_output(self):
        self.check_default_output_compiles("every_release.cu", "intrinsics.cu", "library_calls.cu")

    def test_new_names(self):
        self.hipify(DATA / "rocm7_names.cu", "--rocm-version=7.2", "--Werror", "-o", "a.hip")
        self.compile("-fsyntax-only", "a.hip")


class AllCases(Case):
    """The cases that compile with ROCm 6.4, with the other releases."""

    def failing(self, version):
        expectations = sorted((DATA / "cases").glob("*.expect"))
        cases = [e.with_suffix(".cu") for e in expectations if b"\ncompiles" in e.read_bytes()]
        self.assertGreater(len(cases), 50)
        compiler = [SYSROOTS[version] / "bin/hip-clang", "-fsyntax-only", "--cuda-device-only"]
        for case in cases:
            self.hipify(case, "-o", "a.hip")
            if self.command(*compiler, f"-I{case.parent}", "a.hip", status=None).returncode:
                yield case

    @needs_rocm_5
    def test_each_compiles_with_5_7_or_is_warned_of(self):
        for case in self.failing("5.7"):
            with self.subTest(case.name):
                self.assertRegex(self.hipify(case, "--rocm-version=5.7").stderr, "warning: .*5.7")

    @needs_rocm_7
    def test_each_compiles_with_7_2(self):
        self.assertEqual(list(self.failing("7.2")), [])
