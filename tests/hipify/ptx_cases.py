"""The PTX statements whose results on an H100 are recorded in data/ptx/instructions.txt."""

import itertools
import re
from dataclasses import dataclass

INTEGERS = "u16 s16 u32 s32 u64 s64"
WORDS = "u32 s32 u64 s64"
BITS = "b16 b32 b64"
SIGNS = "u32 s32"
ROUNDINGS = "rn rz rm rp"
WHOLE_ROUNDINGS = "rni rzi rmi rpi"
ORDERED = "eq ne lt le gt ge"
COMPARISONS = ORDERED + " equ neu ltu leu gtu geu num nan"


@dataclass(frozen=True)
class Case:
    text: str
    outputs: list[str]
    inputs: list[str]

    @property
    def is_approximate(self):
        return bool(re.search(r"\.(approx|full)", self.text))


def cases(text, kinds, **choices):
    """A case for each choice of the <NAME>s, where `-` stands for no modifier.

    `kinds` names the outputs' types, a colon, and the inputs' pools in data/ptx/harness.h.
    An opcode alone is given all of them as its operands.
    """
    for chosen in itertools.product(*(words.split() for words in choices.values())):
        code, operands = text, kinds
        for name, word in zip(choices, chosen, strict=True):
            code = code.replace(f"<{name}>", word).replace(".-", "")
            operands = operands.replace(f"<{name}>", word)
        outputs, inputs = (side.split() for side in operands.split(":"))
        if ";" not in code:
            code += " " + ", ".join(f"%{n}" for n in range(len(outputs + inputs))) + ";"
        yield Case(code, outputs, inputs)


UNARY = "<T> : <T>"
BINARY = "<T> : <T> <T>"
TERNARY = "<T> : <T> <T> <T>"


def integer():
    yield from cases("<op>.<T>", BINARY, op="add sub mul.lo mul.hi min max div rem", T=INTEGERS)
    yield from cases("<op>.<T>", TERNARY, op="mad.lo mad.hi sad", T=INTEGERS)
    yield from cases("<op>.<T>", UNARY, op="abs neg", T="s16 s32 s64")
    yield from cases("<op>.sat.<T>", BINARY, op="add sub", T="s32")
    yield from cases("<op>.hi.sat.<T>", TERNARY, op="mad mad24", T="s32")
    for narrow, wide in (("u16 s16", "u32"), (SIGNS, "u64")):
        yield from cases("mul.wide.<T>", f"{wide} : <T> <T>", T=narrow)
        yield from cases("mad.wide.<T>", f"{wide} : <T> <T> {wide}", T=narrow)
    yield from cases("mul24.<part>.<T>", BINARY, part="lo hi", T=SIGNS)
    yield from cases("mad24.<part>.<T>", TERNARY, part="lo hi", T=SIGNS)
    yield from cases(
        "<op>.<A>.<B>", "u32 : u32 u32 u32", op="dp4a dp2a.lo dp2a.hi", A=SIGNS, B=SIGNS
    )


def carry():
    yield from cases(
        "<first>.cc.<T> %0, %3, %4; <second>.cc.<T> %1, %4, %5; <last>.<T> %2, 0, 0;",
        "<T> <T> <T> : <T> <T> <T>",
        first="add sub",
        second="addc subc",
        last="addc subc",
        T="u32 s64",
    )
    yield from cases(
        "mad.<one>.cc.<T> %0, %3, %4, %5; madc.<two>.cc.<T> %1, %3, %4, %6;"
        " madc.<one>.<T> %2, %4, %5, 0;",
        "<T> <T> <T> : <T> <T> <T> <T>",
        one="lo hi",
        two="lo hi",
        T=WORDS,
    )


