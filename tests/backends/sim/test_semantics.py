"""Runs the real compiler's code, whose results the host can check."""

import os

import random_programs
from fixtures import DATA, TARGETS, SimCase

PRINTED = "-1 rrive  |  0.25 10000000000 b%\n-2 rrive  |  0.50 10000000000 c%\n"


class Semantics(SimCase):
    def test_numbers_with_each_kind_of_host_vectors(self):
        program = self.build("numbers.hip", "-O2", "-ffp-contract=off")
        for vectors in ("avx512", "avx2", "sse2"):
            with self.subTest(vectors):
                self.assert_prints(self.simulate(program, HIPSIM_VECTORS=vectors), "ok\n")

    def test_instructions(self):
        program = self.build("instructions.hip", "-O2", "--offload-arch=gfx906")
        for target in TARGETS:
            with self.subTest(target):
                self.assert_prints(self.simulate("--device", target, program), "ok\n")

    def test_language(self):
        for target, flags in (
            ("gfx90a", ["-O2", "--offload-compress"]),
            ("gfx906", ["-O0", "-mcode-object-version=4"]),
        ):
            with self.subTest(target):
                program = self.build("language.hip", *flags, target=target)
                self.assert_prints(self.simulate(program), PRINTED + "ok\n")


class RandomPrograms(SimCase):
    """HIPSIM_TEST_SEEDS asks for more. Clang 22 miscompiles a 24-bit square in that of seed 4."""

    def test_host_and_device_agree(self):
        for seed in range(int(os.environ.get("HIPSIM_TEST_SEEDS", "2"))):
            with self.subTest(seed=seed):
                source = self.write("random.hip", random_programs.program(seed, 12, 40))
                flags = ["-O" + "2310"[seed // 2 % 4], "-ffp-contract=off", f"-I{DATA}"]
                # The host must round each operation on halves, as the device does.
                flags += ["-Xarch_host", "-fexcess-precision=16"]
                program = self.build(source, *flags, target=TARGETS[seed % 2])
                self.assert_prints(self.simulate(program), "ok\n")
