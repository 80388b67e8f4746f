"""Each mistake stops the program at its line, and correct code raises no report."""

import json
import re
import shutil

from fixtures import DATA, CpuCase


def expectations(source=DATA / "mistakes.hip"):
    for number, line in enumerate(source.read_text().splitlines(), 1):
        for names, check in re.findall(r"([\w ]+): ([\w-]+)", line.partition("// expect ")[2]):
            yield from ((name, number, check) for name in names.split())


class Mistakes(CpuCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.program = cls.build("mistakes.hip")

    def test_each_is_reported_at_its_line(self):
        cases = list(expectations())
        made = re.findall(r"^  MISTAKE\((\w+)\)", (DATA / "mistakes.hip").read_text(), re.M)
        self.assertCountEqual([name for name, _, _ in cases], made)
        for name, line, check in cases:
            with self.subTest(name):
                result = self.execute(
                    self.program, name, HIP_CPU_DEVICE="a100", HIP_CPU_DEVICE_COUNT="2"
                )
                self.assertRegex(result.stderr, rf"^.*mistakes.hip:{line}: error: .* \[{check}\]\n")
                self.assertIn("\n  fix: ", result.stderr)
                self.assertEqual(result.returncode, 86)

    def test_names_kernel_block_and_thread(self):
        result = self.execute(self.program, "pastEnd", HIP_CPU_REPORT="report.json")
        self.assertIn("4 bytes at offset 512, past the end of a 512-byte device", result.stderr)
        self.assertIn("in kernel add, block (1,0,0), thread (0,0,0)", result.stderr)
        error = json.loads((self.cwd / "report.json").read_text())["error"]
        self.assertEqual((error["id"], error["kernel"]), ("out-of-bounds", "add"))

    def test_a_lost_update_is_told_to_use_an_atomic(self):
        for name in ("lostUpdate", "lostBetweenBlocks", "lostInShared", "lostOnTwoLines"):
            self.assertIn(
                "updates get lost: use an atomic", self.execute(self.program, name).stderr
            )
        self.assertNotIn("updates get lost", self.execute(self.program, "noBarrier").stderr)

    def test_a_missing_wait_is_found_in_any_order(self):
        for name in ("otherStream", "twoWriters", "overtakesCopy", "earlyCopy", "graphBranches"):
            for seed in "1234":
                with self.subTest(name, seed=seed):
                    result = self.execute(self.program, name, HIP_CPU_SEED=seed)
                    self.assertIn("[missing-synchronisation]", result.stderr)

    def test_leaks_are_listed_without_failing(self):
        result = self.execute(self.program, "none")
        self.assertRegex(result.stderr, r"^\S.*hip:\d+: warning: 512 bytes of device .*\[leak\]\n$")
        self.assertEqual(result.returncode, 0)

    def test_a_check_can_be_skipped(self):
        skip = {"HIP_CPU_IGNORE": "divergent-barrier", "HIP_CPU_LEAKS": "0"}
        self.assert_prints(self.execute(self.program, "earlyReturn", **skip), "")
        self.assertEqual(self.execute(self.program, "noBarrier", **skip).returncode, 86)


class CorrectCode(CpuCase):
    def check(self, *flags, **environment):
        program = self.build("correct.hip", *flags, **environment)
        for device, threads in (("mi250x", "3"), ("a100", "1")):
            result = self.execute(program, HIP_CPU_DEVICE=device, HIP_CPU_THREADS=threads)
            self.assert_prints(result, "correct\n")

    def test_with_checks(self):
        self.check()

    def test_without_checks(self):
        self.check("--no-checks")

    def test_with_clang_as_host_compiler(self):
        clang = shutil.which("clang++-22") or shutil.which("clang++")
        if not clang:
            self.skipTest("Clang is not installed")
        self.check("--no-device-check", HIPCC_CPU_CXX=clang)
