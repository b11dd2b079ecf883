"""Random integer expressions without side effects or undefined behaviour.

Each expression carries the range of its values, so signed arithmetic stays signed wherever it
cannot overflow. The shapes lean towards those that the optimizer has rules for.
"""

import random
from dataclasses import dataclass
from typing import Callable


@dataclass(frozen=True)
class Integer:
    name: str
    bits: int
    is_signed: bool

    @property
    def least(self) -> int:
        return -(1 << self.bits - 1) if self.is_signed else 0

    @property
    def greatest(self) -> int:
        return self.least + (1 << self.bits) - 1


SIGNED = {bits: Integer(f"i{bits}", bits, True) for bits in (8, 16, 32, 64, 128)}
UNSIGNED = {bits: Integer(f"u{bits}", bits, False) for bits in SIGNED}
INT = SIGNED[32]
INTEGERS = [family[bits] for family in (SIGNED, UNSIGNED)
            for bits in (8, 8, 16, 16, 32, 32, 32, 32, 64, 64, 64, 128)]
COMPARISONS = ["<", "<=", ">", ">=", "==", "!="]

TYPEDEFS = """\
typedef signed char i8; typedef short i16; typedef int i32; typedef long i64; typedef __int128 i128;
typedef unsigned char u8; typedef unsigned short u16; typedef unsigned u32;
typedef unsigned long u64; typedef unsigned __int128 u128;"""


@dataclass(frozen=True)
class Value:
    text: str
    type: Integer  # after the integer promotions
    low: int
    high: int


def any_value(text: str, kind: Integer) -> Value:
    return Value(text, INT if kind.bits < INT.bits else kind, kind.least, kind.greatest)


def convert(value: Value, kind: Integer) -> Value:
    result = any_value(f"({kind.name}){value.text}", kind)
    if kind.least <= value.low and value.high <= kind.greatest:
        return Value(result.text, result.type, value.low, value.high)
    return result


def literal(number: int) -> Value:
    if INT.least < number <= INT.greatest:
        return Value(f"({number})" if number < 0 else str(number), INT, number, number)
    kind = SIGNED[64] if number < 2**63 else UNSIGNED[64]
    return Value(f"({kind.name}){number % 2**64:#x}ul", kind, number, number)


def common_type(left: Value, right: Value) -> Integer:
    return max(left.type, right.type, key=lambda kind: (kind.bits, not kind.is_signed))


def arithmetic(left: Value, operator: str, right: Value) -> Value:
    """A sum, difference or product: in the common type if that cannot overflow, else unsigned."""
    kind = common_type(left, right)
    corners = [{"+": x + y, "-": x - y, "*": x * y}[operator]
               for x in (left.low, left.high) for y in (right.low, right.high)]
    if kind.least <= min(corners) and max(corners) <= kind.greatest:
        return Value(f"({left.text} {operator} {right.text})", kind, min(corners), max(corners))
    kind = UNSIGNED[kind.bits]
    return any_value(f"({convert(left, kind).text} {operator} {right.text})", kind)


def masked(value: Value, mask: int) -> Value:
    return Value(f"({value.text} & {mask})", value.type, 0, mask)


def truth(text: str) -> Value:
    return Value(f"({text})", INT, 0, 1)


