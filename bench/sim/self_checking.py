#!/usr/bin/env python3
"""Builds self-checking HIP programs of HeCBench with the real compiler, and runs them in hipsim.

A row of the table gives a program's arguments. It may also give patterns for success and failure,
`no` under `checks` if those would take too long, and `edits` of the form `PATTERN -> TEXT; ...`
that lower the sizes and repeat counts which are fixed in the source.
"""

import argparse
import csv
import os
import re
import shlex
import shutil
import signal
import subprocess
import time
from collections import Counter
from pathlib import Path

SUCCESS = r"PASS|[Pp]assed"
FAILURE = r"FAIL|[Ff]ailed|[Mm]ismatch"


def run(command: list[str], folder: Path, seconds: int) -> tuple[int | None, str]:
    """The status and the output. The status is None if it took more processor time than that."""
    try:
        done = subprocess.run(
            ["prlimit", f"--cpu={seconds}:{seconds + 1}", *command],
            cwd=folder,
            env={**os.environ, "HIP_CPU_LEAKS": "0"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=20 * seconds,
        )
    except subprocess.TimeoutExpired:
        return None, ""
    status = None if done.returncode == -signal.SIGXCPU else done.returncode
    return status, done.stdout.decode(errors="replace")


def sources_and_flags(folder: Path) -> list[str]:
    """What the Makefile would give the compiler."""
    text = re.sub(r"\s-([ID])\s+", r" -\1", run(["make", "-nBk"], folder, 60)[1])
    words = [word.strip("'") for word in text.split()]
    is_wanted = re.compile(r"-[ID]|-std=c\+\+2|-ffast-math|-munsafe|-fgpu-rdc|.*\.(cu|cpp|cc|c)$")
    return list(dict.fromkeys(word for word in words if is_wanted.match(word)))


def edited_copy(source: Path, edits: str, folder: Path) -> Path:
    """A HIP version shares headers with the CUDA version, so both are copied."""
    for version in source, source.with_name(source.name.removesuffix("hip") + "cuda"):
        shutil.copytree(version, folder / version.name, dirs_exist_ok=True)
    for path in folder.rglob("*"):
        if path.suffix not in (".cu", ".cpp", ".h", ".hpp") and path.name != "Makefile":
            continue
        text = path.read_text(encoding="latin-1")
        for edit in edits.split("; "):
            pattern, _, replacement = edit.partition(" ->")
            text = re.sub(pattern, replacement.strip(), text)
        path.write_text(text, encoding="latin-1")
    return folder / source.name


def verdict(options: argparse.Namespace, row: dict[str, str]) -> tuple[str, str]:
    source = options.corpus.resolve() / "src" / f"{row['program']}-hip"
    if not source.is_dir():
        return "has no HIP version", ""
    folder = options.work.resolve() / row["program"]
    folder.mkdir(parents=True, exist_ok=True)
    # Some programs read their input from the SYCL version's folder.
    data = folder.with_name(f"{row['program']}-sycl")
    if not data.is_symlink():
        data.symlink_to(source.with_name(data.name))
    if not (folder / "program").exists():
        compiler = [*shlex.split(options.compiler), "-O2", "-w", "-gline-tables-only"]
        copy = edited_copy(source, row["edits"], folder / "src") if row["edits"] else source
        command = [*compiler, *sources_and_flags(copy), "-o", str(folder / "program")]
        status, output = run(command, copy, 600)
        if status != 0:
            return "does not build", "".join(re.findall(r"error: .*", output)[:1])
    if options.build_only:
        return "builds", ""

    arguments = (row["arguments"] or "").format(source=source).split()
    success, failure = row.get("success") or SUCCESS, row.get("failure") or FAILURE
    cause = ""
    attempts: list[list[str]] = (
        [["--no-checks"]] if row["checks"] == "no" else [[], ["--no-checks"]]
    )
    for flags in attempts:
        command = [str(options.hipsim.resolve()), *flags, "./program", *arguments]
        status, output = run(command, folder, options.timeout)
        (folder / f"output{''.join(flags)}.txt").write_text(output)
        if status is None:
            return "too slow", cause
        if status == 0 and re.search(success, output) and not re.search(failure, output):
            return "passes without checks" if flags else "passes", cause
        errors = re.findall(r"[^/\n]*: error: .*", output)
        cause = cause or (errors[0] if errors else f"status {status}: {output.strip()[-100:]!r}")
    return "fails", cause


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("hipsim", type=Path)
    parser.add_argument("corpus", type=Path, help="a checkout of HeCBench")
    parser.add_argument("work", type=Path, help="a folder that keeps the programs for the next run")
    parser.add_argument("table", type=Path, help="programs, their arguments and their verdicts")
    parser.add_argument("--compiler", default="hipcc --offload-arch=gfx90a")
    parser.add_argument("--only", default="", help="a regular expression for the programs")
    parser.add_argument("--build-only", action="store_true")
    parser.add_argument("--timeout", type=int, default=60, help="processor seconds for each run")
    options = parser.parse_args()
    verdicts: Counter[str] = Counter()
    for row in csv.DictReader(options.table.read_text().splitlines(), delimiter="\t"):
        name = row["program"]
        if not re.match(options.only, name):
            continue
        start = time.monotonic()
        result, cause = verdict(options, row)
        if row["edits"]:
            result += ", at a smaller size"
        verdicts[result] += 1
        print(f"{name}: {result} ({time.monotonic() - start:.1f} s) {cause}", flush=True)
    print(f"Of {verdicts.total()} programs: {dict(verdicts)}")


if __name__ == "__main__":
    main()
