"""Translated PTX and WMMA, compiled for AMD GPUs and simulated, against an H100's records.

To record them again, build with nvcc what ptx_program.py prints, and data/ptx/wmma.cu, and save
their output in data/ptx/instructions.txt and data/ptx/wmma.txt.
"""

import math
import platform
import struct
import unittest

from fixtures import DATA
from harness import BUILD, HIP_CLANG, HIPCC_CPU, NOT_X86_64, SYSROOT, Case, needs, needs_rocm
from ptx_program import all_cases, program

PTX = DATA / "ptx"
HIPSIM = BUILD / "bin/hipsim"
LINK = (f"-L{SYSROOT}/usr/lib/x86_64-linux-gnu", "-lamdhip64", "-Wl,--allow-shlib-undefined")
STRICT = ("-Wall", "-Werror", "-Wno-unused-result", "-Wno-unused-value")
PROGRAMS = sorted(path for path in PTX.glob("*.cu") if "// prints:" in path.read_text())

# p[0] + p[1] wraps around before the chain begins, so the chain carries nothing out.
WRAPPED_TERM = """#include <cstdio>
__global__ void chain(unsigned* p) {
  p += threadIdx.x;
  asm("add.cc.u32 %0, %3, %4; addc.cc.u32 %1, %5, 0; addc.u32 %2, 0, 0;"
      : "=&r"(p[4]), "=&r"(p[5]), "=&r"(p[6]) : "r"(p[2]), "r"(p[3]), "r"(p[0] + p[1]));
}
int main() {
  unsigned* p;
  cudaMallocManaged(&p, 7 * sizeof(unsigned));
  for (int i = 0; i < 4; ++i) p[i] = 0x80000001;
  chain<<<1, 1>>>(p);
  cudaDeviceSynchronize();
  printf("%u %u %u", p[4], p[5], p[6]);
}
"""


def numbers_in(word, kind):
    formats = {"f32": "<f4x", "f64": "<d", "f16x2": "<2e4x"}
    return struct.unpack(formats[kind], int(word, 16).to_bytes(8, "little"))


def is_close(case, recorded, ours):
    """Within the error that PTX allows an approximate instruction."""
    if math.isnan(recorded):
        return math.isnan(ours)
    relative, absolute = 2**-21, 2**-149
    if case.outputs == ["f16x2"]:
        relative, absolute = 2**-9, 2**-24
    elif case.outputs == ["f64"]:
        relative, absolute = (2**-19 if "ftz" in case.text else 2**-51), 0
    elif case.text.startswith("tanh"):
        relative = 2**-11
    elif case.text.startswith(("sin", "cos", "lg2")):
        absolute = 2**-20
    return math.isclose(recorded, ours, rel_tol=relative, abs_tol=absolute)


def agrees(case, recorded, ours):
    if not case.is_approximate:
        return recorded == ours
    values = [
        [number for word in line.split() for number in numbers_in(word, case.outputs[0])]
        for line in (recorded, ours)
    ]
    return all(is_close(case, *pair) for pair in zip(*values, strict=True))


@needs_rocm
@unittest.skipUnless(platform.machine() == "x86_64", NOT_X86_64)
class Simulated(Case):
    target = "gfx90a"
    compiler = (HIP_CLANG, "-O1", *STRICT)

    def output_of(self, name, text):
        self.write("in/harness.h", (PTX / "harness.h").read_text())
        self.write(f"in/{name}", text)
        self.hipify("in", "-o-dir", "out", "--Werror")
        environment = {"ARCH": self.target}
        self.command(*self.compiler, f"out/{name}", *LINK, "-o", "a", env=environment)
        return self.command(HIPSIM, "./a").stdout

    def check_instructions(self):
        cases = all_cases()
        recorded = (PTX / "instructions.txt").read_text().splitlines()
        printed = self.output_of("all.cu", program(cases)).splitlines()
        rows = zip(cases, recorded, printed, strict=True)
        self.assertEqual([row[0].text for row in rows if not agrees(*row)], [])

    def check_wmma(self):
        printed = self.output_of("wmma.cu", (PTX / "wmma.cu").read_text())
        self.assertEqual(printed.splitlines(), (PTX / "wmma.txt").read_text().splitlines())


class Instructions(Simulated):
    def test_each_gives_what_an_h100_did(self):
        self.check_instructions()

    def test_a_term_that_has_wrapped_around_adds_no_carry(self):
        self.assertEqual(self.output_of("a.cu", WRAPPED_TERM), "2 3 0")

    def test_wmma_holds_and_gives_what_an_h100_did(self):
        self.check_wmma()

    def test_programs_print_what_an_h100_did(self):
        self.assertEqual(len(PROGRAMS), 4)
        for path in PROGRAMS:
            with self.subTest(path.name):
                printed = self.output_of("a.cu", path.read_text())
                self.assertIn(f"// prints: {printed.strip()}\n", path.read_text())
                self.hipify("--check", "out/a.cu")


@needs("hipcc")
class WithTheSystemsHipcc(Simulated):
    compiler = ("hipcc", "-w", "-std=c++17", "-O3", "--offload-arch=gfx906")

    def test_instructions_on_gfx906(self):
        self.check_instructions()


class OnGfx906(Simulated):
    target = "gfx906"
    compiler = (HIP_CLANG, "-O3", *STRICT)

    def test_instructions(self):
        self.check_instructions()

    def test_wmma(self):
        self.check_wmma()


@needs(HIPCC_CPU)
class OnTheCpu(Case):
    def test_programs_print_what_an_h100_did(self):
        for path in (PTX / "statements.cu", PTX / "library-wmma-product.cu"):
            with self.subTest(path.name):
                self.hipify(path, "--Werror", "-o", "a.hip")
                self.command(HIPCC_CPU, "a.hip", "-o", "a")
                printed = self.command("./a", env={"HIP_CPU_DEVICE": "mi250x"}).stdout
                self.assertIn(f"// prints: {printed.strip()}\n", path.read_text())
