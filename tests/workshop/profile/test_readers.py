"""hiplab profile --from."""

import csv
import io
import json
import random
import xml.etree.ElementTree as ET
from pathlib import Path

import formats
from formats import Launch
from harness import ROOT
from workshop.cluster.fixtures import ClusterCase

DATA = Path(__file__).resolve().parent / "data"
NAMES = {
    "sweep(int, double const*, double*)": "sweep",
    "void gemm<double, 16>(double*, int)": "gemm<double, 16>",
    "(anonymous namespace)::add(float*)": "add",
    "_Z5saxpyifPKfPf": "saxpy",
}
RUN = [
    Launch("sweep(int, double*)", 10**15 + 10**7 * i, 2 * 10**6, 10**6, 500_000) for i in range(3)
]


def random_run(seed):
    draw = random.Random(seed)
    start = draw.randrange(10**18)  # More digits than a double holds.
    starts = [start + i * 10**9 for i in range(draw.randrange(1, 30))]
    return [Launch(draw.choice(list(NAMES)), at, draw.randrange(1, 10**8)) for at in starts]


class Readers(ClusterCase):
    def read(self, *words):
        return self.hiplab("profile", "--json", "--from", *words)

    def test_every_format_gives_the_totals_of_a_random_run(self):
        writers = [formats.rocprof_stats, formats.rocprof_dispatches, formats.rocprof_json]
        writers += [
            formats.rocprofv3_trace,
            formats.rocpd_trace,
            formats.nsys_trace,
            formats.nsys_summary,
        ]
        for seed in range(10):
            run = random_run(seed)
            expected = {NAMES[s]: (len(ns), sum(ns)) for s, ns in formats.totals(run).items()}
            for writer in writers:
                kernels = self.read(self.write("saved", writer(run)))["kernels"]
                actual = {k["name"]: (k["calls"], k["total_ns"]) for k in kernels}
                self.assertEqual(actual, expected, (writer.__name__, seed))
                self.assertEqual(kernels, sorted(kernels, key=lambda k: -k["total_ns"]))

    def test_pytorchs_trace_is_not_taken_for_rocprofs(self):
        trace = json.loads((ROOT / "slides/examples/recorded/trace.json").read_text())
        trace["traceEvents"] += [
            {"ph": "M", "name": "process_sort_index", "pid": 0, "args": {"sort_index": 5}},
            {"ph": "X", "cat": "cpu_op", "name": "aten::mm", "pid": 9, "ts": 1, "dur": 1},
            {"ph": "X", "cat": "Trace", "name": "all", "pid": "Spans", "ts": 1, "dur": 1},
        ]
        summary = self.read(self.write("trace.json", json.dumps(trace)))
        calls = {kernel["name"]: kernel["calls"] for kernel in summary["kernels"]}
        self.assertEqual(calls, {"expose": 3, "exposeSideways": 3, "tone": 3})
        moved = {copy["name"]: copy["bytes"] for copy in summary["copies"]}
        self.assertEqual(moved, dict.fromkeys(["host to device", "device to host"], 12 * 8192**2))
        self.assertIn("H100", summary["device"])

    def test_title_and_total_rows_are_no_kernels(self):
        text = f"My run\n\n{formats.rocprof_stats(RUN)}Total,3,6000000,,\n"
        kernels = self.read(self.write("s.csv", text))["kernels"]
        self.assertEqual([(k["name"], k["calls"]) for k in kernels], [("sweep", 3)])

    def test_trace_keeps_each_launch_in_time(self):
        run = random_run(1)
        self.read(self.write("t.csv", formats.rocprofv3_trace(run)))
        events = json.loads((self.cwd / "profile/trace.json").read_text())["traceEvents"]
        actual = [(e["name"], e["ts"], e["dur"]) for e in events if e["ph"] == "X"]
        expected = [(NAMES[x.signature], (x.start - run[0].start) / 1e3, x.ns / 1e3) for x in run]
        self.assertEqual(actual, expected)

    def test_rocprofv3_folder_joins_passes_without_counting_launches_twice(self):
        fp64 = {
            f"SQ_INSTS_VALU_{op}_F64": 1000 for op in ("ADD", "MUL", "FMA", "TRANS", "MFMA_MOPS")
        }
        passes = [
            lambda x: {"FETCH_SIZE": x.read_kib},
            lambda x: {"WRITE_SIZE": x.written_kib, **fp64},
        ]
        for number, values in enumerate(passes):
            self.write(
                f"v3/pmc_{number}/7_counter_collection.csv", formats.rocprofv3_counters(RUN, values)
            )
            self.write(f"v3/pmc_{number}/7_kernel_trace.csv", formats.rocprofv3_trace(RUN))
        self.write("v3/7_kernel_trace.csv", formats.rocprofv3_trace(RUN))
        self.write("v3/7_kernel_stats.csv", formats.rocprof_stats(RUN))
        self.write("v3/7_domain_stats.csv", "Name,Calls,TotalDurationNs\nKERNEL_DISPATCH,3,9\n")
        self.write("v3/7_agent_info.csv", "Agent_Type,Name,Product_Name\nCPU,EPYC,\nGPU,gfx90a,\n")
        times = "Start_Timestamp,End_Timestamp\n"
        self.write(
            "v3/7_hip_api_trace.csv", f"Domain,Function,{times}HIP_RUNTIME_API,hipFree,5,25\n"
        )
        self.write(
            "v3/7_memory_copy_trace.csv", f"Direction,{times}MEMORY_COPY_DEVICE_TO_HOST,5,9\n"
        )
        summary = self.read("v3")
        [kernel] = summary["kernels"]
        self.assertEqual((kernel["calls"], kernel["total_ns"], kernel["registers"]), (3, 6e6, 24))
        self.assertEqual(
            (kernel["memory_bytes"], kernel["flops"]), (1024 * 1.5e6, 1000 * (5 * 64 + 512))
        )
        self.assertEqual(summary["api"], [{"name": "hipFree", "calls": 1, "total_ns": 20}])
        self.assertEqual(summary["copies"], [{"name": "device to host", "calls": 1, "total_ns": 4}])
        self.assertEqual(summary["ceilings"]["fp64_per_second"], 23.9e12)

    def test_rocprof_folder_with_stated_work_and_measured_ceilings(self):
        self.write("v1/results.stats.csv", formats.rocprof_stats(RUN))
        self.write("v1/results.hip_stats.csv", "Name,Calls,TotalDurationNs\nhipMemcpy,2,50\n")
        self.write("v1/counters.csv", formats.rocprof_dispatches(RUN, counters=True))
        self.write(
            "v1/roofline.csv", "device,HBMBw,FP32Flops,FP64Flops\n0,1000.0,20000.0,10000.0\n"
        )
        text = self.hiplab("profile", "--from", "v1", "--fp64", "sweep=3.072e9")
        # 1.536 GB and 3.072 GFLOP in 2 ms; at 2 FLOP a byte, the roof is 2000 GFLOP/s.
        self.assertRegex(text, r"sweep +3 +6 ms +2 ms +100% +1.54 GB +2 +768 +1536 +76.8%")
        self.assertRegex(text, r"API call.*\nhipMemcpy +2")

    def test_nsys_copies_and_device(self):
        summary = self.read(self.write("t.csv", formats.nsys_trace(RUN)))
        self.assertEqual(summary["copies"][0]["name"], "host to device")
        self.assertAlmostEqual(summary["copies"][0]["bytes"], 4.194e6)
        self.assertEqual(summary["ceilings"]["bytes_per_second"], 1555e9)

    def test_roofline_places_the_point_and_keeps_names_as_text(self):
        run = [Launch("a<b>&'\"(int)", 5, 10**6, 500_000, 476_562.5)]  # 1 GB in 1 ms.
        self.read(
            self.write("c.csv", formats.rocprof_dispatches(run, True)),
            "--fp64=a=1e10",
            "--ceilings=mi50",
        )
        svg = ET.parse(self.cwd / "profile/roofline.svg").getroot()
        labels = {text.text: text for text in svg.iterfind("{*}text")}
        self.assertIn("a<b>&'\" (FP64): 10 TFLOP/s at 10 FLOP/byte, 149% of its roof", labels)
        self.assertIn("FP64 6.7 TFLOP/s", labels)
        point = svg.find("{*}circle")
        self.assertAlmostEqual(float(point.get("cx")), float(labels["10"].get("x")), 1)
        self.assertAlmostEqual(float(point.get("cy")) + 4, float(labels["10 T"].get("y")), 1)
        self.read(self.write("s.csv", formats.rocprof_stats(RUN)))
        self.assertEqual([path.name for path in (self.cwd / "profile").iterdir()], ["summary.json"])

    def test_bad_files_name_file_line_and_cause(self):
        good = formats.rocprofv3_trace(RUN)
        for text, words in [
            (good[:-40], r"bad\.csv:4: the row ends before"),
            (good.replace(str(RUN[1].start), "soon"), r"bad\.csv:3: Start_Timestamp is \"soon\""),
            (good.replace(str(RUN[1].start), "1.0E+15"), r"bad\.csv:3: .*spreadsheet has rounded"),
            (good.replace(str(RUN[0].end), "1"), r"bad\.csv:2: this ends before it starts"),
            ("", "no profiler output"),
            ("a,b\n1,2\n", "no profiler output"),
            ('{"format": 2, "launches": [], "totals": {}}', "format"),
        ]:
            self.assertRegex(
                self.hiplab("profile", "--from", self.write("bad.csv", text), status=2), words
            )
        self.assertFalse((self.cwd / "profile").exists())

    def test_bad_options_are_refused(self):
        saved = self.write("t.csv", formats.rocprofv3_trace(RUN))
        for option, words in {
            "--fp64=sweep": "KERNEL=COUNT",
            "--fp32=nope=1": "There are: sweep",
            "--ceilings=1,2": "mi50, mi250x",
        }.items():
            self.assertIn(words, self.hiplab("profile", "--from", saved, option, status=2))

    def test_database_goes_through_rocpd(self):
        self.write("run/7_results.db", b"SQLite format 3\0")
        path, self.env["PATH"] = self.env["PATH"], ""
        self.assertIn("rocpd convert", self.hiplab("profile", "--from", "run", status=2))
        self.env["PATH"] = path
        self.write("made.csv", formats.rocpd_trace(RUN))
        self.stand_in("rocpd", 'test "$4" = -d && cp made.csv "$5/out_kernel_trace.csv"')
        self.assertEqual(self.read("run")["kernels"][0]["calls"], 3)

    def test_rocprofs_database_is_not_rocpds(self):
        self.stand_in("rocpd", "exit 1")
        database = self.write("v1/results.db", b"SQLite format 3\0CREATE TABLE A (BeginNs INTEGER)")
        self.assertIn("database of rocprof", self.hiplab("profile", "--from", "v1", status=2))
        saved = self.write("v1/results.csv", formats.rocprof_dispatches(RUN))
        agents = [("AMD EPYC", "AMD EPYC"), ("gfx906", "AMD Instinct MI50/MI60")]
        info = "".join(f"  Name:  {a} \n  Uuid: X\n  Marketing Name:  {b} \n" for a, b in agents)
        info = self.write("v1/results.sysinfo.txt", info)
        for paths in (["v1"], [saved], [database, saved, info]):
            summary = self.read(*paths)
            self.assertEqual(summary["device"], "AMD Instinct MI50/MI60 gfx906")
            self.assertEqual(summary["kernels"][0]["calls"], 3)

    def test_omniperf_1_names_the_gpu_in_its_own_column(self):
        self.write("w/pmc_perf.csv", formats.rocprof_dispatches(RUN))
        self.write("w/sysinfo.csv", "workload_name,gpu_soc,numCU,name\nw,gfx90a,104,mi200\n")
        self.assertIn("gfx90a", self.read("w")["ceilings"]["name"])

    def test_a_spreadsheets_error_value_drops_no_row(self):
        header, first, *rest = formats.rocprof_dispatches(RUN).splitlines()
        text = "\n".join([header, "#DIV/0!" + first[1:], "# a, comment", *rest])
        self.assertEqual(self.read(self.write("r.csv", text))["kernels"][0]["calls"], 3)
        self.write("s.csv", formats.rocprof_stats(RUN) + "#DIV/0!,1,5,5,1\n")
        refusal = self.hiplab("profile", "--from", "s.csv", status=2)
        self.assertIn("s.csv:3: a spreadsheet has put #DIV/0!", refusal)

    def test_rocms_own_kernels_are_copies_and_get_none_of_the_work(self):
        own = ["copyBuffer", "copyBuffer", "fillBufferAligned", "initHeap"]
        run = RUN + [Launch(f"__amd_rocclr_{name}", 5, 10**9) for name in own]
        writers = [formats.rocprof_stats, formats.rocprof_dispatches, formats.rocprofv3_trace]
        for writer in writers:
            summary = self.read(self.write("saved", writer(run)), "--fp32=*=100")
            self.assertEqual(
                {kernel["name"]: kernel.get("flops") for kernel in summary["kernels"]},
                {"sweep": 100, "__amd_rocclr_initHeap": None},
            )
            self.assertEqual(
                [(copy["name"], copy["calls"], copy["total_ns"]) for copy in summary["copies"]],
                [("by a kernel", 2, 2e9), ("memset", 1, 1e9)],
            )

    def with_counters(self, architecture, counters):
        self.write("v3/1_agent_info.csv", f"Agent_Type,Name\nGPU,{architecture}\n")
        self.write("v3/1_counters.csv", formats.rocprofv3_counters(RUN, lambda _: counters))
        return self.read("v3")

    def test_each_architecture_counts_its_reads_of_128_bytes(self):
        counts = {"RDREQ": 1000, "RDREQ_32B": 10, "WRREQ": 100, "WRREQ_64B": 100}
        common = {f"TCC_EA0_{name}_sum": count for name, count in counts.items()}
        for architecture, wide, wide_reads in [
            ("gfx942", {"TCC_BUBBLE_sum": 900}, 900),
            ("gfx950", {"TCC_BUBBLE_sum": 0, "TCC_EA0_RDREQ_128B_sum": 900}, 900),
            ("gfx950", {"TCC_BUBBLE_sum": 0, "FETCH_SIZE": 1, "WRITE_SIZE": 1}, 990),
        ]:
            summary = self.with_counters(architecture, common | wide)
            expected = 128 * wide_reads + 64 * (990 - wide_reads) + 32 * 10 + 64 * 100
            self.assertEqual(summary["kernels"][0]["memory_bytes"], expected, wide)
            self.assertEqual("128B is missing" in str(summary["notes"]), wide_reads == 990)

    def test_operations_on_16_bits_count_and_have_their_own_roof(self):
        counts = {"ADD_F16": 1, "FMA_F16": 10, "MFMA_MOPS_F16": 100, "MFMA_MOPS_BF16": 1000}
        counts |= {f"{operation}_F32": 1 for operation in ("ADD", "MUL", "FMA", "TRANS")}
        counters = {f"SQ_INSTS_VALU_{name}": 10**6 * count for name, count in counts.items()}
        summary = self.with_counters("gfx90a", counters | {"FETCH_SIZE": 1, "WRITE_SIZE": 1})
        [kernel] = summary["kernels"]
        expected = 10**6 * (64 + 1280 + 512 * 1100 + 5 * 64)
        self.assertEqual((kernel["flops"], kernel["precision"]), (expected, "fp16"))
        self.assertIn("its roof is not known", (self.cwd / "profile/roofline.svg").read_text())
        measured = f"HBMBw,FP32Flops,FP64Flops,MFMAF16Flops\n1000,20,10,{expected / 10**6}\n"
        self.write("v3/roofline.csv", measured)
        self.assertRegex(self.hiplab("profile", "--from", "v3"), r"sweep .* 50% ")


