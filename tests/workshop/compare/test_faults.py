"""A port as gfx90a machine code, with no fault and with each of 21."""

import lzma

from backends.sim.fixtures import HIPSIM, LINK
from fixtures import DATA, CompareCase
from harness import HIP_CLANG, HIPLAB, ROOT, needs_rocm

FAULTS = {
    1: ("fill", "unwritten"),
    2: ("fill", "tail"),
    3: ("scale", "rounding"),
    4: ("lanes::broadcast", "every-second-group"),
    5: ("move", ""),
    6: ("move", ""),
    7: ("throughPointers", ""),
    8: ("transpose", "order"),
    9: ("append", ""),
    10: ("sum", ""),
    11: ("narrow", "not-finite"),
    12: ("lookUp", ""),
    13: ("halo", "overwritten"),
    14: ("halo", ""),
    15: ("last", "stopped"),
    16: ("fill", "tail"),
    17: ("scale", "argument"),
    18: ("sum", "input"),
    19: ("halo", "overwritten"),
    20: ("last", "unwritten"),
    21: ("", "status"),
}
H100_RECORD = ROOT / "tests/compatibility/data/records/pipeline-h100.rec.xz"


def line_of(marker):
    lines = (DATA / "pipeline.cu").read_text().splitlines()
    return f"pipeline.cu:{next(n for n, line in enumerate(lines, 1) if marker in line)}"


@needs_rocm
class Pipeline(CompareCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.original, cls.port = cls.build("pipeline.cu", HIP_CLANG, "-O2", *LINK)

    def difference(self, fault, original=None, *words):
        env = {"FAULT": str(fault)}
        result = self.compare(original or self.original, self.port, *words, status=1, env=env)
        self.assertEqual(result["verdict"], "different")
        return result["difference"]

    def test_padding_pointers_pitch_atomics_and_rounding_raise_no_alarm(self):
        result = self.compare(self.original, self.port, env={"HIP_CPU_THREADS": "1"})
        self.assertEqual((result["format"], result["verdict"]), (1, "same"))
        self.assertEqual(result["compared"]["launches"], 13)
        self.assertIn("A100", result["original"]["device"])
        self.assertIn("(simulated)", result["port"]["device"])
        self.assertIn(
            ("rounding", "residual"), [(e["kind"], e["kernel"]) for e in result["exceptions"]]
        )

    def test_an_order_that_atomics_decide_is_reported_as_such(self):
        env = {"HIP_CPU_THREADS": "1", "HIP_CPU_REVERSE": "1"}
        self.hiplab("record", "-o", "port.rec", "--", HIPSIM, self.port, env=env)
        result = self.compare(self.original, "port.rec", env={"HIP_CPU_THREADS": "1"})
        self.assertIn(
            ("reordered", "append"), [(e["kind"], e["kernel"]) for e in result["exceptions"]]
        )

    def test_each_fault_is_named(self):
        for fault, expected in FAULTS.items():
            with self.subTest(fault):
                difference = self.difference(fault)
                self.assertEqual((difference["kernel"], difference["cause"]), expected)

    def test_the_lines_the_element_and_the_count(self):
        difference = self.difference(2)
        self.assertTrue(difference["line"].endswith(line_of("line of fill")), difference)
        self.assertTrue(difference["allocation"]["line"].endswith(line_of("line of x")))
        self.assertIn("port.hip:", difference["port_line"])
        self.assertEqual((difference["differing_values"], difference["changed_values"]), (3, 1000))
        self.assertEqual(difference["first"]["element"], 997)
        first = {"element": 7, "member": ".position.y", "type": "Particle"}
        self.assertEqual(self.difference(6)["first"], first | {"original": "1", "port": "-1"})
        self.assertEqual(self.difference(12)["allocation"]["variable"], "table")

    def test_the_text(self):
        text = self.hiplab("compare", self.original, self.port, status=1, env={"FAULT": "6"})
        self.assertIn("The port differs, first in launch 4: move.", text)
        self.assertIn("[7].position.y of Particle is 1 in the original, and -1 in the port", text)
        self.assertIn(
            "computes what the original did", self.hiplab("compare", self.original, self.port)
        )

    def test_the_preloaded_library_on_hip(self):
        for fault, kernel in (0, None), (6, "move"), (8, "transpose"), (12, "lookUp"), (14, "halo"):
            with self.subTest(fault):
                record = (HIPLAB, "record", "-o", "port.rec", "--", self.port)
                done = self.command(HIPSIM, "--no-checks", *record, env={"FAULT": str(fault)})
                self.assertIn(
                    "recorded 13 launches on AMD Instinct MI250X (simulated)", done.stderr
                )
                # Only that library takes a graph as one launch.
                self.assertIn(b"a graph", (self.cwd / "port.rec").read_bytes())
                result = self.compare(self.original, "port.rec", status=1 if fault else 0)
                self.assertEqual((result["difference"] or {}).get("kernel"), kernel)

    def test_a_record_from_an_h100(self):
        record = self.write("h100.rec", lzma.decompress(H100_RECORD.read_bytes()))
        result = self.compare(record, self.port, "--again", self.original)
        self.assertIn("H100", result["original"]["device"])
        self.assertEqual(result["compared"]["launches"], 12)
        for fault in 2, 4, 6, 8, 9, 12, 15:
            difference = self.difference(fault, record, "--again", self.original)
            self.assertEqual(difference["kernel"], FAULTS[fault][0])