def bits():
    yield from cases("<op>.<T>", BINARY, op="and or xor", T=BITS)
    yield from cases("<op>.<T>", UNARY, op="not cnot", T=BITS)
    yield from cases("shl.<T>", "<T> : <T> count", T=BITS)
    yield from cases("shr.<T>", "<T> : <T> count", T=f"{BITS} {INTEGERS}")
    yield from cases("<op>.<T>", "u32 : <T>", op="popc clz", T="b32 b64")
    yield from cases("brev.<T>", UNARY, T="b32 b64")
    yield from cases("bfind.<shift>.<T>", "u32 : <T>", shift="- shiftamt", T=WORDS)
    yield from cases("bfe.<T>", "<T> : <T> byte byte", T=WORDS)
    yield from cases("bfi.<T>", "<T> : <T> <T> byte byte", T="b32 b64")
    yield from cases("<op>.<T>", "<T> : <T> count count", op="bfe", T=SIGNS)
    yield from cases("<op>.<T>", "<T> : <T> <T> count count", op="bfi", T="b32")
    yield from cases("shf.<to>.<mode>.b32", "b32 : b32 b32 count", to="l r", mode="clamp wrap")
    yield from cases("szext.<mode>.<T>", "<T> : <T> count", mode="clamp wrap", T=SIGNS)
    yield from cases("bmsk.<mode>.b32", "b32 : count count", mode="clamp wrap")
    yield from cases("prmt.b32.<mode>", "b32 : b32 b32 b32", mode="- f4e b4e rc8 ecl ecr rc16")
    yield from cases(
        "lop3.b32 %0, %1, %2, %3, <table>;",
        "b32 : b32 b32 b32",
        table="0 0x96 0xe8 0x1b 255 (0xf0&0xcc)|0xaa",
    )
    yield from cases(
        "{ .reg .b32 base, n; and.b32 base, %2, 31; rem.s32 n, %3, 12; fns.b32 %0, %1, base, n; }",
        "b32 : b32 b32 s32",
    )


def floating():
    arithmetic = (("add sub mul", BINARY), ("fma mad", TERNARY))
    for names, kinds in arithmetic:
        yield from cases("<op>.<r>.<T>", kinds, op=names, r=ROUNDINGS, T="f32 f64")
        yield from cases("<op>.<r>.<m>.<T>", kinds, op=names, r="rn rm rz", m="ftz sat", T="f32")
    yield from cases("<op>.<T>", BINARY, op="add sub mul min max copysign", T="f32 f64")
    yield from cases(
        "<op>.<T>", BINARY, op="add.ftz.sat mul.ftz min.ftz max.ftz min.NaN max.NaN", T="f32"
    )
    yield from cases("<op>.<T>", UNARY, op="abs neg", T="f32 f64")
    yield from cases("<op>.ftz.<T>", UNARY, op="abs neg", T="f32")
    for names, kinds in (("div", BINARY), ("rcp sqrt", UNARY)):
        yield from cases("<op>.<r>.<T>", kinds, op=names, r=ROUNDINGS, T="f32 f64")
        yield from cases("<op>.<r>.ftz.<T>", kinds, op=names, r="rn rp", T="f32")
    yield from cases("div.<how>.<f>.<T>", BINARY, how="approx full", f="- ftz", T="f32")
    yield from cases("<op>.approx.<f>.<T>", UNARY, op="rcp sqrt rsqrt lg2 ex2", f="- ftz", T="f32")
    yield from cases("<op>.approx.<f>.f32", "f32 : angle", op="sin cos", f="- ftz")
    yield from cases("tanh.approx.<T>", UNARY, T="f32")
    yield from cases("<op>.<T>", UNARY, op="rcp.approx.ftz rsqrt.approx rsqrt.approx.ftz", T="f64")
    yield from cases(
        "{ .reg .pred p; testp.<test>.<T> p, %1; selp.u32 %0, 1, 0, p; }",
        "u32 : <T>",
        test="finite infinite number notanumber normal subnormal",
        T="f32 f64",
    )


