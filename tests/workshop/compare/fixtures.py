"""Builds an original and its translation once, and compares them."""

from backends.sim.fixtures import LINK
from harness import HIP_CLANG, HIPCC_CPU, HIPIFY, ROOT, Case, needs, run, scratch_folder

DATA = ROOT / "tests/workshop/compare/data"
AMD_COMPILER = " ".join((str(HIP_CLANG), *LINK))


@needs(HIPIFY, HIPCC_CPU)
class CompareCase(Case):
    folder_name = "with space"

    @classmethod
    def setUpClass(cls):
        cls.programs = scratch_folder(cls.addClassCleanup)

    @classmethod
    def build(cls, name, *port_compiler):
        """Gives the two programs. By default the port is for the CPU back end too."""
        original, port = cls.programs / "original", cls.programs / "port"
        on_cpu = (HIPCC_CPU, "-O1", "--no-checks", "--no-device-check")
        run(*on_cpu, "-g", "-w", DATA / name, "-o", original)
        run(HIPIFY, DATA / name, "-o", f"{port}.hip")
        run(*(port_compiler or on_cpu), "-g", "-w", "-DPORT", f"{port}.hip", "-o", port)
        return original, port

    def compare(self, original, port, *words, **options):
        return self.hiplab("compare", "--json", original, port, *words, **options)
