"""The command, the counters, and the ways in which programs are built."""

import json

from fixtures import HIPSIM, LINK, SimCase
from harness import HIP_CLANG, HIPIFY, SYSROOT, Case, needs

KERNEL = """#include <hip/hip_runtime.h>
__device__ float scaled(float x);
extern "C" __global__ void scale(float* data) { data[threadIdx.x] = scaled(threadIdx.x); }
float last() {
  float *data, result = 0;
  hipMalloc(&data, 256);
  scale<<<1, 64>>>(data);
  hipMemcpy(&result, data + 63, 4, hipMemcpyDeviceToHost);
  hipFree(data);
  return result;
}
"""
EDGES = """#include <climits>
#include <cstdio>
__global__ void edges(int least, float x) {
  printf("%u %.3f %.3f %.3f\\n", __sad(least, INT_MAX, 0), cyl_bessel_i1f(x), cyl_bessel_i1(x),
         cyl_bessel_i1(-1.0));
  printf("%.0e %.0e %.1f %d\\n", __expf(18 * x), __exp10f(8 * x), __log2f(x * -1e-40f),
         ilogbf(sqrtf(x)));
}
int main() {
  edges<<<1, 1>>>(INT_MIN, -5.5f);
  return cudaDeviceSynchronize();
}
"""
FUNCTION = "__attribute__((device)) float scaled(float x) { return 2 * x; }\n"
MAIN = '#include <stdio.h>\nfloat last();\nint main() { printf("%g\\n", last()); }\n'
ROCM_5 = """
int main() {
  hipDeviceProp_t device;
  hipGetDeviceProperties(&device, 0);
  printf("%s %.6s %d %g\\n", device.name, device.gcnArchName, device.warpSize, last());
  fflush(stdout);
  greet<<<1, 1>>>();
  hipDeviceSynchronize();
}
"""
GREET = '__global__ void greet() { printf("hello %d\\n", 5); }\n'
MODULE = """#define __HIP_PLATFORM_AMD__
#include <hip/hip_runtime_api.h>
#include <stdio.h>
int main() {
  hipModule_t module;
  hipFunction_t scale;
  float *data, result = 0;
  void* arguments[] = {&data};
  hipMalloc(&data, 256);
  if (hipModuleLoad(&module, "code") || hipModuleGetFunction(&scale, module, "scale")) return 1;
  hipModuleLaunchKernel(scale, 1, 1, 1, 64, 1, 1, 0, 0, arguments, 0);
  hipMemcpy(&result, data + 63, 4, hipMemcpyDeviceToHost);
  printf("%g %d\\n", result, hipModuleGetFunction(&scale, module, "other") == hipErrorNotFound);
  hipFree(data);
}
"""
COUNTED = """#include <hip/hip_runtime.h>
__global__ void counted(double* data) {
  __shared__ float tile[64 * 32];
  tile[threadIdx.x * 32] = 1;
  __syncthreads();
  if (threadIdx.x < 16) data[threadIdx.x] = fma(data[threadIdx.x], data[threadIdx.x], tile[0]);
}
int main() {
  double* data;
  hipMalloc(&data, 128);
  hipMemset(data, 0, 128);
  counted<<<3, 64>>>(data);
  hipFree(data);
}
"""
APPEND = """#include <cstdio>
__global__ void append(int* count, int* sum) {
  int first;
  if (threadIdx.x % 32 == 0) first = atomicAdd(count, 32);
  atomicAdd(sum, __shfl_sync(~0u, first, 0) + threadIdx.x % 32);
}
int main() {
  int* cells;
  cudaMallocManaged(&cells, 8);
  cells[0] = cells[1] = 0;
  append<<<1, 128>>>(cells, cells + 1);
  cudaDeviceSynchronize();
  printf("%d %d\\n", cells[0], cells[1]);
  cudaFree(cells);
}
"""
DRIVER_NAMES = r"""
#include <hip/hip_runtime.h>
#include <cstdio>
int main() {
  const char *name, *text;
  void* pinned;
  hipDrvGetErrorName(hipErrorOutOfMemory, &name);
  const int refused = hipDrvGetErrorString(hipError_t(998), &text);
  printf("%s %d %d\n", name, refused, hipMemAllocHost(&pinned, 8) + hipHostFree(pinned));
}
"""

