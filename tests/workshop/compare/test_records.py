"""What cannot be decided, the limits, and records that are damaged."""

import random
import struct

from fixtures import CompareCase

INTERPOSER = """#define _GNU_SOURCE
#include <dlfcn.h>
int geteuid(void) { return dlsym(RTLD_NEXT, "geteuid") == geteuid ? 1 : 4242; }
"""


class Cases(CompareCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.original, cls.port = cls.build("cases.cu")

    def case(self, *arguments, options=(), status=0):
        return self.compare(self.original, self.port, *options, "--", *arguments, status=status)

    def record(self, name, *arguments, options=()):
        self.hiplab("record", "-o", name, *options, "--", self.original, *arguments)
        return (self.cwd / name).read_bytes()

    def test_ten_thousand_launches(self):
        self.assertEqual(self.case("launches", 64, 10000, 0)["compared"]["launches"], 10000)
        self.assertEqual(
            self.case("launches", 64, 10000, 9876, status=1)["difference"]["launch"], 9876
        )

    def test_past_the_limit_it_samples_and_says_so(self):
        result = self.case("launches", 16384, 300, 0, options=["--limit=1"])
        self.assertTrue(result["compared"]["sampled"])
        self.assertTrue(16 <= result["compared"]["launches"] < 60, result)
        self.assertLess(
            len(self.record("a.rec", "launches", 16384, 300, options=["--limit=1"])), 3 << 20
        )
        difference = self.case("launches", 16384, 300, 299, options=["--limit=1"], status=1)[
            "difference"
        ]
        self.assertEqual((difference["kernel"], difference["exact_launch"]), ("add", False))
        large = self.case("launches", 1 << 20, 1, 0, options=["--limit=1"])["compared"]
        self.assertEqual((large["sampled"], large["bytes"]), (True, 1 << 20))

    def test_only_changes_are_stored(self):
        self.assertLess(len(self.record("a.rec", "untyped", 1 << 24)), 10000)

    def test_another_number_of_launches(self):
        self.assertIn("only what the host reads", "".join(self.case("fewer")["notes"]))
        difference = self.case("fewer", 60, status=1)["difference"]
        self.assertEqual((difference["launch"], difference["cause"]), (2, "launches"))

    def test_memory_of_no_known_type(self):
        result = self.case("untyped", status=2)
        self.assertEqual(
            (result["verdict"], result["exceptions"][0]["kind"]), ("undecided", "untyped")
        )
        self.case("untyped", options=["--untyped=float"])
        self.case("untyped", options=["--untyped=float", "--tolerance=1e-8"], status=1)

    def test_an_original_that_does_not_repeat_itself(self):
        self.assertEqual(self.case("seeded", status=2)["exceptions"][0]["kind"], "input")

    def test_an_original_that_counts_on_zeros(self):
        self.assertIn("holds zeros", self.case("zeros")["notes"][0])

    def test_the_order_of_atomics_within_one_warp(self):
        self.assertEqual(self.case("lanes")["exceptions"][0]["kind"], "reordered")

    def test_blas(self):
        self.assertEqual(self.case("blas")["compared"]["launches"], 1)
        difference = self.case("blas", 64, status=1)["difference"]
        self.assertEqual(
            (difference["kernel"], difference["first"]["type"]), ("cublasSscal", "float")
        )

    def test_nothing_to_compare_is_no_pass(self):
        self.assertEqual(self.case("nothing", status=2)["verdict"], "undecided")

    def test_mistakes(self):
        self.record("zeros.rec", "untyped", options=["--zeros"])
        self.record("usual.rec", "untyped")
        self.write("notes.txt", "mine\n")
        self.write("bad.cu", "int main() { return x; }\n")
        both = ("compare", self.original, self.port)
        for words, message in (
            (("compare", "absent.cu", self.port), "no file absent.cu"),
            (("compare", "notes.txt", self.port), "is not a source"),
            (("compare", "bad.cu", self.port), "bad.cu does not compile"),
            (("compare", self.original), "PORT is missing"),
            (("compare", "zeros.rec", "usual.rec"), "--zeros"),
            ((*both, "--", "crash"), "does not run to its end"),
            ((*both, "--timeout=1", "--", "sleep"), "--timeout"),
            ((*both, "--tolerance=big"), "--tolerance is 'big'"),
            ((*both, "--untyped=real"), "--untyped is 'real'"),
            (("record", "--", "true"), "name a file and a program"),
            (("record", "-o", "notes.txt", "--", "true"), "exists and is not a record"),
            (("record", "-o", "usual.rec", "--", "true"), "used no GPU"),
            (
                ("record", "-o", "two.rec", "--", "sh", "-c", '"$0" a; "$0" a', self.original),
                "2 processes",
            ),
        ):
            with self.subTest(words):
                self.assertIn(message, self.hiplab(*words, status=2))
        self.assertEqual(self.read("notes.txt"), "mine\n")
        self.assertEqual(
            sorted(path.name for path in self.cwd.iterdir()),
            ["bad.cu", "notes.txt", "usual.rec", "zeros.rec"],
        )

    def test_a_record_that_is_cut_short_or_from_a_later_release(self):
        good = self.record("good.rec", "launches", 64, 3)
        self.write("short.rec", good[:-10])
        self.assertIn("cut short", self.hiplab("compare", "good.rec", "short.rec", status=2))
        self.write("later.rec", good[:8] + struct.pack("<I", 2) + good[12:])
        self.assertIn("format 2", self.hiplab("compare", "good.rec", "later.rec", status=2))

    def test_damage_never_crashes_the_reader(self):
        good = self.record("good.rec", "zeros", options=["--zeros"])
        generator = random.Random(17)
        statuses = set()
        for _ in range(400):
            damaged = bytearray(good)
            for _ in range(generator.choice((1, 1, 3))):
                at = generator.randrange(8, len(good))
                is_digit = damaged[at : at + 1].isdigit()
                damaged[at] = generator.choice(b"0189" if is_digit else b"\0\1\2\7\x80\xff")
            self.write("damaged.rec", bytes(damaged))
            files = generator.sample(("good.rec", "damaged.rec"), 2)
            statuses.add(self.command("hiplab", "compare", *files, status=None).returncode)
        self.assertEqual(statuses, {0, 1, 2})

    def test_another_preloaded_library_still_finds_the_next_function(self):
        self.command("gcc", "-shared", "-fPIC", self.write("other.c", INTERPOSER), "-o", "other.so")
        record = ("record", "-o", "a.rec", "--", "sh", "-c", 'id -u; "$0" untyped', self.original)
        output = self.hiplab(
            *record, env={"LD_PRELOAD": "other.so", "LD_LIBRARY_PATH": str(self.cwd)}
        )
        self.assertIn("4242\n", output)
