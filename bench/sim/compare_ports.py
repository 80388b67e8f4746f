#!/usr/bin/env python3
"""Compares CUDA programs of HeCBench with their translations, and with faulty ones.

build    builds each original with hipcc-cpu, and its translation with AMD's compiler
record   on an NVIDIA GPU: builds each original with nvcc, and records it as NAME.rec
check    compares each translation with the original, and with a record NAME.rec if there is one
plant    changes one operator in a kernel of each translation, and sees which kernel is named
"""

import argparse
import csv
import json
import random
import re
import shlex
import shutil
import subprocess
from collections import Counter
from pathlib import Path

from self_checking import sources_and_flags

KERNEL = re.compile(r"__global__\s+void\s+(\w+)\s*\([^{;]*\{(.*?)\n\}", re.DOTALL)
# In the value of a store to an array, but not in an index.
OPERATOR = re.compile(r"\] *\+?= [^;\[\]\n]*?(?:\[[^;\]\n]*\][^;\[\]\n]*?)*?(?<=[\w)\]] )([-+*]) ")
CPU_COMPILER = ["hipcc-cpu", "-O2", "--no-checks", "--no-device-check", "-fopenmp"]


def build(compiler: list[str], source: Path, flags: list[str], program: Path) -> bool:
    command = [*compiler, "-g", "-w", *flags, "-o", str(program)]
    return program.exists() or subprocess.run(command, cwd=source).returncode == 0


def compare(*words: str | Path) -> tuple[str, str]:
    """The verdict, and the kernel or the exceptions that go with it."""
    done = subprocess.run(["hiplab", "compare", "--json", *words], capture_output=True, text=True)
    if not done.stdout:
        return "error", done.stderr.strip()[:200]
    result = json.loads(done.stdout)
    if result["difference"]:
        return result["verdict"], result["difference"]["kernel"]
    return result["verdict"], " ".join(sorted({each["kind"] for each in result["exceptions"]}))


def plant(folder: Path) -> str:
    """Returns the kernel that was changed, if any could be."""
    places = [
        (path, kernel[1], kernel.start(2) + operator.start(1))
        for path in sorted(folder.iterdir())
        if path.suffix in (".cu", ".h", ".cuh")
        for kernel in KERNEL.finditer(path.read_text("latin-1"))
        for operator in OPERATOR.finditer(kernel[2])
    ]
    if not places:
        return ""
    path, name, at = random.Random(folder.name).choice(places)
    text = path.read_text("latin-1")
    path.write_text(text[:at] + ("-" if text[at] == "+" else "+") + text[at + 1 :], "latin-1")
    return name


def run_step(options: argparse.Namespace, name: str, arguments: list[str]) -> list[tuple[str, str]]:
    source = options.corpus.resolve() / "src" / f"{name}-cuda"
    work = options.work.resolve() / name
    flags = sources_and_flags(source)
    amd_compiler = [*shlex.split(options.compiler), "-O2"]
    if options.step == "build":
        subprocess.run(
            ["hipify-cpp", "--quiet-warnings", source, "-o-dir", work / "src"], check=True
        )
        build(CPU_COMPILER, source, flags, work / "original")
        build(amd_compiler, work / "src", flags, work / "port")
        return [(f"{each} builds", "") for each in ("original", "port") if (work / each).exists()]
    if options.step == "record":
        program = work.parent / f"{name}.nvidia"
        build(shlex.split(options.nvcc), source, flags, program)
        command = ["hiplab", "record", "-o", f"{work}.rec", "--", str(program), *arguments]
        return [(f"status {subprocess.run(command, stdout=subprocess.DEVNULL).returncode}", "")]
    if not (work / "port").exists():
        return []
    original = work / "original"
    if options.step == "check":
        results = [compare(original, work / "port", "--", *arguments)] if original.exists() else []
        if (record := work.parent / f"{name}.rec").exists():
            again = [f"--again={original}"] if original.exists() else []
            verdict, detail = compare(record, work / "port", *again, "--", *arguments)
            results.append((f"{verdict} against the record", detail))
        return results
    if not original.exists():
        return []
    kernel = plant(shutil.copytree(work / "src", work / "faulty-src", dirs_exist_ok=True))
    if not kernel or not build(amd_compiler, work / "faulty-src", flags, work / "faulty"):
        return []
    verdict, named = compare(original, work / "faulty", "--", *arguments)
    return [("named" if named.split("::")[-1] == kernel else verdict, f"{kernel} {named}")]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("step", choices=("build", "record", "check", "plant"))
    parser.add_argument("corpus", type=Path, help="a checkout of HeCBench")
    parser.add_argument("table", type=Path, help="programs and their arguments")
    parser.add_argument("work", type=Path, help="a folder that keeps the programs between steps")
    parser.add_argument("--only", default="", help="a regular expression for the programs")
    parser.add_argument("--compiler", default="hipcc --offload-arch=gfx90a")
    parser.add_argument("--nvcc", default="nvcc -O2 -arch=sm_90")
    options = parser.parse_args()
    counts: Counter[str] = Counter()
    for row in csv.DictReader(options.table.read_text().splitlines(), delimiter="\t"):
        if not re.match(options.only, row["program"]):
            continue
        for verdict, detail in run_step(options, row["program"], (row["arguments"] or "").split()):
            counts[verdict] += 1
            print(f"{row['program']}: {verdict} {detail}", flush=True)
    print(dict(counts))


if __name__ == "__main__":
    main()
