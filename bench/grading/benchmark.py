#!/usr/bin/env python3
"""Times an attendee's first check, a save under `hiplab watch`, and the grading of a class."""

import argparse
import collections
import contextlib
import ctypes
import json
import os
import random
import re
import resource
import shutil
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

PR_SET_CHILD_SUBREAPER = 36
GRADED = ["01-vector-add", "02-saxpy", "05-port-by-hand", "09-wavefront", "19-dgemm"]
# What is replaced in the solution, for an attempt that is wrong. The first breaks the build.
MISTAKES = [
    ("const int ", "const in "),
    ("blockIdx.x", "blockIdx.y"),
    ("threadIdx.x", "threadIdx.y"),
]
# Headers that attendees add, anywhere among the others. They cost more than any other change.
HEADERS = ["cstdio", "cmath", "algorithm", "iostream"]
ENDLESS = (
    "int main(int argc, char** argv) {",
    "int main(int argc, char** argv) { for (volatile int i = 0; !i;) {}",
)


class Lab:
    def __init__(self, hiplab: str, root: Path) -> None:
        self.hiplab = hiplab
        self.root = root
        self.workspace = root / "workspace"

    def run(self, folder: Path, *words: str) -> Any:
        done = subprocess.run([self.hiplab, *words, "--json"], cwd=folder, stdout=subprocess.PIPE)
        if done.returncode > 1:
            raise SystemExit(f"hiplab {words[0]} exited with {done.returncode}")
        return json.loads(done.stdout)

    def solution(self, name: str) -> dict[str, str]:
        return dict(self.run(self.workspace, "solution", name)["files"])


def first_check(lab: Lab) -> None:
    began = time.monotonic()
    lab.run(lab.root, "init", "workspace")
    lab.run(lab.workspace, "doctor")
    lab.run(lab.workspace, "check")
    print(f"init, doctor and the first check: {time.monotonic() - began:.1f} s")


def save_to_verdict(lab: Lab) -> None:
    exercises = [e["name"] for e in lab.run(lab.workspace, "list")["exercises"] if e["part"] <= 4]
    seconds = {}
    command = [lab.hiplab, "watch", "05", "--json"]
    with subprocess.Popen(
        command, cwd=lab.workspace, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as watch:
        assert watch.stdout is not None
        watch.stdout.readline()
        for name in exercises:
            files = lab.solution(name)
            began = time.monotonic()
            for file, text in files.items():
                path = lab.workspace / name / file
                path.parent.mkdir(exist_ok=True)
                path.write_text(text)
            verdict = json.loads(watch.stdout.readline())
            seconds[name] = time.monotonic() - began
            print(f"  {name:24}{seconds[name]:5.1f} s  {verdict['status']}", flush=True)
        watch.communicate(b"q")
    times = seconds.values()
    print(f"save to verdict: median {statistics.median(times):.1f} s, most {max(times):.1f} s")


def in_own_words(text: str, attendee: int, chance: random.Random) -> str:
    """The attendee's own comments and names, and for one in five, a header more."""
    text = re.sub(r"\b(device[A-Z]\w*|blocks|bytes)\b", rf"\1_{attendee}", text)
    lines = [line for line in text.splitlines() if "//" not in line[:8] or chance.random() < 0.5]
    if chance.random() < 0.2:
        includes = [i for i, line in enumerate(lines) if line.startswith("#include")]
        place = chance.choice([*includes, includes[-1] + 1])
        lines.insert(place, f"#include <{chance.choice(HEADERS)}>")
    heading = [f"// Attendee {attendee}"] * chance.randint(1, 4)
    return "\n".join([*heading, *lines, f"int attendee = {attendee};", ""])


def write_class(lab: Lab, size: int) -> None:
    """Everyone attempts everything, no two files are alike, and a quarter of them are wrong."""
    chance = random.Random(1)
    solutions = {name: lab.solution(name) for name in GRADED}
    for attendee in range(size):
        folder = lab.root / "class" / f"attendee-{attendee:03}"
        for name, files in solutions.items():
            (folder / name).mkdir(parents=True)
            for file, text in files.items():
                if attendee % 50 == 49 and name == GRADED[0]:
                    text = text.replace(*ENDLESS)
                elif chance.random() < 0.25:
                    text = text.replace(*chance.choice(MISTAKES), 1)
                (folder / name / file).write_text(in_own_words(text, attendee, chance))
        if attendee % 3:
            shutil.make_archive(str(folder), "zip" if attendee % 3 == 1 else "gztar", folder)
            shutil.rmtree(folder)


def core_seconds() -> float:
    """Of all descendants so far. Unlike the clock, this does not depend on the machine's load."""
    with contextlib.suppress(ChildProcessError):
        while True:
            os.wait()
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def grade(lab: Lab, size: int, jobs: int) -> None:
    write_class(lab, size)
    # A sandbox outlives its parent by a moment; adopt it, or its time would go uncounted.
    ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    for label in ["grading", "resuming with nothing left"]:
        began, used = time.monotonic(), core_seconds()
        book = lab.run(
            lab.root, "grade", "class", "-o", "out", f"-j{jobs}", "--only", ",".join(GRADED)
        )
        wall, used = time.monotonic() - began, core_seconds() - used
        print(f"{label}, {size} submissions, {jobs} jobs: {wall:.1f} s, {used:.1f} core-seconds")
    outcomes = [v["failure"] or "pass" for a in book["attendees"] for v in a["verdicts"]]
    print("verdicts:", dict(collections.Counter(outcomes).most_common()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hiplab", type=Path, help="the program to time")
    parser.add_argument("--submissions", type=int, default=100)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--only", choices=["watch", "grade"])
    options = parser.parse_args()
    os.environ["HIPLAB_BACKEND"] = "cpu"
    with tempfile.TemporaryDirectory() as root:
        lab = Lab(str(options.hiplab.resolve()), Path(root))
        first_check(lab)
        if options.only != "grade":
            save_to_verdict(lab)
        if options.only != "watch":
            grade(lab, options.submissions, options.jobs)
    print(f"load average at the end: {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    main()
