#!/usr/bin/env python3
"""Compares CUDA's device functions on an NVIDIA GPU with their translations in hipsim.

device_functions.py write CUDA_INCLUDE cuda    writes and builds cuda.cu, which calls them all
device_functions.py port cuda.cu hip           translates it, and builds what HIP has
device_functions.py compare cuda.txt hip.txt   compares the two programs' outputs
"""

import argparse
import math
import re
import shlex
import struct
import subprocess
from pathlib import Path

HEADERS = [
    "crt/math_functions.h",
    "crt/device_functions.h",
    "crt/device_double_functions.h",
    "sm_20_intrinsics.h",
    "sm_32_intrinsics.h",
    "sm_61_intrinsics.h",
    "cuda_fp16.h",
    "cuda_bf16.h",
]
# The letter that stands for each type in the output.
KINDS = {"float": "f", "double": "d", "__half": "h", "__nv_bfloat16": "b"}
KINDS |= {"__half2": "H", "__nv_bfloat162": "B", "float2": "F"}
KINDS |= dict.fromkeys(["bool", "int", "unsigned", "short", "unsigned short"], "i")
KINDS |= dict.fromkeys(["long", "long long", "unsigned long long"], "i")
# These depend on other threads or on time, or take as long as their argument says.
IMPURE = re.compile(r"sync|clock|ballot|shfl|^__(all|any)$|^[jy]nf?$|^operator")
KERNEL = r"\bkernel\d+\b"
DECLARATION = re.compile(r"^[^#/*\n(]*?\b(\w+)\(([\w\s,]+)\)[\w ]*;", re.MULTILINE)
# CUDA's documented error and that of ROCm's device libraries, together, for the usual function.
TOLERATED_ULPS = 8

PROGRAM = """#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cmath>
#include <cstdio>
#include <cstring>

typedef unsigned long long Bits;
const int kCount = 256;
Bits *in, *out;

Bits randomBits(int seed) {
  Bits x = (seed + 1) * 0x9e3779b97f4a7c15;
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  return x ^ x >> 27;
}
template <typename T> __host__ __device__ Bits bitsOf(T value) {
  Bits bits = 0;
  memcpy(&bits, &value, sizeof value);
  return bits;
}
template <typename T> __device__ T argument(const Bits* in, int position) {
  T value;
  memcpy(&value, &in[position * kCount + threadIdx.x], sizeof value);
  return value;
}
Bits sample(char kind, int position, int i) {
  const double edges[] = {0, -0.0, 1, -1, 0.5, -2.5, 1e-40, INFINITY, -INFINITY, NAN, 3e9, -3e19};
  const int edge = position == 0 ? i %% 12 : position == 1 ? i / 12 %% 12 : i * 7 %% 11;
  const Bits bits = randomBits(position * kCount + i);
  const double x = i < 144 ? edges[edge] : std::ldexp(int(bits), int(bits >> 32 & 15) - 38);
  const Bits whole[] = {0, 1, 2, 31, 32, 33, ~0ULL, ~1ULL, 1ULL << 31, ~0U >> 1, 1ULL << 63, 255};
  if (kind == 'i') return i < 144 ? whole[edge] : bits;
  if (kind == 'd') return bitsOf(x);
  const Bits single = bitsOf(float(x));
  if (kind == 'f') return single;
  if (kind == 'F') return single | bitsOf(float(int(bits) / 1e7)) << 32;
  const Bits other = kind < 'a' ? bits >> 48 << 16 : 0;
  if (kind == 'b' || kind == 'B') return single >> 16 | other;
  const int exponent = int(single >> 23 & 255) - 112;
  const Bits size = x != x ? 0x7e00 : exponent > 30 ? 0x7c00 : exponent < 1 ? x != 0
                                                     : exponent << 10 | (single >> 13 & 1023);
  return (single >> 16 & 0x8000) | size | other;
}
void prepare(const char* kinds) {
  for (int i = 0; i < kCount * int(strlen(kinds)); ++i)
    in[i] = sample(kinds[i / kCount], i / kCount, i %% kCount);
}
void print(const char* name, char result, const char* kinds) {
  cudaDeviceSynchronize();
  printf("%%s %%c %%s", name, result, kinds);
  for (int i = 0; i < kCount; ++i) {
    printf(" %%llx", out[i]);
    for (int k = 0; kinds[k]; ++k) printf(",%%llx", in[k * kCount + i]);
  }
  printf("\\n");
}

%s
int main() {
  cudaMallocManaged(&in, 4 * kCount * sizeof(Bits));
  cudaMallocManaged(&out, kCount * sizeof(Bits));
%s}
"""