class RealNcu(ClusterCase):
    """data/ has ncu's own files from an H200: the dgemm exercise's starter, at size 256."""

    def kernel(self, path):
        [kernel] = self.hiplab("profile", "--json", "--from", path)["kernels"]
        return kernel

    def test_counts_agree_with_the_arithmetic(self):
        for name in ("ncu-metrics.csv", "ncu-raw.csv"):
            kernel = self.kernel(DATA / name)
            self.assertEqual((kernel["name"], kernel["calls"]), ("dgemm", 2))
            self.assertEqual((kernel["flops"], kernel["precision"]), (2 * 256**3, "fp64"))
            # Each of 256 blocks reads 2 x 16 rows of 256 doubles, and writes 256 doubles.
            self.assertEqual(kernel["sector_bytes"], 256 * (2 * 16 * 256 + 256) * 8)
            self.assertAlmostEqual(kernel["shared_bytes"], 4096, delta=5)
            self.assertAlmostEqual(kernel["memory_bytes"] / (2 * 256 * 256 * 8), 1, delta=0.1)

    def test_ceilings_follow_the_name_and_admit_a_guess(self):
        for name, words in {"raw": "H200 SXM, published", "metrics": "a guess from sm_90"}.items():
            self.assertIn(words, self.hiplab("profile", "--from", DATA / f"ncu-{name}.csv"))

    def test_scaled_units_give_the_same_time(self):
        base = self.kernel(DATA / "ncu-metrics.csv")["total_ns"]
        for name in ("ncu-raw.csv", "ncu-default.csv"):
            self.assertAlmostEqual(self.kernel(DATA / name)["total_ns"] / base, 1, delta=0.1)

    def test_as_a_german_spreadsheet_saves_it(self):
        text = io.StringIO()
        for row in csv.reader(io.StringIO((DATA / "ncu-raw.csv").read_text())):
            swapped = [
                c.translate(str.maketrans(".,", ",.")) if c[:1].isdigit() else c for c in row
            ]
            csv.writer(text, delimiter=";").writerows([swapped, []])
        saved = self.write("de.csv", text.getvalue().encode("utf-16"))
        self.assertEqual(self.kernel(saved), self.kernel(DATA / "ncu-raw.csv"))
