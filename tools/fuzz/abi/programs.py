"""Writes callers and callees with random signatures.

The callee checks every scalar that it receives, the caller every scalar that comes back, and both
the size and alignment of each type. With -DCALLERS the file gives the callers, else the callees.
"""

import random
from dataclasses import dataclass, field, replace

from generator import Generator

INTEGER_BITS = {
    "_Bool": 1, "signed char": 8, "unsigned char": 8, "short": 16, "unsigned short": 16,
    "int": 32, "unsigned": 32, "long": 64, "unsigned long": 64, "__int128": 128,
}
FLOATS = ["float", "double", "long double"]
VECTORS = [("signed char", 4), ("signed char", 8), ("short", 8), ("int", 2), ("int", 4),
           ("long", 1), ("long", 2), ("float", 2), ("float", 4), ("double", 2),
           ("double", 4)]
PROMOTED = {"_Bool", "signed char", "unsigned char", "short", "unsigned short", "float"}
PRELUDE = """#include <stdarg.h>
int printf(const char *, ...);
extern int failures;
#define CHECK(holds) \\
    if (!(holds)) failures += !!printf("%s:%d: %s\\n", __FILE__, __LINE__, #holds)
"""


@dataclass
class Leaf:
    """A scalar inside a value: `place` is its lvalue, with {} for the whole."""

    place: str
    scalar: str
    bits: int = 0

    def inside(self, path: str) -> "Leaf":
        return Leaf(self.place.format("{}" + path), self.scalar, self.bits)


@dataclass
class CType:
    name: str
    leaves: list[Leaf] = field(default_factory=list)


@dataclass(frozen=True)
class Holder:
    """What surrounds a member, so as to avoid the corners that docs/abi.md lists for gcc."""

    is_union: bool = False
    is_packed: bool = False  # at any level
    is_repeated: bool = False  # by an array, at any level


def scalar_type(name: str) -> CType:
    return CType(name, [Leaf("{}", name, INTEGER_BITS.get(name, 0))])


def complex_type(part: str) -> CType:
    return CType(f"_Complex {part}", [Leaf("__real__ {}", part), Leaf("__imag__ {}", part)])


