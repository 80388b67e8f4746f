"""From sources: a plain rename breaks these programs, and their translations are right."""

from fixtures import AMD_COMPILER, CompareCase
from harness import ROOT, needs_rocm

PROGRAMS = ROOT / "tests/hipify/data/programs"


def renamed(text):
    prelude = "#define HIP_ENABLE_WARP_SYNC_BUILTINS\n#include <hip/hip_runtime.h>\n"
    return prelude + text.replace("cuda", "hip").replace("0xffffffff", "~0ull")


class Lanes(CompareCase):
    source = PROGRAMS / "lanes-partials-per-warp.cu"

    def test_without_amd_s_compiler_the_port_runs_on_the_cpu_back_end(self):
        self.write("port.hip", renamed(self.source.read_text()))
        result = self.compare(self.source, "port.hip", "--backend=cpu", status=1)
        self.assertEqual(result["difference"]["kernel"], "partialSums")
        self.assertIn("MI250X (CPU back end)", result["port"]["device"])

    @needs_rocm
    def test_in_the_simulator(self):
        self.env["HIPLAB_COMPILER"] = AMD_COMPILER
        self.write("renamed.hip", renamed(self.source.read_text()))
        result = self.compare(self.source, "renamed.hip", "--backend=sim", status=1)
        self.assertEqual(result["difference"]["kernel"], "partialSums")
        self.assertEqual(result["difference"]["port_line"], "renamed.hip:15")
        self.hipify(self.source, "-o", "port.hip")
        result = self.compare(self.source, "port.hip", "--backend=sim")
        self.assertIn("(simulated)", result["port"]["device"])
