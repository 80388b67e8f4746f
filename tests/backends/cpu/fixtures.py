"""Builds and runs programs with hipcc-cpu."""

from harness import HIPCC_CPU, ROOT, Case, clean_environment, run, scratch_folder

DATA = ROOT / "tests/backends/cpu/data"


class CpuCase(Case):
    folder_name = "with space"

    @classmethod
    def setUpClass(cls):
        cls.programs = scratch_folder(cls.addClassCleanup) / cls.folder_name
        cls.programs.mkdir()

    def setUp(self):
        super().setUp()
        self.env = {k: v for k, v in self.env.items() if not k.endswith("_VISIBLE_DEVICES")}

    @classmethod
    def build(cls, source, *flags, **environment):
        """The program lasts until the class's last test ends."""
        program = cls.programs / f"program{len(list(cls.programs.iterdir()))}"
        command = [HIPCC_CPU, DATA / source, *flags, "-o", program]
        run(*command, cwd=cls.programs, env=clean_environment() | environment)
        return program

    def execute(self, *command, **environment):
        return self.command(*command, status=None, env=environment)

    def assert_prints(self, result, output):
        self.assertEqual((result.stderr, result.stdout, result.returncode), ("", output, 0))
