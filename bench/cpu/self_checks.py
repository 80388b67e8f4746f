#!/usr/bin/env python3
"""Runs the self-checking programs that build_rate.py has kept, at small sizes.

  self_checks.py ROOT programs.json TABLE --keep DIR

TABLE gives each program's arguments. It may also give a pattern that its output must match in
place of PASS, and `no` under `checks` for a program that is too slow with them. Such a program is
built again with --no-checks. So is one that a check stops, after its report has been printed.
"""

import argparse
import csv
import json
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

from build_rate import build, with_host_sources

# Importing build_rate has put this on the path.
from port_rate import Program

FAILURE = re.compile(r"FAIL|[Mm]ismatch at|MISMATCH|[Tt]est failed|incorrect|Failed to pass")
STOPPED_BY_A_CHECK = 86


def run(executable: Path, folder: Path, row: dict[str, str], seconds: int) -> tuple[str, str]:
    """The verdict, and what the back end reported."""
    try:
        done = subprocess.run(
            [executable, *(row["arguments"] or "").split()],
            cwd=folder,
            env={**os.environ, "HIP_CPU_DEVICE": "mi250x", "HIP_CPU_LEAKS": "0"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=seconds,
        )
    except subprocess.TimeoutExpired:
        return "too slow", ""
    output = done.stdout + done.stderr
    if done.returncode == STOPPED_BY_A_CHECK:
        return "stopped", "".join(done.stderr.splitlines(keepends=True)[-6:])
    passed = re.search(row.get("pattern") or "PASS", output) and not FAILURE.search(output)
    return ("passes", "") if passed and done.returncode == 0 else ("fails", output[-400:] + "\n")


def with_data(folder: Path, original: Path) -> Path:
    """Adds a program's input files to the folder of its translated sources."""

    def copy_if_missing(source: str, target: str) -> None:
        if not os.path.exists(target):
            shutil.copyfile(source, target)

    shutil.copytree(original, folder, copy_function=copy_if_missing, dirs_exist_ok=True)
    return folder


def judge(args: argparse.Namespace, program: Program, row: dict[str, str]) -> str:
    name = Path(program["dir"]).name
    if not (args.keep / name).exists():
        return "was not built"
    verdict = "too slow"
    if row.get("checks") != "no":
        folder = with_data(
            args.keep / "sources" / name / program["dir"], args.root / program["dir"]
        )
        verdict, report = run(args.keep / name, folder, row, args.timeout)
        print(report, end="")
        if verdict in ("passes", "fails"):
            return f"{verdict} with checks"
    unchecked = args.keep / "unchecked" / name
    compiler = ["hipcc-cpu", "-w", "-fopenmp", "--no-checks", "--no-device-check"]
    shutil.copytree(
        args.keep / "sources" / name,
        unchecked.parent / "sources" / name,
        symlinks=True,
        dirs_exist_ok=True,
    )
    if not unchecked.exists() and build(
        args.root, with_host_sources(args.root, program), compiler, unchecked
    ):
        return "was not built"
    folder = with_data(
        unchecked.parent / "sources" / name / program["dir"], args.root / program["dir"]
    )
    second, report = run(unchecked, folder, row, args.timeout)
    print(report, end="")
    return f"{second} without checks" + (
        ", and is stopped with them" if verdict == "stopped" else ""
    )


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("root", type=lambda p: Path(p).resolve())
    parser.add_argument("survey", type=Path)
    parser.add_argument("table", type=Path)
    parser.add_argument("--keep", type=lambda p: Path(p).resolve(), required=True)
    parser.add_argument("--timeout", type=int, default=60, help="seconds for each run")
    args = parser.parse_args()
    programs = {
        Path(p["dir"]).name.removesuffix("-cuda"): p for p in json.loads(args.survey.read_text())
    }
    verdicts: Counter[str] = Counter()
    for row in csv.DictReader(args.table.read_text().splitlines(), delimiter="\t"):
        if row["program"] not in programs:
            continue
        verdict = judge(args, programs[row["program"]], row)
        verdicts[verdict] += 1
        print(f"{row['program']}: {verdict}", flush=True)
    for verdict, count in verdicts.most_common():
        print(f"{count:4} {verdict}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
