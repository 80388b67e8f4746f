"""hipify-cpp as its users run it."""

import csv
import json
import os
import pty
import re
import resource
import subprocess
import time

from fixtures import CUDA, HIP, LACKING
from harness import HIPIFY, ROOT, Case


class Outputs(Case):
    def test_source_goes_to_stdout_and_all_else_to_stderr(self):
        self.write("a.cu", CUDA)
        done = self.hipify("--print-stats", "a.cu")
        self.assertEqual(done.stdout, HIP)
        self.assertIn("[HIPIFY] info: file 'a.cu' statistics:", done.stderr)
        self.assertEqual(self.hipify("-", input=CUDA).stdout, HIP)
        self.assertEqual(self.hipify("-examine", "a.cu").stdout, "")
        self.assertEqual(os.listdir(self.cwd), ["a.cu"])

    def test_each_spelling_of_a_flag(self):
        self.write("a.cu", CUDA)
        for flags in (["-o", "1"], ["-o=2"], ["--o=3"], ["-Iinc", "-DN=1", "-o", "sub/4"]):
            self.hipify("a.cu", *flags)
            self.assertEqual(self.read(flags[-1].split("=")[-1]), HIP)
        self.hipify("a.cu", "--o-dir=out")
        self.assertEqual(self.read("out/a.cu.hip"), HIP)

    def test_backups_are_never_overwritten(self):
        self.write("a.cu", CUDA).chmod(0o751)
        self.hipify("-inplace", "a.cu")
        self.hipify("-inplace", "a.cu")
        self.assertEqual(sorted(os.listdir(self.cwd)), ["a.cu", "a.cu.prehip"])
        self.write("a.cu", CUDA + CUDA)
        self.hipify("a.cu", "-o", "a.cu")
        self.assertEqual(self.read("a.cu.prehip"), CUDA)
        self.assertEqual(self.read("a.cu.prehip.1"), CUDA + CUDA)
        self.assertEqual((self.cwd / "a.cu").stat().st_mode & 0o777, 0o751)
        self.write("b.cu", CUDA)
        self.hipify("-inplace", "-no-backup", "b.cu")
        self.assertEqual(list(self.cwd.glob("b.cu*")), [self.cwd / "b.cu"])

    def test_exit_status_for_ci(self):
        self.write("a.cu", CUDA)
        self.write("done.cu", HIP)
        self.write("lacking.cu", LACKING)
        self.hipify("--check", "a.cu", status=1)
        self.hipify("--check", "done.cu")
        self.hipify("--Werror", "a.cu")
        self.hipify("--Werror", "lacking.cu", status=1)
        self.hipify("--Werror", "-whitelist=cudaCtxResetPersistingL2Cache", "lacking.cu")
        self.hipify("--Werror", "--disable=unsupported-api", "lacking.cu")
        self.assertEqual(self.hipify("-quiet-warnings", "lacking.cu").stderr, "")

    def test_wrong_command_lines(self):
        self.write("a/k.cu", CUDA)
        self.write("b/k.cu", CUDA)
        for words, message in (
            ([], "no input files"),
            (["--print-stat", "a"], "did you mean '--print-stats'?"),
            (["a", "-o"], "needs a value"),
            (["a", "-o", "x"], "-o takes one input"),
            (["a", "-o-dir", "a"], "would overwrite the input"),
            (["a/k.cu", "b/k.cu", "-o-dir", "x"], "would both be written"),
            (["a", "--html", "a/k.cu"], "would overwrite an input"),
            (["a", "--disable=nothing"], "no rule 'nothing'"),
            (["a", "--offload-arch=sm_80"], "no AMD GPU target"),
            (["a", "--rocm-version=6.x"], "no supported ROCm version"),
            (["a", "--warp-size=64"], "one of: 32, native"),
            (["a", "-p", "b"], "compile_commands.json: error"),
        ):
            self.assertIn(message, self.hipify(*words, status=2).stderr)
        self.assertEqual(self.read("a/k.cu"), CUDA)

    def test_loads_no_llvm(self):
        done = subprocess.run(["ldd", HIPIFY], capture_output=True, text=True)
        self.assertNotRegex(done.stdout, "LLVM|clang|z3")
        self.assertRegex(self.hipify("-version").stdout, r"^hipify-cpp \d+\.\d+")


