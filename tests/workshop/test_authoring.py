"""An instructor's own course: hiplab new, references, init --only, distribute, and likeness."""

import json
import re
import shutil

from fixtures import RIGHT, WorkshopCase, needs_kernels, saxpy_solution
from harness import SHARE, write


@needs_kernels
class NewExercise(WorkshopCase):
    def setUp(self):
        super().setUp()
        self.hiplab("new", "mine/20-radius")
        self.reference = "mine/20-radius/check/reference.cpp"

    def check(self, status, *words):
        if not (self.root / "work").exists():
            self.hiplab("init", "work", "--exercises", "mine", "--only", "radius")
        return self.hiplab("check", "--solution", *words, status=status, cwd=self.root / "work")

    def change_reference(self, old, new):
        self.assertIn(old, self.read(self.reference))
        self.write(self.reference, self.read(self.reference).replace(old, new))

    def test_it_passes_verify_as_it_is(self):
        self.assertNotIn("skip", self.hiplab("verify", "mine/20-radius"))

    def test_it_overwrites_nothing(self):
        self.hiplab("new", "mine/20-radius", status=2)
        self.assertIn("installed exercise", self.hiplab("new", "02-saxpy", status=2))
        self.assertIn("cannot name", self.hiplab("new", "a b", status=2))

    def test_the_tolerance_is_that_of_the_arithmetic(self):
        self.change_reference("sqrt(squared[i])", "sqrt(squared[i]) * 1.00002")
        self.assertEqual(self.check(1, "--json")["stage"], "result")

    def test_a_broken_reference_is_the_authors_error_and_no_verdict(self):
        self.change_reference('option("-n")', 'option("-m")')
        self.assertRegex(self.check(2), r"(?s)reference\.cpp.*-m")
        self.change_reference("const int n", "const it n")
        self.assertRegex(self.check(2), r"reference\.cpp:\d+")

    def test_a_key_must_answer_each_question(self):
        key = "mine/20-radius/solution/answers.md"
        self.write(key, re.sub(r"(?m)^2\. ", "- ", self.read(key)))
        self.write("mine/20-radius/solution/other-answers.json", '{"format": 1, "answers": []}')
        self.assertIn("answers.md has 1", self.hiplab("verify", "mine/20-radius", status=1))


class PartOfTheCourse(WorkshopCase):
    def names(self):
        return [e["name"] for e in self.hiplab("list", "--json")["exercises"]]

    def test_only_hands_out_what_is_named_and_can_grow(self):
        self.hiplab("init", "work", "--only", "1-2,double", "--exercises", "extra")
        self.cwd /= "work"
        self.assertEqual(self.names(), ["01-vector-add", "02-saxpy", "90-double"])
        self.assertEqual(sorted(path.name for path in self.cwd.glob("[0-9]*")), self.names())
        self.hiplab("init", ".", "--only", "04a")
        self.assertEqual(len(self.names()), 4)
        self.hiplab("init", ".", "--all")
        self.assertIn("50-final-port", self.names())

    def test_a_class_is_graded_on_what_it_was_given(self):
        self.hiplab("init", "work", "--only", "double", "--exercises", "extra")
        self.write("work/90-double/answer.sh", RIGHT)
        self.hiplab("pack", "--name", "Zoë", "-o", "../class/z.zip", cwd=self.root / "work")
        options = ["-o", "out", "--exercises", "extra", "--no-sandbox", "--json"]
        book = self.hiplab("grade", "class", *options)
        self.assertEqual((book["max_points"], book["attendees"][0]["points"]), (10, 10))


@needs_kernels
class WithoutSolutions(WorkshopCase):
    def test_its_checks_still_judge_output_traffic_and_references(self):
        self.hiplab("distribute", "package", "--only", "00a,16a")
        package = self.root / "package"
        for path in (package / "share").rglob("*"):
            if path.is_file():
                self.assertNotIn(b"kTileHeight", path.read_bytes(), path)
        hiplab = package / "bin/hiplab"
        self.env["PATH"] = "/usr/bin:/bin"
        self.command(hiplab, "init", "work")
        self.cwd /= "work"
        self.command(hiplab, "solution", "16a", status=2)
        self.command(hiplab, "solution", "16a", "--answers", status=2)

        def failure(name):
            done = self.command(hiplab, "check", name, "--json", status=None)
            return json.loads(done.stdout)["failure"]

        self.assertEqual(failure("16a"), "too-slow")
        for file in "16a-stencil/blur.hip", "00a-first-program/mirror.hip":
            shutil.copy(SHARE / "exercises" / file.replace("/", "/solution/"), self.cwd / file)
        self.assertEqual((failure("16a"), failure("00a")), ("", ""))
        self.write(file, self.read(file).replace("first + i", "first + 2 * i"))
        self.assertEqual(failure("00a"), "wrong-output")


OWN_CODE = """
float total(const float* values, int count) {
  float sum = 0, lost = 0;
  while (count-- > 0) {
    const float term = *values++ - lost;
    const float next = sum + term;
    lost = (next - sum) - term;
    sum = next;
  }
  switch (count % 3) { case 0: return -sum; case 1: return sum * sum; default: break; }
  return sum > 0 ? sum : lost;
}
"""


@needs_kernels
class Likeness(WorkshopCase):
    def test_a_disguised_copy_is_marked_but_the_solution_and_the_starter_are_not(self):
        solution = saxpy_solution()
        starter = (SHARE / "exercises/02-saxpy/saxpy.hip").read_text()
        disguised = (
            OWN_CODE.replace("sum", "s").replace("lost", "c").replace(";\n", "; // mine\r\n")
        )
        sources = {"a": solution + OWN_CODE, "b": solution + disguised, "c": solution}
        sources |= {"d": solution, "e": starter, "f": starter}
        write(self.root / "class", {f"{name}/saxpy.hip": text for name, text in sources.items()})
        book = self.grade("--json", "--no-sandbox", only="02")
        self.assertEqual([group["submissions"] for group in book["alike"]], [["a", "b"]])
        self.assertEqual([a["points"] for a in book["attendees"]], [10, 10, 10, 10, 0, 0])
        self.assertEqual(self.read("out/overview.html").count('class="pass alike"'), 2)
