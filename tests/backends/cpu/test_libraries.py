"""BLAS, textures, markers and the stream model, beyond what the conformance programs show."""

import json
import re

from fixtures import DATA, CpuCase
from harness import BUILD, HIPIFY, ROOT, SYSROOT, needs, needs_rocm
from test_checks import expectations

BLAS = DATA / "conformance/blas.cu"
INCLUDE = ROOT / "backends/cpu/include/hipcpu"


class Mistakes(CpuCase):
    def test_each_is_reported_at_its_line(self):
        source = DATA / "library_mistakes.hip"
        program = self.build(source, "-lhipblas")
        cases = list(expectations(source))
        made = re.findall(r"^  MISTAKE\((\w+)\)", source.read_text(), re.M)
        self.assertCountEqual([name for name, _, _ in cases], made)
        self.assert_prints(self.execute(program, "none"), "")
        for name, line, check in cases:
            with self.subTest(name):
                result = self.execute(program, name)
                self.assertRegex(result.stderr, rf"^.*mistakes.hip:{line}: error: .* \[{check}\]\n")
                self.assertEqual(result.returncode, 86)


class Reports(CpuCase):
    def report_of(self, source, *flags):
        result = self.execute(self.build(source, *flags), HIP_CPU_REPORT="report.json")
        self.assertEqual((result.stdout, result.returncode), ("", 0), result.stderr)
        return json.loads(self.read("report.json")), result.stderr

    def test_hipblas_textures_and_roctx(self):
        report, warnings = self.report_of("libraries.hip", "-lhipblas", "-lroctx64")
        self.assertEqual(
            re.findall(
                r"libraries.hip:\d+: warning: (\w+) .* returns HIPBLAS_STATUS_(\w+)", warnings
            ),
            [
                ("hipblasGemmEx", "NOT_SUPPORTED"),
                ("hipblasSgemm", "INVALID_ENUM"),
                ("hipblasSetMathMode", "NOT_SUPPORTED"),
                ("hipblasCreate", "HANDLE_IS_NULLPTR"),
            ],
        )
        self.assertEqual(len(warnings.splitlines()), 4)
        launches = [launch["kernel"] for launch in report["launches"]]
        self.assertEqual(launches[:3], ["hipblasGemmEx", "hipblasGemmEx", "hipblasCdotu"])
        self.assertIn("hipblasCreate", [call["name"] for call in report["api"]])
        self.assertEqual(
            [(m["kind"], m["name"], m["depth"], m["end_ns"] is None) for m in report["markers"]],
            [
                ("range", "all", 0, True),
                ("range", "unnested", None, False),
                ("range", "statuses", 1, False),
                ("mark", "here", None, False),
            ],
        )

    def test_nvtx(self):
        markers = self.report_of("markers.cu", "-lnvToolsExt")[0]["markers"]
        self.assertEqual(
            [(m["domain"], m["name"], m["depth"]) for m in markers],
            [("", "outer", 0), ("", "step", 1), ("solver", "inner", 0), ("", "wide", None)],
        )
        times = [m["start_ns"] for m in markers] + [m["end_ns"] for m in reversed(markers)]
        self.assertEqual(times, sorted(times))

    def test_copies_overlap_unless_something_orders_them(self):
        program = self.build("overlap.hip")
        for how in ("freely", "pageable", "stream-waits", "host-waits", "default-stream"):
            with self.subTest(how):
                self.assert_prints(self.execute(program, how, HIP_CPU_REPORT="report.json"), "")
                model = json.loads(self.read("report.json"))["stream_model"]
                self.assertEqual(model["exposed_copy_bytes"], 300 if how == "freely" else 400)

    def test_devices_work_at_the_same_time_unless_something_orders_them(self):
        program = self.build("devices_overlap.hip", "-pthread")
        settings = {"HIP_CPU_REPORT": "report.json", "HIP_CPU_DEVICE_COUNT": "2"}
        overlapping = ("freely", "own-threads")
        for how in (*overlapping, "one-device", "stream-waits", "host-waits"):
            with self.subTest(how):
                self.assert_prints(self.execute(program, how, **settings), "")
                model = json.loads(self.read("report.json"))["stream_model"]
                self.assertEqual(model["exposed_threads"], 64 if how in overlapping else 128)


