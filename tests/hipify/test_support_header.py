"""A tree gets the supplied functions once, in a header at its top."""

import re

from fixtures import RUNTIME
from harness import HIP_CLANG, ROOT, SHARE, SYSROOT, Case, needs, needs_rocm

HEADER = "hipify_support.h"
SHUFFLE = "__global__ void k(int* p) { *p = __shfl_down_sync(p[1], *p, 1); }\n"
VOTE = "__global__ void v(unsigned* p) { *p = __ballot_sync(0xffffffff, *p); }\n"
HALVES = "#include <cuda_fp16.h>\n__global__ void h(__half* p) { atomicAdd(p, p[1]); }\n"


def supplied_names():
    sources = "".join(path.read_text() for path in (ROOT / "hipify/supplied").glob("*.hip"))
    return re.findall(r"^// (hipify_\w+):", sources, re.M)


@needs("nvcc")
class ForNvidia(Case):
    def compile(self, source):
        flags = ("-std=c++17", "-arch=sm_80", "-x", "cu", "-I", SHARE / "include/nvidia")
        self.command("nvcc", *flags, "-ptx", source)

    def test_every_supplied_function(self):
        requests = "".join(f"#define HIPIFY_USES_{name[7:].upper()}\n" for name in supplied_names())
        self.write("in/a.hip", f'{RUNTIME}{requests}#include "{HEADER}"\n')
        self.hipify("in", "-inplace")
        self.compile("in/a.hip")


class SupportHeader(Case):
    def definitions(self, path):
        return re.findall(r"^// (hipify_\w+):", self.read(path), re.M)

    def test_each_function_is_defined_once(self):
        self.write("in/a.cu", SHUFFLE)
        self.write("in/src/deep/b.cu", SHUFFLE + VOTE)
        self.write("in/plain.cu", "__global__ void k() {}\n")
        self.hipify("in/", "-o-dir", "out")
        self.hipify("in", "-inplace")
        for tree in ("in", "out"):
            self.assertIn(f'#include "{HEADER}"\n', self.read(f"{tree}/a.cu"))
            self.assertIn(f'#include "../../{HEADER}"\n', self.read(f"{tree}/src/deep/b.cu"))
            self.assertNotIn(HEADER, self.read(f"{tree}/plain.cu"))
            self.assertEqual(self.definitions(f"{tree}/src/deep/b.cu"), [])
            self.assertEqual(
                self.definitions(f"{tree}/{HEADER}"),
                ["hipify_by_words", "hipify_shfl_down", "hipify_ballot"],
            )
            self.assertNotIn("warning:", self.hipify("--check", tree).stderr)

    def test_no_header_where_none_is_needed_or_wanted(self):
        self.write("plain/a.cu", "__global__ void k() {}\n")
        self.write("in/a.cu", SHUFFLE)
        self.hipify("plain", "-o-dir", "out")
        self.hipify("in", "-o-dir", "whole", "--self-contained")
        self.hipify("in/a.cu", "-inplace")
        self.assertEqual(list(self.cwd.rglob(HEADER)), [])
        for source in ("whole/a.cu", "in/a.cu"):
            self.assertIn("hipify_shfl_down", self.definitions(source))

    def test_a_later_run_adds_to_it_and_keeps_edits(self):
        self.write("in/a.cu", SHUFFLE)
        self.hipify("in", "-inplace")
        edited = self.read(f"in/{HEADER}") + "// Ours.\n"
        self.write(f"in/{HEADER}", edited)
        self.write("in/b.cu", VOTE)
        self.hipify("in", "-o-dir", "out")
        self.hipify("in", "-inplace")
        for tree in ("in", "out"):
            self.assertTrue(self.read(f"{tree}/{HEADER}").startswith(edited))
            self.assertIn("hipify_ballot", self.definitions(f"{tree}/{HEADER}"))

    def test_a_lost_header_is_written_again(self):
        self.write("in/a.cu", SHUFFLE)
        self.write("in/b.cu", HALVES)
        self.hipify("in", "-inplace")
        whole = self.read(f"in/{HEADER}")
        (self.cwd / "in" / HEADER).unlink()
        self.hipify("in", "-inplace")
        self.assertEqual(self.read(f"in/{HEADER}"), whole)

    def test_two_trees_share_an_output_folder(self):
        self.write("one/a.cu", SHUFFLE)
        self.write("two/b.cu", VOTE)
        for tree in ("one", "two"):
            self.hipify(tree, "-o-dir", "out")
        self.assertLessEqual(
            {"hipify_shfl_down", "hipify_ballot"}, set(self.definitions(f"out/{HEADER}"))
        )

    def test_a_file_of_the_users_with_its_name_is_kept(self):
        self.write("in/a.cu", SHUFFLE)
        self.write(f"in/{HEADER}", "int mine;\n")
        self.assertIn("--self-contained", self.hipify("in", "-inplace", status=1).stderr)
        self.assertEqual(self.read(f"in/{HEADER}"), "int mine;\n")

    @needs("patch")
    def test_a_diff_creates_it(self):
        self.write("in/src/a.cu", SHUFFLE)
        self.write("change.diff", self.hipify("--diff", "in").stdout)
        self.hipify("in", "-o-dir", "out")
        self.command("patch", "-p1", "-i", "change.diff")
        for name in (HEADER, "src/a.cu"):
            self.assertEqual(self.read(f"in/{name}"), self.read(f"out/{name}"))

    @needs_rocm
    def test_a_file_sees_only_the_overloads_that_it_asked_for(self):
        self.write("in/a.cu", HALVES)
        self.write("in/sub/b.cu", "struct half { int bits; };\n" + SHUFFLE)
        self.hipify("in", "-o-dir", "out")
        self.command(HIP_CLANG, "-fsyntax-only", "--cuda-device-only", "out/a.cu", "out/sub/b.cu")

    @needs_rocm
    def test_host_compilers_accept_the_fullest_header(self):
        names = " ".join(supplied_names())
        self.write("in/a.hip", f'{RUNTIME}#include "{HEADER}"\n// {names}\n')
        self.hipify("in", "-inplace")
        self.assertEqual(sorted(self.definitions(f"in/{HEADER}")), sorted(names.split()))
        flags = ("-fsyntax-only", "-D__HIP_PLATFORM_AMD__", "-isystem", SYSROOT / "usr/include")
        self.command("g++", "-std=c++11", *flags, "-x", "c++", "in/a.hip")
        self.command("gcc", *flags, "-x", "c", "in/a.hip")
