"""hiplab's build commands with the real GPU compilers. The programs are linked, not run."""

import json
import platform
import shutil

from fixtures import WorkshopCase
from harness import HIP_CLANG, ROOT, SHARE, SYSROOT, TOOLS, needs

CORONA = ROOT / "workshop/sites/corona.json"

# The other solutions are built for these targets under solutions/.
OWN_SOLUTIONS = ["00-device-query", "08-hipify-project", "17-streams"]
# These starters are CUDA or PTX, or do not exist yet.
NOT_YET_HIP = ("00a", "00b", "00c", "05", "06", "07", "08", "10", "11", "14a")


class CrossCompileTest(WorkshopCase):
    def amd_compiler(self):
        """The environment that picks the sysroot's compiler, or else an installed hipcc."""
        libraries = SYSROOT / f"usr/lib/{platform.machine()}-linux-gnu"
        if (libraries / "libamdhip64.so").exists():
            flags = f"-L{libraries} -lamdhip64 -Wl,--allow-shlib-undefined"
            return {"HIPLAB_COMPILER": f"{HIP_CLANG} {flags}"}
        if not shutil.which("hipcc"):
            self.skipTest("needs hipcc, or the ROCm sysroot")
        return {}

    def build(self, names, backend, architecture, *words):
        env = self.amd_compiler() if backend == "amd" else {}
        self.enter_workspace()
        for name in names or self.starters():
            with self.subTest(name):
                self.hiplab(
                    "build",
                    name,
                    "--backend",
                    backend,
                    "--arch",
                    architecture,
                    "-o",
                    "program",
                    *words,
                    env=env,
                )
                # The device query has no kernel, and so no device code.
                mark = b"ELF" if name.startswith("00-") else architecture.encode()
                self.assertIn(mark, (self.cwd / "program").read_bytes())

    def starters(self):
        exercises = self.hiplab("list", "--json")["exercises"]
        return [
            e["name"]
            for e in exercises
            if 1 <= e["part"] <= 4 and not e["name"].startswith(NOT_YET_HIP)
        ]


class SolutionsTest(CrossCompileTest):
    def test_gfx90a(self):
        self.build(OWN_SOLUTIONS, "amd", "gfx90a", "--solution")


class EverythingTest(CrossCompileTest):
    def test_solutions_for_gfx906(self):
        self.build([*OWN_SOLUTIONS, "00a", "00b", "00c", "50"], "amd", "gfx906", "--solution")

    @needs("mpicxx")
    def test_starters_for_gfx90a(self):
        self.build(None, "amd", "gfx90a")

    @needs("nvcc")
    def test_solutions_for_sm_80(self):
        self.build([*OWN_SOLUTIONS, "11", "18"], "nvidia", "sm_80", "--solution")


@needs(TOOLS / "rocm5/bin/hip-clang")
class OldestSiteTest(WorkshopCase):
    """Corona's profile loads the oldest ROCm of any site."""

    def compile(self, sources):
        self.assertEqual(json.loads(CORONA.read_text())["modules"], ["rocm/5.7.1"])
        flags = ["-fsyntax-only", "--cuda-device-only", "-I", SHARE / "solutions/harness"]
        for source in sources:
            with self.subTest(source.name):
                self.command(TOOLS / "rocm5/bin/hip-clang", *flags, source, env={"ARCH": "gfx906"})

    def test_the_harness_and_a_reduction(self):
        self.compile([SHARE / "solutions/reduction/hip/reduction.hip"])

    def test_every_solution_without_mpi(self):
        sources = sorted((SHARE / "solutions").glob("*/hip/*.hip"))
        self.compile([source for source in sources if "<mpi.h>" not in source.read_text()])