def halves():
    half, brain = "f16 f16x2", "bf16 bf16x2"
    yield from cases("<op>.<m>.<T>", BINARY, op="add sub mul", m="- rn.ftz sat", T=half)
    yield from cases("fma.rn.<m>.<T>", TERNARY, m="- ftz sat relu ftz.relu", T=half)
    yield from cases("fma.rn.<m>.<T>", TERNARY, m="- relu", T=brain)
    yield from cases("<op>.rn.<T>", BINARY, op="add sub mul", T=brain)
    yield from cases("<op>.<T>", UNARY, op="abs neg", T=f"{half} {brain}")
    yield from cases("<op>.ftz.<T>", UNARY, op="abs neg", T=half)
    yield from cases("<op>.<m>.<T>", BINARY, op="min max", m="- NaN", T=f"{half} {brain}")
    yield from cases("<op>.ftz.<T>", BINARY, op="min max", T=half)
    yield from cases("<op>.approx.<T>", UNARY, op="ex2 tanh", T="f16x2")
    yield from cases(
        "{ .reg .b16 t; <op>.approx.f16 t, %1; mov.b32 %0, {t, t}; }", "f16x2 : f16", op="ex2 tanh"
    )


def comparison():
    setp = "{ .reg .pred p; setp.<c>.<T> p, %1, %2; selp.u32 %0, 1, 0, p; }"
    yield from cases(setp, "u32 : <T> <T>", c=ORDERED, T="s16 u32 s64")
    yield from cases(setp, "u32 : <T> <T>", c="lo ls hi hs", T="u16 u64")
    yield from cases(setp, "u32 : <T> <T>", c="eq ne", T="b32")
    yield from cases(setp, "u32 : <T> <T>", c=COMPARISONS, T="f32 f64 f16")
    yield from cases(setp, "u32 : <T> <T>", c="eq.ftz ltu.ftz", T="f32 f16")
    yield from cases(
        "{ .reg .pred p, q, c; setp.lt.s32 c, %4, 0; setp.le.<op>.<T> p|q, %2, %3, <c>;"
        " selp.u32 %0, 1, 0, p; selp.u32 %1, 1, 0, q; }",
        "u32 u32 : <T> <T> s32",
        op="and or xor",
        c="c !c",
        T="s32 f32 f16x2",
    )
    yield from cases(
        "set.<c>.<D>.<T>", "<D> : <T> <T>", c="lt ne", D="u32 s32 f32", T="s32 u64 f32"
    )
    yield from cases("set.<c>.<D>.f16", "<D> : f16 f16", c="geu eq.ftz", D="f16 u16 s32")
    yield from cases("set.<c>.<D>.f16x2", "<D> : f16x2 f16x2", c="gt neu", D="f16x2 u32")
    yield from cases("set.lt.f16.<T>", "f16 : <T> <T>", T="s32 f32")
    yield from cases(
        "{ .reg .pred c; setp.lt.s32 c, %3, 0; set.gt.xor.u32.<T> %0, %1, %2, c; }",
        "u32 : <T> <T> s32",
        T="f64 f16x2",
    )
    yield from cases("slct.<T>.<C>", "<T> : <T> <T> <C>", T="b16 u32 f32 f64", C="s32 f32")
    yield from cases("slct.ftz.u64.f32", "u64 : u64 u64 f32")
    yield from cases(
        "{ .reg .pred p<3>; setp.lt.s32 p0, %1, 0; setp.lt.s32 p1, %2, 0; <op>.pred p2, p0, p1;"
        " not.pred p0, p2; mov.pred p1, p0; selp.f32 %0, 0f40490FDB, -1.5, p1; }",
        "f32 : s32 s32",
        op="and or xor",
    )


