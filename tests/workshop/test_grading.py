"""hiplab grade: intake, reports, resuming and sharding."""

import io
import json
import tarfile
import zipfile
from pathlib import Path
from xml.etree import ElementTree

from fixtures import RIGHT, WorkshopCase, needs_kernels, saxpy_solution
from harness import HIP_CLANG, HIPLAB, SYSROOT, needs, needs_rocm, wait_until, write

TRIPLED = "echo $((3 * $1))"


def tar(files, mode="w:gz"):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode=mode) as archive:
        for name, text in files.items():
            member = tarfile.TarInfo(name)
            if isinstance(text, Path):
                member.type, member.linkname, text = tarfile.SYMTYPE, str(text), ""
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    return data.getvalue()


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return data.getvalue()


class GradingTest(WorkshopCase):
    def setUp(self):
        super().setUp()
        self.require_sandbox()

    def hand_in(self, files):
        write(self.root / "class", files)

    def test_archives_as_they_arrive(self):
        solution = self.root / "extra/90-double/solution/answer.sh"
        self.hand_in(
            {
                "gz.tar.gz": tar({"./ws/90-double/answer.sh": RIGHT}),
                "xz.tar.xz": tar({"answer.sh": RIGHT}, "w:xz"),
                "bz.tar.bz2": tar({"answer.sh": RIGHT}, "w:bz2"),
                "crlf.zip": zipped({"ü/answer.sh": "\ufeff" + RIGHT.replace("\n", "\r\n")}),
                "escape.tar": tar({"../../escaped/answer.sh": RIGHT}, "w"),
                "link.tgz": tar({"answer.sh": solution}),
                "own-checker/answer.sh": "echo no",
                "own-checker/check/check.sh": "exit 0",
                "symlink/README": "",
            }
        )
        (self.root / "class/symlink/answer.sh").symlink_to(solution)
        self.assertIn("leads out of it", self.grade())
        expected = dict.fromkeys(["gz", "xz", "bz", "crlf"], "")
        expected |= dict.fromkeys(["escape", "link", "symlink"], "not-attempted")
        self.assertEqual(self.failures(), {**expected, "own-checker": "wrong"})
        self.assertFalse(list(self.root.rglob("escaped")))

    def test_a_bomb_is_refused_unread(self):
        header = tarfile.TarInfo("zeros")
        header.size = 5 << 30
        self.hand_in({"bomb.tar": header.tobuf() + bytes(2048), "ann/answer.sh": RIGHT})
        self.assertIn("too large when unpacked", self.grade())
        self.assertEqual(self.failures(), {"ann": "", "bomb": "not-attempted"})

    def test_work_that_was_not_found_never_replaces_a_mark(self):
        self.hand_in(
            {
                "cut.zip": zipped({"answer.sh": RIGHT})[:45],
                "ending/answer.bash": RIGHT,
                "fine/answer.sh": RIGHT,
                "fine/old.zip": "damaged",
                "idle/90-double/answer.sh": "echo $1\n",
            }
        )
        self.write("marks.csv", "Name,Lab\ncut,7\nending,8\nfine,1\nidle,2\n")
        output = self.grade("--roster", "marks.csv", "--column", "Lab")
        self.assertRegex(output, "cut is flagged, and no mark was entered. cut.zip could not be")
        self.assertRegex(output, "ending is flagged.*answer.bash was handed in")
        self.assertEqual([row["Lab"] for row in self.rows("roster.csv")], ["7", "8", "10", "0"])
        self.assertEqual(
            [(row["Status"], row["90-double"], row["Total"]) for row in self.rows("grades.csv")],
            [("flagged", "", "")] * 2 + [("graded", "10", "10"), ("graded", "0", "0")],
        )
        attendees = json.loads(self.read("out/grades.json"))["attendees"]
        self.assertEqual([attendee.get("points") for attendee in attendees], [None, None, 10, 0])
        written = {path.parent.name for path in self.root.glob("out/gradescope/*/results.json")}
        self.assertEqual(written, {"fine", "idle"})
        junit = ElementTree.parse(self.root / "out/junit.xml").getroot()
        self.assertEqual((junit.get("failures"), len(junit.findall(".//error"))), ("1", 2))
        self.assertIn("ending is flagged", self.read("out/overview.html"))

    def test_identical_files_are_checked_once(self):
        logged = f"echo run >> {self.root}/log; {RIGHT}"
        self.hand_in_scripts({"a": logged, "b": logged.replace("\n", "\r\n"), "c": logged + "#"})
        self.grade("--no-sandbox")
        self.assertEqual(self.failures(), dict.fromkeys("abc", ""))
        self.assertEqual(self.read("log").split(), ["run", "run"])

    def grade_a_canvas_class(self):
        download = {
            "doejane_1_10_answer.sh": RIGHT,
            "11_LATE_2_11_work.zip": zipped({"answer.sh": TRIPLED}),
            "b_3_12_answer.sh": "echo '<script>document.title=1</script> ]]> \x01' >&2",
            "roe_5_13_answer.sh": "echo 5",
        }
        gradebook = (
            'Student,ID,Section,Lab (7)\r\nPoints Possible,,,20\r\n"Doe, Jané",1,A,\r\n'
            "=1+1,2,A,\r\n<b>x</b>,3,A,\r\nAbsent,4,A,\r\nRoe,5,A,\r\n"
        )
        self.hand_in({"submissions.zip": zipped(download), "book.csv": gradebook.encode("latin-1")})
        self.grade("--roster", "class/book.csv", "--column", "Lab")

    def test_every_report_agrees_and_names_stay_text(self):
        self.grade_a_canvas_class()
        self.assertEqual(
            [(row["Student"], row["Lab (7)"]) for row in self.rows("canvas.csv")][1:],
            [("Doe, Jané", "20"), ("'=1+1", "8"), ("<b>x</b>", "0"), ("Absent", ""), ("Roe", "0")],
        )
        self.assertEqual(
            [(row["Name"], row["Status"], row["Total"]) for row in self.rows("grades.csv")][:4],
            [
                ("Doe, Jané", "graded", "10"),
                ("'=1+1", "late", "4"),
                ("<b>x</b>", "graded", "0"),
                ("Absent", "missing", ""),
            ],
        )
        junit = ElementTree.parse(self.root / "out/junit.xml").getroot()
        self.assertEqual((junit.get("tests"), junit.get("failures")), ("4", "3"))
        self.assertIn("]]>", junit.find("testsuite[@name='<b>x</b>']/testcase/failure").text)
        results = json.loads((self.root / "out/gradescope/11-2/results.json").read_text())
        self.assertEqual((results["score"], results["output_format"]), (4, "text"))
        test = results["tests"][0]
        self.assertEqual((test["number"], test["max_score"], test["status"]), ("90", 10, "failed"))
        self.assertIn("=1+1: 4 of 10 points", (self.root / "out/feedback/11-2.txt").read_text())

    @needs("node")
    def test_the_overview_in_a_browser(self):
        self.grade_a_canvas_class()
        script = Path(__file__).with_name("overview_in_browser.mjs")
        shown = self.command("node", script, self.root / "out/overview.html", status=None)
        if shown.returncode == 77:
            self.skipTest(shown.stdout)
        self.assertEqual(shown.returncode, 0, shown.stderr)
        self.assertEqual(
            json.loads(shown.stdout),
            {
                "title": "HIP workshop: class overview",
                "median": "2 / 10",
                "mistakes": ["2 attendees wrong in 90-double", "1 attendee tripled in 90-double"],
                "best": ["Doe, Jané", "=1+1 (late)"],
                "changes": ["echo $1", RIGHT.strip()],
                "filtered": ["<b>x</b>"],
                "scrollsSideways": False,
                "feedback": "<b>x</b>: 0 of 10 points",
            },
        )

    def test_single_writes_gradescopes_file(self):
        self.hand_in({"a/answer.sh": RIGHT, "b/notes.txt": ""})
        self.grade("--single")
        self.assertEqual(json.loads((self.root / "out/results.json").read_text())["score"], 10)

    def test_resumes_after_a_kill_and_notices_changes(self):
        self.hand_in({"a/answer.sh": RIGHT, "b/answer.sh": "sleep 600", "c/answer.sh": TRIPLED})
        words = ["class", "-o", "out", "--exercises", "extra", "--only", "double", "-j1"]
        grading = self.start(HIPLAB, "grade", *words)
        first = self.root / "out/state/a/90-double.json"
        wait_until(first.exists)
        grading.kill()
        grading.wait()
        seed = json.loads(first.read_text())["seed"]
        self.hand_in({"b/answer.sh": RIGHT})
        self.assertRegex(self.grade(), "2 attempts to check, 1 checked before")
        self.hand_in({"c/answer.sh": RIGHT})
        self.assertIn("1 attempt to check", self.grade())
        self.assertEqual(self.failures(), dict.fromkeys("abc", ""))
        self.assertEqual(self.verdicts()["a"]["seed"], seed)
        self.assertEqual(len({verdict["seed"] for verdict in self.verdicts().values()}), 3)
        write(self.root / "extra/90-double", {"check/check.sh": "exit 0"})
        self.assertIn("3 attempts to check", self.grade())

    def test_shards_merge(self):
        self.hand_in({f"{name}/answer.sh": RIGHT for name in "abc"})
        self.assertIn("2 attempts to check", self.grade("--shard", "1/2"))
        self.assertFalse((self.root / "out/grades.csv").exists())
        self.assertIn("of b has no verdict", self.grade("--merge", status=2))
        self.grade("--shard", "2/2")
        self.grade("--merge")
        self.assertEqual(self.failures(), dict.fromkeys("abc", ""))
        self.assertIn("--shard must be", self.grade("--shard", "3/2", status=2))

    def test_a_broken_machine_fails_nobody(self):
        self.hand_in({"a/answer.sh": RIGHT})
        write(self.root / "extra/90-double", {"check/check.sh": "no-such-tool"})
        self.assertIn("the solution of 90-double does not pass here", self.grade(status=2))
        self.assertFalse(list((self.root / "out").rglob("*.json")))

    @needs_kernels
    def test_a_larger_class_is_built_with_precompiled_headers(self):
        right = saxpy_solution()
        sources = {f"right-{i}": "// Mine.\n" * i + right for i in range(2)}
        sources |= {f"twin-{i}": right for i in range(4)}
        sources["more"] = right.replace("#include <vector>", "#include <array>\n#include <vector>")
        sources["macro"] = "#define hipMalloc missing\n" + right.replace("hipFree(", "absent(")
        sources["unguarded"] = "\n" * 100 + right.replace("if (i < n) ", "")
        self.hand_in({f"{name}/saxpy.hip": text for name, text in sources.items()})
        # This compiler refuses an attendee's program that it would have to read in full.
        strict = (
            'case "$*" in *" -c "*) grep -qs -e pch_preprocess -e absent -- "$@" || exit 1; esac'
        )
        write(self.root, {"cxx/bin/c++": f'#!/bin/sh\n{strict}\nexec g++ "$@"\n'})
        self.grade(only="saxpy", env={"HIPCC_CPU_CXX": str(self.root / "cxx/bin/c++")})
        wrong = {"macro": "compile-error", "unguarded": "out-of-bounds"}
        self.assertEqual(self.failures(), dict.fromkeys(sources, "") | wrong)
        line = sources["unguarded"].split("y[i] =")[0].count("\n") + 1
        self.assertIn(f"saxpy.hip:{line}", self.verdicts()["unguarded"]["message"])

    @needs_rocm
    def test_the_simulator_as_the_back_end(self):
        right = saxpy_solution()
        self.hand_in({"a/saxpy.hip": right, "b/saxpy.hip": right.replace("if (i < n) ", "")})
        link = f"-L{SYSROOT}/usr/lib/x86_64-linux-gnu -lamdhip64 -Wl,--allow-shlib-undefined"
        self.grade("--backend=sim", only="saxpy", env={"HIPLAB_COMPILER": f"{HIP_CLANG} {link}"})
        self.assertEqual(self.failures(), {"a": "", "b": "out-of-bounds"})
        self.assertEqual(self.verdicts()["a"]["backend"], "sim, simulated gfx90a")
