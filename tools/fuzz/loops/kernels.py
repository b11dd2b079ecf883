"""Writes random loop nests that have no undefined behaviour.

A kernel gets arrays a and b of one type, c and d of another, and n <= 70, m <= 10, pitch <= 12 and
|stride| <= 3. Each integer expression carries a bound on its magnitude, so that signed arithmetic
cannot overflow and subscripts stay within reach. `AT` marks accesses for inputs/loop_program.h.
"""

import random
from dataclasses import dataclass, field
from typing import Callable

from generator import Generator, indented

INT_LIMIT = 2**31 - 1
BOUNDS = {"uint8_t": 255, "int8_t": 128, "uint16_t": 65535, "int16_t": 32768, "int": 2**31}
FLOATS = ["float", "double"]
TYPES = [*BOUNDS, "unsigned", "int", "uint64_t", *FLOATS, *FLOATS]
WRAPPING_OPERATORS = ["+", "+", "-", "*", "^", "&", "<"]
REDUCTIONS = {"unsigned": WRAPPING_OPERATORS, "uint64_t": WRAPPING_OPERATORS,
              "uint8_t": WRAPPING_OPERATORS, "int": ["<", ">", "|", "="],
              "double": ["+", "-", "fmin"], "float": ["+", ">"]}
# Limits that stand for none, by the type of the counter.
ENDLESS = {"int": ["< __INT_MAX__", "!= -1"], "long": ["< __LONG_MAX__", "!= -1", "< 1L << 61"],
           "unsigned": ["< -1u", "!= -1u"], "short": ["< 32767"], "unsigned char": ["< 255"],
           "size_t": ["< __SIZE_MAX__", "<= __SIZE_MAX__ / 2", "!= -1ul", "< 1ul << 62"]}
COUNTER_TYPES = ["int"] * 5 + ["long", "unsigned", "size_t", "short", "unsigned char"]


@dataclass(frozen=True)
class Expression:
    text: str
    type: str
    bound: int = 0  # for an int


@dataclass
class Scope:
    """What the statements at one place may use."""
    counters: list[Expression] = field(default_factory=list)
    values: list[Expression] = field(default_factory=list)
    variables: list[Expression] = field(default_factory=list)

    def nested(self) -> "Scope":
        return Scope(list(self.counters), list(self.values), list(self.variables))


def typed(text: str, name: str) -> Expression:
    return Expression(text, "int", BOUNDS[name]) if name in BOUNDS else Expression(text, name)


def convert(value: Expression, name: str) -> str:
    if value.type in FLOATS and name not in FLOATS:
        return f"({name})to_int({value.text})"
    return f"({name}){value.text}"


def assignment(target: Expression, name: str, value: str) -> str:
    """In two steps, as the calls of a probe would otherwise be unsequenced."""
    return f"{{ {name} stored = {value}; {target.text} = stored; }}"


