"""Compares the decoder with LLVM's disassembler, for every opcode of both targets."""

import random
import re

from fixtures import PROBE, TARGETS
from harness import Case, needs, run

SAMPLES = 8
VECTOR = range(8, 64, 2)
SCALAR = range(8, 64, 4)
SCALAR_SOURCE = [*SCALAR, 106, 126, 130, 255]
VECTOR_SOURCE = [256 + number for number in VECTOR]
SOURCE = [*VECTOR_SOURCE, *SCALAR, 130]
BIT = (0, 1)
FLAT = {16: BIT, 32: VECTOR, 40: VECTOR, 56: VECTOR}
SDWA = {0: [249], 32: VECTOR, 48: range(7)}
DPP = {0: [250], 32: VECTOR, 40: [0x1B, 0x111, 0x151], 56: [0xFF]}

# The fixed bits, the opcode's position and count, and the values of each field by its position.
ENCODINGS = [
    (0x80000000, 23, 96, {0: SCALAR_SOURCE, 8: SCALAR, 16: SCALAR}),
    (0xB0000000, 23, 29, {0: [1, 2], 16: SCALAR}),
    (0xBE800000, 8, 256, {0: SCALAR_SOURCE, 16: SCALAR}),
    (0xBF000000, 16, 128, {0: SCALAR_SOURCE, 8: [8, 12]}),
    (0xBF800000, 16, 128, {0: [1]}),
    (0xC0000000, 18, 256, {0: [2, 4], 6: SCALAR, 17: BIT, 32: SCALAR}),
    (0x00000000, 25, 62, {0: [*SOURCE, 255], 9: VECTOR, 17: VECTOR}),
    (0x00000000, 25, 62, {9: VECTOR, 17: VECTOR, 40: range(7)} | SDWA),
    (0x00000000, 25, 62, {9: VECTOR, 17: VECTOR} | DPP),
    (0x7E000000, 9, 256, {0: [*SOURCE, 255], 17: VECTOR}),
    (0x7E000000, 9, 256, {0: VECTOR_SOURCE, 17: VECTOR}),
    (0x7E000000, 9, 256, {17: VECTOR} | SDWA),
    (0x7E000000, 9, 256, {17: VECTOR} | DPP),
    (0x7C000000, 17, 256, {0: [*SOURCE, 255], 9: VECTOR}),
    (0x7C000000, 17, 256, {9: VECTOR, 40: [0x80 + number for number in SCALAR]} | SDWA),
    (0xD0000000, 16, 896, {0: SCALAR, 32: SOURCE, 41: SOURCE, 50: SOURCE}),
    (0xD0000000, 16, 896, {0: SCALAR, 32: VECTOR_SOURCE, 41: SCALAR, 50: SCALAR}),
    (0xD3800000, 16, 128, {0: VECTOR, 14: [1], 32: SOURCE, 41: SOURCE, 50: SOURCE, 59: [3]}),
    (0xD3800000, 16, 128, {0: VECTOR, 15: BIT} | dict.fromkeys((32, 41, 50), VECTOR_SOURCE)),
    (0xD8000000, 17, 256, {32: VECTOR, 40: VECTOR, 48: VECTOR, 56: VECTOR}),
    (0xD8010000, 17, 256, {32: VECTOR}),
    (0xDC000000, 18, 128, FLAT),
    (0xDC004000, 18, 128, FLAT | {48: [*SCALAR, 0x7F]}),
    (0xDC008000, 18, 128, FLAT | {48: [*SCALAR, 0x7F], 55: BIT}),
    (0xE0000000, 18, 128, {12: range(4), 32: VECTOR, 40: VECTOR, 48: [1, 2], 56: SCALAR}),
    (0xE0010000, 18, 128, {}),
    (0xE8000000, 15, 16, {}),
    (0xF0000100, 18, 128, {}),
    (0xF0001300, 18, 128, {}),
    (0xF0001F00, 18, 128, {}),
]

# All that the simulator leaves out. The compiler makes none of these from HIP's own language.
LEFT_OUT = re.compile(
    r"image_|t?buffer_\w+_format|buffer_store_lds|v_interp|v_screen|v_mqsad_u32"
    r"|ds_(\w+_src2|gws_(init|sema)|ordered|append|consume|condxchg)"
    r"|s_(buffer|scratch|store|atomic|atc|dcache_discard|rfe|cbranch_(._fork|join)"
    r"|set(vskip|kill|halt)|sendmsghalt|endpgm_)"
)
# Their operands are modifiers, or mean nothing to the simulator.
WITHOUT_OPERANDS = re.compile(r"s_set_gpr_idx_on|v_nop|v_clrexcp")