def conversion():
    every = "u8 s8 " + INTEGERS
    pair = "<D> : <S>"
    yield from cases("cvt.<D>.<S>", pair, D=every, S="s8 u16 s32 u64")
    for target, source in itertools.product(every.split(), ["s16", *WORDS.split()]):
        fits = int(target[1:]) > int(source[1:]) and (target[0] == "s" or source[0] == "u")
        if not fits and target != source:
            yield from cases("cvt.sat.<D>.<S>", pair, D=target, S=source)
    yield from cases("cvt.<r>.<D>.<S>", pair, r=WHOLE_ROUNDINGS, D="s32 u64", S="f16 f32 f64")
    yield from cases("cvt.rni.<D>.<S>", pair, D="u8 s8 u16 s16 u32 s64", S="f16 f32 f64")
    yield from cases("cvt.<m>.s32.f32", "s32 : f32", m="rpi.ftz rzi.sat")
    yield from cases("cvt.<r>.<D>.<S>", pair, r=ROUNDINGS, D="f16 f32 f64", S="s32 u64 s64")
    yield from cases("cvt.rn.<D>.<S>", pair, D="f16 f32 f64", S="u8 s8 u16 s16 u32")
    yield from cases("cvt.<r>.<T>.<T>", UNARY, r=WHOLE_ROUNDINGS + " sat", T="f16 f32 f64")
    yield from cases("cvt.<r>.<D>.f64", "<D> : f64", r=ROUNDINGS + " rn.sat", D="f16 f32")
    yield from cases("cvt.<r>.<D>.f32", "<D> : f32", r=ROUNDINGS, D="f16 bf16")
    yield from cases("cvt.<D>.<S>", pair, D="f32 f64", S="f16")
    yield from cases("cvt.f32.bf16", "f32 : bf16")
    yield from cases("cvt.<m>.f64.f32", "f64 : f32", m="- ftz sat")
    yield from cases("cvt.<m>.f32.f32", "f32 : f32", m="ftz rpi.ftz")
    yield from cases("cvt.<r>.ftz.f32.f64", "f32 : tiny", r=ROUNDINGS)
    yield from cases("cvt.rp.ftz.<D>.f32", "<D> : f32", D="f16 bf16")
    yield from cases("cvt.ftz.f32.<S>", "f32 : <S>", S="f16 bf16")
    yield from cases("cvt.rn.sat.f32.s32", "f32 : s32")
    limits = "relu satfinite relu.satfinite"
    yield from cases("cvt.<r>.<m>.<D>.f32", "<D> : f32", r="rn rz", m=limits, D="f16 bf16")
    yield from cases(
        "cvt.<r>.<m>.<D>.f32", "<D> : f32 f32", r="rn rz", m="- relu satfinite", D="f16x2 bf16x2"
    )
    yield from cases("cvt.rna.<m>.tf32.f32", "b32 : f32", m="- satfinite")
    yield from cases("cvt.pack.sat.<D>.s32", "u32 : s32 s32", D="u16 s16")
    yield from cases("cvt.pack.sat.<D>.s32.b32", "u32 : s32 s32 b32", D="u8 s8 u4 s4 u2 s2")
    yield from cases("cvt.<D>.<S>", "u64 : u64", D="s8 u16 s32", S="u8 s16")


