"""What is demanded of the kernels in instructors' own exercises.

The installed exercises keep their lazy and unusual answers in solution/other-answers.json.
"""

import json
from pathlib import Path

from fixtures import WorkshopCase, needs_kernels, saxpy_solution
from harness import SHARE, needs, write

COPY_BACK = "CHECK(hipMemcpy(y.data(), deviceY, bytes, hipMemcpyDeviceToHost));"
ON_HOST = {"replace": COPY_BACK, "with": "for (int i = 0; i < n; ++i) y[i] = fmaf(a, x[i], y[i]);"}
IDLE = {"replace": "if (i < n)", "with": "if (i < 1)"}
BLOCKS_OF_ONE = {"replace": "kBlockSize = 256", "with": "kBlockSize = 1"}

SQUARES = """#include <hip/hip_runtime.h>
#include <cstdio>
__global__ void square(float* x) { x[threadIdx.x] *= x[threadIdx.x]; }
int main() {
  float host[256], *x;
  for (int i = 0; i < 256; ++i) host[i] = 1 + i / 7.0f;
  (void)hipMalloc(&x, sizeof host);
  (void)hipMemcpy(x, host, sizeof host, hipMemcpyHostToDevice);
  square<<<1, 256>>>(x);
  (void)hipMemcpy(host, x, sizeof host, hipMemcpyDeviceToHost);
  std::printf("x[100] = %.3f\\n", host[100]);
}
"""
SQUARE_ON_HOST = {
    "replace": "square<<<",
    "up_to": "std::printf",
    "with": "host[100] *= host[100];",
}


def edited(text, *edits):
    for edit in edits:
        text = text.replace(edit["replace"], edit["with"])
    return text


def answer(fails_with, *edits):
    return {"name": fails_with or "unusual", "fails_with": fails_with, "edits": edits}