class Statistics(Case):
    def setUp(self):
        super().setUp()
        self.write(
            "a.cu",
            "#include <cuda.h>\n__device__ float f() {\n  cudaFree(p); cudaFree(q);\n"
            "  return rsqrtf(2);\n}\n",
        )
        self.write("=b.cu", LACKING + CUDA)

    def test_counts_add_up(self):
        blocks = self.hipify("-examine", "a.cu", "=b.cu").stderr.split("[HIPIFY] info: file ")[1:]
        self.assertEqual([b.split("'")[1] for b in blocks], ["a.cu", "=b.cu", "GLOBAL"])
        for line in ("REPLACED bytes: 22", "CHANGED lines of code: 2", "cudaFree => hipFree: 2"):
            self.assertIn(f"  {line}\n", blocks[0])
        self.assertIn("CONVERSION %: 83.3", blocks[2])
        for block, converted in zip(blocks, (4, 1, 5), strict=True):
            self.assertIn(f"  CONVERTED refs count: {converted}\n", block)
            tables = re.findall(r"info: CONVERTED refs by \w+:\n((?:  .*\n)+)", block)
            sums = [sum(map(int, re.findall(r": (\d+)\n", table))) for table in tables]
            self.assertEqual(sums, [converted] * 3)

    def test_csv_and_json(self):
        self.hipify("-no-output", "a.cu", "=b.cu", "-o-stats", "s.csv")
        rows = list(csv.reader(self.read("s.csv").splitlines(), delimiter=";"))
        self.assertIn(["CUDA ref name", "Count"], rows)
        self.assertIn(["cudaFree", "3"], rows)
        self.assertFalse([cell for row in rows for cell in row if cell.startswith("=")])
        self.hipify("-no-output", "a.cu", "=b.cu", "-o-stats", "s.json")
        document = json.loads(self.read("s.json"))
        self.assertEqual(document["format"], 1)
        self.assertEqual([f["converted"]["count"] for f in document["files"]], [4, 1])
        self.assertEqual(
            document["total"]["unconverted"]["by_name"], {"cudaCtxResetPersistingL2Cache": 1}
        )
        self.hipify("-print-stats-csv", "a.cu", "-o-dir", "out")
        self.assertIn("CONVERTED refs count;4", self.read("out/a.cu.csv"))


class BadInput(Case):
    def test_each_costs_only_its_own_file(self):
        self.write("binary.cu", b"\x7fELF\n\0\0")
        self.write("wide.cu", CUDA.encode("utf-16"))
        self.write("wide-unmarked.cu", CUDA.encode("utf-16-le"))
        self.write("comment.cu", CUDA + "/* open")
        self.write("launch.cu", "void f() { k<<<1, 1(); }")
        os.truncate(self.write("huge.cu", ""), 100_000_001)
        (self.cwd / "loop.cu").symlink_to("loop.cu")
        for name, message in {
            "missing.cu": ": error: cannot read the file: No such file",
            "binary.cu": ":2:1: error: a NUL byte",
            "wide.cu": ":1:1: error: the file is UTF-16",
            "wide-unmarked.cu": ":1:1: error: the file is UTF-16",
            "comment.cu": ":2:1: error: unterminated comment",
            "launch.cu": ":1:13: error: unterminated kernel launch",
            "huge.cu": ": error: the file is larger than 100 MB",
            "loop.cu": ": error: cannot read the file: Too many levels",
        }.items():
            self.write("good.cu", CUDA)
            done = self.hipify("-inplace", name, "good.cu", status=1)
            self.assertIn(name + message, done.stderr)
            self.assertEqual(self.read("good.cu"), HIP)
        self.assertEqual(self.read("comment.cu"), CUDA + "/* open")

    def test_unreadable_file(self):
        self.write("secret.cu", CUDA).chmod(0)
        self.cwd.chmod(0o755)
        # Root reads anything, so it runs the program, by its open descriptor, as nobody.
        user = {"user": 65534} if os.geteuid() == 0 else {}
        with HIPIFY.open() as program:
            path = f"/proc/self/fd/{program.fileno()}"
            done = self.command(path, "secret.cu", status=1, pass_fds=[program.fileno()], **user)
        self.assertIn("Permission denied; give yourself read permission", done.stderr)

    def test_full_disk_loses_nothing(self):
        self.write("a.cu", CUDA * 1000)
        done = self.hipify(
            "-inplace",
            "a.cu",
            status=1,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        )
        self.assertIn("free some space", done.stderr)
        self.assertEqual(self.read("a.cu"), CUDA * 1000)
        self.assertEqual(os.listdir(self.cwd), ["a.cu"])
        with open("/dev/full", "w") as full:
            self.assertIn("No space left", self.hipify("a.cu", status=1, stdout=full).stderr)

    def test_kill_during_inplace_loses_nothing(self):
        paths = [self.write(f"{n:04}.cu", CUDA) for n in range(1000)]
        with subprocess.Popen([HIPIFY, "-inplace", "-quiet-warnings", self.cwd]) as running:
            while running.poll() is None and not (self.cwd / "0100.cu.prehip").exists():
                time.sleep(0.001)
            running.kill()
        self.assertLessEqual({path.read_text() for path in paths}, {CUDA, HIP})
        self.hipify("-inplace", ".")
        self.assertEqual({path.read_text() for path in paths}, {HIP})
        self.assertEqual([p.read_text() for p in self.cwd.glob("*.prehip*")], [CUDA] * 1000)


