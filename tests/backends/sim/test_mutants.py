"""The solutions' mutants, built by the real compiler, must fail their checkers in the simulator."""

import sys

from fixtures import HIPSIM, SimCase
from harness import BUILD, ROOT

sys.path.append(str(ROOT / "tests/solutions"))
from mutants import MUTANTS
from run_mutant import CHECKERS, SOLUTIONS, mutate


class Mutants(SimCase):
    def test_each_fails(self):
        for name, program, edits, expected in MUTANTS:
            if program.endswith("_mpi"):
                continue
            with self.subTest(name):
                [source] = SOLUTIONS.glob(f"*/hip/{program}.hip")
                mutant = self.write(source.name, mutate(source, edits))
                built = self.build(mutant, "-O1", "-Xarch_host", "-O0", f"-I{SOLUTIONS}/harness")
                kernel = CHECKERS.get(source.parts[-3], source.parts[-3])
                seconds = 1 if expected == "timeout" else 300
                flags = ["--backend=sim", "--seed=1", f"--timeout={seconds}"]
                checker = BUILD / "bin/hiplab-check"
                self.command(checker, kernel, *flags, "--", HIPSIM, built, status=1)
