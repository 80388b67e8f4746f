"""What each release of ROCm declares, as its own compiler's preprocessor sees it."""

import re
import subprocess
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from declarations import Declaration, scan
from naming import curated_rows, expand

USUAL = "6.4"  # kUsualRocm of releases.h.
FLAGS = (
    "-x hip -std=c++17 --offload-arch=gfx90a -nogpulib -D__AMDGCN_WAVEFRONT_SIZE=64 "
    "-DHIPBLAS_V2 -DMIOPEN_BETA_API"
)
# Debian's ROCm 6.4 comes with RCCL 5.4, which says nothing about the RCCL of 6.4.
TOO_OLD = {("6.4", "rccl")}


class Release(NamedTuple):
    version: str
    folder: Path  # Holds include/hip.

    @classmethod
    def parse(cls, given: str) -> "Release":
        version, _, folder = given.partition("=")
        if not re.fullmatch(r"\d+\.\d+", version) or not Path(folder, "include/hip").is_dir():
            raise SystemExit(f"{given}: write a release and its folder, such as 6.4=/opt/rocm")
        return cls(version, Path(folder).resolve())

    def flags(self) -> list[str]:
        return [*FLAGS.split(), f"--rocm-path={self.folder}", f"-isystem{self.folder}/include"]

    def has_header(self, header: str) -> bool:
        return (self.folder / "include" / header).exists()

    def includes(self, headers: Iterable[str]) -> str:
        """Only its own: another ROCm may be installed where the compiler looks next."""
        wanted = ["hip/hip_runtime.h", *filter(self.has_header, headers)]
        return "".join(f"#include <{header}>\n" for header in wanted)


def oldest_first(releases: Iterable[Release]) -> list[Release]:
    return sorted(releases, key=lambda release: [int(n) for n in release.version.split(".")])


def package_of(header: str) -> str:
    return header.partition("/")[0]


@cache
def declared(release: Release, headers: tuple[str, ...]) -> dict[str, Declaration] | None:
    """The names in one package's headers; None if this release's package is not at hand."""
    package = package_of(headers[0])
    listed = [row[1:] for row in curated_rows("unpackaged.tsv") if row[0] == package]
    if listed:
        ours = [row for row in listed if row[0] == release.version]
        return {name: Declaration(kind) for _, kind, names in ours for name in expand(names)}
    if not any(map(release.has_header, headers)) or (release.version, package) in TOO_OLD:
        return None
    command = ["clang++-22", *release.flags(), "-w", "-E", "-dD", "--cuda-device-only", "-"]
    text = subprocess.check_output(command, input=release.includes(headers), text=True)
    parts = re.split(r'^# \d+ "([^"]*)".*$', text, flags=re.MULTILINE)
    files = zip(parts[1::2], parts[2::2], strict=True)
    is_ours = re.compile(rf"{re.escape(str(release.folder))}|.*__clang_hip|<built-in")
    found: dict[str, Declaration] = {}
    scan("".join(part for file, part in files if is_ours.match(file)), found)
    return found


class Family:
    """The headers that stand for one CUDA library, in every release."""

    def __init__(self, releases: list[Release], headers: str, runtime: str) -> None:
        self.releases = releases
        self.packages: dict[str, tuple[str, ...]] = {}
        for header in dict.fromkeys([*runtime.split(), *headers.split()]):
            self.packages[package_of(header)] = (*self.packages.get(package_of(header), ()), header)

    def names(self, release: Release) -> dict[str, Declaration]:
        found: dict[str, Declaration] = {}
        for headers in self.packages.values():
            found = (declared(release, headers) or {}) | found
        return found

    def presence(self, name: str) -> dict[str, bool]:
        """Whether each release has `name`, of those whose package for it was read."""
        for headers in self.packages.values():
            read = {r.version: declared(r, headers) for r in self.releases}
            found = {version: name in names for version, names in read.items() if names is not None}
            if any(found.values()):
                return found
        return {}


def spelled(presence: dict[str, bool]) -> str:
    """Such as "-5.7 6.4 7.2"."""
    return " ".join(version if has else f"-{version}" for version, has in presence.items())