DRIVER = """#include <cuda.h>
#include <cuda_profiler_api.h>
#include <cstdio>
__global__ void store(int* cell) { *cell = 7; }
int main() {
  CUcontext context;
  CUdevice device = -1;
  int* cell;
  int errors = cuInit(0) + cuCtxCreate(&context, 0, 1) + cuCtxGetDevice(&device);
  errors += cudaProfilerStart() + cudaMallocHost(&cell, 4);
  store<<<1, 1>>>(cell);
  errors += cuCtxSynchronize();
  errors += cudaProfilerStop();
  printf("%d %d %d\\n", errors, device, *cell);
  cudaFreeHost(cell);
  return cuCtxDestroy(context);
}
"""
RENAMED_DRIVER = """#include <hip/hip_runtime.h>
int main() {
  hipCtx_t context, popped;
  int created, pushed;
  hipCtxCreate(&context, 0, 1), hipGetDevice(&created);
  hipCtxPushCurrent(context), hipGetDevice(&pushed), hipCtxPopCurrent(&popped);
  printf("%d %d %d %s %s\\n", created, pushed, popped == context,
         hipGetErrorName(hipCtxSynchronize()), hipGetErrorName(hipProfilerStart()));
}
"""
RANDOM = """#include <hip/hip_runtime.h>
#include <rocrand/rocrand_kernel.h>
template <typename State>
__host__ __device__ unsigned draw(unsigned sequence) {
  State state;
  rocrand_init(7, sequence, 3, &state);
  return rocrand(&state);
}
__host__ __device__ unsigned drawAll(unsigned i) {
  return draw<rocrand_state_xorwow>(i) ^ draw<rocrand_state_philox4x32_10>(i);
}
__global__ void drawOnDevice(unsigned* out) { out[threadIdx.x] = drawAll(threadIdx.x); }
int main() {
  unsigned* out;
  hipMallocManaged(&out, 400);
  drawOnDevice<<<1, 100>>>(out);
  hipDeviceSynchronize();
  int same = 0;
  for (unsigned i = 0; i < 100; ++i) same += out[i] == drawAll(i) && out[i] != out[(i + 1) % 100];
  printf("%d\\n", same);
  hipFree(out);
}
"""


class Command(Case):
    def test_leaves_other_programs_alone(self):
        done = self.command(
            HIPSIM, "--report=r.json", "sh", "-c", "echo $0; exit 3", "-h", status=3
        )
        self.assertEqual((done.stdout, done.stderr), ("-h\n", ""))
        self.assertEqual(list(self.cwd.iterdir()), [])

    def test_mistakes(self):
        for words, status, message in (
            ([], 2, "name the program"),
            (["--fast", "true"], 2, "no option --fast"),
            (["--device"], 2, "--device needs a value"),
            (["--device", "a100", "true"], 2, "no simulated GPU 'a100'"),
            (["./absent"], 127, "cannot run ./absent"),
        ):
            with self.subTest(words):
                self.assertIn(message, self.command(HIPSIM, *words, status=status).stderr)