def type_in(text: str, has_name: bool) -> str:
    words = [word for word in text.split() if word not in ("const", "signed", "extern")]
    if has_name and len(words) > 1 and words[-1] not in ("int", "long", "short"):
        words.pop()
    words = [word for word in words if not re.match(r"__\w+__$|__\w+_DECL|__DEVICE", word)]
    return " ".join(words[:-1] if len(words) > 1 and words[-1] == "int" else words)


def write(include: Path, source: Path) -> None:
    functions = {}
    for header in HEADERS:
        for match in DECLARATION.finditer((include / header).read_text()):
            result = type_in(match[0][: match.start(1) - match.start()], has_name=False)
            parameters = tuple(type_in(text, has_name=True) for text in match[2].split(","))
            known = all(kind in KINDS for kind in (result, *parameters))
            if known and not IMPURE.search(match[1]):
                functions[match[1], parameters] = result
    kernels, calls = "", ""
    for i, ((name, parameters), result) in enumerate(functions.items()):
        arguments = ", ".join(f"argument<{kind}>(in, {k})" for k, kind in enumerate(parameters))
        call = f"out[threadIdx.x] = bitsOf<{result}>({name}({arguments}));"
        kernels += f"__global__ void kernel{i}(const Bits* in, Bits* out) {{ {call} }}\n"
        kinds = "".join(KINDS[kind] for kind in parameters)
        label = f"{name}({','.join(parameters)})".replace(" ", "_")
        calls += f'  prepare("{kinds}"); kernel{i}<<<1, kCount>>>(in, out); '
        calls += f'print("{label}", \'{KINDS[result]}\', "{kinds}");\n'
    source.write_text(PROGRAM % (kernels, calls))


def build(source: Path, program: Path, command: list[str]) -> None:
    """Leaves out each kernel that does not compile."""
    while True:
        done = subprocess.run([*command, source, "-o", program], capture_output=True, text=True)
        if done.returncode == 0:
            return
        lines = source.read_text().splitlines()
        places = re.findall(re.escape(source.name) + r"[:(](\d+)[:)\d]+ error", done.stderr)
        wrong = "\n".join(lines[int(number) - 1] for number in places)
        missing = set(re.findall(KERNEL, wrong))
        if not missing:
            raise SystemExit(done.stderr)
        print("Left out:", *sorted(set(re.findall(r">\((\w+)\(argument", wrong))))
        source.write_text("\n".join(x for x in lines if not missing & set(re.findall(KERNEL, x))))


