"""Each pair of names on the cheat sheet is what the translator makes of it."""

import re

from harness import HIPIFY, ROOT, Case, needs

SHEET = (ROOT / "slides/cheat-sheet.md").read_text()


def rows(*heading):
    """The names in each cell of each row, in the tables that have this heading."""
    start = re.escape(f"| {' | '.join(heading)} |")
    tables = re.findall(rf"^{start}\n.*\n((?:\|.*\n)+)", SHEET, re.MULTILINE)
    return [
        [re.findall(r"`(.*?)`", cell) for cell in row.split("|")[1:-1]]
        for row in "".join(tables).splitlines()
    ]


def pairs(*heading):
    return [pair for left, right in rows(*heading) for pair in zip(left, right, strict=True)]


@needs(HIPIFY)
class CheatSheet(Case):
    def translated(self, name):
        line = f"#include {name}" if name.startswith("<") else f"USE({name});"
        output = self.hipify("-", input=line + "\n").stdout
        return re.findall(r"^(?:#include (<.*>)|USE\((.*)\);)$", output, re.MULTILINE)[-1]

    def test_names_that_change(self):
        self.assertGreater(len(pairs("CUDA", "HIP")), 50)
        for cuda, hip in pairs("CUDA", "HIP"):
            with self.subTest(cuda):
                self.assertIn(hip, self.translated(cuda))

    def test_names_that_stay(self):
        names = [name for row in rows("in both", "for") for name in row[0]]
        self.assertGreater(len(names), 10)
        for name in names:
            with self.subTest(name):
                self.assertIn(name, self.translated(name))

    def test_irregular_names_are_bold(self):
        for cuda, hip in pairs("CUDA", "HIP"):
            if not cuda.startswith("<"):
                regular = re.sub("^CU", "HIP", re.sub("^(cuda|cu)", "hip", cuda))
                self.assertEqual(f"**`{hip}`**" in SHEET, hip != regular, hip)

    def test_compiler_flags(self):
        flags = pairs("nvcc", "hipcc")
        self.assertGreater(len(flags), 3)
        for nvcc, hipcc in flags:
            with self.subTest(nvcc):
                self.write("Makefile", f"a:\n\tnvcc {nvcc} a.cu\n")
                self.hipify("--inplace", "--no-backup", "--offload-arch=gfx90a", "Makefile")
                command = self.command("make", "--dry-run").stdout.split()
                self.assertIn(hipcc, command)
                self.assertEqual(nvcc.split()[0] in command, False)
