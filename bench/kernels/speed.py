#!/usr/bin/env python3
"""Times the solutions beside their peers on one GPU, and says which speed targets hold."""

import argparse
import json
import re
import statistics
import subprocess
import sys
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

DIALECTS = ("cuda", "hip")
STREAM = {"Copy": "Copy", "Scale": "Mul", "Add": "Add", "Triad": "Triad"}  # BabelStream's names.
OUR_RATE = re.compile(r"^(\w+) +[\d.]+ ms +([\d.]+) (\S+/s)(?:, .* peak of (\d+))?", re.MULTILINE)
FLOPS_PER_INTERACTION = 20
DGEMM_STEPS = "dgemm_naive dgemm_tiled dgemm_tuned dgemm_matrix"


@dataclass
class Job:
    """One command. `label` names its rows, and `source` is a dialect or a peer."""

    label: str
    source: str
    command: list[str]


@dataclass
class Row:
    program: str
    kernel: str
    source: str
    unit: str
    peak: float
    rates: list[float]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the build folder of a GPU preset")
    parser.add_argument("--babelstream", help="BabelStream's executable for this GPU")
    parser.add_argument("--nbody", help="cuda-samples' nbody, built as it ships")
    parser.add_argument("--nbody-ftz", help="the same, built with our flags (-ftz=true)")
    parser.add_argument("--cub", help="histogram_cub.cu, from this folder, built for this GPU")
    parser.add_argument("--doubles", type=int, default=1 << 28, help="in each stream array")
    parser.add_argument("--bodies", type=int, default=270336)
    parser.add_argument("--grid", type=int, default=16384, help="jacobi's and transpose's side")
    parser.add_argument("--matrix", type=int, default=4096, help="dgemm's side")
    parser.add_argument("--rounds", type=int, default=3, help="runs of each; the median counts")
    parser.add_argument("--json", type=Path, help="where to keep the figures")
    return parser.parse_args()


def jobs_for(options: argparse.Namespace) -> list[Job]:
    arrays, matrix = f"-n {options.doubles} -i 20", options.matrix
    floats = f"-n {2 * options.doubles} -i 20"  # As many bytes.
    histogram = f"-n {min(8 * options.doubles, 1 << 30)} -i 10"
    ours = {
        "stream stream_tuned reduction": arrays,
        "vector_add vector_add_tuned saxpy saxpy_tuned": floats,
        "jacobi": f"-x {options.grid} -y {options.grid} -i 100",
        "nbody_naive nbody_soa nbody_tiled nbody_tuned": f"-n {options.bodies} -i 10",
        f"{DGEMM_STEPS} dgemm_blas": f"-m {matrix} -n {matrix} -k {matrix}",
        "transpose_naive transpose_tiled transpose_padded": f"-m {options.grid} -n {options.grid}",
        "histogram_global histogram_shared": histogram,
    }
    jobs = []
    for programs, arguments in ours.items():
        for program in programs.split():
            for dialect in DIALECTS:
                path = options.build / "solutions" / "bin" / f"{program}-{dialect}"
                if path.exists():
                    jobs.append(Job(program, dialect, [str(path), *arguments.split()]))
    if not jobs:
        sys.exit(f"error: {options.build} holds no solutions; build a GPU preset first")
    if options.babelstream:
        size = ["-s", str(options.doubles), "-n", "20", "--csv"]
        jobs.append(Job("BabelStream", "peer", [options.babelstream, *size]))
    if options.cub:
        jobs.append(Job("CUB", "peer", [options.cub, *histogram.split()]))
    for label, path in (("cuda-samples", options.nbody), ("cuda-samples -ftz", options.nbody_ftz)):
        if path:
            jobs.append(Job(label, "peer", [path, "-benchmark", f"-numbodies={options.bodies}"]))
    return jobs


