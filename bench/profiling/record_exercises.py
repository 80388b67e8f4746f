#!/usr/bin/env python3
"""Records the profiles that come with the exercises and the slides, as FOLDER/recorded/.

It needs an NVIDIA GPU, nvcc, ncu and PyTorch. Counters come from ncu, and timelines from PyTorch's
profiler, which sees all CUDA work of its process. Columns, fields and events that no exercise uses
are left out, and no value is changed.
"""

import argparse
import csv
import ctypes
import io
import json
import os
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import torch

ROOT = Path(__file__).resolve().parents[2]
EXERCISES = ROOT / "exercises"
NVCC = ["nvcc", "-O3", "-std=c++17", "-arch=native", "-x", "cu"]
NVCC += [f"-I{ROOT / 'solutions/harness'}"]
NCU = ["ncu", "--clock-control", "none"]
SECTIONS = ["SpeedOfLight", "LaunchStats", "Occupancy", "MemoryWorkloadAnalysis"]
METRICS = [
    "gpu__time_duration.sum",
    "dram__bytes_read.sum",
    "dram__bytes_write.sum",
    "launch__registers_per_thread",
    "launch__shared_mem_per_block_static",
    *(
        f"l1tex__{stem}_op_{kind}.sum"
        for stem in (
            "t_requests_pipe_lsu_mem_global",
            "t_sectors_pipe_lsu_mem_global",
            "data_bank_conflicts_pipe_lsu_mem_shared",
        )
        for kind in ("ld", "st")
    ),
    *(
        f"smsp__sass_thread_inst_executed_op_{precision}{operation}_pred_on.sum"
        for precision in "fd"
        for operation in ("add", "mul", "fma")
    ),
]
CATEGORIES = {"kernel", "gpu_memcpy", "gpu_memset", "cuda_runtime", "user_annotation"}


@dataclass(frozen=True)
class Recording:
    exercise: str
    name: str  # Its extension says what to record: .csv counters, .json a timeline, .txt sections.
    source: str  # In the exercise's folder.
    arguments: str
    edits: tuple[tuple[str, str], ...] = ()


def recordings() -> list[Recording]:
    nbody = "../../solutions/nbody/hip/nbody_naive.hip"
    dgemm = "../../solutions/dgemm/hip/dgemm_tiled.hip"
    blocks = ("kBlocks = 8", "kBlocks = 1024")
    stride = ("{thread * length, min(n, (thread + 1) * length), 1}", "{thread, n, threads}")
    pairs = [
        ("31-profile-nbody", "json", "nbody.hip", nbody, "-n 64 -i 2"),
        ("32-profile-jacobi", "csv", "jacobi.hip", "solution/jacobi.hip", "-i 2"),
        ("33-profile-dgemm", "csv", "dgemm.hip", dgemm, "-r 1"),
        ("34-counters", "csv", "particles.hip", "solution/particles.hip", "-i 2"),
        ("35-omnitrace", "json", "heating.hip", "solution/heating.hip", "-i 10"),
    ]
    all_ = [Recording("31-profile-nbody", "counters.csv", nbody, "-n 65536 -i 1")]
    all_ += [
        Recording("../slides/examples", name, "photo.hip", "8192")
        for name in ("counters.csv", "trace.json")
    ]
    for exercise, kind, starter, solution, arguments in pairs:
        all_.append(Recording(exercise, f"before.{kind}", starter, arguments))
        all_.append(Recording(exercise, f"after.{kind}", solution, arguments))
    for kind in ("csv", "txt"):
        all_ += [
            Recording("36-omniperf", f"stage-0.{kind}", "update.hip", "-i 1"),
            Recording("36-omniperf", f"stage-1.{kind}", "update.hip", "-i 1", (blocks,)),
            Recording("36-omniperf", f"stage-2.{kind}", "update.hip", "-i 1", (blocks, stride)),
            Recording("36-omniperf", f"stage-3.{kind}", "solution/update.hip", "-i 1"),
        ]
    return all_


def output_of(*words: object, cwd: Path | None = None) -> str:
    environment = os.environ | {"PYTHONPATH": str(ROOT / "pytorch")}
    return subprocess.check_output(list(map(str, words)), text=True, cwd=cwd, env=environment)