class Expressions:
    def __init__(self, chooser: random.Random, read_variable: Callable[[], Value]):
        self.chooser = chooser
        self.read_variable = read_variable
        self.recent: list[Value] = []  # reused, so that operands are often the same

    def forget(self) -> None:
        """Call this when variables go out of scope."""
        self.recent.clear()

    def constant(self) -> Value:
        power = 1 << self.chooser.choice([1, 2, 3, 4, 7, 8, 15, 16, 31, 32, 63])
        return literal(self.chooser.choice([
            0, 1, 1, -1, 2, power, power - 1, power + 1, -power, self.chooser.randint(-9, 40),
            self.chooser.randint(0, 9),
            self.chooser.getrandbits(self.chooser.choice([8, 32, 64]))]))

    def value(self, depth: int) -> Value:
        if self.recent and self.chooser.random() < 0.2:
            return self.chooser.choice(self.recent[-6:])
        shapes = [self.sum, self.sum, self.bitwise, self.cast, self.shift, self.quotient,
                  self.choice, self.condition, self.idiom]
        value = self.chooser.choice(shapes)(depth - 1) if depth > 0 else self.read_variable()
        if len(value.text) < 120:
            self.recent.append(value)
        return value

    def operand(self, depth: int) -> Value:
        if self.chooser.random() < 0.45:
            return self.constant()
        return self.value(self.chooser.randint(0, max(depth, 0)))

    def sum(self, depth: int) -> Value:
        left, right = self.chooser.sample([self.value(depth), self.operand(depth)], 2)
        return arithmetic(left, self.chooser.choice("++--*"), right)

    def bitwise(self, depth: int) -> Value:
        left, right = self.value(depth), self.operand(depth)
        if self.chooser.random() < 0.3:
            return masked(left, self.chooser.choice([1, 3, 7, 12, 31, 255, 0xff00, 0xffff]))
        operator = self.chooser.choice(["&", "|", "^", "& ~", "| ~", "^ ~"])
        return any_value(f"({left.text} {operator} {right.text})", common_type(left, right))

    def cast(self, depth: int) -> Value:
        return convert(self.value(depth), self.chooser.choice(INTEGERS))

    def shift(self, depth: int) -> Value:
        value = self.value(depth)
        last = value.type.bits - 1
        count = self.chooser.choice([
            masked(self.value(0), last), literal(last), literal(self.chooser.randint(0, last)),
            literal(self.chooser.choice([1, 2, 3, 8, 16, 24]))])
        if self.chooser.random() < 0.5:
            return Value(f"({value.text} >> {count.text})", value.type,
                         min(value.low, 0), max(value.high, 0))
        if value.low >= 0 and value.high << count.high <= value.type.greatest:
            return Value(f"({value.text} << {count.text})", value.type, 0, value.high << count.high)
        kind = UNSIGNED[value.type.bits]
        return any_value(f"({convert(value, kind).text} << {count.text})", kind)

    def quotient(self, depth: int) -> Value:
        dividend, divisor = self.value(depth), self.operand(0)
        if divisor.low <= 0 and divisor.high >= -1:
            divisor = arithmetic(masked(divisor, 63), "+", literal(1))
        return any_value(f"({dividend.text} {self.chooser.choice('/%')} {divisor.text})",
                         common_type(dividend, divisor))

    def choice(self, depth: int) -> Value:
        left, right = self.value(depth), self.operand(depth)
        test = self.chooser.choice([
            self.condition(0).text, f"{left.text} {self.chooser.choice(COMPARISONS)} {right.text}"])
        return any_value(f"({test} ? {left.text} : {right.text})", common_type(left, right))

    def condition(self, depth: int) -> Value:
        value = self.value(depth)
        first, second, third = (
            f"{value.text} {self.chooser.choice(COMPARISONS)} {self.operand(0).text}"
            for _ in range(3))
        start = self.chooser.randint(-5, 70)
        if self.chooser.random() < 0.2:
            joint = self.chooser.choice(["&&", "||", "&", "|", "^"])
            return truth(f"({first}) {joint} {self.condition(0).text}")
        return truth(self.chooser.choice([
            first, first, first, f"!{value.text}", f"{first} && {second}",
            f"{first} || {second} || {third}", f"{masked(value, 1 << start % 8).text} != 0",
            f"{value.text} >= {start} && {value.text} <= {start + self.chooser.randint(0, 60)}",
            " || ".join(f"{value.text} == {start + offset}"
                        for offset in self.chooser.sample(range(12), 4))]))

    def idiom(self, depth: int) -> Value:
        kind = UNSIGNED[self.chooser.choice([32, 64])]
        x, y = convert(self.value(depth), kind).text, convert(self.operand(0), kind).text
        signed, last = f"(i{kind.bits}){x}", kind.bits - 1
        suffix = "l" if kind.bits == 64 else ""
        count = self.chooser.choice([y, str(self.chooser.randint(1, last))])
        bit_count = self.chooser.choice(["clz", "ctz", "popcount", "parity"])
        checked = self.chooser.choice(["add", "sub", "mul"])
        operands = f"{self.chooser.choice([x, signed])}, {self.operand(0).text}"
        result = self.chooser.choice(INTEGERS).name
        text = self.chooser.choice([
            f"{x} << ({count} & {last}) | {x} >> (-{count} & {last})", f"{signed} < 0 ? -{x} : {x}",
            f"{x} & ({x} - 1)", f"{x} & -{x}", f"{x} + {y} < {x}", f"{x} > {y} ? {x} - {y} : 0",
            f"({x} > {y}) - ({x} < {y})", f"__builtin_bswap{kind.bits}({x})", f"-({x} < {y}) & {x}",
            f"{x} ? __builtin_{bit_count}{suffix}({x}) : {kind.bits}",
            f"(u128){x} * {y} >> {last + 1}",
            f"({{ {result} r; __builtin_{checked}_overflow({operands}, &r) ? 7 : r; }})"])
        return any_value(f"({kind.name})({text})", kind)
