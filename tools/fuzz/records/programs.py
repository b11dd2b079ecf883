"""Writes programs with what Csmith lacks, and without undefined behaviour.

Small functions pass records by value and by overlapping pointers. They have switches, tail calls,
floating-point members, byte-wise loads and stores, and counters that wrap. Only statements have
side effects, so the order of evaluation does not matter.
"""

import random
from dataclasses import dataclass, field
from typing import Callable, Optional

from generator import Generator, indented

from .integers import (INTEGERS, TYPEDEFS, UNSIGNED, Expressions, Integer, Value, any_value,
                       convert, literal, masked)
from .places import (FLOATS, Array, BitField, Floating, Place, Record, Type, declare, define,
                     places_in, random_record, scalars_in)

STATEMENT_BUDGET = 3000  # how many statements one call may execute, roughly
BYTES = Array(UNSIGNED[8], 16)
PRELUDE = """\
int printf(const char *, ...);
static u64 checksum;
static void mix(u64 x) { checksum = (checksum ^ x ^ checksum >> 29) * 0x9e3779b97f4a7c15 + 1; }"""


@dataclass(frozen=True)
class Parameter:
    type: Type
    is_pointer: bool


@dataclass
class Function:
    name: str
    result: Type
    parameters: list[Parameter]
    cost: int = 0


@dataclass
class Scope:
    variables: list[Place]
    counters: list[Value] = field(default_factory=list)
    repeats: int = 1  # how often a statement here may run in one call

    def nested(self, repeats: int = 1) -> "Scope":
        return Scope(list(self.variables), list(self.counters), self.repeats * repeats)