class Kernel(Generator):
    def __init__(self, chooser: random.Random):
        super().__init__(chooser)
        first = chooser.choice(TYPES)
        self.types = [first, first if self.chance(0.4) else chooser.choice(TYPES)]
        self.is_restricted = self.chance(0.4)
        self.is_independent = self.chance(0.25)  # each outer iteration writes only its own element
        self.is_promised = False  # by a pragma, so that its arrays must not overlap
        self.wildness = chooser.choice([0.0, 0.1, 0.1, 0.4])
        self.names = 0
        self.preamble: list[str] = []
        self.habit: tuple[Expression, str] | None = None  # a counter and its last subscript
        self.reductions: list[tuple[Expression, str]] = []
        self.places: list[Expression] = []  # where minima and maxima were found
        self.results: list[Expression] = []

    def is_wild(self) -> bool:
        """Whether to choose something that is unlikely to be vectorized."""
        return self.chance(self.wildness)

    def name(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def subscript(self, scope: Scope) -> str:
        if self.habit and self.chance(0.5) and self.habit[0] in scope.counters:
            return self.habit[1]
        self.habit = (scope.counters[-1], self.new_subscript(scope)) if scope.counters else None
        return self.habit[1] if self.habit else "0"

    def new_subscript(self, scope: Scope) -> str:
        if self.chance(0.04):
            return self.chooser.choice(["0", "3", "m", "n - 1"])
        inner = scope.counters[-1] if self.chance(0.75) else self.chooser.choice(scope.counters)
        i, k = f"(long){inner.text}" if inner.type != "int" else inner.text, inner.text
        offset = self.chooser.choice([0, 0, 0, 1, -1, 2, -2, 4, -5, 8, -16])
        if self.is_wild():
            return self.chooser.choice([
                f"{i} * stride + {offset}", f"3 * {i} + {offset}", f"(signed char)({k} + 100)",
                f"(unsigned char)({k} - 3)", f"({i} * 4) | 1", f"{i} | 1", f"{i} / 2", f"{i} + m",
                f"(unsigned){k} + -1u + 9u & 511", f"(unsigned)({k} + 200) + 7u",
                f"(short)({k} + 32760) % 512", f"(int)((unsigned){k} - 9u)", f"(uint8_t)({k} * 4)",
                f"(long)(unsigned)({k} + stride + 3) - 7", f"(uint16_t)({k} - m) >> 7",
                f"{convert(self.leaf(Scope(scope.counters[:-1] + [inner])), 'uint8_t')} & 31"])
        outer = self.chooser.choice(scope.counters)
        if outer != inner and self.chance(0.6):
            row, column = self.chooser.sample([f"(int){outer.text}", f"(int){k}"], 2)
            return f"{row} * {self.chooser.choice(['pitch', '11', 'm'])} + {column} + {offset}"
        return self.chooser.choice([f"{i} + {offset}"] * 8 + [
            f"n - {i}", f"{self.chooser.randint(2, 4)} * {i} + {offset}"])

    def element(self, array: str, subscript: str) -> Expression:
        pool = "abcd".index(array) // 2
        return typed(f"AT({pool}, {array}[{subscript}])", self.types[pool])

    def leaf(self, scope: Scope) -> Expression:
        if self.chance(0.55):
            array = self.chooser.choice("abd" if self.is_independent else "abbbbcdddd")
            return self.element(array, self.subscript(scope))
        number = self.chooser.choice([0, 1, 2, 3, 7, 29, 100, 255])
        return self.chooser.choice([
            Expression(str(number), "int", number), Expression("m", "int", 10),
            *scope.counters, *scope.values, *scope.values, *scope.variables, *scope.variables])

    def condition(self, scope: Scope, depth: int) -> str:
        if self.chance(0.15):
            return self.chooser.choice(["m > 4", "stride < 0", "pitch & 1"])
        left, right = self.expression(scope, depth), self.expression(scope, 0)
        test = f"{left.text} {self.chooser.choice(['<', '<=', '>', '>=', '==', '!='])} {right.text}"
        if self.chance(0.2):
            return f"({test}) {self.chooser.choice(['&&', '||'])} ({self.condition(scope, 0)})"
        return test

    def integer_operation(self, left: Expression, right: Expression) -> Expression:
        operator = self.chooser.choice(["+", "+", "-", "*", "&", "|", "^", ">>", "/", "%"])
        if operator == ">>":
            count = self.chooser.randint(1, 9)
            return Expression(f"({left.text} >> {count})", left.type, left.bound)
        if operator in "/%":
            variable = f"((int)({right.text} & 7) + 1)"
            divisor = self.chooser.choice(["2", "3", "8", "9", "255", variable])
            return Expression(f"({left.text} {operator} {divisor})", left.type, left.bound)
        bound = left.bound * right.bound if operator == "*" else 2 * (left.bound + right.bound)
        if left.type == right.type == "int" and bound <= INT_LIMIT:
            return Expression(f"({left.text} {operator} {right.text})", "int", bound)
        wide = "unsigned" if {left.type, right.type} <= {"int", "unsigned"} else "uint64_t"
        return Expression(f"(({wide}){left.text} {operator} ({wide}){right.text})", wide)

    def expression(self, scope: Scope, depth: int) -> Expression:
        if depth <= 0:
            return self.leaf(scope)
        left = self.expression(scope, depth - 1)
        right = self.expression(scope, depth - self.chooser.randint(1, 2))
        name = self.chooser.choice(self.types)
        if self.chance(0.1):
            return typed(f"({convert(left, name)})", name)
        if self.chance(0.2):
            x, y = convert(left, name), convert(right, name)
            test = self.chooser.choice([f"{x} < {y}", f"{x} > {y}", self.condition(scope, 0)])
            return typed(f"({test} ? {x} : {y})", name)
        if self.chance(0.05):
            narrow = self.chooser.choice(["uint8_t", "uint8_t", "int8_t", "uint16_t"])
            return Expression(f"__builtin_abs({convert(left, narrow)} - {convert(right, narrow)})",
                              "int", 65535)
        if self.chance(0.05):
            return Expression(f"({self.condition(scope, 0)})", "int", 1)
        if left.type in FLOATS or right.type in FLOATS:
            name = "double" if "double" in (left.type, right.type) else "float"
            return Expression(f"({left.text} {self.chooser.choice('++-*/')} {right.text})", name)
        return self.integer_operation(left, right)

    def store(self, scope: Scope) -> list[str]:
        array, subscript = self.chooser.choice("aac"), self.subscript(scope)
        if self.is_independent:
            array, subscript = "c", scope.counters[0].text
        name = self.types["abcd".index(array) // 2]
        value = convert(self.expression(scope, 2), name)
        if not self.is_independent and self.chance(0.15):
            return self.store_group(scope, array, name)
        if self.is_independent:
            parts = [value, *(convert(variable, name) for variable in scope.variables)]
            value = f"({name})({(' + ' if name in FLOATS else ' ^ ').join(parts)})"
        return [assignment(self.element(array, subscript), name, value)]

    def store_group(self, scope: Scope, array: str, name: str) -> list[str]:
        """Writes all members of a small record, in any order."""
        size = self.chooser.randint(2, 4)
        first = f"{size} * (long){scope.counters[-1].text}"
        scope = scope.nested()
        scope.values += [self.element("b", f"{first} + {member}") for member in range(size)] * 4
        return [assignment(self.element(array, f"{first} + {member}"), name,
                           convert(self.expression(scope, 1), name))
                for member in self.chooser.sample(range(size), size)]

    def define(self, scope: Scope) -> list[str]:
        name, value = self.chooser.choice(self.types), self.expression(scope, 1)
        variable = typed(self.name("v"), name)
        (scope.variables if self.chance(0.7) else scope.values).append(variable)
        return [f"{name} {variable.text} = {convert(value, name)};"]

    def assign(self, scope: Scope) -> list[str]:
        if not scope.variables:
            return self.define(scope)
        variable, value = self.chooser.choice(scope.variables), self.expression(scope, 1)
        if variable.type in FLOATS:
            return [f"{variable.text} {self.chooser.choice(['=', '+=', '*='])} {value.text};"]
        return [f"{variable.text} {self.chooser.choice(['=', '^='])} {convert(value, 'int')};"]

    def reduce(self, scope: Scope) -> list[str]:
        if not self.reductions or self.chance(0.5):
            name = self.chooser.choice(list(REDUCTIONS))
            operator = self.chooser.choice(REDUCTIONS[name])
            self.reductions.append((Expression(self.name("r"), name), operator))
        total, operator = self.chooser.choice(self.reductions)
        value = convert(self.expression(scope, 1), total.type)
        if operator == "fmin":
            return [f"{total.text} = __builtin_fmin({total.text}, __builtin_fabs({value}));"]
        if operator in "<>" and self.chance(0.5):
            where = Expression(self.name("where"), self.chooser.choice(["int", "long"]))
            self.places.append(where)
            return [f"if ({value} {operator}{self.chooser.choice(['', '='])} {total.text}) {{",
                    f"    {total.text} = {value}; {where.text} = {scope.counters[-1].text};", "}"]
        if operator in "<>":
            return [f"if ({value} {operator} {total.text}) {total.text} = {value};"]
        return [f"{total.text} {operator.strip('=')}= {value};"]

    def branch(self, scope: Scope, depth: int) -> list[str]:
        lines = [f"if ({self.condition(scope, 1)}) {{", *self.block(scope, depth - 1, 2)]
        if self.chance(0.4):
            lines += ["} else {", *self.block(scope, depth - 1, 2)]
        return [*lines, "}"]

    def leave(self, scope: Scope) -> list[str]:
        if not self.is_independent and self.chance(0.2):
            return [f"if ({self.condition(scope, 1)}) return {scope.counters[-1].text};"]
        may_break = len(scope.counters) > 1 or (self.chance(0.4) and not self.is_independent)
        return [f"if ({self.condition(scope, 1)}) {'break' if may_break else 'continue'};"]

    def loop_head(self, scope: Scope, name: str) -> tuple[str, str]:
        """A declaration and the start of a loop. It counts within 0 to 72, or 12 if inner."""
        i, kind = name, self.chooser.choice(COUNTER_TYPES)
        limits = ["n"] * 6 + ["3", "16", "37", "64"]
        if scope.counters:
            limits = ["m"] * 4 + ["2", "5", "pitch", f"(int)({scope.counters[-1].text} & 7)",
                                  f"(int)({convert(self.leaf(scope), 'uint8_t')} & 7)"]
        limit = self.name("limit")
        heads = [f"{i} = 0; {i} < {limit}; {i}++"] * 6 + [
            f"{i} = 1; {i} <= {limit}; {i}++", f"{i} = 0; {i} != {limit}; {i}++",
            f"{i} = {limit}; {i} > 0; {i}--", f"{i} = {limit}; {i}-- > 0;",
            f"{i} = 0; {i} < {limit}; {i} += {self.chooser.randint(2, 3)}",
            f"{i} = m / 2; {i} < {limit}; {i}++",
            f"{i} = 0; {i} < {limit} && {i} < 7 * pitch + m; {i}++",
            f"{i} = {limit}; {i} > m / 2 && {i} > pitch / 4; {i}--"]
        if self.is_wild():
            heads = [f"{i} = 0; {i} < {limit}; {i} += m + 1", f"{i} = 0; {i} + 1 < {limit}; {i}++"]
        if not scope.counters and not self.is_independent and self.chance(0.1):
            stored = convert(self.element(self.chooser.choice("abd"), "m"), "uint8_t")
            heads = [f"{i} = 0; {i} < ({stored} & 63); {i}++"]
        scope.counters.append(Expression(i, "int", 72) if kind in ("int", "short", "unsigned char")
                              else Expression(i, "unsigned" if kind == "unsigned" else "uint64_t"))
        declaration = f"{kind} {i}, {limit} = {self.chooser.choice(limits)};"
        if self.chance(0.25 if len(scope.counters) > 1 else 0.05):
            return declaration, self.endless_head(i, kind, limit)
        return declaration, f"for ({self.chooser.choice(heads)}) {{"

    def endless_head(self, i: str, kind: str, limit: str) -> str:
        """A loop that is left long before its count says."""
        operator, never = self.chooser.choice(ENDLESS[kind]).split(" ", 1)
        if self.chance(0.8):
            self.preamble.append(f"{kind} never_{i} = HIDDEN({kind}, {never});")
            never = f"never_{i}"
        leaves = self.chooser.choice([f"ramp[{i}] >= {limit}"] * 3 + [f"{i} == {limit}"])
        return self.chooser.choice([
            f"for ({i} = 0; {i} {operator} ({never}); {i}++) {{ if ({leaves}) break;",
            f"for ({i} = 0; !({leaves}) && {i} {operator} ({never}); {i}++) {{"])

    def companion(self, scope: Scope, before: list[str]) -> str:
        """A counter that may wrap, a pointer or an element's predecessor; returns its step."""
        name = self.name("k")
        if self.chance(0.25):
            kind, value = self.chooser.choice(self.types), self.expression(scope, 1)
            before.append(f"{kind} {name} = 3, next_{name} = m;")
            scope.values += [typed(name, kind), typed(f"next_{name}", kind)] * 2
            if len(scope.counters) == 1:
                self.results.append(typed(f"next_{name}", kind))
            return f"{name} = next_{name}; next_{name} = {convert(value, kind)};"
        if self.chance(0.5):
            kind = self.chooser.choice(["uint8_t", "int8_t", "uint16_t", "unsigned", "uint64_t"])
            before.append(f"{kind} {name} = {self.chooser.choice(['250', '-20', 'm', '120'])};")
            scope.values.append(typed(name, kind))
            if len(scope.counters) == 1:
                self.results.append(typed(name, kind))
            return f"{name} += {self.chooser.choice(['1', '3', '-1', 'stride'])};"
        before.append(f"{self.types[0]} *{name} = b + m;")
        scope.values.append(typed(f"AT(0, *{name})", self.types[0]))
        return f"{name} += {self.chooser.choice(['1', '1', '-1', '2', 'stride'])};"

    def loop(self, outer: Scope, depth: int) -> list[str]:
        scope, name = outer.nested(), self.name("i")
        declaration, head = self.loop_head(scope, name)
        before = [declaration]
        step = self.companion(scope, before) if self.chance(0.25) else ""
        if not outer.counters:
            self.results.append(scope.counters[-1])
        body = indented(self.define(scope) + self.define(scope)) if self.is_independent else []
        body += self.block(scope, depth - 1, 3)
        if not outer.counters and self.chance(0.15):
            body.append(f"    if (global[{name}] > 0) global[{name}] += global[{name} + 9] & 7;")
        last = self.store(scope) if self.chance(0.7) else self.reduce(scope)
        if self.is_independent and outer.variables:
            last = self.assign(scope)
        if not outer.counters and not step and self.is_independent and self.chance(0.5):
            before += self.promise(head, body + last)
        return [*before, head, f"    {step}", *body, *indented(last), "}"]

    def promise(self, head: str, body: list[str]) -> list[str]:
        is_plain = head.endswith("++) {") and " + " not in head and not {"!", "&"} & set(head)
        shares = self.reductions or any("global" in line for line in body)
        if not is_plain or shares:
            return []
        self.results.pop()
        self.is_promised = True
        return ['_Pragma("omp simd")']

    def block(self, outer: Scope, depth: int, most: int) -> list[str]:
        scope, lines = outer.nested(), []
        for _ in range(self.chooser.randint(1, most)):
            kinds: list[Callable[[Scope], list[str]]] = [
                self.store, self.store, self.define, self.assign, self.assign, self.reduce]
            if self.is_independent and len(scope.counters) > 1:
                kinds = [self.assign, self.assign, self.assign, self.assign, self.define]
            if self.chance(0.3):
                kinds.append(self.leave)
            if depth > 0:
                kinds += [lambda inner: self.branch(inner, depth)] * 2
                if len(scope.counters) < 3:
                    weight = 4 if self.is_independent else 1
                    kinds += [lambda inner: self.loop(inner, depth)] * weight
            lines += self.chooser.choice(kinds)(scope)
        return indented(lines)

    def write(self, name: str, nest: list[str]) -> list[str]:
        qualifier = "restrict " if self.is_restricted else ""
        arrays = ", ".join(f"{self.types[index // 2]} *{qualifier}{array}"
                           for index, array in enumerate("abcd"))
        totals = [total for total, _ in self.reductions] + self.places
        parts = [f"bits_of({value.text})" if value.type in FLOATS else f"(uint64_t){value.text}"
                 for value in totals + self.results]
        body = [*(f"{total.type} {total.text} = 5;" for total in totals), *self.preamble, *nest,
                f"return {' * 31 + '.join(parts) or '0'};"]
        return [f"static uint64_t {name}({arrays}, int n, int m, int pitch, int stride)", "{",
                *indented(body), "}"]
