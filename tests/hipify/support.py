"""What the tests of the built hipify-cpp share."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DATA = ROOT / "tests/hipify/data"
BUILD = Path(os.environ["HIPLAB_BUILD"])
HIPIFY = BUILD / "bin/hipify-cpp"
SYSROOT = Path(os.environ.get("HIPLAB_ROCM_SYSROOT", ROOT / "build/tools/rocm"))
HIP_CLANG = SYSROOT / "bin/hip-clang"

os.environ["XDG_CACHE_HOME"] = str(BUILD / "test-cache")

needs_rocm = unittest.skipUnless(HIP_CLANG.exists(), "no ROCm 6.4: run scripts/tools/rocm")

MARK = "// Translated from CUDA by hipify-cpp.\n"
RUNTIME = "#include <hip/hip_runtime.h>\n"
CUDA = "void release(void* p) { cudaFree(p); }\n"
HIP = RUNTIME + "void release(void* p) { hipFree(p); }\n"
LACKING = "void forget() { cudaCtxResetPersistingL2Cache(); }\n"


class Scratch(unittest.TestCase):
    """Each test runs in an empty folder of its own."""

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="hipify-test-")).resolve()
        self.addCleanup(shutil.rmtree, self.folder)

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    def read(self, name):
        return (self.folder / name).read_text()

    def command(self, *words, status=0, **options):
        options = {
            "stdout": subprocess.PIPE,
            "stderr": subprocess.PIPE,
            "cwd": self.folder,
            **options,
        }
        done = subprocess.run(
            list(map(str, words)), text=True, errors="replace", timeout=1500, **options
        )
        self.assertEqual(done.returncode, status, f"{done.stdout}\n{done.stderr}"[-4000:])
        return done

    def hipify(self, *words, **options):
        return self.command(HIPIFY, *words, **options)
