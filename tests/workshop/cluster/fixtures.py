"""Sites, a workspace and the schedulers' contract, for the tests of submit, profile and PyTorch."""

import csv
import json
import shutil

from harness import ROOT, Case, wait_until

STAND_INS = ROOT / "tests/workshop/cluster/stand-ins"


class ClusterCase(Case):
    # Job scripts must quote this name.
    folder_name = "it's my $work"

    def site(self, name, **fields):
        self.write(f"sites/{name}.json", json.dumps({"format": 1, **fields}, indent=1))

    def workspace(self):
        """Has the exercise `answer`, which needs no compiler: answer.txt must hold 42."""
        exercise = self.root / "90-answer"
        (exercise / "solution").mkdir(parents=True)
        (exercise / "answer.txt").write_text("0\n")
        (exercise / "solution/answer.txt").write_text("42\n")
        check = "grep -qx 42 answer.txt || { echo 'Think again. [wrong]'; exit 1; }"
        manifest = {"format": 1, "title": "Answer", "points": 10, "edit": ["answer.txt"]}
        manifest |= {"command": ["sh", "-c", check], "starter_fails_with": "wrong"}
        (exercise / "exercise.json").write_text(json.dumps(manifest))
        self.hiplab("init", ".", "--exercises", exercise)

    def solve(self, name):
        for path in (ROOT / "exercises" / name / "solution").iterdir():
            if path.is_file():
                shutil.copy(path, self.cwd / name)


class SchedulerContract:
    """What `hiplab submit` promises under every scheduler. A subclass names its `site`."""

    site_name = None

    def setUp(self):
        super().setUp()
        self.workspace()
        self.stand_in("module", 'echo "module $*"')

    def submit(self, *words, status=0):
        return self.hiplab(
            "submit", "--site", self.site_name, "--backend=cpu", *words, status=status
        )

    def test_shows_the_verdict_and_saves_progress(self):
        output = self.submit("answer", status=1)
        self.assertRegex(output, r"\| +Think again")
        self.assertIn("Job: FAIL 90-answer", output)
        self.write("90-answer/answer.txt", "42\n")
        task = self.submit("answer", "--json")["tasks"][0]
        self.assertEqual((task["status"], task["verdict"]["points"]), ("pass", 10))
        self.assertRegex(self.hiplab("list"), r"90-answer.*solved")

    def test_array_tasks_get_their_index_and_their_own_outcome(self):
        script = 'echo "index $HIPLAB_ARRAY_INDEX"; test "$HIPLAB_ARRAY_INDEX" != 2 || exit 7'
        output = self.submit("--array", 3, "--", "sh", "-c", script, status=1)
        self.assertIn("3| index 3", output)
        self.assertIn(
            "Task 1: completed\nTask 2: it exited with status 7\nTask 3: completed", output
        )

    def test_cancelled_job_says_so(self):
        output = self.submit("--no-wait", "--", "sh", "-c", "touch started; sleep 600")
        wait_until((self.cwd / "started").exists)
        self.command("sh", "-c", output.partition("Cancel: ")[2])
        self.assertIn("Job: it was cancelled", self.hiplab("follow", status=2))

    def test_grading_fans_out_and_merges(self):
        for name, answer in {"ada": 42, "bob": 41, "cyd": 42}.items():
            self.write(f"in/{name}/90-answer/answer.txt", f"{answer}\n")
        options = ["--only", "answer", "--exercises", self.root / "90-answer", "--no-sandbox"]
        self.submit("--grade", "in", "-o", "out", "--array", 2, "--", *options)
        rows = (self.cwd / "out/grades.csv").read_text("utf-8-sig").splitlines()[1:]
        points = {row[0]: row[5] for row in csv.reader(rows)}
        self.assertEqual(points, {"ada": "10", "bob": "0", "cyd": "10"})
