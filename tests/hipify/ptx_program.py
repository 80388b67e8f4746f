"""Prints the CUDA program that runs each of the PTX cases. Its output on a GPU is the record."""

import sys

from ptx_cases import FAMILIES

CASES_PER_KERNEL = 40
ADDRESSES = {"global": "l", "generic": "l", "shared": "r", "shared64": "l"}
TYPES = {"h": "uint16_t", "r": "uint32_t", "l": "uint64_t", "f": "float", "d": "double"}
FLOATS = ("f16", "bf16", "f16x2", "bf16x2", "f32", "f64")


def constraint_of(kind):
    if kind in ("f32", "angle", "neat_f"):
        return "f"
    if kind in ("f64", "tiny"):
        return "d"
    return "l" if kind.endswith("64") else "h" if kind.endswith(("8", "16")) else "r"


def input_of(kind, slot):
    if kind in ADDRESSES:
        return f'"{ADDRESSES[kind]}"(in.{kind})'
    constraint = constraint_of(kind)
    is_integer = kind[0] in "usb" and kind[1:].isdigit()
    pool = f"i{max(int(kind[1:]), 16)}" if is_integer else kind
    return f'"{constraint}"(in.get<{TYPES[constraint]}>(Pool::{pool}, {slot}))'


def code_of(number, case):
    declarations, outputs, result = "", [], "0"
    for n, kind in enumerate(case.outputs):
        declarations += f"{TYPES[constraint_of(kind)]} d{n}; "
        outputs.append(f'"=&{constraint_of(kind)}"(d{n})')
        bits = f"bits_{kind}(d{n})" if kind in FLOATS else f"d{n}"
        result = f"mix({result}, {bits})" if n else bits
    inputs = [input_of(kind, slot) for slot, kind in enumerate(case.inputs)]
    operands = f'{", ".join(outputs)} : {", ".join(inputs)} : "memory"'
    return (
        f"    case {number}: {{ {declarations}\n"
        f'      asm volatile("{case.text}" : {operands});\n'
        f"      return {result}; }}\n"
    )


def all_cases():
    return [case for family in FAMILIES for case in family()]


def program(cases):
    text, launches = '#include "harness.h"\n', ""
    for first in range(0, len(cases), CASES_PER_KERNEL):
        group = cases[first : first + CASES_PER_KERNEL]
        text += (
            f"struct From{first} {{ __device__ static uint64_t run(int n, const Inputs& in) {{\n"
            f"  switch (n) {{\n{''.join(code_of(n, case) for n, case in enumerate(group))}"
            "  }\n  return 0;\n} };\n"
        )
        modes = "".join("~" if case.is_approximate else "=" for case in group)
        launches += f'  harness.run<From{first}>("{modes}");\n'
    return f"{text}int main() {{\n  Harness harness;\n{launches}}}\n"


if __name__ == "__main__":
    sys.stdout.write(program(all_cases()))
