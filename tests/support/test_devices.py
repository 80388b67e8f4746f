"""Everything that describes a GPU agrees with support/devices.json."""

import json
import re

from harness import HIPCC_CPU, ROOT, Case

TABLE = json.loads((ROOT / "support/devices.json").read_text())
DEVICES = {device["id"]: device for device in TABLE["devices"]}
SIMULATED = {name: device for name, device in DEVICES.items() if "properties" in device}

QUERY = r"""#include <hip/hip_runtime.h>
#include <cstdio>
int main() {
  hipDeviceProp_t p;
  if (hipGetDeviceProperties(&p, 0) != hipSuccess) return 1;
  std::printf("%s %d %d %zu %zu", p.gcnArchName, p.warpSize, p.multiProcessorCount,
              p.totalGlobalMem >> 30, p.sharedMemPerBlockOptin);
}
"""
PROJECT = f"""cmake_minimum_required(VERSION 3.22)
project(flags NONE)
set(PROJECT_SOURCE_DIR "{ROOT}")
set(CMAKE_DISABLE_FIND_PACKAGE_MPI ON)
include("{ROOT}/cmake/Devices.cmake")
include("{ROOT}/cmake/GpuBackend.cmake")
file(WRITE flags "${{gpu_count}};${{gpu_flags}}")
"""


class Table(Case):
    def test_entries_are_complete(self):
        model = DEVICES[TABLE["defaultDevice"]]
        for name, device in DEVICES.items():
            optional = {"peaks", "properties", "lacks"}
            self.assertEqual(device.keys() | optional, model.keys() | optional, name)
            for part in device.keys() & {"peaks", "properties"}:
                self.assertEqual(device[part].keys(), model[part].keys(), name)

    def test_the_presets_build_for_their_device(self):
        presets = json.loads((ROOT / "CMakePresets.json").read_text())["configurePresets"]
        named = [preset for preset in presets if preset["name"] in DEVICES]
        self.assertTrue(named)
        for preset in named:
            architecture = DEVICES[preset["name"]]["architecture"]
            self.assertEqual(preset["cacheVariables"]["HIPLAB_GPU_ARCH"], architecture)

    def test_the_learners_harness_derives_the_published_peaks(self):
        header = next((ROOT / "solutions").rglob("harness_device.h")).read_text()
        rows = re.findall(r'\{"(\w+)", (\d+), (\d+), \d+, (\d+), \d+\}', header)
        rates = {architecture: list(map(int, row)) for architecture, *row in rows}
        for name, device in SIMULATED.items():
            floats, doubles, transfers = rates[device["architecture"]]
            gpu = device["properties"]
            lane_gflops = 2e-6 * gpu["clockKilohertz"] * gpu["computeUnits"]
            derived = {
                "gigabytesPerSecond": gpu["memoryKilohertz"] * transfers * gpu["busBits"] / 8e6,
                "fp32Gflops": lane_gflops * floats,
                "fp64Gflops": lane_gflops * doubles,
            }
            for key, value in derived.items():
                self.assertAlmostEqual(value / device["peaks"][key], 1, delta=0.03, msg=(name, key))

    def test_the_pytorch_track_assumes_the_default_device(self):
        text = (ROOT / "pytorch/labtorch/extension.py").read_text()
        self.assertIn(f'"HIP_CPU_DEVICE", "{TABLE["defaultDevice"]}"', text)


