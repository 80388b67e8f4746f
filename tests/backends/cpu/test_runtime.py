"""Device profiles, settings, scheduling and the run report."""

import json

from fixtures import CpuCase


class Profiles(CpuCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.program = cls.build("assumes_32_lanes.cu")

    def test_a_32_lane_reduction_is_right_on_a100_alone(self):
        for device, total in (("a100", 256), ("mi250x", 128), ("mi50", 128), ("", 128)):
            self.assert_prints(self.execute(self.program, HIP_CPU_DEVICE=device), f"{total}\n")

    def test_visible_devices_filter_the_simulated_ones(self):
        for visible, output in (("1", "128\n"), ("2", "no device\n"), ("", "no device\n")):
            environment = {"HIP_CPU_DEVICE_COUNT": "2", "ROCR_VISIBLE_DEVICES": visible}
            self.assert_prints(self.execute(self.program, **environment), output)

    def test_bad_settings_are_refused(self):
        for name in (
            "DEVICE",
            "THREADS",
            "DEVICE_COUNT",
            "IGNORE",
            "COUNTERS",
            "FAIL_CALL",
            "SEED",
            "STALL_SECONDS",
        ):
            result = self.execute(self.program, **{f"HIP_CPU_{name}": "v100"})
            self.assertIn(f"HIP_CPU_{name}=v100: expected", result.stderr)
            self.assertEqual((result.returncode, result.stdout), (2, ""))


class Scheduling(CpuCase):
    def test_unchecked_barriers_agree_with_a_serial_model(self):
        for flags in ([], ["-DSHUFFLE"]):
            program = self.build("barriers.hip", "--no-checks", *flags)
            for device in ("a100", "mi250x"):
                self.assert_prints(self.execute(program, HIP_CPU_DEVICE=device), "same\n")


class Report(CpuCase):
    def test_page_faults_global_atomics_and_timings(self):
        program = self.build("hints_and_timings.hip")
        self.execute(program, HIP_CPU_COUNTERS="1", HIP_CPU_REPORT="report.json")
        report = json.loads(self.read("report.json"))
        totals, (launch,), (timing,) = report["totals"], report["launches"], report["timings"]
        self.assertEqual((totals["managed_bytes_moved"], totals["managed_page_faults"]), (32768, 3))
        counters = launch["counters"]
        self.assertEqual((counters["atomics"], counters["global_atomics"]), (68, 4))
        self.assertLess(timing["start_sequence"], launch["sequence"])
        self.assertLess(launch["sequence"], timing["end_sequence"])

    def test_events_and_counters(self):
        program = self.build("traffic.hip")
        for device, wavefronts in (("a100", 2), ("mi250x", 1)):
            self.execute(
                program, HIP_CPU_DEVICE=device, HIP_CPU_COUNTERS="1", HIP_CPU_REPORT="%r.json"
            )
            report = json.loads((self.cwd / "0.json").read_text())
            self.assertEqual((report["format"], report["device"]["profile"]), (1, device))
            self.assertEqual(report["totals"]["bytes_to_device"], 8192)
            self.assertEqual(
                [(leak["bytes"], leak["line"]) for leak in report["leaks"]], [(256, 14)]
            )
            first, second = report["launches"]
            self.assertEqual((first["kernel"], first["static_shared_bytes"]), ("gather", 8192))
            self.assertLessEqual(report["copies"][0]["end_ns"], first["start_ns"])
            work = {"accesses": 128, "busiest_thread": 2, "busiest_block": 128, "shuffles": 0}
            self.assertEqual(first["work"], work | {"busiest_lanes": 2 * wavefronts})
            for name, values in {
                "global_bytes_read": (256, 256),
                "global_load_requests": (wavefronts, wavefronts),
                "global_load_sectors": (8, 64),
                "global_store_sectors": (8, 8),
                "unique_bytes_read": (256, 2048),
                "shared_store_bank_conflicts": (0, 62),
                "shared_load_bank_conflicts": (0, 0),
            }.items():
                self.assertEqual((first["counters"][name], second["counters"][name]), values, name)
