"""Builds one mutant of a HIP solution, whose checker must fail it for the right reason."""

import argparse
import json
import subprocess
import sys
import tempfile
from pathlib import Path

from mutants import MUTANTS

SOLUTIONS = Path(__file__).resolve().parents[2] / "solutions"
CHECKERS = {"vector_add": "vectorAdd", "jacobi_mpi": "jacobi-mpi"}


def mutate(source, edits):
    text = source.read_text()
    for old, new in edits:
        assert text.count(old) == 1, f"{source} has {old!r} {text.count(old)} times, not once"
        text = text.replace(old, new)
    return text


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("name", "compiler", "checker", "mpiexec"):
        parser.add_argument(name)
    parser.add_argument("--seed", default="1", help="fixed, since a pattern is only likely")
    options = parser.parse_args()
    [(program, edits, expected)] = [row[1:] for row in MUTANTS if row[0] == options.name]
    [source] = SOLUTIONS.glob(f"*/hip/{program}.hip")
    kernel = CHECKERS.get(program) or CHECKERS.get(source.parts[-3], source.parts[-3])
    uses_mpi = program.endswith("_mpi")
    if uses_mpi and not Path(options.mpiexec).is_file():
        print("SKIP: MPI was not found")
        return 77

    with tempfile.TemporaryDirectory() as folder:
        mutant = Path(folder, source.name)
        mutant.write_text(mutate(source, edits))
        executable = Path(folder, program)
        flags = ["-O0", "-w", "--no-device-check", f"-I{SOLUTIONS / 'harness'}", "-o", executable]
        subprocess.run([options.compiler, mutant, *flags, *["--mpi"] * uses_mpi], check=True)
        launcher = [options.mpiexec, "-n", "{ranks}"] * uses_mpi
        report = Path(folder, "result.json")
        seconds = "1" if expected == "timeout" else "300"
        flags = ["--backend", "cpu", "--env", "HIP_CPU_DEVICE=mi250x", "--timeout", seconds]
        flags += ["--seed", options.seed]
        command = [options.checker, kernel, *flags, "--json", report, "--", *launcher, executable]
        assert subprocess.run(command, check=False).returncode == 1, "the mutant did not fail"
        failure = json.loads(report.read_text())["failure"]

    found = {failure["pattern"], f"{failure['pattern']}:{failure['detail']}"}
    assert found & set(expected.split("|")), f"expected {expected}, found {max(found)}"
    return 0


if __name__ == "__main__":
    sys.exit(main())