@needs(HIPIFY)
class Translations(CpuCase):
    def translated(self, source):
        self.hipify(source, "-o", "out.hip")
        return self.cwd / "out.hip"

    def test_a_flag_that_is_cast_to_an_operation(self):
        source = DATA / "blas_transpose_flag.cu"
        for program in (self.build(source, "-lcublas"), self.build(self.translated(source))):
            self.assert_prints(self.execute(program, HIP_CPU_LEAKS="0"), "5 11 11 25 ")

    def test_hipblas_computes_what_cublas_did(self):
        self.hipify(BLAS.with_name("conformance.h"), "-o", "conformance.h")
        result = self.execute(self.build(self.translated(BLAS), "-O0"))
        self.assertEqual((result.stderr, result.returncode), ("", 0))
        # The two libraries measure a complex pivot differently.
        pivoting = re.compile(r"[CZ]getrfBatched.*\n(info .*\n)?")
        expected = BLAS.with_suffix(".expected").read_text()
        self.assertEqual(pivoting.sub("", result.stdout), pivoting.sub("", expected))


class Interfaces(CpuCase):
    """The routines come from a table, which test_real_headers does not see."""

    def compare(self, header, real_header, checks, *compiler):
        ours = (INCLUDE / header).read_text()
        types = re.search(r"namespace hipcpu::blas {.*?}  // namespace hipcpu::blas\n", ours, re.S)
        source = f"""
            #include <{real_header}>
            #include "{INCLUDE}/blas_routines.h"
            {types[0]}
            #define SAME(real, parameters, Status) static_assert( \\
                sizeof(static_cast<Status (*) parameters>(::real)) != 0, #real);
            {checks}"""
        self.write("check.cpp", source)
        self.command(*compiler, "check.cpp")

    @needs_rocm
    def test_hipblas_has_the_signatures_of_rocm(self):
        checks = """
            #define V1(name, parameters, work) SAME(hipblas##name, parameters, hipblasStatus_t)
            #define V2(name, parameters, work) SAME(hipblas##name##_v2, parameters, hipblasStatus_t)
            namespace hipcpu::blas { using Stream = ihipStream_t; }
            namespace hipcpu::blas::v1 {
              HIPCPU_BLAS_ROUTINES_WITHOUT_HANDLE(V1) HIPCPU_BLAS_PLAIN_ROUTINES(V1)
              HIPCPU_BLAS_VERSIONED_ROUTINES(V1)
            }
            namespace hipcpu::blas::v2 { HIPCPU_BLAS_VERSIONED_ROUTINES(V2) }"""
        flags = ["-D__HIP_PLATFORM_AMD__", "-isystem", SYSROOT / "usr/include", "-fsyntax-only"]
        self.compare("hipblas.h", "hipblas/hipblas.h", checks, "g++", "-std=c++17", *flags)

    @needs("nvcc")
    def test_cublas_has_the_signatures_of_cuda(self):
        checks = """
            #define ROW(name, parameters, work) SAME(cublas##name, parameters, cublasStatus_t)
            namespace hipcpu::blas {
              using Stream = CUstream_st;
              HIPCPU_BLAS_ROUTINES_WITHOUT_HANDLE(ROW) HIPCPU_BLAS_PLAIN_ROUTINES(ROW)
              HIPCPU_BLAS_VERSIONED_ROUTINES(ROW) HIPCPU_BLAS_CUDA_ROUTINES(ROW)
            }"""
        self.compare("cublas.h", "cublas_v2.h", checks, "nvcc", "-std=c++17", "-c")

    @needs_rocm
    @needs("nm")
    def test_the_real_library_has_each_of_our_symbols(self):
        def symbols(*arguments):
            listing = self.command("nm", "--defined-only", *arguments).stdout
            return set(re.findall(r" T (hipblas\w+)", listing))

        ours = symbols(BUILD / "lib/hipcc-cpu/libhipcc_cpu_blas.a")
        real = symbols("-D", next(SYSROOT.glob("usr/lib/*/libhipblas.so.2")))
        self.assertGreater(len(ours), 300)
        self.assertEqual(ours - real, set())