def movement():
    yield from cases("mov.<T>", UNARY, T="b16 u32 s64 f32 f64")
    yield from cases("mov.b32", "f32 : u32")
    yield from cases("mov.b64", "u64 : f64")
    yield from cases("mov.b32 %0, {%1, %2};", "b32 : b16 b16")
    yield from cases("mov.b64 %0, {%1, %2};", "<D> : <S> <S>", D="b64 f64", S="b32 f32")
    yield from cases("mov.b64 %0, {%1, %2, %3, %4};", "b64 : b16 b16 b16 b16")
    yield from cases("mov.b64 {%0, %1}, %2;", "<D> <D> : <S>", D="b32 f32", S="b64 f64")
    yield from cases("mov.b64 {_, %0, %1, _}, %2;", "b16 b16 : b64")
    yield from cases(
        "{ .reg .b8 a, b, c, d; mov.b32 {a, b, c, d}, %1; mov.b32 %0, {d, a, c, b}; }", "b32 : b32"
    )
    yield from cases(
        "{ .reg .v2 .u32 v; mov.b64 v, %1; sub.u32 %0, v.x, v.y; }",
        "u32 : b64",
    )
    yield from cases(
        "{ .reg .f16 low, high; .reg .f32 t; mov.b32 {low, high}, %1; cvt.f32.f16 t, high;"
        " add.f32 %0, t, 0d3FF8000000000000; }",
        "f32 : f16x2",
    )
    yield from cases("mov.u32 %0, <n>;", "u32 :", n="-1 017 0b101 7U 1<<4|3 ~5*2 WARP_SZ 9/2-1")
    yield from cases("mov.<T> %0, <n>;", "<T> :", T="f32 f64", n="0.1 -1e-3 0dFFF0000000000000")
    yield from cases("mov.f32 %0, <n>;", "f32 :", n="0fFF800000 0f00000001")
    yield from cases("mov.b32 %0, 0x3fc00000;", "f32 :")
    yield from cases("mov.b32 %0, 0f3fc00000;", "u32 :")
    yield from cases("add.s64 %0, %1, <n>;", "s64 : s64", n="-2 0xffffffff 0x8000000000000000")
    yield from cases("min.s32 %0, %1, <n>;", "s32 : s32", n="0xfffffff0 -2147483648")
    yield from cases(
        "mov.u32 %0, %%<register>;",
        "u32 :",
        register="laneid lanemask_eq lanemask_lt lanemask_le lanemask_gt lanemask_ge"
        " tid.x tid.y tid.z ntid.x ntid.y ntid.z ctaid.x ctaid.z nctaid.x nctaid.z",
    )
    yield from cases("cvt.u64.u32 %0, %%tid.x;", "u64 :")


def control():
    yield from cases(
        "{ .reg .pred p; .reg .u32 n; and.b32 n, %1, 15; mov.u32 %0, 1;"
        " AGAIN: setp.eq.u32 p, n, 0; @p bra DONE; mad.lo.u32 %0, %0, 3, n; sub.u32 n, n, 1;"
        " bra AGAIN; DONE: }",
        "u32 : u32",
    )
    yield from cases(
        "{ .reg .u32 t; mov.u32 t, %1; { .reg .u32 t; not.b32 t, %1; shr.u32 %0, t, 3; }"
        " add.u32 %0, %0, t; }",
        "u32 : u32",
    )
    yield from cases(
        "{ .reg .pred p; setp.lt.u32 p, %2, 40; mov.u32 %0, %1; @!p add.cc.u32 %0, %1, %1;"
        " @p sub.cc.u32 %0, %1, 5; addc.u32 %0, %0, 0; }",
        "u32 : u32 count",
    )
    condition = "{ .reg .pred p; setp.ne.u32 p, %1, 33;"
    yield from cases(condition + " bar.red.popc.u32 %0, 0, !p; }", "u32 : count")
    yield from cases(
        condition + " barrier.red.<op>.aligned.pred p, 1, <p>; selp.u32 %0, 1, 0, p; }",
        "u32 : count",
        op="and or",
        p="p !p",
    )
    yield from cases(
        "<op>; mov.u32 %0, %1;",
        "u32 : u32",
        op="membar.cta membar.gl membar.sys fence.sc.gpu fence.acq_rel.cta cp.async.wait_all",
    )
    yield from cases("bar.sync 0; bar.warp.sync -1; nanosleep.u32 5; mov.u32 %0, %1;", "u32 : u32")


