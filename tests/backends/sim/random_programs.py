"""Writes seeded random programs, whose functions must give the same on the host and the device."""

import random

INTEGERS = ["i8", "u8", "i16", "u16", "i32", "u32", "u32", "i64", "u64"]
REALS = ["float", "float", "double", "_Float16"]
PAIRS = {"u16x2": "u16", "i16x2": "i16", "f16x2": "_Float16", "f32x2": "float"}
INTEGER_FORMS = [
    "u64({a}) + {b}",
    "u64({a}) - {b}",
    "u64({a}) * {b}",
    "u64({a}) * {b} + {c}",
    "{a} & {b}",
    "{a} | ~{b}",
    "({a} ^ {b}) + u64({c})",
    "({a} & {b}) | (~{a} & {c})",
    "u64({a}) << shift<{T}>({b})",
    "{a} >> shift<{T}>({b})",
    "({a} >> {small}) & {mask}",
    "quotient({a}, {b})",
    "modulo({a}, {b})",
    "quotient({a}, {T}({small} + 3))",
    "least({a}, {b})",
    "most(least({a}, {b}), {c})",
    "{a} < 0 ? 0 - u64({a}) : {a}",
    "__builtin_elementwise_add_sat({a}, {b})",
    "__builtin_elementwise_sub_sat({a}, {b})",
    "__builtin_popcountll({a})",
    "{a} ? __builtin_clzll({a}) : 7",
    "u32({a}) ? __builtin_ctz({a}) : 9",
    "__builtin_bitreverse32({a})",
    "__builtin_bswap32({a})",
    "__builtin_rotateleft32({a}, {b})",
    "u64(u32({a})) * u32({b}) >> 32",
    "i64(i32({a})) * i32({b}) >> 32",
    "u64((unsigned __int128)u64({a}) * u64({b}) >> 64)",
    "({a} & 0xffffff) * u64({b} & 0xffffff)",
    "i64(i32(u32({a}) << 8) >> 8) * (i32(u32({b}) << 8) >> 8)",
    "({a} & 0xff00ff) | ({b} >> 8 & 0xff) << 8",
    "toInteger<{T}>({real})",
    "{integer}",
    "{test} ? {a} : {b}",
    "{test}",
    "outOfLine({a}, {b})",
]
REAL_FORMS = [
    "{a} + {b}",
    "{a} - {b}",
    "-{a} * {b}",
    "{a} / {b}",
    "{a} * {T}(0.5) + {T}(3)",
    "__builtin_elementwise_fma({a}, -{b}, {c})",
    "__builtin_elementwise_abs({a}) + {b}",
    "root({a})",
    "{T}(__builtin_floor({a}))",
    "{T}(__builtin_ceil({a}))",
    "{T}(__builtin_trunc({a}))",
    "{T}(__builtin_rint({a}))",
    "least({a}, {b})",
    "most({a}, {b})",
    "{T}({real})",
    "{T}({integer})",
    "{test} ? {a} : -{b}",
    "outOfLine({a}, {b})",
]
PAIR_FORMS = ["{a} + {b}", "{a} - {b}.yx", "{a}.xx * {b}", "{a} * {b}.yy + {c}", "{T}{{{x}, {y}}}"]


class Function:
    def __init__(self, generator):
        self.random = generator
        self.lines = []
        self.variables = {kind: [] for kind in [*INTEGERS, *REALS, *PAIRS]}

    def pick(self, kind):
        return self.random.choice(self.variables[kind][-4:])

    def test(self):
        kind = self.random.choice(INTEGERS + REALS)
        operator = self.random.choice(["<", "<=", "==", "!=", ">", ">="])
        negation = self.random.choice(["", "!"])
        return f"{negation}({self.pick(kind)} {operator} {self.pick(kind)})"

    def expression(self, kind):
        forms = PAIR_FORMS if kind in PAIRS else REAL_FORMS if kind in REALS else INTEGER_FORMS
        element = PAIRS.get(kind, kind)
        operands = {name: self.pick(kind) for name in "abc"}
        text = self.random.choice(forms).format(
            T=kind,
            x=self.pick(element),
            y=self.pick(element),
            real=self.pick(self.random.choice(REALS)),
            integer=self.pick(self.random.choice(INTEGERS)),
            test=self.test(),
            small=self.random.randrange(8),
            mask=2 ** self.random.randrange(1, 20) - 1,
            **operands,
        )
        return f"{kind}({text})"

    def declare(self, kind, value):
        name = f"v{len(self.lines)}"
        self.lines.append(f"{kind} {name} = {value};")
        self.variables[kind].append(name)
        return name

    def statement(self):
        kind = self.random.choice([*INTEGERS, *REALS, *REALS, *PAIRS])
        name = self.declare(kind, self.expression(kind))
        change = f"{name} = {self.expression(kind)};"
        index = self.pick("u32")
        forms = [
            f"if ({self.test()}) {{ {change} mix(hash, {index}); }}",
            f"for (u32 i = {index} % 4; i > 0; --i) {{ {change} if ({self.test()}) break; }}",
            f"local[{index} % 8] = {self.pick('u32')}; mix(hash, local[hash % 8]);",
            f"bytes[{index} % 24] = {self.pick('i8')}; mix(hash, bytes[hash % 24]);",
        ]
        if self.random.random() < 0.3:
            self.lines.append(self.random.choice(forms))
        self.lines.append(f"mix(hash, {name});")

    def text(self, name, statements):
        for kind in self.variables:
            # The scalar unit computes what is the same for all lanes.
            for source in ("own", "own", "common"):
                self.declare(kind, f"input<{kind}>({source}[{self.random.randrange(8)}])")
        for _ in range(statements):
            self.statement()
        body = "\n  ".join(self.lines)
        return (
            f"BOTH u64 {name}(const u64* own, const u64* common) {{\n"
            f"  u64 hash = 0; u32 local[8] = {{}}; i8 bytes[24] = {{}};\n"
            f"  {body}\n  return hash;\n}}\n"
        )


def program(seed, functions, statements):
    generator = random.Random(seed)
    names = [f"f{i}" for i in range(functions)]
    definitions = "".join(Function(generator).text(name, statements) for name in names)
    calls = "".join(f'  compare<{name}>("{name}");\n' for name in names)
    return f'#include "random_program.h"\n{definitions}int main() {{\n{calls}  return done();\n}}\n'