class Visibility(Case):
    def found(self, vendor, **variables):
        env = {f"{name}_VISIBLE_DEVICES": value for name, value in variables.items()}
        return self.command("sh", ROOT / "support/find-gpus", vendor, env=env).stdout.split()

    def test_only_the_gpus_that_a_program_would_get_are_found(self):
        self.env = {k: v for k, v in self.env.items() if not k.endswith("_VISIBLE_DEVICES")}
        self.stand_in("rocminfo", "for n in gfx906 gfx90a gfx942; do echo Name: $n; done")
        self.stand_in("nvidia-smi", "echo 8.0; echo 9.0")
        self.assertEqual(self.found("amd"), ["gfx906", "gfx90a", "gfx942"])
        self.assertEqual(self.found("amd", CUDA="2,1"), ["gfx942", "gfx90a"])
        self.assertEqual(self.found("amd", CUDA="-1", HIP="1"), ["gfx90a"])
        self.assertEqual(self.found("amd", HIP="0,7,1"), ["gfx906"])
        for hidden in ({"CUDA": "-1"}, {"CUDA": ""}, {"HIP": "NoDevFiles"}, {"ROCR": ""}):
            self.assertEqual(self.found("amd", **hidden), [], hidden)
        self.assertEqual(self.found("nvidia", CUDA="1", HIP="0"), ["sm_90"])
        self.assertEqual(len(self.found("nvidia", CUDA="GPU-8932f937")), 1)

    def test_cmake_leaves_out_a_rocblas_without_kernels_for_the_gpu(self):
        self.stand_in("hipcc", "")
        self.write("lib/libhipblas.so", "")
        self.write("lib/rocblas/library/TensileLibrary_lazy_gfx90a.dat", "")
        self.write("project/CMakeLists.txt", PROJECT + 'file(WRITE blas "${gpu_blas_flags}")\n')
        library = f"-DHIPLAB_hipblas_LIBRARY={self.root}/lib/libhipblas.so"
        for architecture, usable in {"gfx90a": True, "gfx906": False}.items():
            options = ["-DHIPLAB_BACKEND=amd", f"-DHIPLAB_GPU_ARCH={architecture}", library]
            self.command("cmake", "-S", "project", "-B", "build", *options)
            self.assertEqual("hipblas" in self.read("project/blas"), usable)


class Programs(Case):
    def test_the_cpu_back_end_describes_each_device(self):
        self.command(HIPCC_CPU, self.write("query.hip", QUERY), "-o", "query")
        for name, device in SIMULATED.items():
            gpu = device["properties"]
            expected = [device["architecture"], device["wavefront"], gpu["computeUnits"]]
            expected += [gpu["memoryGiB"], device["maxSharedBytes"]]
            printed = self.command("./query", env={"HIP_CPU_DEVICE": name}).stdout
            self.assertEqual(printed.split(), list(map(str, expected)))
        refused = self.command("./query", env={"HIP_CPU_DEVICE": "h100"}, status=2).stderr
        self.assertEqual(re.split(", | or ", refused.split("expected ")[1].strip()), [*SIMULATED])

    def test_the_roofline_has_each_devices_peaks(self):
        recording = ROOT / "tests/workshop/profile/data/ncu-raw.csv"
        for name, device in DEVICES.items():
            if "peaks" in device:
                summary = self.hiplab("profile", "--from", recording, "--ceilings", name, "--json")
                bandwidth = summary["ceilings"]["bytes_per_second"]
                self.assertEqual(bandwidth, 1e9 * device["peaks"]["gigabytesPerSecond"], name)

    def test_the_translator_knows_each_limit_on_shared_memory(self):
        self.write("a.cu", "__global__ void k() { __shared__ char tile[1 << 20]; }\n")
        for device in DEVICES.values():
            if device["architecture"].startswith("gfx"):
                done = self.hipify("a.cu", f"--offload-arch={device['architecture']}", status=None)
                self.assertIn(f"gives a block {device['maxSharedBytes']}", done.stderr)

    def assert_cmake_and_hiplab_agree(self, vendor, from_cmake, from_hiplab):
        tools = TABLE["vendors"][vendor]
        self.stand_in(tools["compiler"], f'echo "$*" > {self.root}/command')
        self.write("project/CMakeLists.txt", PROJECT)
        self.command("cmake", "-S", "project", "-B", "build", f"-DHIPLAB_BACKEND={vendor}")
        count, *flags = self.read("project/flags").split(";")
        self.assertEqual(count, "2")
        self.assertLessEqual({*tools["flags"].split(), from_cmake}, {*flags})

        self.hiplab("init", "work")
        self.hiplab("build", "1", "--backend", vendor, cwd=self.root / "work")
        self.assertLessEqual(
            {*tools["flags"].split(), from_hiplab}, {*self.read("command").split()}
        )

    def test_cmake_and_hiplab_agree_on_an_amd_node(self):
        agents = ["AMD EPYC", "gfx942", "amdgcn-amd-amdhsa--gfx942:xnack-", "gfx942"]
        self.stand_in("rocminfo", "\n".join(f"echo '  Name:  {name} '" for name in agents))
        self.assert_cmake_and_hiplab_agree("amd", "--offload-arch=gfx942", "--offload-arch=gfx942")

    def test_cmake_and_hiplab_agree_on_an_nvidia_node(self):
        self.stand_in("nvidia-smi", "echo 10.0; echo 10.0")
        gencode = "-gencode=arch=compute_100,code=sm_100"
        self.assert_cmake_and_hiplab_agree("nvidia", gencode, "-arch=sm_100")
