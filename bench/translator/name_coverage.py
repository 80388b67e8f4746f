#!/usr/bin/env python3
"""The share of another tool's name pairs that hipify-cpp translates.

PAIRS is a tab-separated table with the columns cuda, hip, kind, mode and in_rocm_6_4_headers.
With --rocm7, it counts instead the pairs whose target is in the headers of 7.2 but not of 6.4.
"""

import argparse
import csv
import re
import subprocess
from pathlib import Path


def targets(hipify: str, *flags: str) -> dict[str, str]:
    table = subprocess.check_output([hipify, "--list-mappings", *flags], text=True)
    return {row["cuda"]: row["hip"] for row in csv.DictReader(table.splitlines(), delimiter="\t")}


def by_rule(hipify: str, pair: dict[str, str]) -> str:
    """What becomes of a name that has no row, or that a rule translates; empty if it is left."""
    is_header = pair["kind"].startswith("include")
    source = f"#include <{pair['cuda']}>" if is_header else f"{pair['cuda']}(~0U, 1, 1)"
    done = subprocess.run(
        [hipify, "-"], input=f"int before;\n{source}", capture_output=True, text=True, check=True
    )
    line = done.stdout.splitlines()[-1]
    is_done = "unsupported" not in done.stderr and (line != source or pair["cuda"] == pair["hip"])
    return line.split("(")[0] if is_done else ""


def words_in(include: Path) -> set[str]:
    """Of the headers for AMD GPUs, without their comments."""
    headers = [path for path in include.rglob("*.h*") if "nvidia" not in str(path)]
    texts = (header.read_text(errors="replace") for header in headers if header.is_file())
    code = (re.sub(r"//.*|/\*(?s:.*?)\*/", "", text) for text in texts)
    return {word for text in code for word in re.findall(r"\w+", text)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hipify")
    parser.add_argument("pairs", type=Path)
    parser.add_argument("--rocm7", type=Path, help="the include folder of ROCm 7.2")
    arguments = parser.parse_args()
    flags = ["--rocm-version=7.2"] if arguments.rocm7 else []
    usual, roc = targets(arguments.hipify, *flags), targets(arguments.hipify, "-roc", *flags)
    rows = list(csv.DictReader(arguments.pairs.read_text().splitlines(), delimiter="\t"))
    pairs = [row for row in rows if row["in_rocm_6_4_headers"] == "yes"]
    if arguments.rocm7:
        declared = words_in(arguments.rocm7)
        pairs = [r for r in rows if r["in_rocm_6_4_headers"] != "yes" and r["hip"] in declared]
    covered = same = 0
    for pair in pairs:
        ours = (roc if pair["mode"] == "roc" else usual).get(pair["cuda"])
        ours = ours or (by_rule(arguments.hipify, pair) if pair["mode"] != "roc" else "")
        covered += bool(ours)
        same += ours == pair["hip"]
        if ours != pair["hip"]:
            print(f"{pair['mode']}: {pair['cuda']} => {ours or 'nothing'}, not {pair['hip']}")
    for label, count in (("translated", covered), ("to the same name", same)):
        print(f"{label}: {count} of {len(pairs)} ({100 * count / len(pairs):.2f}%)")


if __name__ == "__main__":
    main()
