"""What our headers declare at global scope is what ROCm's and CUDA's do, as Clang reads them.

That covers enumerators, constants, structures and functions, in every header that is installed.
data/real_headers.tsv lists the differences that are meant.
"""

import importlib.util
import re
import sys
import unittest
from dataclasses import replace
from pathlib import Path

from fixtures import DATA
from harness import BUILD, ROOT, SYSROOT, needs, needs_rocm, run

# Debian installs Clang's bindings for its own Python only, and they are plain Python.
sys.path += [str(ROOT / "hipify/mappings/derive"), "/usr/lib/python3/dist-packages"]
HAS_BINDINGS = importlib.util.find_spec("clang") is not None
if HAS_BINDINGS:
    from compare import Comparison
    from headers import CUDA_FLAGS, includes, read
    from releases import Release

INCLUDE = BUILD / "lib/hipcc-cpu/include"
HIPBLAS_FLAGS = ["-DHIPBLAS_V2", "-DHIPBLAS_USE_HIP_HALF"]
C_LIBRARY = "assert.h float.h limits.h math.h stdint.h stdio.h stdlib.h string.h time.h"


def public_headers(dialect, real_folders):
    """Those of this dialect, apart from any whose library is not installed."""
    paths = (path for path in INCLUDE.rglob("*.h*") if path.parent.name != "hipcpu")
    names = (str(p.relative_to(INCLUDE)) for p in paths if f"{dialect}_dialect.h" in p.read_text())
    return sorted(name for name in names if any((real / name).exists() for real in real_folders))


def measurements(ours):
    """Constant expressions for the values and layouts, which a declaration alone does not show."""
    text = "".join(path.read_text() for path in INCLUDE.rglob("*.h"))
    macros = re.findall(r"^#define ((?:hip|cu|HIP|CU)(?!CPU)\w+) ", text, re.MULTILINE)
    found = {*macros, *ours.variables}
    for name, type_ in ours.types.items():
        if members := ours.members.get(type_):
            found |= {f"sizeof({name})", f"alignof({name})"}
            found |= {f"__builtin_offsetof({name}, {member})" for member in members}
    return sorted(found)


def probes(expressions):
    """An enumerator holds each one's bits. It stays zero if the expression does not compile."""
    return "".join(
        f"enum Probe{i} : long {{ probe{i} = ~__builtin_bit_cast(long, double({expression})) }};\n"
        for i, expression in enumerate(expressions)
    )


def accepts(comparison, ours, theirs):
    """Whether a call that fits our overload exactly fits theirs, and has the same type."""
    pairs = zip((ours.result, *ours.parameters), (theirs.result, *theirs.parameters), strict=False)
    return theirs.required <= len(ours.parameters) <= len(theirs.parameters) and all(
        "T" in pair or comparison.is_same(*pair) for pair in pairs
    )


def forms_of(overload):
    """Wavefront functions take the caller's line as a last, optional parameter."""
    yield overload
    if overload.required < len(overload.parameters) and overload.parameters[-1] == "int32":
        yield replace(overload, parameters=overload.parameters[:-1])


def function_differences(ours, real):
    comparison = Comparison(ours, real, {})
    for name, overloads in ours.functions.items():
        theirs = real.functions.get(name) or real.functions.get(f"{name}_v2", [])
        for overload in overloads if not name.startswith(("hipcpu_", "operator")) else []:
            if not any(accepts(comparison, f, t) for f in forms_of(overload) for t in theirs):
                candidates = " or ".join(map(str, theirs)) or "absent"
                yield f"function {name}: {overload}, not {candidates}"


def type_differences(ours, real):
    comparison = Comparison(ours, real, {})
    for name, type_ in ours.types.items():
        if name not in real.types:
            yield f"type {name}: absent"
        elif "<" not in type_ and type_ != real.types[name]:
            yield f"type {name}: {type_}, not {real.types[name]}"
        elif type_ in ours.members:
            theirs = real.members[real.types[name]]
            for change in comparison.of_members(name, ours.members[type_], theirs):
                yield f"member {change.name}: {change.cuda}, not {change.rocm or 'absent'}"


def value_differences(ours, real, expressions):
    for name, value in ours.values.items():
        if not name.startswith("probe") and real.values.get(name) != value:
            yield f"enumerator {name}: {value}, not {real.values.get(name, 'absent')}"
    for i, expression in enumerate(expressions):
        value, theirs = ours.values.get(f"probe{i}"), real.values.get(f"probe{i}")
        if value and value != theirs:
            yield f"value {expression}: {'differs' if theirs else 'absent'}"


@unittest.skipUnless(HAS_BINDINGS, "not installed: python3-clang")
@needs("clang-22")
class RealHeaders(unittest.TestCase):
    maxDiff = None

    def compare(self, dialect, runtime, real_folders, real_flags):
        source = includes(" ".join([runtime, *public_headers(dialect, real_folders), C_LIBRARY]))
        real_flags = [*real_flags, *(f"-isystem{folder}" for folder in real_folders)]
        flags = ["-xc++", f"-isystem{INCLUDE}", "-includehipcpu/prelude.h"]
        flags += ["-D__HIP_CPU_CUDA__"] if dialect == "cuda" else HIPBLAS_FLAGS
        # The driver takes these words out of a source.
        markers = "".join(f"#undef {m}\n#define {m}\n" for m in ("__host__", "__device__"))
        expressions = measurements(read(markers + source, flags, INCLUDE))
        source += probes(expressions)
        ours, real = read(markers + source, flags, INCLUDE), read(source, real_flags, INCLUDE)
        self.assertIn(f"{dialect}Malloc", ours.functions)
        self.assertIn(f"{dialect}StreamNonBlocking", expressions)

        found = [
            *function_differences(ours, real),
            *type_differences(ours, real),
            *value_differences(ours, real, expressions),
        ]
        rows = (line.split("\t") for line in (DATA / "real_headers.tsv").read_text().splitlines())
        meant = re.compile("|".join(f"(?:{row[1]})" for row in rows if row[0] == dialect))
        self.assertEqual("\n".join(line for line in found if not meant.match(line)), "")

    @needs_rocm
    def test_hip_is_rocm(self):
        rocm = SYSROOT / "usr"
        flags = [*Release("6.4", rocm).flags(), "--cuda-host-only", *HIPBLAS_FLAGS]
        flags.append("-DHIP_ENABLE_WARP_SYNC_BUILTINS")
        self.compare("hip", "hip/hip_runtime.h", [rocm / "include"], flags)

    @needs("nvcc")
    def test_cuda_is_cuda(self):
        settings = run("nvcc", "--dryrun", "-E", "-x", "cu", "/dev/null").stderr
        include = Path(re.search(r'INCLUDES="-I([^"]+)"', settings)[1])
        self.compare("cuda", "cuda_runtime.h", [include, include / "cccl"], CUDA_FLAGS.split())
