"""The prebuilt runtime and the headers serve a login node with g++ 8 and glibc 2.17."""

import platform
import unittest

from fixtures import DATA, CpuCase
from harness import NOT_X86_64, TOOLS, needs

OLD_GCC = TOOLS / "old-gcc/bin/x86_64-conda-linux-gnu-g++"


@unittest.skipUnless(platform.machine() == "x86_64", NOT_X86_64)
@needs(OLD_GCC)
class OldCompiler(CpuCase):
    def test_conforms(self):
        for name in ("language", "arithmetic", "blas"):
            source = DATA / "conformance" / f"{name}.cu"
            program = self.build(source, HIPCC_CPU_CXX=str(OLD_GCC))
            result = self.execute(program, HIP_CPU_DEVICE="a100")
            self.assert_prints(result, source.with_suffix(".expected").read_text())
