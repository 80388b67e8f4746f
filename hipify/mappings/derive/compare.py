#!/usr/bin/env python3
"""Lists how ROCm's declarations differ from CUDA's, as Clang reads them. Needs Clang's bindings."""

import argparse
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from headers import Enum, Headers, Overload, read_cuda, read_rocm
from releases import Release, oldest_first, spelled

TABLES = Path(__file__).resolve().parent.parent / "tables"
WRITTEN_BY = "# Written by derive/compare.py.\n"
INTEGER_BITS = re.compile(r"u?int(\d+)")


class Difference(NamedTuple):
    name: str
    kind: str
    cuda: str
    rocm: str


def counterparts(release: str) -> dict[str, str]:
    """The HIP name of each CUDA name that this release itself declares."""
    rows = [line.split("\t") for t in TABLES.glob("*.tsv") for line in t.read_text().splitlines()]
    return {r[0]: r[2] for r in reversed(rows) if len(r) > 4 and release in r[4].split()}


class Comparison:
    def __init__(self, cuda: Headers, rocm: Headers, names: dict[str, str]) -> None:
        self.cuda, self.rocm, self.names = cuda, rocm, names
        # What each of CUDA's named types is in ROCm. A typedef that differs is listed once, and
        # not again for every function that takes it.
        self.twins: dict[str, set[str]] = defaultdict(set)
        for name, ours in cuda.types.items():
            theirs = rocm.types.get(names.get(name, name), "")
            self.twins[ours].add(theirs)
            if ours.endswith(">*") and theirs.endswith(">*"):
                self.twins[ours[:-1]].add(theirs[:-1])

    def is_same(self, ours: str, theirs: str) -> bool:
        if ours == theirs or theirs in self.twins.get(ours, ()):
            return True
        if ours.startswith("const ") and theirs.startswith("const "):
            return self.is_same(ours.removeprefix("const "), theirs.removeprefix("const "))
        if "(" in ours and "(" in theirs:
            parts = [re.split(r"[(,)] ?", signature) for signature in (ours, theirs)]
            return len(parts[0]) == len(parts[1]) and all(map(self.is_same, *parts))
        suffix = re.search(r"(\*|\[\d+\])$", ours)
        return bool(suffix and theirs.endswith(suffix[0])) and self.is_same(
            *(re.sub(r"(\*|\[\d+\])$", "", type_) for type_ in (ours, theirs))
        )

    def change(self, ours: str, theirs: str) -> str:
        """What becomes of a value of CUDA's type where ROCm has its own; empty if nothing."""
        if self.is_same(ours, theirs):
            return ""
        if self.is_same(ours.replace("const ", ""), theirs.replace("const ", "")):
            return "const"
        before, after = INTEGER_BITS.fullmatch(ours), INTEGER_BITS.fullmatch(theirs)
        if before and after:
            growth = int(after[1]) - int(before[1])
            return "sign" if growth == 0 else "wider" if growth > 0 else "narrower"
        return "type"

    def changes(self, ours: Overload, theirs: Overload) -> list[str]:
        pairs = zip(ours.parameters, theirs.parameters, strict=False)
        return [change for a, b in pairs if "T" not in (a, b) and (change := self.change(a, b))]

    def of_overload(self, name: str, ours: Overload, all_: list[Overload]) -> Iterator[Difference]:
        callable_ = [o for o in all_ if o.required <= len(ours.parameters) <= len(o.parameters)]
        if not callable_:
            yield Difference(name, "parameter-count", str(ours), str(all_[0]))
            return
        theirs = min(callable_, key=lambda o: (self.distance(ours, o), str(o)))
        twins = [o for o in callable_ if self.distance(ours, o) == self.distance(ours, theirs)]
        changes = self.changes(ours, theirs)
        overloaded = len({o.parameters for o in self.cuda.functions[name]}) > 1
        kinds = {"overload"} if changes and overloaded else {f"parameter-{c}" for c in changes}
        if not changes:
            if min(o.required for o in twins) > ours.required:
                kinds.add("default")
            if ours.sides - set().union(*(o.sides for o in twins)):
                kinds.add("side")
        if "overload" not in kinds and "T" not in (ours.result, theirs.result):
            kinds |= {"result"} if self.change(ours.result, theirs.result) else set()
        yield from (Difference(name, kind, str(ours), str(theirs)) for kind in sorted(kinds))

    def distance(self, ours: Overload, theirs: Overload) -> tuple[int, int, int]:
        changes = self.changes(ours, theirs)
        return changes.count("type"), len(changes), theirs.parameters.count("T")

    def of_functions(self) -> Iterator[Difference]:
        for name, overloads in self.cuda.functions.items():
            if theirs := self.rocm.functions.get(self.names.get(name, "")):
                for ours in overloads:
                    yield from self.of_overload(name, ours, theirs)

    def of_types(self) -> Iterator[Difference]:
        compared = set()
        for name, ours in sorted(self.cuda.types.items()):
            theirs = self.rocm.types.get(self.names.get(name, name))
            if not theirs or (name not in self.names and not re.match(r"\w+[1-4]$", name)):
                continue
            if without_tags(ours) != without_tags(theirs) and "(" not in ours:
                yield Difference(name, "typedef", ours, theirs)
            elif ours in self.cuda.members and ours not in compared:
                compared.add(ours)
                yield from self.of_members(name, self.cuda.members[ours], self.rocm.members[theirs])

    def of_members(
        self, owner: str, ours: dict[str, str], theirs: dict[str, str]
    ) -> Iterator[Difference]:
        for member, type_ in ours.items():
            parent = member.rpartition(".")[0]
            if "reserved" in member or (parent and parent not in theirs):
                continue
            if member not in theirs:
                yield Difference(f"{owner}.{member}", "member-missing", type_, "")
            elif change := self.change(type_, theirs[member]):
                yield Difference(f"{owner}.{member}", f"member-{change}", type_, theirs[member])

    def rocm_value(self, name: str) -> int | None:
        return self.rocm.values.get(self.names.get(name, ""))

    def is_renumbered(self, enum: Enum) -> bool:
        return any(self.rocm_value(n) not in (None, v) for n, v in enum.values.items())

    def of_enums(self) -> Iterator[Difference]:
        for enum in filter(self.is_renumbered, self.cuda.enums):
            yield Difference(enum.names[0], "enum-values", "", "")


