"""Runs the commands of docs/porting-guide.md, and compares what they print with the page.

Each ```sh block is a step, and a ```text block directly after it is part of its output. A comment
before a step gives its exit status, `<!-- status: 86 -->`, or says that it `<!-- needs: hipcc -->`.
"""

import platform
import re
import shlex

from harness import HIP_CLANG, HIPCC_CPU, ROOT, SYSROOT, Case, needs, needs_rocm

PAGE = (ROOT / "docs/porting-guide.md").read_text()
STEP = re.compile(
    r"(?:<!-- status: (?P<status>\d+) -->\n|<!-- needs: (?P<needs>hipcc) -->\n)?"
    r"```sh\n(?P<commands>.*?)```\n"
    r"(?:\n```text\n(?P<output>.*?)```\n)?",
    re.DOTALL,
)
STEPS = list(STEP.finditer(PAGE))


@needs(HIPCC_CPU, "make", "patch")
class PortingGuide(Case):
    def follow(self, steps):
        """Runs each step in the folder where the one before it ended."""
        self.cwd = ROOT
        # With one host thread, the first block is the one that reports the race.
        self.env |= {"TMPDIR": str(self.root), "HIP_CPU_THREADS": "1"}
        last_folder = self.root / "last-folder"
        self.env["LAST_FOLDER"] = str(last_folder)
        for step in steps:
            script = f"trap 'pwd > \"$LAST_FOLDER\"' EXIT\nexec 2>&1\n{step['commands']}"
            done = self.command("bash", "-ec", script, status=int(step["status"] or 0))
            self.assertIn(step["output"] or "", done.stdout)
            self.cwd = self.root / last_folder.read_text().strip()

    def test_every_block_belongs_to_a_step(self):
        outputs = [step for step in STEPS if step["output"]]
        self.assertTrue(outputs)
        self.assertEqual(PAGE.count("```"), 2 * (len(STEPS) + len(outputs)))

    def test_without_rocm(self):
        self.follow(step for step in STEPS if not step["needs"])

    @needs_rocm
    def test_to_a_program_for_the_gpu(self):
        # The sysroot has the runtime to link with, but not the drivers that the runtime needs.
        libraries = SYSROOT / f"usr/lib/{platform.machine()}-linux-gnu"
        link = [f"-L{libraries}", "-lamdhip64", "-Wl,--allow-shlib-undefined"]
        compiler = shlex.join([str(HIP_CLANG), "-Wno-unused-command-line-argument", *link])
        self.stand_in("hipcc", f'exec {compiler} "$@"')
        self.follow(STEPS)
        self.assertIn(b"amdhsa--gfx90a", (self.cwd / "energy-hip/energy").read_bytes())
