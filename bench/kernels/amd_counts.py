#!/usr/bin/env python3
"""Prints what AMD's compiler makes of the nbody and dgemm kernels, and hipsim's counts for them."""

import argparse
import json
import re
import shlex
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LANES = 64
SIMDS = 4  # In a compute unit.
LDS_BYTES = 65536


@dataclass
class Case:
    """`work` is the number of interactions or multiply-adds that `arguments` ask of `kernel`."""

    program: str
    kernel: str
    arguments: str
    work: int


CASES = [
    *(Case(f"nbody_{step}", "accelerate", "-n 2048 -i 1", 2048**2) for step in ("tiled", "tuned")),
    *(
        Case(f"dgemm_{step}", "dgemm", "-m 128 -n 128 -k 1024 -r 1", 128 * 128 * 1024)
        for step in ("tiled", "tuned", "matrix")
    ),
]


def output_of(command: list[str]) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def resources(assembly: str, kernel: str) -> dict[str, int]:
    """The compiler's notes on a kernel. Of a template's instances, the largest figure counts."""
    figures: dict[str, int] = {}
    for part in assembly.split(".amdhsa_kernel ")[1:]:
        if kernel not in part.partition("\n")[0]:
            continue
        notes = part.partition("; Kernel info:")[2].partition("; COMPUTE_PGM")[0]
        for name, value in re.findall(r"; (\w+): (\d+)", notes):
            worst = min if name == "Occupancy" else max
            figures[name] = worst(int(value), figures.get(name, int(value)))
    return figures


def row(case: Case, architecture: str, compiler: list[str], hipsim: str) -> list[str]:
    [source] = ROOT.glob(f"solutions/*/hip/{case.program}.hip")
    flags = ["-O3", "-std=c++17", "-fgpu-flush-denormals-to-zero"]
    build = [*compiler, *flags, f"--offload-arch={architecture}", f"-I{ROOT}/solutions/harness"]
    build.append(str(source))
    notes = resources(output_of([*build, "-w", "--cuda-device-only", "-S", "-o-"]), case.kernel)
    with tempfile.TemporaryDirectory() as folder:
        program, report = f"{folder}/program", f"{folder}/report.json"
        output_of([*build, "-o", program])
        output_of(
            [hipsim, "--device", architecture, "--report", report, program, *case.arguments.split()]
        )
        launches = json.loads(Path(report).read_text())["launches"]
    launch = next(launch for launch in launches if case.kernel in launch["kernel"])
    counters = launch["counters"]
    wavefronts = launch["block"][0] * launch["block"][1] * launch["block"][2] // LANES
    blocks = min(SIMDS * notes["Occupancy"] // wavefronts, LDS_BYTES // notes["LDSByteSize"])
    scale = counters["Wavefronts"] * LANES / case.work
    return [
        f"`{case.program}`",
        architecture,
        str(notes.get("TotalNumVgprs", notes["NumVgprs"])),
        str(notes["ScratchSize"]),
        f"{notes['LDSByteSize']:,}",
        str(blocks),
        *(f"{scale * counters[name]:.3f}" for name in ("VALUInsts", "MFMAInsts", "LDSInsts")),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--compiler", default="hipcc", help="the command, with any flags it needs")
    parser.add_argument("--hipsim", default="hipsim")
    options = parser.parse_args()
    print("| program | GPU | VGPRs | scratch bytes | LDS bytes | blocks | VALU | MFMA | LDS |")
    print("|---|---|---|---|---|---|---|---|---|")
    for architecture in ("gfx90a", "gfx906"):
        for case in CASES:
            cells = row(case, architecture, shlex.split(options.compiler), options.hipsim)
            print("| " + " | ".join(cells) + " |", flush=True)


if __name__ == "__main__":
    main()