class Programs(SimCase):
    def test_relocatable_code_in_a_shared_library(self):
        sources = [self.write("kernel.hip", KERNEL), self.write("function.hip", FUNCTION)]
        flags = ["-O1", "-fgpu-rdc", "-shared", "-fPIC"]
        library = self.build(*sources, *flags, target="gfx906")
        self.command("g++", self.write("main.cpp", MAIN), library, LINK[2], "-o", "main")
        self.assert_prints(self.simulate("./main"), "126\n")

    def test_a_module(self):
        source = self.write("kernel.hip", KERNEL + FUNCTION)
        self.command(HIP_CLANG, "-w", "-O1", "--cuda-device-only", source, "-o", "code")
        include = f"-I{SYSROOT}/usr/include"
        self.command("g++", "-w", include, self.write("main.cpp", MODULE), *LINK, "-o", "main")
        self.assert_prints(self.simulate("./main"), "126 1\n")

    @needs("hipcc")
    def test_the_system_s_own_hipcc(self):
        self.write("old.hip", KERNEL + FUNCTION + GREET + ROCM_5)
        self.command("hipcc", "-w", "--offload-arch=gfx906", "old.hip", "-o", "old")
        output = "AMD Instinct MI50 (simulated) gfx906 64 126\nhello 5\n"
        self.assert_prints(self.simulate("./old"), output)

    @needs(HIPIFY)
    def test_a_translated_shuffle_of_a_value_that_only_one_lane_has_set(self):
        self.hipify(self.write("append.cu", APPEND), "-o", "append.hip")
        self.assert_prints(self.simulate(self.build(self.cwd / "append.hip", "-O2")), "128 8128\n")

    @needs(HIPIFY)
    def test_translated_functions_at_the_edges_of_their_ranges(self):
        self.command(HIPIFY, "--Werror", self.write("edges.cu", EDGES), "-o", "edges.hip")
        program = self.build(self.cwd / "edges.hip", "-O2")
        output = "4294967295 -38.588 -38.588 -0.565\n1e-43 1e-44 -130.4 -2147483648\n"
        self.assert_prints(self.simulate(program), output)

    def test_contexts_are_as_incomplete_as_rocm_s(self):
        program = self.build(self.write("driver.hip", RENAMED_DRIVER))
        output = "0 1 1 hipErrorNotSupported hipErrorNotSupported\n"
        self.assert_prints(self.simulate(program, HIP_CPU_DEVICE_COUNT="2"), output)

    @needs(HIPIFY)
    def test_translated_contexts_keep_cuda_s_meaning(self):
        self.command(HIPIFY, "--Werror", self.write("driver.cu", DRIVER), "-o", "driver.hip")
        program = self.build(self.cwd / "driver.hip")
        self.assert_prints(self.simulate(program, HIP_CPU_DEVICE_COUNT="2"), "0 1 7\n")

    def test_the_drivers_names_for_errors_and_pinned_memory(self):
        program = self.build(self.write("names.hip", DRIVER_NAMES), "-w")
        self.assert_prints(self.simulate(program), "hipErrorOutOfMemory 1 0\n")

    def test_rocrand_gives_the_device_the_host_s_numbers(self):
        self.assert_prints(self.simulate(self.build(self.write("r.hip", RANDOM), "-O1")), "100\n")

    def test_counters(self):
        program = self.build(self.write("counted.hip", COUNTED), "-O2")
        self.assert_prints(self.simulate("--report", "run.json", program), "")
        report = json.loads(self.read("run.json"))
        [launch] = report["launches"]
        self.assertEqual((report["backend"], launch["kernel"]), ("sim", "counted"))
        expected = {
            "Wavefronts": 3,
            "LDSInsts": 2,
            "VFetchInsts": 1,
            "VWriteInsts": 1,
            "SFetchInsts": 1,
            "FLOPs_F64": 3 * 16 * 2,
            "global_bytes_written": 3 * 128,
            "shared_store_bank_conflicts": 3 * 2 * 31,
        }
        self.assertEqual({name: launch["counters"][name] for name in expected}, expected)
        self.assertTrue(25 < launch["counters"]["VALUUtilization"] < 100)
        # Eight blocks of 8 KiB fill the LDS.
        resources = launch["resources"]
        self.assertEqual((resources["wavefronts_per_unit"], resources["scratch_bytes"]), (8, 0))

    def test_the_listing_counts_each_instruction(self):
        program = self.build(self.write("counted.hip", COUNTED), "-O2", "-gline-tables-only")
        self.assert_prints(self.simulate("--listing=code.txt", "--report=run.json", program), "")
        [launch] = json.loads(self.read("run.json"))["launches"]
        heading, _, *lines = self.read("code.txt").splitlines()
        registers = launch["resources"]["vector_registers"]
        self.assertIn(f"kernel counted, for gfx90a: {registers} vector registers", heading)
        rows = [line.split() for line in lines]
        self.assertEqual(sum(int(row[0]) for row in rows), launch["counters"]["Instructions"])
        by_name = {row[4]: row for row in rows}
        self.assertEqual(by_name["ds_write_b32"][:3], ["3", "64", "counted.hip:4"])
        self.assertEqual(by_name["global_store_dwordx2"][:3], ["3", "16", "counted.hip:6"])
        self.assertEqual(by_name["s_cbranch_execz"][5], by_name["s_endpgm"][3])
        self.assertEqual(self.simulate("--listing=no", "--no-checks", program).returncode, 2)