def build(recording: Recording, folder: Path) -> Path:
    text = (EXERCISES / recording.exercise / recording.source).read_text()
    for old, new in recording.edits:
        if old not in text:
            sys.exit(f"{recording.exercise}/{recording.source} no longer has: {old}")
        text = text.replace(old, new)
    source = folder / f"{Path(recording.exercise).name}-{recording.name}.hip"
    source.write_text(text)
    program = source.with_suffix("")
    library = ["-shared", "-Xcompiler=-fPIC"] if recording.name.endswith(".json") else []
    output_of(*NVCC, f"-I{EXERCISES / recording.exercise}", *library, source, "-o", program)
    return program


def counters(command: list[str]) -> str:
    options = ["--csv", "--page", "raw", "--print-units", "base", "--metrics", ",".join(METRICS)]
    lines = [line for line in output_of(*NCU, *options, *command).splitlines() if line[:1] == '"']
    columns = ["ID", "Process Name", "Kernel Name", "Block Size", "Grid Size", "CC"]
    columns += ["device__attribute_display_name", *METRICS]
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, extrasaction="ignore", lineterminator="\n")
    writer.writeheader()
    writer.writerows(csv.DictReader(lines))
    return text.getvalue()


def sections(command: list[str]) -> str:
    """For the program's last kernel, and without ncu's own advice."""
    options = [f"--section={name}" for name in SECTIONS]
    text = output_of(*NCU, *options, "--apply-rules", "no", *command)
    last = text.rindex("\n", 0, text.rindex(", Context "))
    return "\n".join(line.rstrip() for line in text[last:].strip("\n").splitlines()) + "\n"


def trimmed(path: Path) -> str:
    trace = json.loads(path.read_text())
    events = []
    for event in trace["traceEvents"]:
        if event.get("cat") in CATEGORIES or event["ph"] == "M" and "_name" in event["name"]:
            details = event.get("args", {})
            event["args"] = {key: details[key] for key in ("name", "bytes") if key in details}
            events.append(json.dumps(event, separators=(",", ":")))
    keys = ("id", "name", "computeMajor", "computeMinor")
    devices = json.dumps([{key: gpu[key] for key in keys} for gpu in trace["deviceProperties"]])
    return f'{{"deviceProperties":{devices},"traceEvents":[\n' + ",\n".join(events) + "\n]}\n"


def timeline(command: list[str]) -> str:
    """The program is a library here, so that it runs in this process."""
    program = ctypes.CDLL(command[0]).main
    arguments = len(command), (ctypes.c_char_p * (len(command) + 1))(*map(str.encode, command))
    torch.cuda.init()
    program(*arguments)  # The first run loads the kernels.
    with torch.profiler.profile() as profiler:
        program(*arguments)
    path = Path(f"{command[0]}.trace")
    profiler.export_chrome_trace(str(path))
    return trimmed(path)


def training_step(parts: str, folder: Path) -> str:
    for name in ("run_steps.py", parts):
        shutil.copy(EXERCISES / "45-torch-profile" / name, folder)
    print(output_of(sys.executable, "run_steps.py", "--batch-size=32", "--profile", cwd=folder))
    return trimmed(folder / "run/trace.json")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path, help="such as the repository's exercises/")
    parser.add_argument("headers", type=Path, help="a build's share/hiplab/include/nvidia")
    options = parser.parse_args()
    output = options.output
    NVCC.append(f"-I{options.headers}")

    def save(exercise: str, name: str, text: str) -> None:
        (output / exercise / "recorded").mkdir(parents=True, exist_ok=True)
        (output / exercise / "recorded" / name).write_text(text)

    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor() as pool:
        folder = Path(scratch)
        # Timelines come last: once this process has used the GPU's profiler, ncu may not get it.
        planned = sorted(recordings(), key=lambda recording: recording.name.endswith(".json"))
        programs = list(pool.map(lambda recording: build(recording, folder), planned))
        for recording, program in zip(planned, programs, strict=True):
            record = {".csv": counters, ".json": timeline, ".txt": sections}[program.suffix]
            text = record([str(program), *recording.arguments.split()])
            save(recording.exercise, recording.name, text)
        for name, parts in (("before", "step_parts.py"), ("after", "solution/step_parts.py")):
            save("45-torch-profile", f"{name}.json", training_step(parts, folder))


if __name__ == "__main__":
    main()
