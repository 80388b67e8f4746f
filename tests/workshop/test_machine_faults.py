"""hiplab grade: the machine's fault is never the attendee's."""

import json
import os
import signal
import time
from pathlib import Path

from fixtures import DOUBLE, RIGHT, WorkshopCase, needs_kernels, saxpy_solution
from harness import needs, write


def family(process):
    """A process and its descendants."""
    lists = [path.read_text() for path in Path(f"/proc/{process}/task").glob("*/children")]
    return [process, *(member for child in " ".join(lists).split() for member in family(child))]


class MachineFaultTest(WorkshopCase):
    def setUp(self):
        super().setUp()
        self.require_sandbox()
        self.flags = self.root / "flags"
        self.flags.mkdir()
        self.write("marks.csv", "Name,Lab\na,1\nb,2\n")
        self.options = ["--allow", self.flags, "-j1", "--roster", "marks.csv", "--column", "Lab"]
        # This answer waits until the test has opened the pipe "go" and closed it again.
        os.mkfifo(self.flags / "go")
        self.waiting = f"[ ! -p {self.flags}/go ] || read x < {self.flags}/go; {RIGHT}"

    def marks(self):
        return [row["Lab"] for row in self.rows("roster.csv")]

    def assert_only_b_is_unchecked_until_the_next_run(self, output, only="double", env=None):
        self.assertIn("1 attempt stayed unchecked", output)
        self.assertEqual(self.verdicts()["b"]["status"], "unchecked")
        self.assertEqual(self.marks(), ["10", "2"])
        self.assertEqual(
            [row["Status"] for row in self.rows("grades.csv")], ["graded", "unchecked"]
        )
        self.grade(*self.options, "--merge", only=only, status=2)
        for flag in self.flags.iterdir():
            flag.unlink()
        again = self.grade(*self.options, only=only, env=env)
        self.assertIn("1 attempt to check, 1 checked before", again)
        self.assertEqual(self.marks(), ["10", "10"])

    def test_a_killed_program(self):
        self.hand_in_scripts({"a": RIGHT, "b": f"[ -e {self.flags}/go ] && kill -9 $$; {RIGHT}"})
        output = self.grade(*self.options, status=2)
        self.assertIn("something killed", output)
        self.assert_only_b_is_unchecked_until_the_next_run(output)

    @needs_kernels
    def test_a_killed_compiler(self):
        killed = f"[ -e {self.flags}/go ] && grep -q victim saxpy.hip"
        wrapper = "-wrapper 'sh,-c,kill -9 $$'"
        write(
            self.root, {"cxx/bin/c++": f'#!/bin/sh\n{killed} && exec g++ {wrapper} "$@"\ng++ "$@"'}
        )
        right = saxpy_solution()
        write(self.root / "class", {"a/saxpy.hip": right, "b/saxpy.hip": right + "// victim\n"})
        env = {"HIPCC_CPU_CXX": str(self.root / "cxx/bin/c++")}
        output = self.grade(*self.options, only="saxpy", status=2, env=env)
        self.assertIn("signal terminated program", output)
        self.assert_only_b_is_unchecked_until_the_next_run(output, "saxpy", env)

    @needs("unshare")
    def test_a_disk_that_fills_up(self):
        self.hand_in_scripts({"a": RIGHT, "b": self.waiting})
        script = """mount -t tmpfs -o size=8m none small || exit
            TMPDIR=$PWD/small "$@" &
            exec 3> flags/go
            cat /dev/zero > small/filler 2> /dev/null
            exec 3>&-
            wait $!"""
        (self.root / "small").mkdir()
        command = ["unshare", "-rm", "sh", "-c", script, "sh", *self.grade_command(*self.options)]
        output = self.command(*command, status=2).stderr
        self.assertIn("the disk for temporary files is full", output)
        self.assert_only_b_is_unchecked_until_the_next_run(output)

    def test_a_pause_is_not_counted_as_the_programs_time(self):
        self.hand_in_scripts({"a": RIGHT, "b": self.waiting})
        grading = self.start(*self.grade_command(*self.options, "--timeout", 4))
        with open(self.flags / "go", "w"):
            job = [int(process) for process in family(grading.pid)]
            for process in job:
                os.kill(process, signal.SIGSTOP)
            time.sleep(5)
            for process in job:
                os.kill(process, signal.SIGCONT)
            time.sleep(0.3)
        self.assertEqual(grading.wait(), 0, grading.stderr.read())
        self.assertEqual(self.marks(), ["10", "10"])

    def test_a_program_that_alone_is_suspended(self):
        self.hand_in_scripts({"a": RIGHT, "b": f"[ -e {self.flags}/go ] && kill -STOP $$; {RIGHT}"})
        self.options += ["--timeout", 2]
        self.assert_only_b_is_unchecked_until_the_next_run(self.grade(*self.options, status=2))

    def test_a_toolchain_that_breaks_halfway_fails_nobody(self):
        write(self.flags, {"tool": "#!/bin/sh\n"})
        check = DOUBLE["check/check.sh"].replace("case", f"{self.flags}/tool || exit\ncase")
        write(self.root / "extra/90-double", {"check/check.sh": check})
        self.hand_in_scripts({"a": RIGHT, "b": self.waiting})
        grading = self.start(*self.grade_command(*self.options))
        with open(self.flags / "go", "w"):
            (self.flags / "tool").unlink()
        self.assertIn("the solution of 90-double does not pass here", grading.communicate()[1])
        self.assertEqual([path.parent.name for path in self.root.glob("out/state/*/*")], ["a"])

    def test_an_attempt_that_talks_of_a_full_disk_just_fails(self):
        self.hand_in_scripts({"a": "echo 'x: No space left on device' >&2; exit 1", "b": "exit 3"})
        self.grade(*self.options)
        self.assertEqual(self.marks(), ["0", "0"])

    def test_failures_that_an_older_hiplab_stored_are_checked_again(self):
        stored = {"a": "compile-error", "b": "timeout", "c": "wrong", "d": "tripled", "e": ""}
        self.hand_in_scripts(dict.fromkeys(stored, RIGHT))
        self.grade()
        for name, failure in stored.items():
            path = self.root / f"out/state/{name}/90-double.json"
            record = json.loads(path.read_text())
            del record["state_format"]
            if failure:
                record |= {"status": "fail", "stage": "result", "failure": failure, "points": 0}
            path.write_text(json.dumps(record))
        self.assertIn("3 attempts stayed unchecked", self.grade("--merge", status=2))
        self.assertIn("3 attempts to check, 2 checked before", self.grade())
        self.assertEqual(self.failures(), dict.fromkeys("abce", "") | {"d": "tripled"})