class Projects(Case):
    def test_whole_tree(self):
        self.write("in/src/a.cu", CUDA)
        self.write("in/data.bin", b"\0cudaFree")
        self.write("in/run.sh", "nvcc").chmod(0o755)
        self.write("in/Makefile", "CC = nvcc\n")
        for name in ("in/.git/x.cu", "in/vendor/b.cu", "in/src/old_c.cu"):
            self.write(name, CUDA)
        (self.cwd / "in/empty").mkdir()
        (self.cwd / "in/src/up").symlink_to("..")
        for _ in range(2):
            self.hipify("in", "-o-dir", "in/out", "-exclude-dirs=vendor", "-exclude-files=old_*")
        out = self.cwd / "in/out"
        names = sorted(str(path.relative_to(out)) for path in out.rglob("*"))
        self.assertEqual(
            names, ["Makefile", "data.bin", "empty", "run.sh", "src", "src/a.cu", "src/up"]
        )
        self.assertEqual(
            [self.read(out / n) for n in ("src/a.cu", "Makefile")], [HIP, "CC = hipcc\n"]
        )
        self.assertEqual(self.read(out / "data.bin"), "\0cudaFree")
        self.assertTrue(os.access(out / "run.sh", os.X_OK))

    def test_a_file_translates_the_same_alone_and_in_its_tree(self):
        files = {
            "warp.cuh": "__device__ int half(int v) { return __shfl_xor(v, warpSize / 2); }\n",
            "main.cu": '#include "warp.cuh"\n__global__ void k(int* p) { *p = half(warpSize); }\n',
        }
        for folder in ("tree", "forwards", "backwards"):
            for name, text in files.items():
                self.write(f"{folder}/{name}", text)
        self.hipify("tree", "-inplace")
        self.assertIn("__shfl_xor(v, 32 / 2, 32)", self.read("tree/warp.cuh"))
        for folder, names in (("forwards", files), ("backwards", reversed(files))):
            for name in names:
                self.hipify(f"{folder}/{name}", "-inplace")
            self.command("diff", "-r", "tree", folder)

    def test_the_header_of_a_hip_program_stays(self):
        self.write("warp.cuh", "__device__ int last(int v) { return __shfl(v, warpSize - 1); }\n")
        self.write("main.cu", HIP + '#include "warp.cuh"\n')
        self.hipify("--check", ".")
        self.hipify("--check", "warp.cuh")

    def test_a_header_for_both_dialects_keeps_serving_its_cuda_includer(self):
        cuda = "#ifdef __CUDACC__\n#define CUDA_FREE(p) cudaFree(p)\n#endif\n"
        self.write("both.h", cuda + "#ifdef __HIPCC__\n#define HIP_FREE(p) hipFree(p)\n#endif\n")
        self.hipify("--check", "both.h")
        self.write("main.cu", '#include "both.h"\n' + CUDA)
        self.assertIn("__HIPCC__\n#define CUDA_FREE(p) hipFree(p)", self.hipify("both.h").stdout)

    def test_a_hand_edit_in_the_output_is_never_lost(self):
        self.write("in/a.cu", CUDA)
        self.write("in/b.cu", CUDA)
        self.hipify("in", "-o-dir", "out")
        self.write("out/a.cu", HIP + "// Tuned.\n")
        self.write("in/b.cu", CUDA + "// Newer.\n")
        self.assertIn("out/a.cu: note: ", self.hipify("in", "-o-dir", "out").stderr)
        self.assertEqual(self.read("out/b.cu"), HIP + "// Newer.\n")
        self.write("in/a.cu", CUDA + "// Newer.\n")
        self.assertIn("merge out/a.cu.new", self.hipify("in", "-o-dir", "out", status=1).stderr)
        self.assertEqual(self.read("out/a.cu"), HIP + "// Tuned.\n")
        self.assertEqual(self.read("out/a.cu.new"), HIP + "// Newer.\n")
        # Nothing is known of a folder that was moved.
        (self.cwd / "out").rename(self.cwd / "moved")
        self.hipify("in", "-o-dir", "moved")
        self.assertEqual(self.read("moved/a.cu.old"), HIP + "// Tuned.\n")

    def test_no_output_overwrites_a_source(self):
        first = self.write("in/a.cu", CUDA)
        self.write("in/sub/b.cu", CUDA)
        self.command("cp", "-as", first.parent, "files")
        (self.cwd / "folders").mkdir()
        (self.cwd / "folders/sub").symlink_to("../in/sub")
        for words in (
            ["in", "-o-dir", "files"],
            ["in", "-o-dir", "folders"],
            ["--examine", "--html", "in/a.cu", "in/sub/b.cu"],
        ):
            self.assertIn("would overwrite", self.hipify(*words, status=2).stderr)
        self.assertEqual({self.read("in/a.cu"), self.read("in/sub/b.cu")}, {CUDA})

    def test_owners_modes_and_dangling_links_are_kept(self):
        source = self.write("in/private/a.cu", CUDA)
        source.parent.chmod(0o2750)
        (self.cwd / "in/later.h").symlink_to("generated/later.h")
        owner = 1234 if os.geteuid() == 0 else os.geteuid()
        os.chown(source, owner, -1)
        self.hipify("in", "-o-dir", "out")
        self.hipify("in", "-inplace")
        self.assertEqual((self.cwd / "out/private").stat().st_mode & 0o7777, 0o2750)
        self.assertEqual(os.readlink(self.cwd / "out/later.h"), "generated/later.h")
        for path in (source, self.cwd / "out/private/a.cu"):
            self.assertEqual(path.stat().st_uid, owner)

    def test_own_header_with_a_cuda_name_stays(self):
        self.write("math_functions.h", "int twice(int);\n")
        self.write("a.cpp", '#include "math_functions.h"\n')
        self.assertEqual(self.hipify("a.cpp").stdout, self.read("a.cpp"))

    def test_order_and_progress(self):
        for number in range(50):
            self.write(f"{number:02}.cu", f"// {number}\n" + "int x;\n" * (50 - number) * 100)
        self.assertEqual(re.findall(r"\d+", self.hipify(".").stdout), list(map(str, range(50))))
        terminal, its_end = pty.openpty()
        self.hipify(".", "-no-output", stderr=its_end)
        self.assertRegex(
            os.read(terminal, 65536).decode(), r"(?s)\[#+\] 50/50 files.*50 files read"
        )


