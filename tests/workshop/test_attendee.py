"""An attendee's day, from init to pack."""

import json
import os
import pty
import signal
import termios
import zipfile

from fixtures import RIGHT, WorkshopCase, needs_kernels, saxpy_solution
from harness import HIPLAB, needs, write


class WorkspaceTest(WorkshopCase):
    def setUp(self):
        super().setUp()
        self.enter_workspace()
        self.answer = self.cwd / "90-double/answer.sh"

    def state(self, name):
        return {e["name"]: e["state"] for e in self.hiplab("list", "--json")["exercises"]}[name]

    def test_init_hands_out_no_answers_and_never_overwrites(self):
        self.assertEqual(sorted(os.listdir(self.answer.parent)), ["README.md", "answer.sh"])
        self.answer.write_text("mine")
        (self.cwd / "02-saxpy/saxpy.hip").unlink()
        self.assertEqual(self.hiplab("init", ".", "--json")["files_written"], 1)
        self.assertEqual(self.answer.read_text(), "mine")
        self.assertIn("not an empty folder", self.hiplab("init", "../extra", status=2))

    def test_a_name_is_a_number_a_word_or_a_path(self):
        for name in ["2", "02", "saxpy", "SAXPY", "02-saxpy", "02-saxpy/", "02-saxpy/saxpy.hip"]:
            self.assertEqual(self.hiplab("hint", name, "--json")["exercise"], "02-saxpy")
        self.assertEqual(self.hiplab("hint", "vectorAdd", "--json")["exercise"], "01-vector-add")
        self.assertEqual(self.hiplab("hint", "stream", "--json")["exercise"], "04-stream")
        self.assertEqual(self.hiplab("hint", "--json")["exercise"], "00-device-query")
        self.assertIn("did you mean 'saxpy'", self.hiplab("hint", "saxby", status=2))
        self.assertIn("06-hipify-file or", self.hiplab("hint", "hipify", status=2))
        self.cwd /= "04-stream"
        self.assertEqual(self.hiplab("hint", "--json")["exercise"], "04-stream")

    def test_usage_errors_name_the_fix(self):
        self.assertIn("did you mean 'check'", self.hiplab("chekc", status=2))
        self.assertIn("did you mean '--seed'", self.hiplab("check", "--sead", "1", status=2))
        self.assertIn("whole number", self.hiplab("check", "--seed", "x", status=2))
        self.assertIn("DIR is missing", self.hiplab("init", status=2))
        self.cwd = self.root
        self.assertIn("hiplab init", self.hiplab("check", status=2))

    def test_progress_is_saved(self):
        self.assertIn("FAIL 90-double", self.hiplab("check", "double", status=1))
        self.assertEqual(self.state("90-double"), "failing")
        self.answer.write_text(RIGHT)
        self.assertEqual(self.hiplab("check", "double", "--json")["message"], "doubled")
        self.assertEqual(self.state("90-double"), "solved")
        self.answer.write_text("echo")
        self.assertEqual(self.state("90-double"), "edited")

    def test_progress_of_the_first_release_opens(self):
        entry = '{"status": "pass", "failure": "", "digest": "", "hints": 1}'
        record = '{"format": 1, "exercises": {"00-device-query": ' + entry + "}}"
        write(self.cwd, {".hiplab/progress.json": record})
        self.assertEqual(self.hiplab("list", "--json")["next"], "00a-first-program")
        write(self.cwd, {".hiplab/progress.json": record[:30]})
        self.assertIn("progress.json:1", self.hiplab("list", status=2))

    def test_seeds_are_fresh_unless_given(self):
        def seed(*words):
            return self.hiplab("check", "double", "--json", *words, status=1)["seed"]

        self.assertNotEqual(seed(), seed())
        self.assertEqual(seed("--seed", "7"), 7)

    def test_an_endless_program_is_stopped(self):
        self.answer.write_text("sleep 600")
        verdict = self.hiplab("check", "double", "--json", status=1, env={"HIPLAB_TIMEOUT": "1"})
        self.assertEqual(verdict["failure"], "timeout")

    def test_hints_grow(self):
        hints = [self.hiplab("hint", "double", "--json")["hints"] for _ in range(3)]
        self.assertEqual(hints, [["first"], ["first", "second"], ["first", "second"]])

    @needs("patch")
    def test_the_solution_is_a_patch(self):
        patch = self.hiplab("solution", "double")
        self.command("patch", "-sp1", input=patch, cwd=self.answer.parent)
        self.assertEqual(self.answer.read_text(), RIGHT)

    def test_each_reset_keeps_its_own_backup(self):
        backups = []
        for text in ["one", "two"]:
            self.answer.write_text(text)
            backups.append(self.hiplab("reset", "double", "--json")["backup"])
        self.assertEqual(
            [(self.root / b / "answer.sh").read_text() for b in backups], ["one", "two"]
        )
        self.assertEqual(self.answer.read_text(), "echo $1\n")

    def test_a_pack_is_graded_under_its_name(self):
        self.require_sandbox()
        self.assertIn("nothing to hand in", self.hiplab("pack", "--name", "Zoë", status=2))
        self.answer.write_text(RIGHT)
        packed = self.hiplab("pack", "--name", "Zoë Doe", "-o", "../class/x.zip", "--json")
        self.assertEqual(packed["not_passing"], ["90-double"])
        with zipfile.ZipFile(packed["file"]) as archive:
            self.assertEqual(archive.namelist(), ["90-double/answer.sh", "hiplab.json"])
        self.cwd = self.root
        (attendee,) = self.grade("--json")["attendees"]
        self.assertEqual((attendee["name"], attendee["points"]), ("Zoë Doe", 10))

    def test_watch_checks_whatever_is_saved(self):
        watch = self.start(HIPLAB, "watch", "05", "--json")
        self.assertEqual(json.loads(watch.stdout.readline())["exercise"], "05-port-by-hand")
        write(self.cwd, {"draft": RIGHT})
        (self.cwd / "draft").rename(self.answer)
        verdict = json.loads(watch.stdout.readline())
        self.assertEqual((verdict["exercise"], verdict["status"]), ("90-double", "pass"))
        self.assertEqual(watch.communicate("q"), ("", ""))

    def test_watch_on_a_terminal_has_colour_and_keys_and_restores_it(self):
        ours, theirs = pty.openpty()
        before = termios.tcgetattr(theirs)
        watch = self.start(
            HIPLAB,
            "watch",
            "double",
            stdin=theirs,
            stdout=theirs,
            env={"TERM": "xterm", "NO_COLOR": ""},
        )
        screen = b""
        for awaited in [b"q quit", b"first"]:
            while awaited not in screen:
                screen += os.read(ours, 4096)
            os.write(ours, b"h")
        watch.send_signal(signal.SIGINT)
        self.assertEqual(watch.wait(), 130)
        self.assertIn(b"\x1b[31mFAIL", screen)
        self.assertEqual(termios.tcgetattr(theirs), before)
        self.assertNotIn("\x1b", self.hiplab("check", "double", status=1))

    def test_bash_completes(self):
        def complete(*words):
            script = (
                'source <(hiplab completion bash); COMP_WORDS=(hiplab "$@"); COMP_CWORD=$#; '
                '_hiplab hiplab "${@: -1}"; echo "${COMPREPLY[*]}"'
            )
            command = ["bash", "-c", script, "-", *words]
            return self.command(*command).stdout.split()

        self.assertEqual(complete("wa"), ["watch"])
        self.assertEqual(complete("check", "02"), ["02-saxpy"])
        self.assertEqual(complete("hint", "dou"), ["double"])
        self.assertEqual(complete("check", "--ba"), ["--backend"])
        self.assertEqual(complete("check", "--backend", "n"), ["nvidia"])

    @needs("ctest")
    def test_ctest_runs_in_a_workspace(self):
        def ctest():
            command = ["ctest", "--no-tests=error", "-R", "double"]
            return self.command(*command, status=None).returncode

        self.assertEqual(ctest(), 8)
        self.answer.write_text(RIGHT)
        self.assertEqual(ctest(), 0)

    @needs_kernels
    def test_a_source_saved_on_windows_passes_and_errors_name_its_line(self):
        source = self.cwd / "02-saxpy/saxpy.hip"
        source.write_bytes(saxpy_solution().replace("\n", "\r\n").encode("utf-16"))
        self.assertIn("Back end: cpu, as mi250x", self.hiplab("check", "2"))
        source.write_text("\nint main() { return x; }\n")
        self.assertIn("\n  saxpy.hip:2:", self.hiplab("check", "2", status=1))

    @needs_kernels
    def test_half_an_optimisation_earns_partial_credit(self):
        solution = self.hiplab("solution", "streams", "--json")["files"]["overlap.hip"]
        write(self.cwd, {"17-streams/overlap.hip": solution.replace("kChunks = 8", "kChunks = 2")})
        verdict = self.hiplab("check", "streams", "--json", status=1)
        self.assertEqual((verdict["failure"], verdict["points"]), ("nearly-fast-enough", 10))

    @needs("hipcc-cpu", "gdb")
    def test_the_debugger_shows_the_null_pointer(self):
        steps = ["--ex", "break crash.hip:12", "--ex", "run", "--ex", "print x"]
        self.assertRegex(self.hiplab("debug", "12", "--batch", *steps), r"\$1 = .* 0x0\n")

    @needs_kernels
    def test_doctor_runs_a_kernel_and_gives_fixes(self):
        self.assertIn("vectorAdd was built, run and checked", self.hiplab("doctor"))
        report = self.hiplab("doctor", "--json", status=1, env={"PATH": str(self.root)})
        findings = {finding["name"]: finding for finding in report["findings"]}
        self.assertEqual(findings["kernel"]["status"], "missing")
        self.assertTrue(all(f["fix"] for f in findings.values() if f["status"] != "ok"))


class AuthorTest(WorkshopCase):
    def test_verify_accepts_a_sound_exercise(self):
        self.assertNotIn("NO ", self.hiplab("verify", "extra/90-double"))

    def test_verify_finds_each_flaw(self):
        flaws = {
            "the starter fails": {"answer.sh": RIGHT},
            "the starter earns nothing": {"answer.sh": "echo $((3 * $1))"},
            "the solution passes": {"solution/answer.sh": "echo"},
            "README.md has its parts": {"README.md": ""},
            "README.md:1 runs": {"README.md": "```sh\nfalse\ntrue\n```"},
            "README.md:2 fails": {"README.md": "<!-- fails -->\n```sh\nno-such-program\n```"},
        }
        for claim, files in flaws.items():
            with self.subTest(claim):
                self.setUp()
                write(self.root / "extra/90-double", files)
                self.assertIn(f"NO  {claim}", self.hiplab("verify", "extra/90-double", status=1))