def run(job: Job) -> str:
    try:
        done = subprocess.run(job.command, capture_output=True, text=True, check=False)
    except OSError as error:
        sys.exit(f"error: cannot start {job.command[0]}: {error.strerror}")
    if done.returncode != 0:
        sys.exit(f"error: {' '.join(job.command)} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def rates_in(job: Job, output: str) -> list[tuple[str, float, str, float]]:
    """Gives the kernel, rate, unit and peak of each measurement that the program printed."""
    if job.label == "BabelStream":
        # Its unit is an option, so take the rate from its best time.
        lines = [line.split(",") for line in output.splitlines()]
        arrays = {"Copy": 2, "Mul": 2, "Add": 3, "Triad": 3}
        return [
            (
                cells[0],
                1e-9 * arrays[cells[0]] * int(cells[2]) * int(cells[3]) / float(cells[5]),
                "GB/s",
                0,
            )
            for cells in lines
            if cells[0] in arrays
        ]
    if job.label.startswith("cuda-samples"):
        found = re.findall(r"([\d.]+) billion interactions", output)
        return [("nbody", FLOPS_PER_INTERACTION * float(rate), "GFLOP/s", 0) for rate in found]
    return [
        (kernel, float(rate), unit, float(peak or 0))
        for kernel, rate, unit, peak in OUR_RATE.findall(output)
    ]


def measure(jobs: list[Job], rounds: int) -> tuple[str, list[Row]]:
    """Takes turns between the programs, so that a drifting clock treats all alike."""
    device = ""
    rows: dict[tuple[str, str, str], Row] = {}
    for _ in range(rounds):
        for job in jobs:
            output = run(job)
            device = device or output.partition("\n")[0]
            rates = rates_in(job, output)
            if not rates:
                sys.exit(f"error: {job.command[0]} printed no rate:\n{output}")
            for kernel, rate, unit, peak in rates:
                row = Row(job.label, kernel, job.source, unit, peak, [])
                rows.setdefault((job.label, kernel, job.source), row).rates.append(rate)
    return device, list(rows.values())


def print_table(rows: list[Row]) -> None:
    print("| program | kernel | source | rate | unit | spread | of the peak |")
    print("|---|---|---|---|---|---|---|")
    for row in rows:
        rate = statistics.median(row.rates)
        spread = (max(row.rates) - min(row.rates)) / rate
        share = f"{rate / row.peak:.1%}" if row.peak else ""
        cells = (
            row.program,
            row.kernel,
            row.source,
            f"{rate:,.0f}",
            row.unit,
            f"{spread:.1%}",
            share,
        )
        print("| " + " | ".join(cells) + " |")


def print_targets(rows: list[Row]) -> bool:
    """Judges the slower dialect against each target, and tells whether all measured ones hold."""
    rates: dict[tuple[str, str], list[float]] = defaultdict(list)
    for row in rows:
        rates[row.program, row.kernel].append(statistics.median(row.rates))
        if row.program == "dgemm_tuned" and row.peak:
            rates["FP64", "peak"] = [row.peak]
    tuned = ("nbody_tuned", "nbody")
    targets = [
        *((("stream_tuned", ours), ("BabelStream", peer), 1.0) for ours, peer in STREAM.items()),
        (("vector_add_tuned", "vectorAdd"), ("BabelStream", "Add"), 1.0),
        (("saxpy_tuned", "saxpy"), ("BabelStream", "Triad"), 1.0),
        (("jacobi", "jacobi"), ("stream_tuned", "Copy"), 0.93),
        (tuned, ("cuda-samples", "nbody"), 1.25),
        (tuned, ("cuda-samples -ftz", "nbody"), 1.0),
        (("dgemm_tuned", "dgemm_tuned"), ("FP64", "peak"), 0.70),
        (("dgemm_matrix", "dgemm_matrix"), ("dgemm_blas", "dgemm_blas"), 0.80),
        (("transpose_padded", "transpose"), ("stream_tuned", "Copy"), 0.90),
        (("histogram_shared", "histogram"), ("CUB", "histogram"), 1.0),
    ]
    verdicts = []
    for ours, other, least in targets:
        title = f"{' '.join(ours)} / {' '.join(other)}"
        if ours not in rates or other not in rates:
            print(f"not measured  {title}")
            continue
        ratio = min(rates[ours]) / max(rates[other])
        verdicts.append(ratio > least)
        print(f"{'met' if verdicts[-1] else 'MISSED':13} {title} = {ratio:.3f} (over {least})")
    gaps = [(max(pair) / min(pair) - 1, key[0]) for key, pair in rates.items() if len(pair) == 2]
    if gaps:
        gap, program = max(gaps)
        verdicts.append(gap <= 0.02)
        verdict = "met" if verdicts[-1] else "MISSED"
        print(f"{verdict:13} HIP and CUDA: {gap:.1%} apart at most, in {program}")
    if blas := rates.get(("dgemm_blas", "dgemm_blas")):
        for step in DGEMM_STEPS.split():
            if own := rates.get((step, step)):
                print(f"{step}: {min(own) / max(blas):.1%} of the vendor's BLAS")
    return all(verdicts)


def main() -> int:
    options = parse_arguments()
    device, rows = measure(jobs_for(options), max(options.rounds, 1))
    print(f"{device}; median of {options.rounds} runs\n")
    print_table(rows)
    print()
    if options.json:
        sizes = {name: getattr(options, name) for name in ("doubles", "bodies", "grid", "matrix")}
        figures = {"format": 1, "device": device, "sizes": sizes, "rows": [vars(r) for r in rows]}
        draft = options.json.with_suffix(".part")
        draft.write_text(json.dumps(figures, indent=1) + "\n")
        draft.replace(options.json)
    return 0 if print_targets(rows) else 1


if __name__ == "__main__":
    sys.exit(main())
