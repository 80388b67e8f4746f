"""Translations, judged by their text, by ROCm's compiler and by their results."""

import re

from fixtures import DATA
from harness import HIP_CLANG, HIPCC_CPU, Case, needs, needs_rocm

CASES = sorted((DATA / "cases").glob("*.cu"))


def rules_of(case):
    # Latin-1 maps bytes one to one, so every comparison is exact.
    lines = case.with_suffix(".expect").read_text("latin-1").split("\n")
    return [line.partition(" ")[::2] for line in lines if line.strip() and line[0] != "#"]


class CaseTexts(Case):
    def judge(self, verb, argument, text, messages):
        if verb in ("contains", "lacks"):
            self.assertEqual(argument in text, verb == "contains")
        elif verb == "warns":
            lines, pattern = argument.split(" ", 1)
            self.assertRegex(
                "\n".join(m for n, m in messages if n in lines.split(",")), f"(?i){pattern}"
            )
        elif verb == "quiet":
            self.assertEqual([m for _, m in messages if not m.startswith("note:")], [])
        elif verb == "crlf":
            self.assertEqual({text.count("\r"), text.count("\n")}, {text.count("\r\n")})
        else:
            self.assertEqual(verb, "compiles")

    def test_expectations(self):
        self.assertGreaterEqual(len(CASES), 76)
        for case in CASES:
            messages = re.findall(
                r"\.cu:(\d+):\d+: (.*)", self.hipify(case, "-o", "out.hip").stderr
            )
            text = (self.cwd / "out.hip").read_bytes().decode("latin-1")
            for verb, argument in rules_of(case):
                with self.subTest(case=case.name, rule=f"{verb} {argument}"):
                    self.judge(verb, argument, text, messages)
            self.hipify("--check", "out.hip")


@needs_rocm
class CasesCompile(Case):
    def test_for_gfx90a(self):
        self.hipify(DATA / "cases", "-o-dir", ".")
        names = [case.name for case in CASES if ("compiles", "") in rules_of(case)]
        self.command(HIP_CLANG, "-w", "-O1", "--cuda-device-only", "-c", *names)


class Intrinsics(Case):
    def translate(self):
        # The program counts its checks by line, and the supplied functions would shift them.
        text = self.hipify(DATA / "intrinsics.cu").stdout
        return self.write("a.hip", text.replace("namespace cg =", "#line 11\nnamespace cg ="))


@needs_rocm
class SuppliedCompile(Intrinsics):
    def test_for_both_targets(self):
        self.translate()
        self.command(
            HIP_CLANG,
            "--offload-arch=gfx906",
            "-O1",
            "-Wall",
            "-Werror",
            "-Wno-unused-result",
            "-Wno-unused-value",
            "-c",
            "a.hip",
        )

    def test_library_calls(self):
        self.assertEqual(self.hipify(DATA / "library_calls.cu", "-o", "a.hip").stderr, "")
        self.command(HIP_CLANG, "-w", "-fsyntax-only", "a.hip")
        self.hipify("--check", "a.hip")

    def test_each_supplied_target_is_defined(self):
        rows = [line.split("\t") for line in self.hipify("--list-mappings").stdout.splitlines()]
        calls = "".join(
            f"int v{n} = {row[0]}(0);\n"
            for n, row in enumerate(rows)
            if row[1].startswith("hipify_")
        )
        text = self.hipify(self.write("all.cu", calls)).stdout
        self.assertEqual(
            set(re.findall(r"v\d+ = (hipify_\w+)", text))
            - set(re.findall(r"// (hipify_\w+):", text)),
            set(),
        )


@needs(HIPCC_CPU)
class SuppliedMeaning(Intrinsics):
    def test_at_both_wavefront_widths(self):
        source = DATA / "intrinsics.cu"
        self.command(HIPCC_CPU, "--no-checks", self.translate(), "-o", "a")
        for device in ("mi250x", "a100"):
            done = self.command("./a", env={"HIP_CPU_DEVICE": device})
            self.assertEqual(done.stdout, f"{source.read_text().count('EXPECT(') - 1} checks\n")

    def test_exact_numbers_are_those_of_an_h100(self):
        self.hipify(DATA / "exact_numbers.cu", "--Werror", "-o", "a.hip")
        self.command(HIPCC_CPU, "--no-checks", "a.hip", "-o", "a")
        recorded = (DATA / "exact_numbers.txt").read_text().splitlines()
        printed = self.command("./a").stdout.splitlines()
        pairs = zip(recorded, printed, strict=True)
        self.assertEqual([line for line, ours in pairs if line[:16] != ours[:16]], [])

    def test_programs_that_count_lanes_print_what_an_h100_did(self):
        programs = sorted((DATA / "programs").glob("*.cu"))
        self.assertGreaterEqual(len(programs), 6)
        for program in programs:
            with self.subTest(program.name):
                self.hipify(program, "--Werror", "-o", "a.hip")
                self.command(HIPCC_CPU, "a.hip", "-o", "a")
                printed = self.command("./a", env={"HIP_CPU_DEVICE": "mi250x"}).stdout
                self.assertIn(f"// prints: {printed.strip()}\n", program.read_text())


@needs_rocm
class NumbersOnRocm(Case):
    """ROCm's own headers and compiler, whose optimiser works out each value."""

    def folded(self, *flags):
        self.hipify(DATA / "numbers.cu", "--Werror", "-o", "a.hip")
        code = self.command(HIP_CLANG, "-O2", "-S", "-emit-llvm", "-o-", *flags, "a.hip").stdout
        return re.findall(r"call .*(right|wrong)", code)

    def test_on_both_sides_and_with_amds_further_overloads(self):
        further = [f"-D__HIP_DEFINE_{kind}_HOST_MIN_MAX__=1" for kind in ("EXTENDED", "MIXED")]
        for flags in ([], further):
            self.assertEqual(self.folded("--cuda-device-only", *flags), ["right"] * 9)
            self.assertEqual(self.folded("--cuda-host-only", *flags), ["right"] * 4)

    def test_rounded_operations_are_not_fused(self):
        kernel = "__global__ void k(float* p) { *p = __fadd_rn(__fmul_rn(p[1], p[2]), p[3]); }"
        self.hipify(self.write("a.cu", kernel), "-o", "a.hip")
        code = self.command(HIP_CLANG, "-O3", "-S", "--cuda-device-only", "-o-", "a.hip").stdout
        self.assertEqual(re.findall(r"v_(\w+)_f32", code), ["mul", "add"])

    def test_each_exact_function_compiles(self):
        self.hipify(DATA / "exact_numbers.cu", "-o", "a.hip")
        self.command(HIP_CLANG, "-std=c++17", "-Wall", "-Werror", "-fsyntax-only", "a.hip")
