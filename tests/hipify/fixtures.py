"""Sources that the tests of hipify-cpp share."""

from harness import ROOT

DATA = ROOT / "tests/hipify/data"

MARK = "// Translated from CUDA by hipify-cpp.\n"
RUNTIME = "#include <hip/hip_runtime.h>\n"
CUDA = "void release(void* p) { cudaFree(p); }\n"
HIP = RUNTIME + "void release(void* p) { hipFree(p); }\n"
LACKING = "void forget() { cudaCtxResetPersistingL2Cache(); }\n"
