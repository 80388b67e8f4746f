"""The account of what is left to do: on the terminal, and in each report."""

import json
import os
import pty
import re

from fixtures import CUDA, LACKING
from harness import Case

MANAGED = "#include <cublas_v2.h>\n#include <nvjpeg.h>\n" + CUDA
CLUSTERS = "int a = cudaClusterSchedulingPolicySpread;\nint b = cudaDevAttrClusterLaunch;\n"
BOUNDS = "__global__ void __launch_bounds__(64, 4) k() {}\n"


class Summary(Case):
    def setUp(self):
        super().setUp()
        self.write("in/a.cu", BOUNDS + LACKING * 7)
        self.write("in/b.cu", MANAGED + LACKING)

    def summary(self, *words, **options):
        text = self.hipify(*words, **options).stderr
        return text[text.index("Left to do by hand") :].splitlines()

    def on_terminal(self, *words):
        terminal, its_end = pty.openpty()
        self.hipify(*words, stderr=its_end, env={"NO_COLOR": "1"})
        os.close(its_end)
        text = b""
        while not text.endswith(b"errors\r\n"):
            text += os.read(terminal, 65536)
        os.close(terminal)
        return text.decode()

    def test_repeats_are_one_cause_and_the_urgent_come_first(self):
        lines = self.summary("in", "-o-dir", "out")
        self.assertEqual(
            lines[:5],
            [
                "Left to do by hand: 10 places with 3 causes, in 2 files. Effort: days.",
                "  1. 'cudaCtxResetPersistingL2Cache' is not supported by ROCm 6.4",
                "     Stops the build. Effort: minutes. See out/a.cu:3 and 7 other places.",
                "  2. ROCm has no counterpart of 'nvjpeg.h'",
                "     Stops the build. Effort: days. Use rocJPEG. See out/b.cu:5.",
            ],
        )
        self.assertIn("Costs speed.", lines[6])
        self.assertEqual(
            lines[7:],
            [
                "Libraries: hipBLAS for cuBLAS.",
                "hipify-cpp: 2 files read, 2 changed, 10 warnings, 0 errors",
            ],
        )

    def test_different_names_with_one_remedy_are_one_cause(self):
        lines = self.summary(self.write("c.cu", CLUSTERS), "--html", "page.html")
        self.assertIn("2 places with 1 cause", lines[0])
        self.assertIn("(and 1 like it)", lines[1])
        self.assertIn("c.cu:1 and 1 other place", lines[2])
        self.assertIn(lines[0], self.read("page.html"))

    def test_many_small_tasks_are_a_large_one(self):
        self.write("in/a.cu", LACKING * 60)
        self.assertIn("Effort: hours. See in/a.cu:1 and 60", self.summary("in", "-no-output")[2])

    def test_each_place_is_that_of_the_output(self):
        source = "#include <cuda.h>\r\n#include <cublas_v2.h>\r\n"
        source += "__device__ void f() { __syncwarp(); }\r\n"
        source += "/* é */ cudaError_t e = cudaCtxResetPersistingL2Cache();\r\n"
        self.write("c.cu", source.encode())
        for flags, output in ((["-o", "d.hip"], "d.hip"), (["-inplace"], "c.cu")):
            done = self.hipify("c.cu", *flags, "--sarif", "out.sarif")
            ((path, line),) = re.findall(r"(.*):(\d+):\d+: note: this place in", done.stderr)
            results = json.loads(self.read("out.sarif"))["runs"][0]["results"]
            (result,) = [result for result in results if result["level"] == "warning"]
            region = result["relatedLocations"][0]["physicalLocation"]["region"]
            self.assertEqual((path, int(line)), (output, region["startLine"]))
            text = self.read(output).splitlines()[int(line) - 1]
            self.assertTrue(text[region["startColumn"] - 1 :].startswith("cudaCtxReset"), text)

    def test_only_a_terminal_is_spared_the_repeats(self):
        self.assertEqual(self.hipify("in", "-no-output").stderr.count("warning: 'cudaCtx"), 8)
        text = self.on_terminal("in", "-no-output")
        self.assertEqual(text.count("warning: 'cudaCtx"), 3)
        self.assertIn("Not shown: 5 repeats", text)
        text = self.on_terminal("in", "-no-output", "--all-findings")
        self.assertEqual(text.count("warning: 'cudaCtx"), 8)

    def test_the_newest_name_is_given(self):
        self.write("in/b.cu", "void f() { cudaEventRecordWithFlags(e, s, 0); }\n")
        self.assertIn(
            "The newest name used is 'hipEventRecordWithFlags': ROCm 6.4 has it and 6.2 does not.",
            self.summary("in", "-no-output"),
        )

    def test_open_work_is_never_all_done(self):
        self.write("c.cu", BOUNDS + CUDA)
        self.assertIn("CONVERSION %: 99.9\n", self.hipify("-examine", "c.cu").stderr)
        self.write("d.cu", CUDA)
        done = self.hipify("-no-output", "-print-stats-json", "d.cu", "gone.cu", status=1)
        document = json.loads(done.stderr.splitlines()[-1])
        self.assertEqual(document["files"][0]["conversion_percent"], 100)
        self.assertLess(document["total"]["conversion_percent"], 100)

    def test_json_on_stderr_stands_alone(self):
        done = self.hipify("in", "-no-output", "-print-stats-json", "-quiet-warnings")
        self.assertEqual(json.loads(done.stderr)["total"]["warnings"], 10)
