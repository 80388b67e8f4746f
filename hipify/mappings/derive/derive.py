#!/usr/bin/env python3
"""Writes the mapping tables from CUDA's and ROCm's headers and the curated files."""

import argparse
import re
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from declarations import Declaration, link_versions, scan
from libraries import GROUP_KINDS, LIBRARIES, NAME_KINDS, RUNTIME, Library
from naming import Targets, curated_rows, expand
from releases import USUAL, Family, Release, oldest_first, spelled

TABLES = Path(__file__).resolve().parent.parent / "tables"
WRITTEN_BY = "# Written by derive/derive.py: change curated/ and run it again.\n"
HEADING = (
    f"# A name's first row is for ROCm {USUAL}, and a second one for the releases after it.\n"
    "# A release after a minus lacks the target. One that is left out was not read for it.\n"
    "# cuda\tkind\thip\thip arguments\thip releases\troc\troc arguments\troc releases\tadvice\n"
)
NO_TARGET = ["", "", ""]


def cuda_names(library: Library, folders: list[Path]) -> dict[str, Declaration]:
    found: dict[str, Declaration] = {}
    patterns = product(folders, library.cuda_headers.split())
    texts = [h.read_text(errors="replace") for f, p in patterns for h in sorted(f.glob(p))]
    for text in texts:
        scan(text, found)
    link_versions("\n".join(texts), found)
    ignored = re.compile("|".join(row[0] for row in curated_rows("ignored.tsv")))
    public = {
        name: declaration
        for name, declaration in found.items()
        if re.match(library.names, name)
        and not ignored.fullmatch(name)
        and (library.name != "device" or is_device_name(name, declaration))
    }
    for name in filter(str.isupper, public if library.name == "tensor" else ()):
        if public[name].kind == "type":  # cuTENSOR's constants are variables.
            public[name] = Declaration("numeric_literal")
    for owner, kind, pattern in curated_rows("extra.tsv"):
        if owner == library.name:
            for name in expand(pattern):
                public.setdefault(name, Declaration(kind))
    return public


def is_device_name(name: str, declaration: Declaration) -> bool:
    if declaration.kind == "function":
        return not name.isupper()
    return bool(re.match(r"(__)?nv_|__half|__NV_[ENS][\dOA]|CUDART_", name))


def kind_of(library: Library, name: str, declaration: Declaration) -> str:
    if library.name == "device":
        return {"function": "device_function", "type": "device_type"}.get(
            declaration.kind, declaration.kind
        )
    if declaration.kind != "function":
        return declaration.kind
    if library.name in ("runtime", "driver"):
        if "ERROR" in declaration.group and "Error" not in name:
            return "device"  # The header leaves these in the group before theirs.
        matches = (k for g, k in GROUP_KINDS.items() if re.search(g, declaration.group))
        return next(
            matches, next((k for n, k in NAME_KINDS.items() if re.search(n, name)), "memory")
        )
    if library.name == "rand" and not re.match("curand[A-Z]", name):
        return "device_library"
    return "complex" if library.name == "complex" else "library"


def arguments_of(prefix: str, cuda: Declaration, theirs: Declaration | None) -> str:
    """The argument counts as `least-most`, with "!" if their order differs."""
    if not theirs or not theirs.arities:
        return ""
    reordered = (
        prefix in ("roc", "miopen")
        and cuda.arities == theirs.arities
        and not cuda.shapes & theirs.shapes
    )
    return f"{min(theirs.arities)}-{max(theirs.arities)}{'!' if reordered else ''}"


class Counterparts:
    """Chooses among the names that the releases of one family of headers have for a CUDA name."""

    def __init__(self, family: Family, prefix: str, rules: str) -> None:
        self.family, self.prefix = family, prefix
        self.targets = {r.version: Targets(family.names(r), prefix, rules) for r in family.releases}

    def lacks(self, version: str, target: str) -> bool:
        return self.family.presence(target).get(version) is False

    def columns(self, name: str, cuda: Declaration, target: str) -> list[str]:
        if not target:
            return NO_TARGET
        having = [t.declared for t in self.targets.values() if target in t.declared]
        usual = self.targets[USUAL].declared
        theirs = usual.get(target) or (having[-1][target] if having else None)
        arguments = "" if target == name else arguments_of(self.prefix, cuda, theirs)
        return [target, arguments, spelled(self.family.presence(target))]

    def of(self, name: str, cuda: Declaration) -> tuple[list[str], list[str]]:
        """The columns for the usual release, and for the newest if those will not do there.

        An older release has no say: where it lacks a name, what it has instead only looks alike.
        """
        newest = self.family.releases[-1].version
        usual, new = (self.targets[version].find(name, cuda) for version in (USUAL, newest))
        first = usual or ("" if self.lacks(USUAL, new) else new)
        second = new if not first or self.lacks(newest, first) else ""
        return self.columns(name, cuda, first), self.columns(name, cuda, second)


def rows(
    library: Library, folders: list[Path], releases: list[Release], taken: set[str]
) -> Iterator[list[str]]:
    hip = Counterparts(
        Family(releases, library.hip_headers, RUNTIME), library.hip_prefix, "to-hip.tsv"
    )
    roc = None
    if library.roc_headers:
        roc = Counterparts(Family(releases, library.roc_headers, RUNTIME), "roc", "to-roc.tsv")
    advice = [(re.compile(row[1]), row[0]) for row in curated_rows("advice.tsv")]
    for name, declaration in sorted(cuda_names(library, folders).items()):
        if name in taken:
            continue
        taken.add(name)
        start = [name, kind_of(library, name, declaration)]
        usual, other = hip.of(name, declaration)
        usual_roc, other_roc = roc.of(name, declaration) if roc else (NO_TARGET, NO_TARGET)
        is_everywhere = usual[0] and "-" not in usual[2]
        hint = "" if is_everywhere else next(key for pattern, key in advice if pattern.match(name))
        yield [*start, *usual, *usual_roc, hint]
        if other[0] or other_roc[0]:
            yield [*start, *other, *other_roc]


def write(table: str, text: str) -> None:
    draft = TABLES / f"{table}.tmp"
    draft.write_text(WRITTEN_BY + text)
    draft.replace(draft.with_suffix(".tsv"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cuda", type=Path, nargs="+", required=True, help="include folders")
    parser.add_argument(
        "--rocm", type=Release.parse, nargs="+", required=True, metavar="RELEASE=FOLDER"
    )
    arguments = parser.parse_args()
    releases = oldest_first(arguments.rocm)
    if USUAL not in (release.version for release in releases):
        parser.error(f"--rocm must name ROCm {USUAL}")
    write("releases", "".join(f"{release.version}\n" for release in releases))
    taken: set[str] = set()
    for library in LIBRARIES:
        found = rows(library, arguments.cuda, releases, taken)
        write(library.name, HEADING + "".join("\t".join(r).rstrip("\t") + "\n" for r in found))


if __name__ == "__main__":
    main()