def warp():
    yield from cases(
        "{ .reg .pred p; shfl.sync.<mode>.b32 %0|p, %2, %3, <c>, -1; selp.u32 %1, 1, 0, p; }",
        "b32 u32 : b32 count b32",
        mode="up down bfly idx",
        c="0 31 0x181f %4",
    )
    yield from cases("shfl.sync.bfly.b32 %0, %1, 5, 31, 0xffffffff;", "f32 : f32")
    condition = "{ .reg .pred p; setp.ne.u32 p, %1, 33;"
    yield from cases(
        condition + " vote.sync.<mode>.pred p, <p>, -1; selp.u32 %0, 1, 0, p; }",
        "u32 : count",
        mode="all any uni",
        p="p !p",
    )
    yield from cases(condition + " vote.sync.ballot.b32 %0, p, -1; }", "u32 : count")
    yield from cases("bar.warp.sync -1; activemask.b32 %0;", "u32 :")
    yield from cases("match.any.sync.<T> %0, %1, -1;", "u32 : <T>", T="b32 b64")
    yield from cases(
        "{ .reg .pred p; .reg .b32 v; set.eq.u32.u32 v, %2, 33; match.all.sync.b32 %0|p, v, -1;"
        " selp.u32 %1, 1, 0, p; }",
        "u32 u32 : count",
    )
    yield from cases("redux.sync.<op>.<T> %0, %1, -1;", UNARY, op="add min max", T=SIGNS)
    yield from cases("redux.sync.<op>.b32 %0, %1, -1;", "b32 : count", op="and or xor")
    yield from cases(
        "{ .reg .pred p; .reg .b32 low; mov.u32 low, %%laneid;"
        " setp.lt.u32 p, low, 12; mov.u32 %0, 7; @p redux.sync.add.u32 %0, %1, 0xfff; }",
        "u32 : u32",
    )


def memory():
    spaces = "global shared"
    loads = "u8 s8 u16 s16 b32 s32 u64"
    yield from cases("ld.<S>.<T> %0, [%1+8];", "u64 : <S>", S=spaces, T=loads)
    yield from cases("st.<S>.<T> [%0+8], %1;", ": <S> u64", S=spaces, T="u8 s16 b32 u64")
    yield from cases(
        "<op>.f32 %0, [%1];",
        "f32 : global",
        op="ld ldu.global ld.global.nc ld.global.ca ld.global.cg ld.global.cs ld.global.lu"
        " ld.global.cv ld.volatile.global ld.relaxed.gpu ld.acquire.sys.global"
        " ld.global.nc.L1::no_allocate.L2::128B",
    )
    yield from cases(
        "<op>.f64 [%0], %1;",
        ": global f64",
        op="st st.global.wb st.global.cg st.global.cs st.global.wt st.volatile st.relaxed.cta"
        " st.release.gpu.global",
    )
    four = "<T> <T> <T> <T>"
    vectors = {"S": spaces, "m": "- volatile", "T": "b16 f32"}
    yield from cases("ld.<m>.<S>.v4.<T> {%0, %1, %2, %3}, [%4];", f"{four} : <S>", **vectors)
    yield from cases("st.<m>.<S>.v4.<T> [%0+16], {%1, %2, %3, %4};", f": <S> {four}", **vectors)
    yield from cases("ld.global.v2.<T> {%0, %1}, [%2];", "u64 u64 : global", T="s8 u32 b64")
    yield from cases("ld.global.b32 %0, [%1];", "f32 : global")
    yield from cases(
        "{ .reg .u64 a; cvta.shared.u64 a, %1; st.u32 [a+4], %2; cvta.to.shared.u64 a, a;"
        " add.u64 a, a, 8; ld.shared.u64 %0, [a+-8]; }",
        "u64 : shared64 u32",
    )
    yield from cases(
        "{ .reg .u64 a, policy; cvta.to.global.u64 a, %1; prefetch.global.L2 [a];"
        " createpolicy.fractional.L2::evict_last.b64 policy, 1.0;"
        " ld.global.L2::cache_hint.u32 %0, [a], policy; }",
        "u32 : global",
    )
    yield from cases(
        "{ .reg .pred p; isspacep.<space> p, %1; selp.u32 %0, 1, 0, p; }",
        "u32 : global",
        space="global shared local",
    )
    wait = " cp.async.commit_group; cp.async.wait_group 0;"
    copy = "cp.async.<c>.shared.global [%0], [%1], "
    yield from cases(copy + "<n>;" + wait, ": shared global", c="ca", n="4 8 16")
    yield from cases(
        "{ .reg .u32 n; rem.u32 n, %2, 17; " + copy + "16, n;" + wait + " }",
        ": shared global count",
        c="cg",
    )
    yield from cases(
        "{ .reg .pred p; setp.lt.u32 p, %2, 20; " + copy + "8, p;" + wait + " }",
        ": shared global count",
        c="ca",
    )