def samples(generator):
    """Each field is random, and then some are zero, since an opcode may demand that."""
    for fixed, position, count, fields in ENCODINGS:
        for opcode in range(count):
            for sample in range(min(SAMPLES, 2 ** len(fields))):
                word = fixed | opcode << position
                for index, (at, values) in enumerate(reversed(fields.items())):
                    unused = index < sample or (sample > len(fields) and generator.random() < 0.5)
                    word |= 0 if unused else generator.choice(values) << at
                yield word


def registers(text):
    """Each register that an instruction's text names, in order and without repeats."""
    found = []
    for bank, one, first, last in re.findall(r"\b([vsa])(?:(\d+)\b|\[(\d+):(\d+)\])", text):
        found += [f"{bank}{n}" for n in range(int(one or first), int(one or last) + 1)]
    return set(found)


def name_in(text):
    return re.sub(r"_(e32|e64|sdwa|dpp)$", "", text.split()[0])


@needs("llvm-mc-22", "llvm-objdump-22")
class Decoder(Case):
    def by_llvm(self, target, words):
        """The text and the size of each word that is an instruction, by position."""
        source = "".join(f"L{i}: .quad {word}\n" for i, word in enumerate(words))
        cpu = f"--mcpu={target}"
        self.command("llvm-mc-22", "-triple=amdgcn", cpu, "-filetype=obj", "-o=a.o", input=source)
        listing = self.command("llvm-objdump-22", "-d", cpu, "a.o").stdout
        rows = re.findall(r"<L(\d+)>:\n\s*([a-z].*?)\s*// \w+:((?: [0-9A-F]{8})+)", listing)
        return {int(i): (text, 4 * len(dwords.split())) for i, text, dwords in rows}

    def compare(self, target):
        words = list(samples(random.Random(1)))
        theirs = self.by_llvm(target, words)
        ours = run(PROBE, "decode", target, input="".join(f"{word:x}\n" for word in words)).stdout
        known, runnable, differences = set(), set(), {}
        for i, line in enumerate(ours.splitlines()):
            size, missing, text = line.split("\t")
            known.add(name_in(text))
            if i not in theirs or "invalid" in theirs[i][0].lower():
                continue
            expected, expected_size = theirs[i]
            same = name_in(text) == name_in(expected)
            if not missing:
                runnable.add(name_in(text))
                same &= int(size) == expected_size
                if not WITHOUT_OPERANDS.match(text):
                    same &= self.same_registers(text, expected)
            if not same:
                differences[name_in(expected)] = f"{words[i]:016x}: {text}; LLVM has {expected}"
        self.assertEqual(list(differences.values()), [])
        names = {name_in(text) for text, _ in theirs.values()}
        self.assertEqual(known - {"(unknown)"}, names)
        self.assertEqual({name for name in names if not LEFT_OUT.match(name)}, runnable)

    @staticmethod
    def same_registers(text, expected):
        # Of a pair of floats, the text shows the one that the lower half of the result uses.
        if re.match(r"v_pk_\w+32", text):
            return registers(text) <= registers(expected)
        return registers(text) == registers(expected)

    def test_every_opcode(self):
        for target in TARGETS:
            with self.subTest(target):
                self.compare(target)

    def test_signs_constants_offsets_and_waits_read_as_they_were_written(self):
        source = [
            "v_fma_f32 v1, -v2, |v3|, 0.5",
            "v_add_f64 v[0:1], -|v[2:3]|, 2.0",
            "v_mul_f32 v1, 0.01, v2",
            "global_load_dword v1, v2, s[0:1] offset:-8",
            "ds_read2_b32 v[0:1], v2 offset0:3 offset1:200",
            "s_waitcnt vmcnt(33) lgkmcnt(0)",
            "s_waitcnt lgkmcnt(2)",
        ]
        assembler = ("llvm-mc-22", "-triple=amdgcn", "--mcpu=gfx90a", "--show-encoding")
        encoded = self.command(*assembler, input="\n".join(source)).stdout
        words = [
            "".join(byte[2:] for byte in reversed(row.split(",")))
            for row in re.findall(r"encoding: \[(.*)\]", encoded)
        ]
        ours = run(PROBE, "decode", "gfx90a", input="\n".join(words)).stdout
        self.assertEqual([line.split("\t")[2] for line in ours.splitlines()], source)

    def test_any_bits_decode(self):
        generator = random.Random(2)
        words = "".join(f"{generator.getrandbits(64):x}\n" for _ in range(100_000))
        for target in TARGETS:
            self.assertEqual(run(PROBE, "decode", target, input=words).stdout.count("\n"), 100_000)
