"""Damaged device code must be refused, and never crash the loader."""

from fixtures import PROBE, SimCase
from harness import HIP_CLANG, run

SOURCE = """
__attribute__((device)) int counter = 3;
__attribute__((device)) int* pointer = &counter;
extern "C" __attribute__((global)) void first(int* out, char step) { *out = *pointer + step; }
extern "C" __attribute__((global)) void second() { ++counter; }
"""
ROUNDS = 5000


class Loader(SimCase):
    def test_damaged_files(self):
        self.write("kernels.hip", SOURCE)
        for flag in ("--gpu-bundle-output", "--no-gpu-bundle-output", "--offload-compress"):
            with self.subTest(flag):
                flags = ["-O2", "-nogpuinc", "-nogpulib", "--cuda-device-only", flag]
                self.command(HIP_CLANG, *flags, "kernels.hip", "-o", "code")
                output = run(PROBE, "fuzz", self.cwd / "code", ROUNDS).stdout
                kernels, refused = map(int, output.split())
                self.assertEqual(kernels, 2)
                self.assertGreater(refused, ROUNDS / 10)
