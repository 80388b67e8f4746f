#!/usr/bin/env python3
"""Times hipify-cpp beside its peers, as whole processes. Needs hyperfine and GNU time."""

import argparse
import json
import shlex
import subprocess
import tempfile
import time
from pathlib import Path

SUFFIXES = {".cu", ".cuh", ".h", ".hpp", ".cpp", ".c"}


def seconds(command: str, runs: int, scratch: Path, prepare: str = "true") -> float:
    """The median wall time."""
    report = scratch / "times.json"
    flags = [
        "-N",
        "--warmup=1",
        f"--runs={runs}",
        f"--prepare={prepare}",
        f"--export-json={report}",
    ]
    subprocess.run(["hyperfine", *flags, command], check=True, capture_output=True)
    return float(json.loads(report.read_text())["results"][0]["median"])


def one_file(hipify: str, file: Path, peers: list[str], scratch: Path) -> None:
    output = scratch / "out.hip"
    ours = seconds(
        shlex.join([hipify, "--print-stats", str(file), "-o", str(output)]), 200, scratch
    )
    print(f"{file.name}, {len(file.read_bytes().splitlines())} lines: {ours * 1000:.2f} ms")
    for peer in peers:
        theirs = seconds(peer.format(file=file, out=output), 5, scratch)
        print(f"  {Path(peer.split()[0]).name}: {theirs * 1000:.0f} ms, {theirs / ours:.0f} times")


def tree(hipify: str, root: Path, peers: list[str], scratch: Path) -> bytes:
    """Copies the sources below `root` and times them. Returns a megabyte of CUDA among them."""
    size = count = 0
    sample = b""
    for path in sorted(p for p in root.rglob("*") if p.suffix in SUFFIXES and p.is_file()):
        copy = scratch / "tree" / path.relative_to(root)
        copy.parent.mkdir(parents=True, exist_ok=True)
        text = path.read_bytes()
        size += copy.write_bytes(text)
        count += 1
        if path.suffix == ".cu" and len(sample) < 1_000_000:
            sample += text + b"\n"
    print(f"{count} files, {size / 1e6:.1f} MB, one core:")
    command = f"{hipify} -j 1 -quiet-warnings {scratch}/tree"
    ours = seconds(f"{command} -no-output", 3, scratch)
    print(f"  by default: {ours:.2f} s")
    for flags in ("-no-output", f"-o-dir {scratch}/out"):
        wall = seconds(f"{command} --no-analyze {flags}", 9, scratch, f"rm -rf {scratch}/out")
        print(f"  --no-analyze {flags.split()[0]}: {size / 1e6 / wall:.0f} MB/s")
    files = sorted(path for path in (scratch / "tree").rglob("*") if path.is_file())
    for peer in peers:
        start = time.perf_counter()
        subprocess.run([*shlex.split(peer), *files], check=True, capture_output=True)
        theirs = time.perf_counter() - start
        print(f"  {peer}: {theirs:.0f} s, {theirs / ours:.0f} times")
    return sample


def umbrella(hipify: str, scratch: Path) -> None:
    """As many sources as headers, and each source includes them all through one more."""
    for count in (250, 500, 1000):
        folder = scratch / f"umbrella{count}"
        folder.mkdir()
        for n in range(count):
            (folder / f"h{n}.cuh").write_text(f"__device__ inline int f{n}() {{ return {n}; }}\n")
            (folder / f"s{n}.cu").write_text(
                f'#include "all.cuh"\n__global__ void k{n}(int* p) {{ *p = f{n}(); }}\n'
                f"void run{n}(int* p) {{ k{n}<<<1, 1>>>(p); cudaFree(p); }}\n"
            )
        (folder / "all.cuh").write_text("".join(f'#include "h{n}.cuh"\n' for n in range(count)))
        wall = seconds(f"{hipify} -j 1 -no-output {folder}", 3, scratch)
        print(f"{count} sources that include {count} headers: {wall:.3f} s")


def growth(hipify: str, sample: bytes, scratch: Path) -> None:
    for copies in (1, 8, 64):
        size = (scratch / "large.cu").write_bytes(sample * copies) / 1e6
        command = [hipify, "-quiet-warnings", f"{scratch}/large.cu", "-o", f"{scratch}/large.hip"]
        measured = subprocess.run(
            ["time", "-f", "%e %M", *command], capture_output=True, text=True, check=True
        )
        wall, kibibytes = map(float, measured.stderr.split()[-2:])
        print(
            f"one file of {size:.0f} MB: {wall:.2f} s, "
            f"{kibibytes * 1024 / 1e6:.0f} MB (limit {64 + 10 * size:.0f})"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hipify")
    parser.add_argument("--file", type=Path, action="append", default=[], help="a CUDA source")
    parser.add_argument("--tree", type=Path, help="a folder of CUDA programs")
    parser.add_argument("--peer", action="append", default=[], help="'COMMAND {file} -o {out}'")
    parser.add_argument("--tree-peer", action="append", default=[], help="takes the tree's files")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        for file in arguments.file:
            one_file(arguments.hipify, file, arguments.peer, scratch)
        umbrella(arguments.hipify, scratch)
        if arguments.tree:
            sample = tree(arguments.hipify, arguments.tree, arguments.tree_peer, scratch)
            growth(arguments.hipify, sample, scratch)


if __name__ == "__main__":
    main()
