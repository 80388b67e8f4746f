"""Reads a vendor's declarations through Clang, with types in a spelling that both vendors share."""

import re
import subprocess
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from clang.cindex import Cursor, CursorKind, Diagnostic, Index, TranslationUnit, Type, TypeKind
from libraries import LIBRARIES
from releases import Release

CUDA_HEADERS = (
    "cuda_runtime.h cuda.h cuda_profiler_api.h nvrtc.h cuComplex.h cuda_fp16.h cuda_bf16.h "
    "cuda_fp8.h cublas_v2.h cublasLt.h curand.h curand_kernel.h cufftXt.h cusparse.h cusolverDn.h "
    "cusolverSp.h cusolverRf.h cudnn.h nccl.h nvtx3/nvToolsExt.h"
)
# nvcc's own view of the device functions. Clang's wrapper for CUDA would replace them with its own.
CUDA_FLAGS = "-x cuda --cuda-host-only -nocudainc -nocudalib -D__CUDACC__ -D__CUDA_ARCH__=900"
SIGNED = {"CHAR_S", "SCHAR", "SHORT", "INT", "LONG", "LONGLONG", "INT128"}
UNSIGNED = {"CHAR_U", "UCHAR", "USHORT", "UINT", "ULONG", "ULONGLONG", "UINT128"}
TYPE_DECLARATIONS = {
    f"{kind}_DECL" for kind in ["STRUCT", "UNION", "CLASS", "ENUM", "TYPEDEF", "TYPE_ALIAS"]
}
SIDES = {CursorKind.CUDAHOST_ATTR: "host", CursorKind.CUDADEVICE_ATTR: "device"}


@dataclass(frozen=True)
class Overload:
    result: str
    parameters: tuple[str, ...]
    required: int  # The others have defaults.
    sides: frozenset[str]

    def __str__(self) -> str:
        sides = "" if self.sides == {"host"} else " on " + ", ".join(sorted(self.sides))
        return f"{self.result}({', '.join(self.parameters)}){sides}"


@dataclass
class Enum:
    names: list[str]  # Its tag, if it has one, and its typedefs.
    values: dict[str, int]


@dataclass
class Headers:
    functions: dict[str, list[Overload]] = field(default_factory=lambda: defaultdict(list))
    types: dict[str, str] = field(default_factory=dict)
    members: dict[str, dict[str, str]] = field(default_factory=lambda: defaultdict(dict))
    enums: list[Enum] = field(default_factory=list)
    values: dict[str, int] = field(default_factory=dict)
    variables: list[str] = field(default_factory=list)


def spelled(type_: Type) -> str:
    """Tags stand in <>, integers go by their size, and T is whatever a template leaves open."""
    type_ = type_.get_canonical()
    if "type-parameter" in type_.spelling:
        return "T"
    if type_.kind == TypeKind.LVALUEREFERENCE:
        return spelled(type_.get_pointee())
    if type_.kind in (TypeKind.POINTER, TypeKind.INCOMPLETEARRAY):
        target = type_.get_pointee() if type_.kind == TypeKind.POINTER else type_.element_type
        is_const = type_.spelling.startswith("const ") and target.kind != TypeKind.POINTER
        return f"{'const ' if is_const or target.is_const_qualified() else ''}{spelled(target)}*"
    if type_.kind == TypeKind.CONSTANTARRAY:
        return f"{spelled(type_.element_type)}[{type_.element_count}]"
    if type_.kind == TypeKind.FUNCTIONPROTO:
        return f"{spelled(type_.get_result())}({', '.join(map(spelled, type_.argument_types()))})"
    if type_.kind in (TypeKind.RECORD, TypeKind.ENUM):
        name = type_.get_declaration().type.spelling
        return "<unnamed>" if "(" in name else f"<{re.sub(r'[<>, ]+', '_', name)}>"
    if type_.kind.name in SIGNED | UNSIGNED:
        return f"{'u' if type_.kind.name in UNSIGNED else ''}int{8 * type_.get_size()}"
    return str(type_.spelling.removeprefix("const "))


def overload_of(function: Cursor) -> Overload:
    children = list(function.get_children())
    parameters = [c for c in children if c.kind == CursorKind.PARM_DECL]
    types = tuple(re.sub(r"\[\d+\]$", "*", spelled(p.type)) for p in parameters)
    optional = sum(
        p.type.get_canonical().kind != TypeKind.CONSTANTARRAY
        and any(c.kind.is_expression() for c in p.get_children())
        for p in parameters
    )
    sides = frozenset(SIDES[c.kind] for c in children if c.kind in SIDES) or frozenset({"host"})
    return Overload(spelled(function.result_type), types, len(types) - optional, sides)


