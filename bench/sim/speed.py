#!/usr/bin/env python3
"""Measures hipsim on one core: its rate of instructions for tiled nbody, and its start-up."""

import argparse
import json
import os
import resource
import shlex
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ROUNDS = 3
BODIES = 8192
SMALLEST = "__attribute__((global)) void empty() {}\nint main() { empty<<<1, 1>>>(); }\n"


def seconds_of(*command: str | Path) -> float:
    """The least processor time of a few runs, which other work on the machine does not lengthen."""
    times = []
    for _ in range(ROUNDS):
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        environment = os.environ | {"HIP_CPU_THREADS": "1"}
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, env=environment)
        times.append(sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before)
    return min(times)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hipsim", type=Path)
    parser.add_argument("--compiler", default="hipcc --offload-arch=gfx90a")
    options = parser.parse_args()
    hipsim = options.hipsim.resolve()
    flags = json.loads((ROOT / "support/devices.json").read_text())["vendors"]["amd"]["flags"]
    compiler = [*shlex.split(options.compiler), *flags.split(), f"-I{ROOT}/solutions/harness"]

    with tempfile.TemporaryDirectory() as scratch:
        program, report, source = (Path(scratch, name) for name in ("a", "run.json", "empty.hip"))
        nbody = ROOT / "solutions/nbody/hip/nbody_tiled.hip"
        subprocess.run([*compiler, nbody, "-o", program], check=True)
        command: list[str | Path] = [program, "-n", str(BODIES), "-i", "2"]
        subprocess.run([hipsim, "--report", report, *command], check=True, capture_output=True)
        launches = json.loads(report.read_text())["launches"]
        instructions = sum(launch["counters"]["Instructions"] for launch in launches)
        for title, mode in (("without checks", ("--no-checks",)), ("with checks", ())):
            rate = instructions / seconds_of(hipsim, *mode, *command) / 1e6
            print(f"{title}: {rate:.0f} million wavefront instructions a second")

        source.write_text("#include <hip/hip_runtime.h>\n" + SMALLEST)
        subprocess.run([*compiler, source, "-o", program], check=True)
        print(f"start-up, with one launch: {1000 * seconds_of(hipsim, program):.0f} ms")


if __name__ == "__main__":
    main()