def atomic():
    operations = (
        ("add", "u32 s32 u64 f32 f64"),
        ("add.noftz", "f16 f16x2"),
        ("min max", WORDS),
        ("and or xor exch", "b32 b64"),
        ("inc dec", "u32"),
    )
    # The cell is cleared afterwards, since a NaN's bits may differ.
    for names, types in operations:
        for kind in types.split():
            raw = {"f16": "b16", "f16x2": "b32"}.get(kind, kind)
            yield from cases(
                f"st.<S>.{raw} [%2], %3; atom.<S>.<op>.<T> %0, [%2], %4; ld.<S>.{raw} %1, [%2];"
                " st.<S>.u64 [%2], 0;",
                "<T> <T> : <S> <T> <T>",
                S="global shared",
                op=names,
                T=kind,
            )
    yield from cases(
        "st.<T> [%1], %2; atom.cas.<T> %0, [%1], %3, %4;", "<T> : global <T> <T> <T>", T=BITS
    )
    yield from cases(
        "red.<m>.<op>.u32 [%0+4], %1;",
        ": global u32",
        m="global release.sys relaxed.cta.global",
        op="add max inc",
    )
    yield from cases("atom.acq_rel.gpu.add.u64 %0, [%1], 5;", "u64 : global")


def video():
    two, three = "u32 : u32 u32", "u32 : u32 u32 u32"
    scalar = "vadd vsub vabsdiff vmin vmax"
    types = "u32.u32.u32 s32.s32.s32 u32.s32.u32"
    signed = "s32.s32.s32"
    mixed = f"{types} s32.u32.u32 s32.u32.s32"
    yield from cases("<op>.<T>", two, op=scalar, T=types)
    yield from cases("<op>.<T>.sat", two, op=scalar, T=signed)
    yield from cases("<op>.<T>.<m>", three, op="vabsdiff vmin vmax", T=mixed, m="min max")
    yield from cases("vmax.<T>.<m> %0, %1.b1, %2.h1, %3;", three, T=types, m="min max")
    yield from cases("vsub.<T>.add %0, %1.b1, %2.h1, %3;", three, T=types)
    yield from cases("vabsdiff.<T>.add", three, T=f"{types} {signed}.sat")
    yield from cases("vadd.<T> %0.<d>, %1.h0, %2.b3, %3;", three, T=types, d="b0 b1 b2 b3 h0")
    shift = {"op": "vshl vshr", "T": "u32.u32 s32.s32", "mode": "clamp wrap"}
    yield from cases("<op>.<T>.u32.<mode>", "u32 : u32 count", **shift)
    yield from cases(
        "<op>.<T>.u32.<mode>.add %0, %1.h1, %2.b0, %3;", "u32 : u32 count u32", **shift
    )
    yield from cases("vmad.<T>.<m>", three, T=types, m="- po")
    yield from cases("vmad.<T>.<m>", three, T=signed, m="sat shr7 po.sat.shr15")
    limited = f"{types} {signed}.sat.shr7"
    yield from cases("vmad.<T> %0, -%1.h0, %2.b2, %3;", three, T=limited)
    yield from cases("vmad.<T> %0, %1.h1, %2.h0, -%3;", three, T=limited)
    yield from cases("vset.<T>.<c>", two, T="u32.s32 s32.s32", c=ORDERED)
    yield from cases("vset.u32.u32.lt.<m> %0, %1.b0, %2.b1, %3;", three, m="add min max")
    yield from cases("vset.s32.u32.ge %0.b1, %1.h1, %2, %3;", three)
    packed = "vadd vsub vavrg vabsdiff vmin vmax"
    yield from cases("<op><n>.<T>.<m>", three, op=packed, n="2 4", T="u32.u32.u32", m="- add")
    yield from cases("<op><n>.<T>.sat", three, op=packed, n="2 4", T="s32.s32.s32 u32.s32.u32")
    yield from cases("vsub2.<T>.<m> %0.h1, %1.h02, %2.h31, %3;", three, T=types, m="- add")
    yield from cases("vadd4.<T>.<m> %0.b310, %1.b0527, %2.b4416, %3;", three, T=types, m="sat add")
    yield from cases("vset<n>.<T>.<c>.<m>", three, n="2 4", T="s32.u32", c="lt eq ge", m="- add")