class Program(Generator):
    def __init__(self, seed: int):
        super().__init__(random.Random(seed))
        self.expressions = Expressions(self.chooser, self.read_integer)
        self.records: list[Record] = []
        for _ in range(self.chooser.randint(2, 5)):
            self.records.append(random_record(self.chooser, self.records))
        self.types: list[Type] = [*self.records, *self.chooser.sample(INTEGERS, 3),
                                  self.chooser.choice(FLOATS)]
        self.globals = [Place(f"g{i}", kind) for i, kind in enumerate([*self.types, BYTES])]
        self.functions: list[Function] = []
        self.function = Function("main", UNSIGNED[32], [])
        self.scope = Scope(self.globals)
        self.names = 0

    def name(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    # Places and values

    def subscript(self, length: int) -> str:
        """Reads only counters, which no call can change."""
        if self.scope.counters and self.chance(0.6):
            return f"(u32){self.chooser.choice(self.scope.counters).text} % {length}"
        return str(self.chooser.randrange(length))

    def find_place(self, is_wanted: Callable[[Place], bool]) -> Place:
        """Prefers recent variables. The globals have a place of every type."""
        variables = self.scope.variables
        start = self.chooser.choice([*range(len(variables))[-5:],
                                     self.chooser.randrange(len(variables))])
        for variable in variables[start::-1] + variables[:start:-1]:
            places = list(filter(is_wanted, places_in(variable, self.subscript)))
            if places:
                return self.chooser.choice(places)
        raise AssertionError("no such place")

    def place_of(self, kind: Type) -> str:
        return self.find_place(lambda place: place.type == kind).text

    def address_of(self, kind: Type) -> str:
        return "&" + self.find_place(lambda place: place.type == kind and place.is_addressable).text

    def read_integer(self) -> Value:
        if self.scope.counters and self.chance(0.25):
            return self.chooser.choice(self.scope.counters)
        place = self.find_place(lambda place: isinstance(place.type, (Integer, BitField, Floating)))
        if isinstance(place.type, Integer):
            return any_value(place.text, place.type)
        if isinstance(place.type, BitField):
            return any_value(place.text, place.type.values)
        return Value(f"(i32)({place.text} * 4)", Integer("i32", 32, True), -2**15, 2**15)

    def floating_value(self) -> str:
        """At most 2**13 in magnitude, like every floating-point variable."""
        x, y = (self.find_place(lambda place: place.type in FLOATS).text for _ in range(2))
        return self.chooser.choice([
            f"(i16){self.expressions.value(1).text} * 0.25f", f"-{x}", f"({x} - {y}) / 2",
            f"{x} < {y} ? {x} : {y}", f"{x} * {y} / 8192", f"__builtin_fabs({x})"])

    def value(self, kind: Type) -> str:
        if isinstance(kind, Floating):
            return self.floating_value()
        if not isinstance(kind, Record):
            return self.expressions.value(self.chooser.choice([0, 1, 1, 2, 2, 3])).text
        if self.chance(0.15):
            test = self.expressions.condition(0).text
            return f"{test} ? {self.place_of(kind)} : {self.place_of(kind)}"
        if self.chance(0.25):
            return f"({kind.name}){self.initializer(kind, self.value)}"
        return self.place_of(kind)

    def constant(self, kind: Type) -> str:
        if isinstance(kind, Record):
            return self.initializer(kind, self.constant)
        return "1.75" if isinstance(kind, Floating) else self.expressions.constant().text

    def initializer(self, kind: Type, value: Callable[[Type], str]) -> str:
        if isinstance(kind, Array):
            parts = [kind.element] * min(kind.length, 4)
        elif isinstance(kind, Record):
            parts = list(kind.members[:1] if kind.keyword == "union" else kind.members)
        else:
            return value(kind)
        given = parts[:self.chooser.randint(1, len(parts))] if self.chance(0.3) else parts
        return "{" + ", ".join(self.initializer(part, value) if isinstance(part, Array)
                               else value(part) for part in given) + "}"

    def call(self, kind: Optional[Type]) -> Optional[tuple[Function, str]]:
        """A call with a result of this type, or of any, if the budget allows one."""
        left = (STATEMENT_BUDGET - self.function.cost) // self.scope.repeats
        callees = [callee for callee in self.functions
                   if callee.cost <= left and kind in (None, callee.result)]
        if not callees:
            return None
        callee = self.chooser.choice(callees)
        self.function.cost += callee.cost * self.scope.repeats
        return callee, f"{callee.name}({self.arguments(callee)})"

    def arguments(self, callee: Function) -> str:
        return ", ".join(
            self.address_of(parameter.type) if parameter.is_pointer
            else self.constant(parameter.type) if parameter.type in INTEGERS and self.chance(0.3)
            else self.value(parameter.type) for parameter in callee.parameters)

    def value_or_call(self, kind: Type) -> str:
        call = self.call(kind) if self.chance(0.5) else None
        return call[1] if call else self.value(kind)

    # Simple statements

    def define_variable(self) -> list[str]:
        kind, name = self.chooser.choice([*self.types, BYTES]), self.name("v")
        if isinstance(kind, Array):
            line = f"{declare(kind, name)} = {self.initializer(kind, self.value)};"
        elif self.chance(0.2):
            test, name = self.expressions.condition(0).text, f"(*{name})"
            targets = f"{self.address_of(kind)} : {self.address_of(kind)}"
            line = f"{declare(kind, name)} = {test} ? {targets};"
        else:
            line = f"{declare(kind, name)} = {self.value_or_call(kind)};"
        self.scope.variables.append(Place(name, kind))
        return [line]

    def assign(self) -> list[str]:
        place = self.find_place(lambda place: not isinstance(place.type, Array))
        if isinstance(place.type, (Integer, BitField)) and self.chance(0.3):
            operand = convert(self.expressions.operand(1), UNSIGNED[128])
            return [f"{place.text} {self.chooser.choice('+-*^|&')}= {operand.text};"]
        value = self.value(place.type)
        if isinstance(place.type, Record) and value.endswith("}"):
            # gcc 12 builds a compound literal in its destination, even if that is among its inputs.
            return [f"{{ {place.type.name} whole = {value}; {place.text} = whole; }}"]
        return [f"{place.text} = {value};"]

    def assign_call(self) -> list[str]:
        call = self.call(None)
        return [f"{self.place_of(call[0].result)} = {call[1]};"] if call else self.assign()

    def copy_memory(self) -> list[str]:
        kind = self.chooser.choice(self.types)
        target, size = self.address_of(kind), f"sizeof({declare(kind, '')})"
        choices = [f"__builtin_memmove({target}, {self.address_of(kind)}, {size});",
                   f"__builtin_memset({target}, 0, {size});"]
        if isinstance(kind, Integer):
            inside = f"*{self.address_of(BYTES)} + {self.chooser.randint(0, 16 - kind.bits // 8)}"
            choices += [f"__builtin_memmove({target}, {inside}, {size});",
                        f"__builtin_memmove({inside}, {target}, {size});"] * 2
        return [self.chooser.choice(choices)]

    def move_bytes(self) -> list[str]:
        """Packs or unpacks an integer, in either byte order or nearly so."""
        array, count = self.place_of(BYTES), self.chooser.choice([2, 2, 3, 4, 4, 8])
        start = self.chooser.randint(0, 16 - count)
        shifts = list(range(0, 8 * count, 8))[::self.chooser.choice([1, -1])]
        if self.chance(0.2):
            shifts[self.chooser.randrange(count)] = self.chooser.choice([0, 4, 8, 24])
        word = self.find_place(lambda place: isinstance(place.type, Integer)).text
        kind = "u64" if count > 4 or self.chance(0.3) else "u32"
        if self.chance(0.5):
            return [f"{array}[{start + i}] = ({kind}){word} >> {shift};"
                    for i, shift in enumerate(shifts)]
        parts = (f"(({kind}){array}[{start + i}] << {shift})" for i, shift in enumerate(shifts))
        return [f"{word} = {self.chooser.choice([' | ', ' | ', ' + ', ' ^ ']).join(parts)};"]

    def observe(self) -> list[str]:
        return [f"mix({self.expressions.value(2).text});"]

    # Control flow

    def block(self, depth: int, scope: Optional[Scope] = None, last: str = "") -> list[str]:
        outer, self.scope = self.scope, scope or self.scope.nested()
        lines = [line for _ in range(self.chooser.randint(1, 3)) for line in self.statement(depth)]
        if last == "return":
            lines.append(f"return {self.value_or_call(self.function.result)};")
        elif last:
            lines.append(last)
        self.scope = outer
        self.expressions.forget()
        return ["{", *indented(lines), "}"]

    def branch(self, depth: int) -> list[str]:
        jumps = ["break;", "continue;"] if self.scope.counters else []
        last = self.chooser.choice(["", "", "", "", "return", *jumps])
        lines = [f"if {self.expressions.condition(1).text}", *self.block(depth, last=last)]
        return [*lines, "else", *self.block(depth)] if self.chance(0.5) else lines

    def switch(self, depth: int) -> list[str]:
        spread = self.chooser.choice([7, 7, 15, 255])
        subject = self.chooser.choice([masked(self.expressions.value(1), spread)] * 3 + [
            self.read_integer()])
        labels = [f"case {number}:" for number in
                  self.chooser.sample(range(-1, spread + 1), self.chooser.randint(2, 7))]
        target = self.find_place(lambda place: isinstance(place.type, Integer))
        is_table = self.chance(0.5)
        lines = [f"switch ((i64){subject.text}) {{" if subject.type.bits > 64
                 else f"switch ({subject.text}) {{"]
        for label in labels + ["default:"] * self.chance(0.6):
            if self.chance(0.25):
                lines.append(f"{label};")
            elif is_table:
                lines.append(f"{label} {target.text} = {self.constant(target.type)}; break;")
            else:
                lines += [label, *self.block(depth - 1, last="break;" * self.chance(0.8))]
        return [*lines, "}"]

    def loop(self, depth: int) -> list[str]:
        kind, name = self.chooser.choice(INTEGERS), self.name("n")
        count = self.chooser.choice([1, 2, 3, 4, 5, 9])
        scope = self.scope.nested(count)
        if kind.bits <= 16 or not kind.is_signed and kind.bits <= 64 and self.chance(0.5):
            first = self.chooser.choice([0, 2, kind.greatest - 2, kind.least + 1])
            step = self.chooser.choice([1, 1, 2, -1, -3])
            end = convert(literal((first + count * step) % 2**64), kind)
            head = f"{name} = {literal(first).text}; {name} != {end.text}; {name} += {step}"
            scope.counters.append(any_value(name, kind))
        else:
            limit = f"(u32){self.read_integer().text} % {count + 1}" if self.chance(0.5) else count
            head = self.chooser.choice([f"{name} = 0; {name} < {limit}; {name}++",
                                        f"{name} = {limit}; {name}-- > 0;"])
            scope.counters.append(Value(name, any_value(name, kind).type, 0, count))
        return [f"for ({kind.name} {head})", *self.block(depth, scope)]

    def statement(self, depth: int) -> list[str]:
        self.function.cost += self.scope.repeats
        if depth > 0 and self.chance(0.35):
            compound = self.chooser.choice([self.branch, self.branch, self.switch, self.loop])
            return compound(depth - 1)
        return self.chooser.choice([
            self.define_variable, self.define_variable, self.assign, self.assign, self.assign,
            self.assign_call, self.assign_call, self.copy_memory, self.move_bytes, self.observe])()

    # Functions

    def recursion(self) -> list[str]:
        """The function calls itself last, a few times in all."""
        self.function.cost *= 2
        call = f"{self.function.name}({self.arguments(self.function)})"
        return ["static int fuel = 3;", f"if (fuel > 0 && fuel--) return {call};"]

    def define_function(self) -> list[str]:
        parameters = [Parameter(self.chooser.choice(self.types), self.chance(0.35))
                      for _ in range(self.chooser.choice([1, 2, 2, 3, 4, 9]))]
        self.function = Function(self.name("f"), self.chooser.choice(self.types), parameters)
        places = [Place(f"(*p{i})" if parameter.is_pointer else f"p{i}", parameter.type)
                  for i, parameter in enumerate(parameters)]
        self.scope = Scope(self.globals + places)
        self.expressions.forget()
        body = [line for _ in range(self.chooser.randint(0, 6)) for line in self.statement(3)]
        body += self.recursion() if self.chance(0.15) else []
        body.append(f"return {self.value_or_call(self.function.result)};")
        self.functions.append(self.function)
        linkage = self.chooser.choice(["static", "static", "static inline", "",
                                       "static __attribute__((noinline))"])
        head = f"{self.function.name}({', '.join(declare(p.type, p.text) for p in places)})"
        return [f"{linkage} {declare(self.function.result, head)}", "{", *indented(body), "}"]

    def define_main(self) -> list[str]:
        """Calls each function in some rounds, with fresh numbers in the integer globals."""
        self.scope = Scope(self.globals)
        self.expressions.forget()
        scalars = [place for variable in self.globals
                   for place in scalars_in(variable.text, variable.type)]
        stir = [f"mix({place.text} * 1024 + 1e7);" if place.type in FLOATS
                else f"mix({place.text});" for place in scalars]
        stir += [f"if (checksum >> {i % 60} & 1) {place.text} = (i64)checksum >> (checksum & 63);"
                 for i, place in enumerate(scalars) if place.type not in FLOATS]
        calls = [f"{self.place_of(callee.result)} = {callee.name}({self.arguments(callee)}); "
                 "stir();" for callee in self.functions]
        return ["static __attribute__((noinline)) void stir(void)", "{", *indented(stir), "}",
                "int main(void)", "{", "    for (int round = 0; round < 40; round++) {",
                *indented(indented(calls)), "    }", '    printf("%lx\\n", checksum);', "}"]

    def write(self) -> str:
        lines = [TYPEDEFS, PRELUDE, *map(define, self.records)]
        lines += [f"{self.chooser.choice(['static ', ''])}{declare(place.type, place.text)} = "
                  f"{self.initializer(place.type, self.constant)};" for place in self.globals]
        for _ in range(self.chooser.randint(5, 9)):
            lines += self.define_function()
        return "\n".join([*lines, *self.define_main(), ""])
