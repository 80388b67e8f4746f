"""How the harness turns passes, failures and skips into a status for CTest."""

import sys

from harness import NO_GPU, SKIPPED, Case

SUITE = """
import unittest
from harness import NO_GPU, needs

class Sample(unittest.TestCase):
    def passes(self):
        pass
    def fails(self):
        self.fail()
    def lacks_gpu(self):
        self.skipTest(NO_GPU)
    @needs("no-such-tool")
    def lacks_tool(self):
        pass
"""


class Statuses(Case):
    def statuses(self, *words):
        """Outside CI, and in it."""
        command = [sys.executable, "-m", "harness", *words]
        return [self.command(*command, status=None, env={"CI": ci}).returncode for ci in ("", "1")]

    def test_python_suites(self):
        self.write("sample.py", SUITE)
        for cases, expected in {
            "passes lacks_gpu": [0, 0],
            "passes lacks_tool": [0, 1],
            "fails lacks_gpu": [1, 1],
            "lacks_gpu": [SKIPPED, SKIPPED],
            "lacks_gpu lacks_tool": [SKIPPED, 1],
            "": [1, 1],
        }.items():
            names = [f"sample.Sample.{case}" for case in cases.split()]
            self.assertEqual(self.statuses(*names), expected, cases)

    def test_commands(self):
        for script, expected in {
            "true": [0, 0],
            "kill -9 $$": [1, 1],
            f"echo {NO_GPU}; exit 77": [SKIPPED, SKIPPED],
            "echo a tool is missing; exit 77": [SKIPPED, 1],
        }.items():
            self.assertEqual(self.statuses("--command", "sh", "-c", script), expected, script)
        self.assertEqual(self.statuses("--command", "no-such-tool"), [SKIPPED, 1])
