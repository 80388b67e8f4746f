"""The GPU back ends, with stand-ins for the vendors' tools and the checker. No GPU runs here."""

import json
import shutil

from fixtures import WorkshopCase, saxpy_solution
from harness import HIPLAB, SHARE, write

STAND_IN = HIPLAB.parent.parent / "tests/workshop/hiplab_with_stand_in"

# The stand-in compiler's "program" is its source, and its "time" is the number after TIME.
COMPILER = """#!/bin/sh
echo "$*" >> "${LOG:-/dev/null}"
for word; do
  case $word in *.hip) source=$word ;; esac
  [ "$previous" = -o ] && output=$word
  previous=$word
done
cp "$source" "$output"
"""
ROCMINFO = """#!/bin/sh
printf '  Name:   AMD EPYC\\n  Name:   gfx90a  \\n    Name: amdgcn-amd-amdhsa--gfx90a:xnack-\\n'
"""


class GpuTest(WorkshopCase):
    def setUp(self):
        super().setUp()
        self.enter_workspace()
        write(self.root / "bin", {"hipcc": COMPILER, "nvcc": COMPILER})
        write(
            self.root / "bin",
            dict.fromkeys(
                ["rocminfo", "nvidia-smi", "amdgpu-arch", "rocm_agent_enumerator"],
                "#!/bin/sh\nexit 1",
            ),
        )
        # A copy of hiplab finds the stand-ins beside itself.
        self.program = shutil.copy(STAND_IN, self.root / "bin/hiplab")
        (self.root / "share").symlink_to(SHARE.parent)
        self.log = self.root / "log"
        self.env |= {
            "PATH": f"{self.root}/bin:/usr/bin:/bin",
            "HIPLAB_BACKEND": "",
            "LOG": str(self.log),
        }

    def check(self, *words, **env):
        process = self.start(self.program, "check", "--json", *words, env=env)
        out, err = process.communicate()
        return json.loads(out) if out else err

    def test_an_amd_gpu_is_found_and_named_to_the_compiler(self):
        self.assertEqual(self.check("1")["backend"], "cpu, as mi250x")
        write(self.root / "bin", {"rocminfo": ROCMINFO})
        self.assertEqual(self.check("11", "--solution")["backend"], "amd, gfx90a")
        self.assertRegex(self.log.read_text(), "--offload-arch=gfx90a .* -lhipblas")
        self.assertEqual(self.check("1", ROCR_VISIBLE_DEVICES="")["backend"], "cpu, as mi250x")

    def test_a_job_without_a_gpu_under_flux_uses_the_cpu(self):
        write(self.root / "rocm", {"bin/rocminfo": ROCMINFO})
        (self.root / "bin/rocminfo").unlink()
        self.env["ROCM_PATH"] = str(self.root / "rocm")
        self.assertEqual(self.check("1", CUDA_VISIBLE_DEVICES="0")["backend"], "amd, gfx90a")
        self.assertEqual(self.check("1", CUDA_VISIBLE_DEVICES="-1")["backend"], "cpu, as mi250x")

    def test_what_a_release_of_rocm_has_dropped_for_the_mi50(self):
        write(self.root / "bin", {"rocminfo": ROCMINFO.replace("gfx90a", "gfx906")})
        for release, kernels, notes, status in [
            ("6.3.4", "gfx906", "algorithm", "pass"),
            ("6.4.0", "gfx90a", "no kernels for gfx906.*algorithm", "skip"),
            ("7.2.0", "gfx90a", "no kernels for gfx906.*rocprof-compute no longer", "skip"),
        ]:
            library = f"lib/rocblas/library/TensileLibrary_lazy_{kernels}.dat"
            write(self.root / release, {".info/version": f"{release}-47\n", library: ""})
            self.env["ROCM_PATH"] = str(self.root / release)
            report = self.command(self.program, "doctor", status=None).stdout
            self.assertRegex(report, f"(?s)ROCm +{release}\n.*{notes}")
            self.assertEqual("rocBLAS" in report, status == "skip")
            self.assertEqual(self.check("11", "--solution")["status"], status)

    def test_a_rocm_without_hipblas_skips_only_what_needs_it(self):
        error = "a.hip:1:10: fatal error: 'hipblas/hipblas.h' file not found"
        compiler = f'#!/bin/sh\necho "{error}" >&2\nexit 1'
        write(self.root / "bin", {"rocminfo": ROCMINFO, "hipcc": compiler})
        verdict = self.check("11", "--solution")
        self.assertEqual(verdict["status"], "skip")
        self.assertIn("It needs hipBLAS", verdict["message"])
        self.assertEqual(self.check("1", "--solution")["failure"], "compile-error")

    def test_an_nvidia_gpu_is_found_and_named_to_the_compiler(self):
        self.assertIn("no NVIDIA GPU is visible", self.check("1", "--backend", "nvidia"))
        write(self.root / "bin", {"nvidia-smi": "#!/bin/sh\necho 8.0"})
        self.assertEqual(self.check("1")["backend"], "nvidia, sm_80")
        self.assertRegex(self.log.read_text(), "-arch=sm_80 .*-x cu vector_add.hip")

    def test_speed_is_judged_against_the_solution_in_the_same_run(self):
        write(self.root / "bin", {"rocminfo": ROCMINFO})
        for seconds, failure in [(0.5, ""), (1.1, ""), (1.5, "too-slow"), (0, "no-measurement")]:
            write(self.cwd, {"19-dgemm/dgemm.hip": f"// TIME {seconds}\n"})
            self.assertEqual(self.check("dgemm")["failure"], failure, seconds)

    def test_one_disturbed_timing_does_not_fail(self):
        write(self.root, {"bin/rocminfo": ROCMINFO, "busy": ""})
        self.assertEqual(self.check("dgemm", BUSY=str(self.root / "busy"))["status"], "pass")
        self.assertFalse((self.root / "busy").exists())

    def test_a_gpu_debugger_waits_for_the_kernels_to_load(self):
        write(self.root / "bin", {"rocminfo": ROCMINFO, "rocgdb": '#!/bin/sh\necho "$*" > "$LOG"'})
        words = ["debug", "12", "--batch", "--ex", "break saxpy"]
        self.start(self.program, *words).communicate()
        self.assertIn("-ex set breakpoint pending on -ex break saxpy", self.log.read_text())

    def test_a_starter_that_the_gpu_runs_fast_enough_fails_by_its_count(self):
        write(self.root / "bin", {"rocminfo": ROCMINFO})
        (self.root / "bin/hipcc-cpu").symlink_to(HIPLAB.parent / "hipcc-cpu")
        starter = self.check("dgemm")
        self.assertEqual(starter["failure"], "too-slow")
        self.assertIn("Counted", starter["message"])
        solution = self.check("dgemm", "--solution")
        self.assertEqual((solution["status"], solution["backend"]), ("pass", "amd, gfx90a"))
        self.assertRegex(solution["message"], "(?s)Timed.*Counted")

        # The solution's count is kept between hand-ins, and must not stand in for its time.
        good = (SHARE / "solutions/dgemm/hip/dgemm_tiled.hip").read_text()
        write(self.root / "class", {"a/dgemm.hip": good, "b/dgemm.hip": good + "// TIME 2\n"})
        words = ["grade", "../class", "-o", "../out", "--only", "19", "--no-sandbox", "-j", "1"]
        self.start(self.program, *words).communicate()
        self.assertEqual(self.failures(), {"a": "", "b": "too-slow"})

    def test_numbers_that_a_gpu_accepts_must_still_come_from_a_kernel(self):
        write(self.root / "bin", {"rocminfo": ROCMINFO})
        self.assertIn("What the kernels did was not judged", self.check("12")["message"])
        (self.root / "bin/hipcc-cpu").symlink_to(HIPLAB.parent / "hipcc-cpu")
        lazy = saxpy_solution().replace("if (i < n)", "if (i < 1)")
        on_host = "for (int i = 1; i < n; ++i) y[i] += a * x[i];"
        lazy = lazy.replace("run.output(", on_host + "run.output(")
        write(self.cwd, {"12-missing-allocation/crash.hip": lazy})
        self.assertEqual(self.check("12")["failure"], "host-computed")

    def test_an_exercise_for_gpus_alone_passes_with_a_remark(self):
        write(self.root / "bin", {"rocminfo": ROCMINFO})
        (self.root / "bin/hipcc-cpu").symlink_to(HIPLAB.parent / "hipcc-cpu")
        manifest = {"format": 1, "title": "t", "points": 1, "edit": ["a.hip"], "checker": "saxpy"}
        files = {"exercise.json": json.dumps(manifest | {"starter_fails_with": "x"})}
        write(self.root / "extra/91-own", files | {"solution/a.hip": "#include <thrust/sort.h>"})
        verdict = self.check("91", "--solution")
        self.assertEqual((verdict["status"], verdict["backend"]), ("pass", "amd, gfx90a"))
        self.assertIn("does not run on the CPU back end", verdict["message"])

    def test_an_attempt_that_breaks_the_checker_costs_only_itself(self):
        write(self.root / "bin", {"rocminfo": ROCMINFO})
        write(self.root / "class", {"a/vector_add.hip": "BREAK", "b/vector_add.hip": "fine"})
        words = ["grade", "../class", "-o", "../out", "--only", "1", "--no-sandbox"]
        grading = self.start(self.program, *words)
        self.assertIn("Graded 2 submissions", grading.communicate()[0])
        self.assertEqual(self.failures(), {"a": "check-failed", "b": ""})
