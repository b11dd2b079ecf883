"""Writes random loop nests that have no undefined behaviour.

A kernel gets arrays a and b of one type, c and d of another, and n <= 70, m <= 10, pitch <= 12 and
|stride| <= 3. Each integer expression carries a bound on its magnitude, so that signed arithmetic
cannot overflow and subscripts stay within reach. `AT` marks accesses for inputs/loop_driver.h.
"""

import random
from dataclasses import dataclass, field
from typing import Callable

INT_LIMIT = 2**31 - 1
BOUNDS = {"uint8_t": 255, "int8_t": 128, "uint16_t": 65535, "int16_t": 32768, "int": 2**31}
FLOATS = ["float", "double"]
TYPES = [*BOUNDS, "unsigned", "int", "uint64_t", *FLOATS, *FLOATS]
WRAPPING_OPERATORS = ["+", "+", "-", "*", "^", "&", "<"]
REDUCTIONS = {"unsigned": WRAPPING_OPERATORS, "uint64_t": WRAPPING_OPERATORS,
              "uint8_t": WRAPPING_OPERATORS, "int": ["<", ">", "|", "="],
              "double": ["+", "-", "fmin"], "float": ["+", ">"]}
EDGES = {"int8_t": ("INT8_MIN", "INT8_MAX"), "uint8_t": ("0", "UINT8_MAX"),
         "int16_t": ("INT16_MIN", "INT16_MAX"), "uint16_t": ("0", "UINT16_MAX"),
         "int": ("INT32_MIN", "INT32_MAX"), "unsigned": ("0u", "UINT32_MAX"),
         "long": ("INT64_MIN", "INT64_MAX"), "uint64_t": ("0ul", "UINT64_MAX")}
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