class OwnExerciseTest(WorkshopCase):
    def write_exercise(self, solution, *answers, **fields):
        manifest = {"format": 1, "title": "t", "points": 5, "edit": ["a.hip"]}
        files = {
            "exercise.json": json.dumps(manifest | {"starter_fails_with": "x"} | fields),
            "solution/other-answers.json": json.dumps({"format": 1, "answers": answers}),
        }
        if solution:
            files["solution/a.hip"] = solution
        write(self.root / "extra/91-own", files)

    def verify(self, status=0):
        return self.hiplab("verify", "extra/91-own", "--answers", status=status)

    @needs_kernels
    def test_a_manifest_without_goals_has_the_default_ones_even_with_no_solution(self):
        self.write_exercise(None, checker="saxpy")
        self.enter_workspace()
        for edits, failure in [
            ([IDLE, ON_HOST], "host-computed"),
            ([BLOCKS_OF_ONE], "too-few-lanes"),
        ]:
            self.write("91-own/a.hip", edited(saxpy_solution(), *edits))
            verdict = self.hiplab("check", "91", "--json", status=1)
            self.assertEqual((verdict["failure"], verdict["stage"]), (failure, "goal"))

    @needs_kernels
    def test_default_goals_ask_for_no_more_than_the_solution_does(self):
        serial = edited(saxpy_solution(), IDLE, ON_HOST, BLOCKS_OF_ONE)
        self.write_exercise(serial, answer(""), checker="saxpy")
        self.assertIn("yes unusual: passes", self.verify())

    @needs_kernels
    def test_a_printed_number_must_be_a_kernels(self):
        in_double = {"replace": "*= x[threadIdx.x]", "with": "= pow(x[threadIdx.x], 2.0)"}
        answers = answer("host-computed", SQUARE_ON_HOST), answer("", in_double)
        self.write_exercise(SQUARES, *answers, checker="output")
        self.assertEqual(self.verify().count("yes"), 2)

    @needs_kernels
    def test_a_commands_program_is_counted_too(self):
        goal = {"id": "twice", "measure": "launches", "at_most": 1, "relative": True, "advice": ""}
        twice = {"replace": "square<<<1, 256>>>(x);", "with": "square<<<1, 256>>>(x);" * 2}
        answers = answer("too-few-threads", SQUARE_ON_HOST), answer("twice", twice)
        self.write_exercise(SQUARES, *answers, command=["{program}"], goals=[goal])
        self.assertEqual(self.verify().count("yes"), 2)

    @needs_kernels
    def test_a_schedulers_choice_of_gpus_does_not_hide_the_imitated_ones(self):
        self.env |= {"ROCR_VISIBLE_DEVICES": "5", "CUDA_VISIBLE_DEVICES": "0"}
        counts = "#include <hip/hip_runtime.h>\n"
        counts += "int main() { int n; hipGetDeviceCount(&n); return n - 3; }"
        fields = {"command": ["{program}"], "default_goals": False, "cpu_device_count": 3}
        self.write_exercise(counts, answer(""), **fields)
        self.assertIn("yes unusual: passes", self.verify())

    @needs("hipcc")
    def test_machine_code_is_judged_in_the_simulator_whatever_the_back_end(self):
        goal = {"id": "doubles", "measure": "fp64-operations", "at_most": 0, "advice": ""}
        in_double = {"replace": "*= x[threadIdx.x]", "with": "*= 0.1"}
        fields = {"command": ["{program}"], "machine_code": "gfx906", "default_goals": False}
        lazy = answer("doubles", in_double) | {"says": "256 operations"}
        self.write_exercise(SQUARES, lazy, answer(""), goals=[goal], **fields)
        self.assertEqual(self.verify().count("yes"), 2)

    def test_without_amds_compiler_machine_code_is_skipped_with_the_fix(self):
        self.enter_workspace()
        bare = {"PATH": str(self.root), "ROCM_PATH": str(self.root)}
        if Path("/opt/rocm/bin/hipcc").exists():
            self.skipTest("hiplab finds the hipcc in /opt/rocm by itself")
        self.assertIn("apt install hipcc", self.hiplab("check", "19b", status=77, env=bare))

    def test_a_manifest_may_not_ask_for_counts_that_its_back_end_lacks(self):
        def goals(measure):
            return [{"id": "x", "measure": measure, "at_most": 0, "advice": ""}]

        for fields, complaint in [
            ({"goals": goals("scratch-bytes")}, 'add "machine_code"'),
            ({"goals": goals("shuffles"), "machine_code": "gfx90a"}, 'leave out "machine_code"'),
            ({"machine_code": "sm_80"}, "gfx906 or gfx90a"),
            ({"machine_code": "gfx90a", "cpu_devices": ["a100"]}, "cannot be used with"),
            ({"cpu_device_count": 2.5}, "a whole number from 1 to 16"),
        ]:
            with self.subTest(complaint):
                self.write_exercise(SQUARES, checker="saxpy", **fields)
                self.assertIn(complaint, self.verify(status=2))

    def test_verify_refuses_an_edit_that_does_not_fit_and_an_answer_with_another_verdict(self):
        fields = {"sources": [], "command": ["true"]}
        self.write_exercise("one one", answer("", {"replace": "one", "with": ""}), **fields)
        self.assertIn("exactly once", self.verify(status=2))
        two_lines = {"replace": ["one", "two"], "with": ""}
        self.write_exercise("\ufeffone\r\ntwo", answer("lazy", two_lines), **fields)
        self.assertIn("NO  lazy: fails with lazy", self.verify(status=1))


class InstalledExercisesTest(WorkshopCase):
    def test_each_cpp_exercise_keeps_two_answers_of_either_kind(self):
        folders = sorted((SHARE / "exercises").glob("[0-3]*"))
        self.assertGreater(len(folders), 20)
        for folder in folders:
            answers = json.loads((folder / "solution/other-answers.json").read_text())["answers"]
            passes = ["fails_with" not in entry for entry in answers]
            self.assertGreaterEqual(min(passes.count(True), passes.count(False)), 2, folder.name)
