"""Working without hiplab: a plain hipcc, the shown commands, and the project to take home."""

import json
import re

from fixtures import WorkshopCase, needs_kernels
from harness import SHARE, needs

EXERCISES = sorted(path.parent for path in (SHARE / "exercises").glob("*/exercise.json"))
# These are meant not to build until the attendee has written, ported or mended something.
UNFINISHED = {"missing-file", "compile-error", "cuda-remains", "ptx-remains"}


class Course(WorkshopCase):
    def test_each_exercise_has_a_stretch_task_and_a_key(self):
        for folder in EXERCISES:
            with self.subTest(folder.name):
                readme = (folder / "README.md").read_text()
                key = self.hiplab("solution", folder.name, "--answers")
                parts = [re.search(r"(?s)## Questions(.*)## Stretch", t)[1] for t in (readme, key)]
                counts = [len(re.findall(r"(?m)^\d+\. ", part)) for part in parts]
                self.assertEqual(*counts)
                self.assertGreater(counts[0], 1)

    def test_the_first_programs_are_plain(self):
        sources = [path for folder in EXERCISES[1:4] for path in folder.rglob("*.[hc]*p")]
        self.assertGreater(len(sources), 4)
        for path in sources:
            self.assertNotRegex(path.read_text(), r"harness|\[[&=]?\] ?[({]|std::", path)


@needs_kernels
class Shell(WorkshopCase):
    def setUp(self):
        super().setUp()
        self.enter_workspace()

    def shell(self, script, status=0):
        return self.command("bash", "-ec", f"source env.sh\n{script}", status=status).stdout

    def test_a_plain_hipcc_builds_a_starter(self):
        said = self.shell("cd 02-saxpy; hipcc saxpy.hip -o saxpy; ./saxpy -n 1024")
        self.assertIn("CPU back end", said)

    def test_hiplab_does_not_take_the_stand_in_for_rocm(self):
        doctor = self.shell("source env.sh; hiplab doctor --json")
        self.assertNotIn(".hiplab/build", doctor)

    @needs("cmake", "make")
    def test_the_project_passes_its_tests_and_notices_a_wrong_kernel(self):
        self.shell("hiplab project ../mine; ../mine/ci/run cpu")
        kernel = self.root / "mine/src/axpy.hip"
        kernel.write_text(kernel.read_text().replace("a * x[i]", "x[i]"))
        self.assertIn("Failed", self.shell("../mine/ci/run cpu", status=8))
        self.assertIn("not an empty folder", self.hiplab("project", "../mine", status=2))


@needs_kernels
class EveryStarter(WorkshopCase):
    @needs("mpicxx", "hipcc")
    def test_builds_with_the_command_that_hiplab_shows(self):
        self.enter_workspace()
        for folder in EXERCISES:
            manifest = json.loads((folder / "exercise.json").read_text())
            is_program = any(name.endswith((".hip", ".cu")) for name in manifest["edit"])
            if not is_program or manifest["starter_fails_with"] in UNFINISHED:
                continue
            with self.subTest(folder.name):
                shown = self.hiplab("build", folder.name, "--dry-run", "-o", "program")
                self.command("sh", "-ec", shown.split("\n", 1)[1])
                self.assertTrue((self.cwd / "program").exists())
                (self.cwd / "program").unlink()
