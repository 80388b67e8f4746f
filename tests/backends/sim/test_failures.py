"""Each mistake stops the program with its id and its line."""

import re

from fixtures import DATA, SimCase

MISTAKES = {
    "overrun": ("out-of-bounds", "thread (64,0,0)"),
    "freed": ("use-after-free", "freed here"),
    "null": ("null-pointer", "in kernel overrun"),
    "host": ("host-memory-in-kernel", "writes host memory"),
    "unwritten": ("uninitialised-device-memory", "allocated here"),
    "assertion": ("assertion", "`threadIdx.x != 5' failed"),
    "trap": ("trap", "s_trap"),
    "assembly": ("unsupported", "s_sethalt"),
    "jump": ("crash", "not device code"),
    "race": ("shared-memory-race", "no barrier between them"),
    "shared-overrun": ("out-of-bounds", "thread (63,0,0)"),
    "shared-unwritten": ("uninitialised-shared-memory", "thread (60,0,0)"),
    "local": ("out-of-bounds", "local arrays"),
    "lock": ("deadlock", "in this loop"),
    "function": ("unsupported", "hipMemAddressFree"),
}


def line_of(name):
    for number, line in enumerate((DATA / "mistakes.hip").read_text().splitlines(), 1):
        if name in line.partition("  // ")[2].split():
            return number
    raise KeyError(name)


class Failures(SimCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.program = cls.build("mistakes.hip", "-O2", "-g")

    def test_each_mistake(self):
        for name, (check, text) in MISTAKES.items():
            with self.subTest(name):
                result = self.simulate(self.program, name, HIP_CPU_STALL_SECONDS="1")
                self.assertEqual(result.returncode, 86, result.stderr)
                self.assertIn(f"[{check}]", result.stderr)
                self.assertIn(text, result.stderr)
                self.assertIn(f"mistakes.hip:{line_of(name)}: ", result.stderr)

    def test_no_mistake(self):
        self.assert_prints(self.simulate(self.program, "none"), "")

    def test_checks_can_be_turned_off(self):
        self.assert_prints(self.simulate("--no-checks", self.program, "race"), "")
        ignored = self.simulate(self.program, "overrun", HIP_CPU_IGNORE="out-of-bounds")
        self.assert_prints(ignored, "")

    def test_without_lines_it_names_the_instruction(self):
        result = self.simulate(self.build("mistakes.hip", "-O2", target="gfx906"), "overrun")
        self.assertRegex(result.stderr, re.compile(r"^hipsim: error: .*at overrun\+0x", re.DOTALL))
        self.assertIn(": global_store_dword v", result.stderr)

    def test_code_for_another_gpu(self):
        result = self.simulate("--device=mi50", self.program, "none")
        self.assertEqual(result.returncode, 86)
        self.assertIn("it is for gfx90a, and the simulated GPU is gfx906", result.stderr)
