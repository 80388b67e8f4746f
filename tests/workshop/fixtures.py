"""An exercise, a workspace and a class for the tests of hiplab."""

import csv
import json

from harness import HIPLAB, NO_NAMESPACES, SHARE, Case, needs, write

needs_kernels = needs("hipcc-cpu", "hiplab-check")


def saxpy_solution():
    return (SHARE / "solutions/saxpy/hip/saxpy.hip").read_text()


# An instructor's exercise that needs no compiler: answer.sh must double its argument.
DOUBLE = {
    "exercise.json": json.dumps(
        {
            "format": 1,
            "title": "Double it",
            "minutes": 1,
            "points": 10,
            "edit": ["answer.sh"],
            "command": ["sh", "check/check.sh", "{seed}"],
            "partial_credit": {"tripled": 4},
            "starter_fails_with": "wrong",
            "hints": ["first", "second"],
        }
    ),
    "README.md": "Time: 1 minutes\n## Goal\n## Steps\n<!-- fails -->\n```sh\nhiplab check\n```\n"
    "<!-- solved -->\n```sh\nhiplab check\n```\n## Expected output\n## Questions\n",
    "answer.sh": "echo $1\n",
    "solution/answer.sh": "echo $((2 * $1))\n",
    "check/check.sh": 'sh answer.sh "$1" > answer || exit\ncase $(cat answer) in\n'
    '  $((2 * $1))) echo doubled ;;\n  $((3 * $1))) echo "no [tripled]"; exit 1 ;;\n'
    '  *) echo "no [wrong]"; exit 1 ;;\nesac\n',
}
RIGHT = DOUBLE["solution/answer.sh"]


class WorkshopCase(Case):
    """Runs hiplab on the CPU back end, in a folder that holds the exercise extra/90-double."""

    def setUp(self):
        super().setUp()
        self.env |= {"HIPLAB_BACKEND": "cpu", "HIPLAB_TIMEOUT": "300", "TMPDIR": str(self.root)}
        write(self.root / "extra/90-double", DOUBLE)

    def enter_workspace(self):
        self.hiplab("init", "my work", "--exercises", "extra")
        self.cwd = self.root / "my work"

    def grade_command(self, *words, only="double"):
        common = ["grade", "class", "-o", "out", "--exercises", "extra", "--only", only]
        return [HIPLAB, *common, *words]

    def grade(self, *words, only="double", status=0, env=None):
        done = self.command(*self.grade_command(*words, only=only), status=status, env=env)
        return json.loads(done.stdout) if "--json" in words else done.stdout + done.stderr

    def hand_in_scripts(self, scripts):
        write(self.root / "class", {f"{name}/answer.sh": text for name, text in scripts.items()})

    def rows(self, name):
        with open(self.root / "out" / name, encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def verdicts(self):
        """The first verdict of each submission."""
        book = json.loads((self.root / "out/grades.json").read_text())
        return {a["submission"]: a["verdicts"][0] for a in book["attendees"] if a["submission"]}

    def failures(self):
        return {key: verdict["failure"] for key, verdict in self.verdicts().items()}

    @needs("bwrap")
    def require_sandbox(self):
        probe = "bwrap --unshare-all --unshare-user --ro-bind / / --proc /proc true"
        if self.command(*probe.split(), status=None).returncode:
            self.skipTest(f"{NO_NAMESPACES} that bubblewrap needs")