def numbers(kind: str, bits: int) -> list[tuple[float, int]]:
    """Each element's value, and its place among the numbers of its type."""
    if kind == "i":
        return [(bits, bits)]
    width = {"d": 64, "f": 32}.get(kind.lower(), 16)
    elements = []
    for part in [bits] if kind.islower() else [bits % 2**width, bits >> width]:
        padded, size = (part << 16, 4) if kind in "bB" else (part, width // 8)
        value = struct.unpack({2: "e", 4: "f", 8: "d"}[size], padded.to_bytes(size, "little"))[0]
        sign = 2 ** (width - 1)
        elements.append((value, part if part < sign else sign - part))
    return elements


def distance(kind: str, first: int, second: int) -> float:
    if kind == "i":
        return 0 if first == second else math.inf
    worst = 0.0
    for (a, place), (b, other) in zip(numbers(kind, first), numbers(kind, second), strict=True):
        if math.isnan(a) or math.isnan(b):
            worst = max(worst, 0 if math.isnan(a) and math.isnan(b) else math.inf)
        else:
            worst = max(worst, abs(place - other))
    return worst


def is_within_bound(name: str, arguments: list[float], ours: float, theirs: float) -> bool:
    """For the functions whose documented bound is not a number of units in the last place."""
    x, error = arguments[0], abs(ours - theirs)
    if re.match(r"ll?r(ound|int)", name):
        return not abs(x) < 2**63  # Undefined.
    if re.match(r"__double2u?int_", name):
        return math.isnan(x)  # Undefined.
    if re.match(r"[jy][01]f?\(float", name):
        return error <= 2.2e-6
    if re.match(r"lgammaf?\(float", name):
        return -10.001 < x < -2.264  # No bound is given between these zeros.
    if re.match(r"__(sin|cos|tan)f", name):
        # An error in the sine and the cosine grows with the tangent's slope.
        slope = 1 + theirs**2 if "tan" in name else 1
        return abs(x) > math.pi or error <= 2**-20 * slope
    if name.startswith("__tanhf"):
        return error <= 2**-11 * abs(theirs)
    if name.startswith("__powf") and 0 < x < math.inf:
        # It is exp2f(y * __log2f(x)), and the logarithm is right to about 2 ** -22.
        exponent = abs(arguments[1]) * max(1, abs(math.log2(x)))
        return error <= 2**-21 * (1 + exponent) * abs(theirs)
    return False


def shown(kind: str, bits: int) -> str:
    return (
        hex(bits) if kind == "i" else "/".join(f"{value:.9g}" for value, _ in numbers(kind, bits))
    )


def compare(nvidia: Path, simulated: Path) -> None:
    theirs = {line.split()[0]: line.split()[3:] for line in nvidia.read_text().splitlines()}
    counts = {"equal": 0, "close": 0, "different": 0}
    for line in simulated.read_text().splitlines():
        name, kind, kinds, *samples = line.split()
        allowed = 0 if re.search(r"_r[nzud]\(", name) else TOLERATED_ULPS
        worst, beyond = 0.0, []
        for ours, other in zip(samples, theirs[name], strict=True):
            result, *arguments = (int(word, 16) for word in ours.split(","))
            expected = int(other.split(",")[0], 16)
            worst = max(worst, distance(kind, result, expected))
            values = [numbers(*pair)[0][0] for pair in zip(kinds, arguments, strict=True)]
            results = numbers(kind, result)[0][0], numbers(kind, expected)[0][0]
            if distance(kind, result, expected) > allowed and not is_within_bound(
                name, values, *results
            ):
                inputs = ", ".join(map(shown, kinds, arguments))
                beyond.append(f"({inputs}) is {shown(kind, result)}, not {shown(kind, expected)}")
        counts["different" if beyond else "close" if worst else "equal"] += 1
        if beyond:
            print(f"{name}: {len(beyond)} of {len(samples)} differ: {beyond[-1]}")
    print(counts)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("step", choices=("write", "port", "compare"))
    parser.add_argument("paths", type=Path, nargs=2)
    parser.add_argument("--nvcc", default="nvcc -arch=sm_90")
    parser.add_argument("--translator", default="hipify-cpp")
    parser.add_argument("--compiler", default="hipcc --offload-arch=gfx90a")
    options = parser.parse_args()
    first, second = options.paths
    if options.step == "write":
        write(first, second.with_suffix(".cu"))
        build(second.with_suffix(".cu"), second, [*shlex.split(options.nvcc), "-w"])
    elif options.step == "port":
        subprocess.run(
            [options.translator, "--quiet-warnings", first, "-o", second.with_suffix(".hip")],
            check=True,
        )
        flags = ["-O2", "-w", "-ferror-limit=0"]
        build(second.with_suffix(".hip"), second, [*shlex.split(options.compiler), *flags])
    else:
        compare(first, second)


if __name__ == "__main__":
    main()