def without_tags(type_: str) -> str:
    return re.sub(r"<.*?>", "<>", type_)


def difference_rows(releases: dict[str, Comparison]) -> Iterator[str]:
    seen: dict[Difference, list[str]] = defaultdict(list)
    for release, comparison in releases.items():
        parts = comparison.of_functions(), comparison.of_types(), comparison.of_enums()
        for difference in {difference for part in parts for difference in part}:
            seen[difference].append(release)
    yield "# A release after a minus has the name without this difference.\n"
    yield "# name\tkind\tcuda\trocm\treleases\n"
    for difference, where in sorted(seen.items()):
        owner = difference.name.partition(".")[0]
        compared = [r for r, other in releases.items() if r in where or owner in other.names]
        yield "\t".join([*difference, spelled({r: r in where for r in compared})]) + "\n"


def enum_rows(cuda: Headers, releases: dict[str, Comparison]) -> Iterator[str]:
    """An enumerator keeps its value if every release that has it agrees with CUDA."""
    yield "# the names of an enum that ROCm numbers otherwise\tenumerator\tvalue in CUDA\tin ROCm\n"
    for enum in sorted(cuda.enums, key=lambda enum: enum.names):
        if any(comparison.is_renumbered(enum) for comparison in releases.values()):
            for name, value in enum.values.items():
                theirs = {comparison.rocm_value(name) for comparison in releases.values()} - {None}
                if theirs:
                    rocm = " ".join(sorted(map(str, theirs)))
                    yield f"{' '.join(enum.names)}\t{name}\t{value}\t{rocm}\n"


def signature_rows(cuda: Headers) -> Iterator[str]:
    """For the translator's own parse, which needs the types of device functions."""
    yield "# device function\tresult and parameters of each overload\n"
    plain = re.compile(r"(const |\*|u?int\d+|float|double|bool|void|<(\w+[1-4]|__half|\w+16)>)+")
    for name, overloads in sorted(cuda.functions.items()):
        signatures = {
            f"{o.result}({', '.join(o.parameters)})".replace("<", "").replace(">", "")
            for o in overloads
            if "device" in o.sides and all(map(plain.fullmatch, (o.result, *o.parameters)))
        }
        if signatures and name.isidentifier():
            yield "\t".join([name, *sorted(signatures)]) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cuda", type=Path, required=True, help="the toolkit's top folder")
    parser.add_argument(
        "--rocm", type=Release.parse, nargs="+", required=True, metavar="RELEASE=FOLDER"
    )
    parser.add_argument("--output", type=Path, default=TABLES.parent / "declarations")
    arguments = parser.parse_args()
    cuda = read_cuda(arguments.cuda)
    releases = {
        release.version: Comparison(cuda, read_rocm(release), counterparts(release.version))
        for release in oldest_first(arguments.rocm)
    }
    tables = {
        "differences": difference_rows(releases),
        "enums": enum_rows(cuda, releases),
        "signatures": signature_rows(cuda),
    }
    for name, rows in tables.items():
        draft = arguments.output / f"{name}.tmp"
        draft.write_text(WRITTEN_BY + "".join(rows))
        draft.replace(draft.with_suffix(".tsv"))


if __name__ == "__main__":
    main()