class Program(Generator):
    def __init__(self, seed: int, function_count: int) -> None:
        super().__init__(random.Random(seed))
        self.header = [PRELUDE]
        self.callers = ["int failures;"]
        self.callees: list[str] = []
        for number in range(function_count):
            self.add_function(f"f{number}")
        calls = "".join(f"call_f{number}();" for number in range(function_count))
        self.callers.append(f"int main(void) {{ {calls} return failures != 0; }}")

    def define(self, before_name: str, after_name: str, leaves: list[Leaf]) -> CType:
        name = f"T{len(self.header)}"
        self.header.append(f"typedef {before_name} {name}{after_name};")
        return CType(name, leaves)

    def vector_type(self) -> CType:
        lane, count = self.chooser.choice(VECTORS)
        leaves = [Leaf(f"{{}}[{i}]", lane, 0 if lane in FLOATS else 7) for i in range(count)]
        return self.define(lane, f" __attribute__((vector_size({count} * sizeof({lane}))))", leaves)

    def simple_type(self) -> CType:
        kind = self.chooser.random()
        if kind < 0.42:
            return scalar_type(self.chooser.choice(list(INTEGER_BITS)))
        if kind < 0.48:
            return scalar_type("void *")
        if kind < 0.56:
            return complex_type(self.chooser.choice(FLOATS))
        if kind < 0.62:
            return self.vector_type()
        return scalar_type(self.chooser.choices(FLOATS, [5, 5, 1])[0])

    def bit_field(self, name: str, holder: Holder) -> tuple[str, list[Leaf]]:
        bases = [base for base, bits in INTEGER_BITS.items() if bits <= 64 or not holder.is_packed]
        base = self.chooser.choice(bases)
        width = self.chooser.randint(0, min(INTEGER_BITS[base], 64))
        if width == 0 or (not holder.is_union and self.chance(0.1)):
            return f"{base} : {width};", []
        return f"{base} {name} : {width};", [Leaf(f"{{}}.{name}", base, width)]

    def member(self, name: str, depth: int, uniform: CType | None,
               holder: Holder) -> tuple[str, list[Leaf]]:
        if not (holder.is_union and holder.is_packed) and self.chance(0.03 if uniform else 0.15):
            return self.bit_field(name, holder)
        is_array = self.chance(0.2)
        if depth > 0 and self.chance(0.25):
            around = replace(holder, is_repeated=holder.is_repeated or is_array)
            inner = self.aggregate_type(depth - 1, uniform, around)
        else:
            inner = uniform or self.simple_type()
        paths, suffix = [f".{name}"], ""
        if is_array:
            # docs/abi.md says what gcc does with other arrays of length zero.
            may_be_empty = uniform is not None and uniform.name in FLOATS and inner is uniform
            length = self.chooser.randint(0 if may_be_empty else 1, 3)
            paths, suffix = [f".{name}[{i}]" for i in range(length)], f"[{length}]"
        if self.chance(0.04):
            suffix += f" __attribute__((aligned({self.chooser.choice([8, 16, 32])})))"
        leaves = [leaf.inside(path) for path in paths for leaf in inner.leaves]
        return f"{inner.name} {name}{suffix};", leaves

    def aggregate_type(self, depth: int, uniform: CType | None, around: Holder) -> CType:
        """A struct or union. With `uniform`, nearly all its scalars are of that type."""
        attribute, = self.chooser.choices(["", "packed", "aligned(16)", "aligned(32)"],
                                          [30, 0 if around.is_repeated else 3, 2, 1])
        holder = replace(around, is_union=self.chance(0.2),
                         is_packed=around.is_packed or attribute == "packed")
        count = self.chooser.choices(range(6), [1, 12, 14, 8, 5, 2])[0]
        members = [self.member(f"m{i}", depth, uniform, holder) for i in range(count)]
        if not any(leaves for _, leaves in members):
            members = []  # C leaves a struct of nothing but padding undefined
        body = " ".join(text for text, _ in members)
        if members and holder.is_union:
            keyword, leaves = "union", self.chooser.choice(members)[1]
        else:
            keyword, leaves = "struct", [leaf for _, some in members for leaf in some]
        return self.define(f"{keyword} __attribute__(({attribute})) {{ {body} }}", "", leaves)

    def overlay_type(self, depth: int) -> CType:
        """Unions within unions, whose class depends on how their members are grouped."""
        if depth == 0 or self.chance(0.3):
            return scalar_type(self.chooser.choice(["int", "__int128", "double", "long double"]))
        inners = [self.overlay_type(depth - 1) for _ in range(self.chooser.randint(1, 3))]
        body = " ".join(f"{inner.name} m{i};" for i, inner in enumerate(inners))
        return self.define(f"union {{ {body} }}", "",
                           [leaf.inside(".m0") for leaf in inners[0].leaves])

    def any_type(self) -> CType:
        if self.chance(0.5):
            return self.simple_type()
        if self.chance(0.05):
            return self.overlay_type(2)
        return self.aggregate_type(2, self.simple_type() if self.chance(0.4) else None, Holder())

    def literal(self, leaf: Leaf) -> str:
        bits = self.chooser.getrandbits
        if leaf.scalar in FLOATS:
            return f"({leaf.scalar}){bits(21) - 2 ** 20}.{bits(8)}L"
        if leaf.scalar == "void *":
            return f"(void *){bits(63)}L"
        if leaf.bits > 64:
            return f"((__int128){bits(62)}L << 64 | {bits(63)}L)"
        if leaf.scalar == "_Bool" or leaf.scalar.startswith("unsigned"):
            return f"{bits(leaf.bits)}UL"
        return f"{bits(leaf.bits) - 2 ** (leaf.bits - 1)}L"

    def send(self, ctype: CType, name: str, sender: list[str], receiver: list[str]) -> None:
        """Has one side declare and fill the variable, and the other check it."""
        sender.append(f"{ctype.name} {name};")
        for leaf in ctype.leaves:
            place, value = leaf.place.format(name), self.literal(leaf)
            sender.append(f"{place} = {value};")
            receiver.append(f"CHECK({place} == {value});")
        layout = f"sizeof({ctype.name}) * 256 + __alignof__({ctype.name})"
        sender.append(f"layout_{name} = {layout};")
        receiver.append(f"CHECK(layout_{name} == {layout});")
        self.header.append(f"extern unsigned long layout_{name};")
        self.callers.insert(0, f"unsigned long layout_{name};")

    def add_function(self, name: str) -> None:
        types = [self.any_type() for _ in range(self.chooser.randint(1, 14))]
        names = [f"{name}_a{i}" for i in range(len(types))]
        named = self.chooser.randint(1, len(types)) if self.chance(0.3) else None
        result = self.any_type()
        parameters = [f"{ctype.name} {argument}" for ctype, argument in zip(types, names)][:named]
        head = f"{result.name} {name}({', '.join(parameters + ['...'] * bool(named))})"
        self.header.append(f"{head};")

        caller, callee = [f"static void call_{name}(void) {{"], [f"{head} {{"]
        if named:
            callee.append(f"va_list list; va_start(list, {names[named - 1]});")
            for ctype, argument in list(zip(types, names))[named:]:
                passed = ctype.name
                if passed in PROMOTED:
                    passed = "double" if passed == "float" else "int"
                callee.append(f"{ctype.name} {argument} = va_arg(list, {passed});")
            callee.append("va_end(list);")
        for ctype, argument in zip(types, names):
            self.send(ctype, argument, caller, callee)
        caller.append(f"{result.name} {name}_result = {name}({', '.join(names)});")
        self.send(result, f"{name}_result", callee, caller)
        self.callers += caller + ["}"]
        self.callees += callee + [f"return {name}_result; }}"]

    def write(self) -> str:
        return "\n".join([*self.header, "#ifdef CALLERS", *self.callers, "#else", *self.callees,
                          "#endif", ""])
