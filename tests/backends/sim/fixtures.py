"""Builds programs with the real compiler, and runs them with hipsim."""

from harness import (
    BUILD,
    HIP_CLANG,
    ROOT,
    SYSROOT,
    Case,
    clean_environment,
    needs_rocm,
    run,
    scratch_folder,
)

DATA = ROOT / "tests/backends/sim/data"
HIPSIM = BUILD / "bin/hipsim"
PROBE = BUILD / "tests/backends/sim/sim-probe"
TARGETS = ("gfx906", "gfx90a")
# The sysroot has the runtime to link with, but not the drivers that the runtime needs.
LINK = (f"-L{SYSROOT}/usr/lib/x86_64-linux-gnu", "-lamdhip64", "-Wl,--allow-shlib-undefined")


@needs_rocm
class SimCase(Case):
    folder_name = "with space"

    @classmethod
    def setUpClass(cls):
        cls.programs = scratch_folder(cls.addClassCleanup)

    def setUp(self):
        super().setUp()
        self.env = {k: v for k, v in self.env.items() if not k.endswith("_VISIBLE_DEVICES")}

    @classmethod
    def build(cls, source, *flags, target="gfx90a"):
        """The program lasts until the class's last test ends."""
        program = cls.programs / f"program{len(list(cls.programs.iterdir()))}"
        command = [HIP_CLANG, "-w", DATA / source, *flags, *LINK, "-o", program]
        run(*command, cwd=cls.programs, env=clean_environment() | {"ARCH": target})
        return program

    def simulate(self, *command, **environment):
        return self.command(HIPSIM, *command, status=None, env=environment)

    def assert_prints(self, result, output):
        self.assertEqual((result.stderr, result.stdout, result.returncode), ("", output, 0))
