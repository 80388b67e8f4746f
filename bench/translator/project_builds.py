#!/usr/bin/env python3
"""Translates whole projects with one command, builds each with its own Makefile or CMake, and runs
its own check under hipsim.

The list of projects is a JSON file that maps each folder in CHECKOUTS to its programs:

  {"name": {"translate": ["-I", "include"], "share": 0.9, "programs": [
      {"folder": "src", "arguments": ["-DMODE=1"], "target": "app",
       "check": "./app 64", "expect": "PASSED"}]}}

Every key but "programs" may be left out. A folder with a CMakeLists.txt is built with CMake, and
any other with make. "arguments" go to that tool. "check" runs in the build's folder, and must exit
with 0 and print "expect". A project builds if "share" of its programs do, by default all of them.

hipcc and ROCM_PATH must be set up as for any build. With --peer, that translator's sources are
built with hipify-cpp's build files, since it translates none, and a project ends once it cannot
pass.
"""

import argparse
import filecmp
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import TypedDict

SOURCE_SUFFIXES = {".cu", ".cuh", ".c", ".cc", ".cpp", ".h", ".hpp"}
MENTIONS_CUDA = re.compile(rb"cuda|cublas|curand|nvtx|__global__|__device__|\bcu[A-Z]")
ERROR = re.compile(r"error[: ]|Error (at|copying)|undefined reference|cannot find|not found|\*\*\*")


class Program(TypedDict, total=False):
    folder: str
    arguments: list[str]
    target: str
    check: str
    expect: str


class Project(TypedDict, total=False):
    translate: list[str]
    share: float
    programs: list[Program]


def run(command: list[str], cwd: Path, seconds: int = 3600) -> tuple[bool, str]:
    done = subprocess.run(
        ["timeout", str(seconds), *command],
        cwd=cwd,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
    )
    return done.returncode == 0, done.stdout


def copy_changed(source: Path, destination: Path) -> None:
    """Leaves the times of unchanged files alone, so that a second run keeps their objects."""
    for path in source.rglob("*"):
        copy = destination / path.relative_to(source)
        if path.is_dir():
            copy.mkdir(parents=True, exist_ok=True)
        elif path.is_file() and not (copy.exists() and filecmp.cmp(path, copy, shallow=False)):
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, copy)


def translate(checkout: Path, project: Project, output: Path, args: argparse.Namespace) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        command = [args.hipify, ".", "-o-dir", scratch, *project.get("translate", [])]
        output.with_name(output.name + ".warnings").write_text(run(command, checkout)[1])
        if args.peer:
            originals = (p for p in checkout.rglob("*") if p.suffix in SOURCE_SUFFIXES)
            twins = {p: Path(scratch) / p.relative_to(checkout) for p in originals}
            copies = [shutil.copyfile(p, twin) for p, twin in twins.items() if twin.is_file()]
            sources = [str(p) for p in copies if MENTIONS_CUDA.search(p.read_bytes())]
            run([args.peer, "-quiet-warnings", "-inplace", *sources], Path(scratch))
        copy_changed(Path(scratch), output)


def build(root: Path, program: Program) -> tuple[bool, str, Path]:
    """Whether it built, what the tools printed, and where the program is."""
    folder = root / program.get("folder", ".")
    arguments = program.get("arguments", [])
    target = [program["target"]] if "target" in program else []
    if not (folder / "CMakeLists.txt").exists():
        return *run(["make", *arguments, *target], folder), folder
    binaries = folder / "build"
    if not (binaries / "build.ninja").exists():
        configured, log = run(["cmake", "-GNinja", "-S.", "-Bbuild", *arguments], folder)
        if not configured:
            return False, log, binaries
    return *run(["ninja", "-j1", *target], binaries), binaries


def measure(root: Path, program: Program, log_path: Path, args: argparse.Namespace) -> str:
    built, log, folder = build(root, program)
    result = "built"
    if not built:
        error = next((line for line in log.splitlines() if ERROR.search(line)), "")
        result = "failed: " + error.replace(f"{root}/", "")[:200]
    elif "check" in program:
        ran, printed = run([args.hipsim, "sh", "-c", program["check"]], folder, args.check_seconds)
        log += printed
        passed = ran and re.search(program.get("expect", ""), printed)
        result = "built, and passed its check" if passed else "built, but failed its check"
    log_path.write_text(log)
    return result


def measure_project(name: str, project: Project, args: argparse.Namespace) -> str:
    root = args.work / name
    logs = args.work / f"{name}.logs"
    logs.mkdir(parents=True, exist_ok=True)
    translate(args.checkouts / name, project, root, args)
    programs = project["programs"]
    needed = project.get("share", 1) * len(programs)
    results: list[str] = []
    for program in programs:
        label = f"{program.get('folder', '')} {program.get('target', '')}".strip() or "all"
        record = logs / re.sub(r"\W", "_", label)
        result = record.read_text() if args.keep and record.exists() else ""
        if not result or "failed" in result and re.search(args.keep, label):
            result = measure(root, program, record.with_suffix(".log"), args)
            record.write_text(result)
        print(f"{name} {label}: {result}", file=sys.stderr, flush=True)
        results.append(result)
        if args.peer and len(programs) - sum(r.startswith("failed") for r in results) < needed:
            break
    built = sum(result.startswith("built") for result in results)
    checked = sum("its check" in result for result in results)
    passed = sum("passed its check" in result for result in results)
    verdict = "yes" if built >= needed else "no"
    return f"| {name} | {verdict}: {built} of {len(results)} | {passed} of {checked} |"


def main() -> int:
    def absolute(path: str) -> Path:
        return Path(path).resolve()

    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("checkouts", type=absolute)
    parser.add_argument("projects", type=Path, help="the JSON file")
    parser.add_argument("names", nargs="*", help="only these projects")
    parser.add_argument("--work", type=absolute, required=True, help="for the builds and logs")
    parser.add_argument("--hipify", default="hipify-cpp")
    parser.add_argument("--hipsim", default="hipsim")
    parser.add_argument("--peer", help="the path of hipify-perl")
    parser.add_argument("--check-seconds", type=int, default=600)
    parser.add_argument(
        "--keep", metavar="PATTERN", help="keep earlier results, but for the failures that match"
    )
    args = parser.parse_intermixed_args()

    projects: dict[str, Project] = json.loads(args.projects.read_text())
    rows = [measure_project(name, projects[name], args) for name in args.names or projects]
    print("| project | builds | checks passed |\n|---|---|---|", *rows, sep="\n")
    return 0


if __name__ == "__main__":
    sys.exit(main())