class Reports(Case):
    def test_diff_applies(self):
        cases = sorted((ROOT / "tests/hipify/data/cases").glob("*.cu"))
        for case in cases:
            self.write(f"in/{case.name}", case.read_bytes())
        self.hipify("in", "-o-dir", "out")
        with (self.cwd / "change.diff").open("w") as diff:
            self.hipify("in", "--diff", stdout=diff)
        self.command("patch", "-p1", "--binary", "--fuzz=0", "-i", "change.diff")
        self.command("diff", "-r", "in", "out")

    def test_diagnostic_layout(self):
        self.write("a.cu", "\t" + LACKING)
        lines = self.hipify("a.cu").stderr.splitlines()
        self.assertRegex(lines[0], r"^a.cu:1:18: warning: .* \[unsupported-api\]$")
        self.assertEqual(lines[1], "    1 | \t" + LACKING.strip())
        self.assertEqual(lines[2], "      | \t" + " " * 16 + "^" + "~" * 28)
        self.assertRegex(lines[3], r"^a.cu:1:18: note: .*remove it")

    def test_sarif(self):
        self.write("my file.cu", "/* é */ " + LACKING)
        self.hipify("my file.cu", "gone.cu", "--sarif", "out.sarif", status=1)
        (run,) = json.loads(self.read("out.sarif"))["runs"]
        (result,) = run["results"]
        self.assertEqual((result["ruleId"], result["level"]), ("unsupported-api", "warning"))
        self.assertEqual(
            result["locations"][0]["physicalLocation"],
            {
                "artifactLocation": {"uri": "my%20file.cu"},
                "region": {"startLine": 1, "startColumn": 25},
            },
        )
        self.assertFalse(run["invocations"][0]["executionSuccessful"])
        pages = sorted(page.stem for page in (ROOT / "docs/rules").glob("*.md"))
        self.assertEqual(sorted(rule["id"] for rule in run["tool"]["driver"]["rules"]), pages)
