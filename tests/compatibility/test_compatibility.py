"""Files that an earlier version wrote keep their meaning, and its results keep their fields.

data/COMMIT holds files as that commit wrote or shipped them. The one change is that @ROOT@ stands
for the folder in which they were made. Never write them again to make a test pass.
"""

import json
import shutil

from harness import ROOT, Case, needs

OLD = ROOT / "tests/compatibility/data/279eb32"

# Only the types of these fields are promised: their values vary, or are prose for people.
UNSTABLE = {"seconds", "execution_time", "start_ns", "end_ns", "value", "pid", "message", "output"}

needs_kernels = needs("hipcc-cpu", "hiplab-check")


class OldFiles(Case):
    def setUp(self):
        super().setUp()
        shutil.copytree(OLD, self.root, dirs_exist_ok=True)
        settings = "workspace/.hiplab/workspace.json"
        self.write(settings, self.read(settings).replace("@ROOT@", str(self.root)))
        self.env |= {"HIPLAB_BACKEND": "cpu", "HIPLAB_TIMEOUT": "300"}

    def assert_extends(self, new, old, path):
        """`new` may have more fields than `old`, but must agree on those that `old` has."""
        if isinstance(old, dict):
            for key, value in old.items():
                self.assertIn(key, new, path)
                if key in UNSTABLE:
                    kind = str if isinstance(value, str) else (int, float)
                    self.assertIsInstance(new[key], kind, f"{path}.{key}")
                else:
                    self.assert_extends(new[key], value, f"{path}.{key}")
        elif isinstance(old, list):
            self.assertEqual(len(new), len(old), path)
            for index, (new_item, old_item) in enumerate(zip(new, old, strict=True)):
                self.assert_extends(new_item, old_item, f"{path}[{index}]")
        else:
            self.assertEqual(new, old, path)

    def assert_result(self, written, name):
        old = json.loads((OLD / "results" / name).read_text())
        self.assert_extends(json.loads(self.read(written)), old, name)


class Workspace(OldFiles):
    def setUp(self):
        super().setUp()
        self.cwd = self.root / "workspace"

    def test_progress_is_kept(self):
        states = {e["name"]: e["state"] for e in self.hiplab("list", "--json")["exercises"]}
        self.assertEqual((states["02-saxpy"], states["90-double"]), ("solved", "solved"))
        self.assertEqual(self.hiplab("hint", "double", "--json")["hints"], ["first", "second"])

    def test_later_exercises_arrive_only_with_init(self):
        def names():
            return {e["name"] for e in self.hiplab("list", "--json")["exercises"]}

        self.assertEqual(len(names()), 29 + 2)
        self.hiplab("init", ".")
        self.assertIn("00a-first-program", names())

    def test_words_still_name_the_same_exercises(self):
        for word, name in {"0": "00", "port": "05", "stream": "04", "barrier": "14"}.items():
            self.assertRegex(self.hiplab("hint", word, "--json")["exercise"], f"^{name}-")

    def test_a_check_gives_the_same_result(self):
        self.hiplab("check", "double", "--seed", 7, "--report", "check.json")
        self.assert_result("check.json", "check.json")

    def test_a_site_profile_gives_the_same_job(self):
        options = ["--site", self.root / "sites/lumi.json", "--account=project_1", "--gpus=8"]
        script = self.hiplab("submit", "double", *options, "--dry-run")
        for line in (
            "#SBATCH --account=project_1",
            "#SBATCH --partition=standard-g",
            "#SBATCH --gpus-per-node=8",
            "module load PrgEnv-amd craype-accel-amd-gfx90a rocm",
            "export MPICH_GPU_SUPPORT_ENABLED=1",
            "export HIPLAB_ARCH=gfx90a",
            "export HIPLAB_COMPILER='CC -x hip'",
        ):
            self.assertIn(line, script.splitlines())
        self.assertIn("--cpu-bind=mask_cpu:7e000000000000,", script)

    @needs_kernels
    def test_an_instructors_manifest_judges_its_starter_and_solution(self):
        self.hiplab("init", ".")
        verdict = self.hiplab("check", "91", "--json", status=1)
        self.assertEqual(verdict["failure"], "tail-unchanged")
        self.assertEqual(self.hiplab("check", "91", "--solution", "--json")["points"], 10)

    @needs_kernels
    def test_the_checker_and_the_cpu_back_end_give_the_same_results(self):
        self.hiplab("build", "02", "-o", "saxpy")
        reports = ["--json", "hiplab-check.json", "--cpu-report", "cpu-report.json"]
        case = ["--seed", 7, "--case", "-n 1000"]
        self.command("hiplab-check", "saxpy", *case, *reports, "--", "./saxpy")
        self.assert_result("hiplab-check.json", "hiplab-check.json")
        self.assert_result("cpu-report.json", "cpu-report.json")


class Grading(OldFiles):
    def grade(self, only):
        options = ["--exercises", "extra", "--only", only, "--no-sandbox"]
        return self.hiplab("grade", "class", "-o", "out", *options)

    def test_grading_resumes_and_writes_the_same_results(self):
        del self.env["HIPLAB_TIMEOUT"]  # A verdict is kept only under the limits that it had.
        shutil.copytree(OLD / "grading-state", self.root / "out/state")
        self.assertIn("2 checked before", self.grade("double"))
        self.assertEqual(self.read("out/grades.csv"), self.read("results/grades.csv"))
        self.assert_result("out/grades.json", "grades.json")
        self.assert_result("out/gradescope/bob/results.json", "gradescope.json")

    @needs_kernels
    def test_a_hand_in_is_graded_afresh_under_its_name(self):
        self.grade("02,double")
        attendees = json.loads(self.read("out/grades.json"))["attendees"]
        self.assertEqual(
            [(attendee["name"], attendee["id"], attendee["points"]) for attendee in attendees],
            [("bob", "", 4), ("Zoë Doe", "17", 20)],
        )

    @needs_kernels
    def test_a_range_keeps_its_maximum(self):
        self.grade("0-2")
        self.assertEqual(json.loads(self.read("out/grades.json"))["max_points"], 25)