class Kernel:
    def __init__(self, chooser: random.Random):
        self.chooser = chooser
        first = chooser.choice(TYPES)
        self.types = [first, first if self.chance(0.4) else chooser.choice(TYPES)]
        self.is_restricted = self.chance(0.4)
        self.is_independent = self.chance(0.25)  # each outer iteration writes only its own element
        self.wildness = chooser.choice([0.0, 0.1, 0.1, 0.4])
        self.names = 0
        self.habit: tuple[Expression, str] | None = None  # a counter and its last subscript
        self.reductions: list[tuple[Expression, str]] = []
        self.results: list[Expression] = []

    def chance(self, probability: float) -> bool:
        return self.chooser.random() < probability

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
                f"(unsigned){k} + UINT32_MAX + 9u & 511", f"(unsigned)({k} + 200) + 7u",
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
        if operator in "<>":
            return [f"if ({value} {operator} {total.text}) {total.text} = {value};"]
        return [f"{total.text} {operator.strip('=')}= {value};"]

    def branch(self, scope: Scope, depth: int) -> list[str]:
        lines = [f"if ({self.condition(scope, 1)}) {{", *self.block(scope, depth - 1, 2)]
        if self.chance(0.4):
            lines += ["} else {", *self.block(scope, depth - 1, 2)]
        return [*lines, "}"]

    def leave(self, scope: Scope) -> list[str]:
        may_break = len(scope.counters) > 1 or (self.is_wild() and not self.is_independent)
        return [f"if ({self.condition(scope, 1)}) {'break' if may_break else 'continue'};"]

    def loop_head(self, scope: Scope, name: str) -> tuple[str, str]:
        """A declaration and a `for`. The counter is within 0 to 72, or to 12 in an inner loop."""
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
            f"{i} = m / 2; {i} < {limit}; {i}++"]
        if self.is_wild():
            heads = [f"{i} = 0; {i} < {limit}; {i} += m + 1", f"{i} = 0; {i} + 1 < {limit}; {i}++"]
        if not scope.counters and not self.is_independent and self.chance(0.1):
            stored = convert(self.element(self.chooser.choice("abd"), "m"), "uint8_t")
            heads = [f"{i} = 0; {i} < ({stored} & 63); {i}++"]
        scope.counters.append(Expression(i, "int", 72) if kind in ("int", "short", "unsigned char")
                              else Expression(i, "unsigned" if kind == "unsigned" else "uint64_t"))
        declaration = f"{kind} {i}, {limit} = {self.chooser.choice(limits)};"
        return declaration, f"for ({self.chooser.choice(heads)})"

    def companion(self, scope: Scope, before: list[str]) -> str:
        """A second counter that may wrap, or a pointer; returns its step."""
        name = self.name("k")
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
        return [*before, head + " {", f"    {step}", *body, *indented(last), "}"]

    def promise(self, head: str, body: list[str]) -> list[str]:
        is_plain = head.endswith("++)") and " + " not in head and "!=" not in head
        shares = self.reductions or any("global" in line for line in body)
        if not is_plain or shares:
            return []
        self.results.pop()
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

    def dense_nest(self) -> list[str]:
        """Two or three loops over matrices, of the kind that is interchanged, tiled and jammed."""
        counters = "ijk"[:self.chooser.randint(2, 3)]
        limits = [self.chooser.choice(["m", "pitch", "9"]) for _ in counters]
        limits[self.chooser.randrange(len(counters))] = "n"
        kind = self.chooser.choice(["int", "int", "long", "unsigned"])

        def place(array: str) -> Expression:
            row, column = self.chooser.sample(counters, 2)
            if limits[counters.index(row)] == "n":
                pitch = self.chooser.choice(["pitch", "12", limits[counters.index(column)]])
            else:
                pitch = self.chooser.choice(["70", limits[counters.index(column)]])
            if self.chance(0.7) and limits[-1] == "9" and len(counters) == 2:
                row, column, pitch = "i", "j", "9"
            shift = self.chooser.choice(["0"] * 6 + ["1", "-1", f"{pitch} - 1", f"-{pitch}"])
            return self.element(array, self.chooser.choice(
                [f"(int){row} * {pitch} + (int){column} + {shift}"] * 4 + [f"(int){row}"]))

        target = place(self.chooser.choice("ac"))
        name = self.types["a[" not in target.text]
        cast = "" if name in FLOATS else "(uint64_t)"
        left, right = (convert(place(self.chooser.choice("abbbddd")), name) for _ in range(2))
        old = self.chooser.choice([target.text, target.text, "1"])
        heads = [f"for ({kind} {i} = {self.chooser.choice('0001')}; {i} < {limit}; {i}++)"
                 for i, limit in zip(counters, limits)]
        return [*heads, assignment(target, name, f"{old} + {cast}{left} * {right}")]

    def edge_loop(self) -> list[str]:
        """A counter that ends at the limit of its type, or, if it may, wraps around it."""
        kind = self.chooser.choice(list(EDGES))
        step, sign = self.chooser.choice([1, 1, 1, 2, 3, 4]), self.chooser.choice("+-")
        edge, back = EDGES[kind][sign == "+"], "-" if sign == "+" else "+"
        operator = self.chooser.choice(["<", "<="] if sign == "+" else [">", ">="])
        limit, first = f"{edge} {back} {step} {back} m % 2", f"limit {back} n {sign} stride / 3"
        if self.chance(0.35):
            may_wrap = kind not in ("int", "long")
            limit = f"{edge} {sign} m" if may_wrap else f"{edge} {back} {step}"
            operator, first = "!=", f"limit {back} (n % 60 + 1) * {step}"
        elif self.chance(0.3):
            first = self.chooser.choice([f"{edge} {back} 40", f"{edge} {back} 9 {back} n"])
        if operator != "!=":
            limit += f" {back} {step + 1}" if self.chance(0.5) or "stride" in first else ""
        test, advance = f"i {operator} limit", f"i {sign}= {step}"
        place = self.element("a", self.chooser.choice(
            ["(uint8_t)i", "(int8_t)(i + 1)", f"({kind})(limit - i) & 511", "k", "2 * k"]))
        body = self.chooser.choice([
            assignment(place, self.types[0], f"({self.types[0]})(int8_t)i"),
            f"sum = sum * 3 + (uint64_t)i + {convert(place, 'uint8_t')};",
            "sum += (uint64_t)i;", "sum += 5;", "if (k == pitch) break;"]) + " k++;"
        self.results += [Expression(name, kind) for name in ("i", "k", "sum")]
        return [f"{kind} limit = {limit}, i = {first};", "int k = 0;", "uint64_t sum = 0;",
                self.chooser.choice([f"for (; {test}; {advance}) {{ {body} }}",
                                     f"do {{ {body} {advance}; }} while ({test});"])]

    def write(self, name: str) -> list[str]:
        if self.is_independent or self.chance(0.6):
            nest = self.loop(Scope(), self.chooser.randint(1, 4))
        else:
            nest = self.chooser.choice([self.dense_nest, self.edge_loop])()
        qualifier = "restrict " if self.is_restricted else ""
        arrays = ", ".join(f"{self.types[index // 2]} *{qualifier}{array}"
                           for index, array in enumerate("abcd"))
        totals = [total for total, _ in self.reductions]
        parts = [f"bits_of({value.text})" if value.type in FLOATS else f"(uint64_t){value.text}"
                 for value in totals + self.results]
        body = [*(f"{total.type} {total.text} = 5;" for total in totals), *nest,
                f"return {' * 31 + '.join(parts) or '0'};"]
        return [f"uint64_t {name}({arrays}, int n, int m, int pitch, int stride)", "{",
                *indented(body), "}"]


def indented(lines: list[str]) -> list[str]:
    return ["    " + line for line in lines]


def write_program(seed: int, kernels: int, only: int | None) -> str:
    lines = ['#include "loop_driver.h"', "",
             "static inline int to_int(double x) { return x > -1e6 && x < 1e6 ? (int)x : 0; }"]
    cases = []
    for number in range(kernels) if only is None else [only]:
        kernel = Kernel(random.Random(f"{seed}.{number}"))
        text = "\n".join(kernel.write("NAME"))
        lines += ["", text.replace("NAME", f"probe{number}").replace("AT(", "PROBED("),
                  "", text.replace("NAME", f"kernel{number}").replace("AT(", "PLAIN(")]
        elements = ", ".join(f"{{sizeof({name}), {int(name in FLOATS)}}}" for name in kernel.types)
        cases.append(f"    {{(Kernel *)probe{number}, (Kernel *)kernel{number}, {{{elements}}}, "
                     f"{int(kernel.is_restricted or kernel.is_independent)}}},")
    lines += ["", "static const Case cases[] = {", *cases, "};", "", "int main(void)", "{",
              "    return run_cases(cases, sizeof cases / sizeof *cases);", "}", ""]
    return "\n".join(lines)
