"""hiplab profile NAME: on the CPU back end, and with stand-ins for AMD's tools."""

import os
import shutil
import unittest

import formats
from harness import needs
from test_readers import DATA, RUN
from workshop.cluster.fixtures import ClusterCase

STRIDED = """
#include <hip/hip_runtime.h>
__global__ void strided(const float* in, float* out) {
  __shared__ float tile[64 * 32];
  tile[threadIdx.x * 32] = in[threadIdx.x * 8];
  __syncthreads();  // Without it, compilers keep the value in a register and never read the tile.
  out[threadIdx.x] = tile[threadIdx.x * 32];
}
int main() {
  float* data = nullptr;
  if (hipMalloc(&data, 4096) != hipSuccess || hipMemset(data, 0, 4096) != hipSuccess) return 1;
  for (int i = 0; i < 3; ++i) strided<<<1, 64>>>(data, data + 512);
  return hipFree(data);
}
"""


@needs("hipcc-cpu")
class Modelled(ClusterCase):
    def profile(self, *words):
        return self.hiplab("profile", "--backend=cpu", "--json", *words)

    def test_counts_of_a_known_kernel(self):
        summary = self.profile(
            self.write("k.hip", STRIDED), "--arch=a100", "--no-compile", "--fp32=strided=64"
        )
        [kernel] = summary["kernels"]
        self.assertTrue(summary["modelled"])
        self.assertNotIn("total_ns", kernel)
        # Two warps: each loads 32 sectors, stores 4, and twice puts 32 words in one bank.
        self.assertEqual((kernel["calls"], kernel["sector_bytes"]), (3, 2 * 36 * 32))
        self.assertEqual(
            (kernel["sectors_per_request"], kernel["bank_conflicts"]), (18, 2 * 2 * 31)
        )
        self.assertIn("Modelled, not timed", (self.cwd / "profile/roofline.svg").read_text())
        self.assertIn("hipMalloc", (self.cwd / "profile/trace.json").read_text())
        self.assertEqual(
            self.profile("--from", "profile", "--fp32=strided=64")["kernels"], [kernel]
        )

    @unittest.skipUnless(shutil.which("hipcc") or "HIPLAB_ROCM_SYSROOT" in os.environ, "no hipcc")
    def test_exercise_gets_its_operations_and_the_compilers_resources(self):
        summary = self.profile("profile-dgemm", "--solution", "--", "-m", 32, "-n", 48, "-k", 16)
        self.assertEqual(summary["kernels"][0]["flops"], 2 * 32 * 48 * 16)
        rows = [(r["kernel"], r["architecture"], r["lds_bytes"]) for r in summary["resources"]]
        self.assertEqual(rows, [("dgemm", "gfx906", 4096), ("dgemm", "gfx90a", 4096)])
        self.assertEqual(["agprs" in row for row in summary["resources"]], [False, True])
        self.assertTrue(
            all(r["vgprs"] > 0 and r["waves_per_simd"] > 0 for r in summary["resources"])
        )


class StandIns(ClusterCase):
    def setUp(self):
        super().setUp()
        self.write("k.hip", "")
        self.stand_in("hipcc", 'while [ "$1" != -o ]; do shift; done; cp /bin/true "$2"')

    def profile(self, *words, status=0):
        options = ["--backend=amd", "--arch=gfx906", "--no-compile"]
        return self.hiplab("profile", "k.hip", *options, *words, status=status)

    def test_trace_survives_a_failed_counter_run_and_a_failed_profile(self):
        self.write("made.csv", formats.rocprofv3_trace(RUN))
        trace = 'while [ "$1" != -d ]; do shift; done; cp made.csv "$2/trace_kernel_trace.csv"'
        self.stand_in("rocprofv3", f'[ "$1" != -i ] || {{ echo "no counters"; exit 3; }}; {trace}')
        self.assertRegex(self.profile(), r"(?s)sweep +3 +6 ms.*status 3:\n  no counters")
        self.assertNotIn("F64", (self.cwd / "profile/raw/counters.txt").read_text())
        self.stand_in("rocprofv3", "echo 'Memory access fault'; exit 1")
        self.assertIn("Memory access fault", self.profile(status=2))
        self.assertTrue((self.cwd / "profile/raw/trace_kernel_trace.csv").exists())

    def test_older_names_are_used_where_the_new_are_missing(self):
        self.write("made.csv", formats.rocprof_dispatches(RUN, counters=True))
        self.stand_in(
            "rocprof",
            '[ "$1" != -i ] || cp made.csv "$4"',
        )
        self.stand_in("omniperf", 'mkdir "$5" && cp made.csv "$5/pmc_perf.csv"')
        for tool in ("rocprof", "rocprof-compute"):
            self.assertRegex(self.profile("--tool", tool), r"sweep +3 .* 1.54 GB")

    def test_each_gpu_is_asked_only_for_what_it_has(self):
        self.write("made.csv", formats.rocprof_dispatches(RUN))
        self.stand_in("rocprof", '[ "$1" != -i ] || cp made.csv "$4"')
        self.stand_in("rocprof-compute", 'echo $6 > asked; mkdir "$5"; cp made.csv "$5"')
        for architecture, mode, wanted, unwanted in [
            ("gfx908", "--no-roof", "SQ_LDS_BANK_CONFLICT", "F16"),
            ("gfx90a", "--roof-only", "MOPS_BF16", "128B"),
            ("gfx950", "--roof-only", "RDREQ_128B", "FETCH_SIZE"),
            ("gfx1100", "--no-roof", "FETCH_SIZE", "SQ_LDS_BANK_CONFLICT"),
        ]:
            self.profile("--tool=rocprof-compute", f"--arch={architecture}")
            self.assertEqual(self.read("asked").strip(), mode)
            self.profile("--tool=rocprof", f"--arch={architecture}")
            self.assertIn(wanted, self.read("profile/raw/counters.txt"))
            self.assertNotIn(unwanted, self.read("profile/raw/counters.txt"))
        self.env["ROCM_PATH"] = str(self.write("rocm/.info/version", "7.0.2-56\n").parents[1])
        refusal = self.profile("--tool=rocprof-compute", status=2)
        self.assertIn("ROCm 7.0.2 no longer supports gfx906", refusal)

    def test_ncu_run_learns_the_gpus_name(self):
        self.stand_in("nvcc", 'while [ "$1" != -o ]; do shift; done; cp /bin/true "$2"')
        self.stand_in("nvidia-smi", "echo NVIDIA H200")
        self.write("made.csv", (DATA / "ncu-metrics.csv").read_text())
        self.stand_in("ncu", 'test "$4" = --log-file && cp made.csv "$5"')
        output = self.profile("--backend=nvidia", "--arch=sm_90", "--tool=ncu")
        self.assertRegex(output, r"(?s)on NVIDIA H200 sm_90.*H200 SXM, published")

    def test_foreign_folder_is_left_alone(self):
        mine = self.write("profile/raw/mine.txt", "keep")
        self.assertIn("not hiplab's", self.profile(status=2))
        self.assertEqual(mine.read_text(), "keep")
