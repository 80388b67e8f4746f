"""Finds the ROCm name that stands for a CUDA name."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from declarations import Declaration

CURATED = Path(__file__).resolve().parent.parent / "curated"
PREFIX = re.compile(r"^(__|make_)?(cudart|cuda|cudnn|cu|nvtx|nv|hip|roctx|roc|miopen)", re.I)


def curated_rows(name: str) -> Iterator[list[str]]:
    for line in (CURATED / name).read_text().splitlines():
        if line and not line.startswith("#"):
            yield line.split("\t")


def expand(pattern: str) -> Iterator[str]:
    """`a{b,c}` gives ab and ac."""
    parts = re.split(r"\{(.*?)\}", pattern)
    return map("".join, product(*(p.split(",") if i % 2 else [p] for i, p in enumerate(parts))))


def essence(name: str) -> str:
    """What is left of a name without its vendor, version, type suffix, case and underscores."""
    name = re.sub(r"_v\d(?=_|$)", "", name)
    name = re.sub(r"(_t|_st|_enum|_union)$", "", name)
    return PREFIX.sub(r"\1", name).lower().replace("_", "")


def category(declaration: Declaration) -> str:
    return "constant" if declaration.kind in ("define", "numeric_literal") else declaration.kind


class Targets:
    """The names of one family of ROCm headers, and the curated rules that lead to them."""

    def __init__(self, declared: dict[str, Declaration], prefix: str, rules: str) -> None:
        self.declared = declared
        self.prefix = prefix
        self.rules = [(re.compile(row[0]), row[1]) for row in curated_rows(rules)]
        self.by_essence: dict[str, list[str]] = defaultdict(list)
        for name in declared:
            if re.match(rf"(__|make_)?{prefix}", name, re.I):
                self.by_essence[essence(name)].append(name)

    def find(self, cuda: str, declaration: Declaration) -> str:
        """The first rule whose result exists wins; "-" as a result rules a name out."""
        for pattern, replacement in self.rules:
            if match := pattern.fullmatch(cuda):
                if replacement == "-":
                    return ""
                guess = match.expand(replacement)
                if guess in self.declared or guess.startswith("="):
                    return guess.removeprefix("=")
                if found := self.nearest(guess, declaration):
                    return found
        return self.nearest(cuda, declaration) or (cuda if cuda in self.declared else "")

    def nearest(self, name: str, declaration: Declaration) -> str:
        if not PREFIX.match(name):
            return ""
        swapped = PREFIX.sub(rf"\g<1>{self.prefix}", name).lower()

        is_driver_type = bool(re.match("CU[a-z]", name))
        is_handle = name.endswith("_t") or (is_driver_type and "_" not in name)

        def distance(candidate: str) -> tuple[bool | str, ...]:
            return (
                category(self.declared[candidate]) != category(declaration),
                candidate.lower() != swapped or is_handle and is_driver_type,
                candidate.isupper(),
                bool(re.search(r"_v\d", candidate)),
                candidate.endswith("_t") != is_handle,
                candidate,
            )

        # A macro may stand for a function, but a type never does.
        fitting = [
            candidate
            for candidate in self.by_essence[essence(name)]
            if {declaration.kind, self.declared[candidate].kind} != {"type", "function"}
            and {declaration.kind, self.declared[candidate].kind} != {"type", "numeric_literal"}
        ]
        return min(fitting, key=distance, default="")