def product(shape, types, counts, kinds, layouts="row.col", **choices):
    """`counts` are the registers of D, A, B and C, and `kinds` what fills each."""
    numbers = itertools.count()
    lists = ["{" + ", ".join(f"%{next(numbers)}" for _ in range(n)) + "}" for n in counts]
    filled = [" ".join([kind] * n) for kind, n in zip(kinds.split(), counts, strict=True)]
    text = f"mma.sync.aligned.{shape}.{layouts}.{types} {', '.join(lists)};"
    return cases(text, f"{filled[0]} : {' '.join(filled[1:])}", **choices)


def matrix():
    # The `neat` pools hold numbers whose sums are exact in any order.
    for shape, a, b in (("m16n8k8", 2, 1), ("m16n8k16", 4, 2)):
        yield from product(shape, "f32.f16.f16.f32", (4, a, b, 4), "f32 neat_h neat_h neat_f")
        yield from product(shape, "f16.f16.f16.f16", (2, a, b, 2), "f16x2 neat_h neat_h neat_h")
        yield from product(shape, "f32.bf16.bf16.f32", (4, a, b, 4), "f32 neat_b neat_b neat_f")
    for shape, a, b in (("m16n8k4", 2, 1), ("m16n8k8", 4, 2)):
        yield from product(shape, "f32.tf32.tf32.f32", (4, a, b, 4), "f32 neat_t neat_t neat_f")
    yield from product("m8n8k4", "f64.f64.f64.f64", (2, 1, 1, 2), "f64 f64 f64 f64")
    for types, d, c, kinds in (
        ("f32.f16.f16.f32", 8, 8, "f32 neat_h neat_h neat_f"),
        ("f32.f16.f16.f16", 8, 4, "f32 neat_h neat_h neat_h"),
        ("f16.f16.f16.f16", 4, 4, "f16x2 neat_h neat_h neat_h"),
    ):
        yield from product("m8n8k4", types, (d, 2, 2, c), kinds, "<L>", L="row.col col.row")
    words = "s32 b32 b32 s32"
    for bits_each, depth in ((8, 16), (4, 32), (1, 128)):
        for shape, counts in (
            (f"m8n8k{depth}", (2, 1, 1, 2)),
            (f"m16n8k{depth}", (4, 2, 1, 4)),
            (f"m16n8k{2 * depth}", (4, 4, 2, 4)),
        ):
            signed, unsigned = f"s{bits_each}", f"u{bits_each}"
            types = f"s32.{signed}.{unsigned}.s32 satfinite.s32.{unsigned}.{signed}.s32"
            if bits_each == 1:
                types = "s32.b1.b1.s32.xor.popc s32.b1.b1.s32.and.popc"
            yield from product(shape, "<T>", counts, words, T=types)
    for count in (1, 2, 4):
        registers = ", ".join(f"%{n}" for n in range(count))
        yield from cases(
            f"ldmatrix.sync.aligned.m8n8.x{count}.<t>.shared.b16 {{{registers}}}, [%{count}+16];",
            "b32 " * count + ": shared",
            t="- trans",
        )
    yield from cases("ldmatrix.sync.aligned.x1.m8n8.b16 {%0}, [%1];", "b32 : generic")
    yield from cases("movmatrix.sync.aligned.m8n8.trans.b16", "b32 : b32")


FAMILIES = (
    integer,
    carry,
    bits,
    floating,
    halves,
    comparison,
    conversion,
    movement,
    control,
    warp,
    memory,
    atomic,
    video,
    matrix,
)
