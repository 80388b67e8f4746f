#!/usr/bin/env python3
"""Measures the share of a corpus's CUDA programs that hipcc-cpu builds after translation.

  build_rate.py ROOT programs.json --keep DIR

programs.json comes from `bench/translator/port_rate.py survey`. A program does not count if it
needs the driver API, OpenGL, or a vendor library other than BLAS and NVTX. Each one that builds is
kept as DIR/NAME, and is not built again while it is there. Its translated sources and the
compiler's messages are in DIR/sources/NAME. The script prints each failure, then the rate.
"""

import argparse
import json
import os
import re
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "translator"))
from port_rate import SOURCE_SUFFIXES, Program, Unit, first_failure, run

OTHER_LIBRARY = re.compile(
    r"(thrust|cub|cuda|cutlass|GL)/|cu(blasLt|blasXt|fft|rand|sparse|solver|dnn|tensor|pti)"
    r"|nccl|nvrtc|nvml|npp|nvjpeg|mma\.h|cuda_gl_"
)
DRIVER_CALL = re.compile(r"\bcu(Init|Ctx|Module|Mem|Device|Launch)\w*\s*\(")
# The survey keeps only a compile line's macros and include paths.
FLAG_FOR_HEADER = {"mpi.h": "--mpi", "omp.h": "-fopenmp"}


def with_host_sources(root: Path, program: Program) -> Program:
    """A link also needs the sources that nvcc does not compile, which the survey leaves out."""
    directory = root / program["dir"]
    commands = run(["make", "-nBk"], directory).stdout
    if not commands and (directory / "CMakeLists.txt").exists():
        lists = (directory / "CMakeLists.txt").read_text()
        commands = " ".join(re.findall(r"add_executable\(([^)]*)\)", lists))
    known = {(directory / unit["source"]).resolve() for unit in program["units"]}
    units = program["units"] + [
        {"source": word, "flags": program["units"][0]["flags"]}
        for word in dict.fromkeys(commands.split())
        if word.endswith((".c", *SOURCE_SUFFIXES))
        and (directory / word).is_file()
        and (directory / word).resolve() not in known
    ]
    return {**program, "units": units}


def included_files(root: Path, program: Program) -> set[str]:
    """As the preprocessor names them. Those outside the program's folders are not opened."""
    directory = root / program["dir"]
    command = ["g++", "-x", "c++", "-D__CUDACC__", "-nostdinc", "-I.", "-M", "-MG"]
    rules = (run([*command, *u["flags"], u["source"]], directory).stdout for u in program["units"])
    return {word for rule in rules for word in rule.split()}


def is_in_scope(root: Path, program: Program, headers: set[str]) -> bool:
    sources = (root / program["dir"] / unit["source"] for unit in program["units"])
    return not any(map(OTHER_LIBRARY.match, headers)) and not any(
        DRIVER_CALL.search(source.read_text(errors="replace")) for source in sources
    )


def language_of(unit: Unit) -> list[str]:
    """As a translated Makefile says it. A source that suits both dialects is then HIP."""
    return ["-x", "hip"] if unit["source"].endswith(".cu") else []


def build(root: Path, program: Program, compiler: list[str], executable: Path) -> str | None:
    """Returns the first error, if there is one."""
    work = executable.parent / "sources" / executable.name
    directory = work / program["dir"]
    if not directory.exists():
        first_failure(root, program, "hipify-cpp -inplace {files}", ["true"], work)
    objects = [f"unit{i}.o" for i in range(len(program["units"]))]
    commands = [
        [*compiler, *unit["flags"], *language_of(unit), "-c", unit["source"], "-o", output]
        for unit, output in zip(program["units"], objects, strict=True)
    ]
    recipes = run(["make", "-nBk"], root / program["dir"]).stdout
    libraries = re.findall(r"(?<!\S)-l(?!cu|nv|ineinfo)\w+", recipes)
    for command in [*commands, [*compiler, *objects, *libraries, "-o", str(executable)]]:
        result = run(command, directory)
        if result.returncode:
            (work / "messages.txt").write_text(result.stderr)
            return next((s for s in result.stderr.splitlines() if "error" in s), "failed")[:220]
    return None


def main() -> int:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("root", type=lambda p: Path(p).resolve())
    parser.add_argument("survey", type=Path)
    parser.add_argument("--keep", type=lambda p: Path(p).resolve(), required=True)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    args = parser.parse_args()
    for tool in ("g++", "hipify-cpp", "hipcc-cpu"):
        if not shutil.which(tool):
            parser.error(f"{tool} is not on PATH")

    def measure(program: Program) -> bool | None:
        executable = args.keep / Path(program["dir"]).name
        if executable.exists():
            return True
        program = with_host_sources(args.root, program)
        directory = args.root / program["dir"]
        included = included_files(args.root, program)
        headers = {name for name in included if not (directory / name).is_file()}
        own = {os.path.relpath(directory / name, args.root) for name in included - headers}
        program["files"] = sorted(own.union(program["files"]))
        if not is_in_scope(args.root, program, headers):
            return None
        flags = [flag for header, flag in FLAG_FOR_HEADER.items() if header in headers]
        failure = build(args.root, program, ["hipcc-cpu", "-w", *flags], executable)
        if failure:
            print(f"{program['dir']}: {failure}", flush=True)
        return failure is None

    with ThreadPoolExecutor(args.jobs) as pool:
        results = list(pool.map(measure, json.loads(args.survey.read_text())))
    built, counted = results.count(True), len(results) - results.count(None)
    print(f"{built} of {counted} programs build ({100 * built / max(counted, 1):.1f}%)")
    print(f"{results.count(None)} more need another library, the driver API or OpenGL")
    return 0


if __name__ == "__main__":
    sys.exit(main())