def members_of(record: Type, prefix: str = "") -> dict[str, str]:
    """With those of its bases, and of unnamed structures under their paths."""
    found: dict[str, str] = {}
    for base in record.get_canonical().get_bases():
        found |= members_of(base.type, prefix)
    for member in record.get_canonical().get_fields():
        if not member.spelling.isidentifier():
            found |= members_of(member.type, prefix)
        elif member.access_specifier.name == "PUBLIC":
            found[prefix + member.spelling] = spelled(member.type)
            if spelled(member.type) == "<unnamed>":
                found |= members_of(member.type, f"{prefix}{member.spelling}.")
    return found


def add_type(headers: Headers, enums: dict[str, Enum], declaration: Cursor) -> None:
    type_, name = declaration.type.get_canonical(), declaration.spelling
    if name.isidentifier():
        headers.types[name] = spelled(type_)
    if type_.kind == TypeKind.RECORD and type_.get_size() > 0:
        headers.members[spelled(type_)] = members_of(type_)
    if type_.kind == TypeKind.ENUM:
        constants = type_.get_declaration().get_children()
        values = {c.spelling: c.enum_value for c in constants if c.kind.is_declaration()}
        headers.values |= values
        names = enums.setdefault(spelled(type_), Enum([], values)).names
        if name.isidentifier() and name not in names:
            names.append(name)


def read(source: str, flags: list[str], folder: Path) -> Headers:
    resources = subprocess.check_output(["clang-22", "-print-resource-dir"], text=True)
    unit = Index.create().parse(
        "headers.cu",
        [*flags, f"-resource-dir={resources.strip()}", "-std=c++17", "-ferror-limit=0", "-w"],
        [("headers.cu", source)],
        TranslationUnit.PARSE_SKIP_FUNCTION_BODIES,
    )
    # Lesser errors are expected: CUDA declares the C library's functions again, for the device.
    for diagnostic in unit.diagnostics:
        if diagnostic.severity == Diagnostic.Fatal:
            raise SystemExit(f"{folder}: {diagnostic}")
    headers = Headers()
    enums: dict[str, Enum] = {}
    pending = list(unit.cursor.get_children())
    for cursor in pending:
        is_unnamed_namespace = cursor.kind == CursorKind.NAMESPACE and cursor.is_anonymous()
        if cursor.kind == CursorKind.LINKAGE_SPEC or is_unnamed_namespace:
            pending += cursor.get_children()
        elif cursor.kind in (CursorKind.FUNCTION_DECL, CursorKind.FUNCTION_TEMPLATE):
            if (overload := overload_of(cursor)) not in headers.functions[cursor.spelling]:
                headers.functions[cursor.spelling].append(overload)
        elif cursor.kind == CursorKind.VAR_DECL:
            headers.variables.append(cursor.spelling)
        elif cursor.kind.name in TYPE_DECLARATIONS:
            add_type(headers, enums, cursor)
    headers.enums = [enum for enum in enums.values() if enum.names]
    return headers


def includes(headers: str) -> str:
    return "".join(f"#if __has_include(<{h}>)\n#include <{h}>\n#endif\n" for h in headers.split())


def read_cuda(toolkit: Path) -> Headers:
    folders = [f"-isystem{toolkit}/include{below}" for below in ("", "/cccl")]
    source = "#include <cuda_runtime.h>\n" + includes(CUDA_HEADERS)
    return read(source, [*CUDA_FLAGS.split(), *folders], toolkit)


def read_rocm(rocm: Release) -> Headers:
    headers = " ".join(library.hip_headers for library in LIBRARIES if library.name != "cub")
    flags = [*rocm.flags(), "--cuda-host-only", "-DHIPBLAS_USE_HIP_HALF"]
    found = read(rocm.includes(dict.fromkeys(headers.split())), flags, rocm.folder)
    # Under HIPBLAS_V2, a macro turns each such name into its second version.
    for name in [name for name in found.functions if re.match(r"hipblas\w+_v2", name)]:
        found.functions[name.replace("_v2", "")] = found.functions[name]
    return found
