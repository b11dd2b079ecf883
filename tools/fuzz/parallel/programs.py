"""Writes random programs of parallel loops that mean the same with `parallel` and pragmas erased.

Each function has scalars, structs, arrays and pointers, and runs loops that capture and reduce
them. All arithmetic is on integers, or on floats that stay whole, so the output is exact.
"""

import random
from dataclasses import dataclass, field

from generator import Generator

from .disjoint import write_disjoint_loop

INTEGERS = ["signed char", "unsigned char", "short", "unsigned short", "int", "unsigned", "long",
            "unsigned long"]
WRAPPING = ["unsigned char", "unsigned short", "unsigned", "unsigned long"]
SCHEDULES = ["static", "static, 3", "dynamic", "dynamic, 5", "guided", "runtime"]
INNER_HEADS = ["(int j = 3; j < 8; j += 2)", "(int j = 0; j < width; j++)",
               "(long j = (long)i % 3; j <= 2; j++)"]
FUNCTION_COUNT = 2

PROLOGUE = """int printf(const char *, ...);
void *calloc(unsigned long, unsigned long);
typedef unsigned long Word;
enum { ROWS = 40, COLUMNS = 6, CELLS = ROWS * COLUMNS };
static Word checksum, global = 77, table[CELLS + 9];
static Word mix(Word x) { return (x ^ x >> 7) * 0x9e3779b97f4a7c15u; }
__attribute__((noinline)) static Word opaque(Word x) { return x + (x >> 3); }
double fmax(double, double), fmin(double, double);
typedef struct { signed char tag; short half; float real; unsigned bits : 5; } Small;
typedef struct { Word words[20]; Small inner; } Large;
__attribute__((noinline)) static Word weigh(Small s, Large l)
{
    l.words[3] += ++s.tag;
    return s.half + (Word)s.real + s.bits + l.words[3] + l.inner.tag;
}
static void note(Word x) { checksum = mix(checksum + x); }
"""

LOCALS = """    Word taken = n, *alias = &taken, fixed[CELLS + 9] = {1, 2}, varying[n + CELLS + 9];
    Word *heap = calloc(CELLS + 9, sizeof *heap), *shifted = heap + 1, grid[ROWS][COLUMNS] = {{3}};
    struct { short low; Word high, bins[COLUMNS]; } record = {n, 5, {6}};
    Small pair = {-n, 300, n, 9};
    signed char bytes[3] = {-1, n, 2};
    short matrix[n][width], counts[n][width];
    unsigned char tallies[COLUMNS] = {250};
    for (int i = 0; i < n + CELLS + 9; i++) varying[i] = i;
    for (int i = 0; i < n * width; i++) {
        matrix[i / width][i % width] = -i;
        counts[i / width][i % width] = 0;
    }"""

PARAMETERS = "int n, int one, int width, Small small, Large large, _Bool flag, signed char tiny"
ARGUMENTS = "argc + 6, argc, argc + 4, (Small){-3, -400, 5, 6}, (Large){{7, 8, 9, argc}}, argc, -9"

INPUTS = ["n", "taken", "*alias", "global", "record.low", "sizeof varying", "c0", "c1", "c2",
          "small.tag", "small.bits", "pair.half", "pair.real", "large.words[n]", "flag", "tiny",
          "weigh(small, large)", "weigh(pair, large)", "bytes[one]", "matrix[n - 1][one]",
          "sizeof matrix[0]"]
CHANGED = ["taken", "*alias", "global", "c0", "c1", "record.low", "small.tag", "pair.half", "flag",
           "tiny", "large.words[n]", "bytes[one]", "matrix[n - 1][one]"]
ARRAYS = ["fixed", "varying", "table"]

# Over the row `r`, and the column `j` of an inner loop. Some collide and some do not.
SUBSCRIPTS = ["r * COLUMNS + j", "r * (COLUMNS - 1) + j", "r * width + j", "j * ROWS + r", "r + j",
              "r * COLUMNS + j + 1", "CELLS - r * COLUMNS - j", "r", "r + 1", "j", "r / 2", "2 * r",
              "mix(r + j) % CELLS"]
ELEMENTS = ["{}[{}]", "{}[{}]", "{}[{}]", "(*({} + {}))", "(&{}[1])[(long)({}) - 1]"]


@dataclass
class Loop:
    """The body of one parallel loop, and the clauses that it needs as an OpenMP loop."""
    is_openmp: bool
    body: list[str] = field(default_factory=list)
    clauses: list[str] = field(default_factory=list)


class Program(Generator):
    def __init__(self, seed: int) -> None:
        super().__init__(random.Random(seed))
        self.results: list[str] = []
        self.declarations: list[str] = []

    def value(self, names: list[str], depth: int = 2) -> str:
        choose = self.chooser.choice
        if depth == 0:
            return f"(Word){choose(names + [choose(INPUTS), str(self.chooser.randrange(999))])}"
        left, right = self.value(names, depth - 1), self.value(names, depth - 1)
        return choose([f"({left} {choose('+-*^|')} {right})", f"mix({left})", f"opaque({left})",
                       f"({left} % 3 ? {right} : {left})", left])

    def head(self, name: str) -> str:
        """A loop that stays well inside its variable's type."""
        kind = self.chooser.choice(INTEGERS)
        span = 100 if "char" in kind else self.chooser.choice([0, 1, 9, 300, 5000])
        low = 10 if "unsigned" in kind else self.chooser.choice([0, -50])
        step = self.chooser.choice([1, 1, 2, 7])
        amount = self.chooser.choice([str(step), f"one * {step}"])
        high = self.chooser.choice([str(low + span), f"{low + span} * one"])
        return self.chooser.choice([
            f"({kind} {name} = {low}; {name} < {high}; {name} += {amount})",
            f"({kind} {name} = {low}; {high} >= {name}; {name} = {name} + {amount})",
            f"({kind} {name} = {high}; {name} > {low}; {name} -= {amount})",
            f"({kind} {name} = {high}; {name} >= {low}; {name}--)",
            f"({kind} {name} = {low}; {name} != {high}; ++{name})"])

    def variable(self, kind: str) -> str:
        name = f"x{len(self.results)}"
        self.results.append(name)
        self.declarations.append(f"    {kind} {name} = {self.chooser.randrange(1, 100)};")
        return name

    def update(self, target: str, operator: str, value: str) -> str:
        if operator in "<>":
            return self.chooser.choice([
                f"{target} = {'fmax' if operator == '>' else 'fmin'}({target}, {value});",
                f"if ({value} {operator} {target}) {target} = {value};",
                f"{target} = {target} {operator} {value} ? {target} : {value};"])
        spellings = [f"{target} {operator}= {value};", f"{target} = {value} {operator} {target};"]
        if operator == "+":
            spellings += [f"{target}++;", f"{target} = {target} - {value} + 3;"]
        return self.chooser.choice(spellings)

    def add_reduction(self, loop: Loop, names: list[str]) -> None:
        operator, value = self.chooser.choice("++*&|^<>"), self.value(names)
        if operator in "<>":
            kind = self.chooser.choice(INTEGERS + ["float", "double"])
            value = f"({kind})(unsigned short){value}"
        elif operator == "+" and self.chance(0.4):
            kind, value = self.chooser.choice(["int", "long", "double"]), f"(int)({value} % 9)"
        else:
            kind, value = self.chooser.choice(WRAPPING), f"({value} | {int(operator == '*')})"
        target = self.variable(kind)
        spelling = {"<": "min", ">": "max"}.get(operator, operator)
        loop.clauses.append(f"reduction({spelling} : {target})")
        guard = self.chooser.choice(["", f"if ({self.value(names, 1)} & 4) "])
        loop.body.append(guard + "{ " + self.update(target, operator, value) + " }")

    def write(self, loop: Loop, heads: list[str]) -> list[str]:
        if not loop.is_openmp:
            inner = self.chooser.choice(["parallel for", "for"])
            loops = [f"parallel for {heads[0]}", *(f"{inner} {head}" for head in heads[1:])]
            return [*loops, "{", *loop.body, "}"]
        clauses = [f"collapse({self.chooser.randint(1, len(heads))})", *loop.clauses]
        schedule = f"schedule({self.chooser.choice(SCHEDULES)})"
        directives = self.chooser.choice([
            [f"parallel for {schedule}"], [f"parallel for simd {schedule}"], ["simd"],
            ["parallel", f"for {schedule}"], ["parallel", "single", "taskloop"]])
        if directives != ["simd"] and self.chance(0.5):
            copied = self.chooser.sample(["small", "large", "pair", "bytes", "matrix", "tiny"], 2)
            clauses.append(f"firstprivate({', '.join(copied)})")
        directives[-1] += " " + " ".join(clauses)
        return [*(f"#pragma omp {text}" for text in directives), *(f"for {head}" for head in heads),
                "{", *loop.body, "}"]

    def reducing_loop(self) -> list[str]:
        loop, names, heads = Loop(self.chance(0.4)), ["i"], [self.head("i")]
        if self.chance(0.4):
            names.append("j")
            heads.append(self.chooser.choice(INNER_HEADS))
        loop.body.append(f"Word own[2] = {{{self.value(names)}, 1}};")
        if self.chance(0.3):
            loop.body.append("if (own[0] % 5 == 0) continue;")
        for _ in range(self.chooser.randint(1, 3)):
            self.add_reduction(loop, names + ["own[own[0] % 2]"])
        return self.write(loop, heads)

    def array_loop(self) -> list[str]:
        loop, array = Loop(self.chance(0.3)), self.chooser.choice(ARRAYS)
        operator, names = self.chooser.choice("+^|"), ["r", "j"]
        spelling = self.chooser.choice(ELEMENTS)
        targets = [spelling.format(array, self.chooser.choice(SUBSCRIPTS))
                   for _ in range(self.chooser.randint(1, 2))]
        targets.append(self.chooser.choice(["grid[r][j]", "grid[j][j]", "grid[r / 2][1]"]))
        targets.append(self.chooser.choice(["tallies[j]", "counts[r % n][j % width]"]))
        loop.clauses.append(f"reduction({operator} : {array}, grid, tallies, counts)")
        if not loop.is_openmp:
            targets += self.chooser.sample(["record.bins[j]", "record.high"], 1)
        loop.body += [self.update(target, operator, self.value(names)) for target in targets]
        loop.body.append(f"heap[r * COLUMNS + j + 1] += {self.value(names)};")
        loop.body.append(f"shifted[r * COLUMNS + j] ^= {self.value(names)};")
        columns = self.chooser.choice(["COLUMNS", "width"])
        return self.write(loop, ["(int r = 0; r < ROWS; r++)", f"(int j = 0; j < {columns}; j++)"])

    def disjoint_loop(self) -> list[str]:
        return write_disjoint_loop(self.chooser)

    def function(self, name: str) -> str:
        self.results, self.declarations = [], []
        statements: list[str] = []
        for _ in range(self.chooser.randint(2, 4)):
            statements += self.chooser.choice([self.reducing_loop, self.reducing_loop,
                                              self.array_loop, self.disjoint_loop])()
            changed = self.chooser.choice(CHANGED)
            known = ["n", *(f"(long){result}" for result in self.results)]
            statements.append(f"{changed} = (unsigned char){self.value(known)};")
        captured = [f"    {self.chooser.choice(INTEGERS + ['double', 'long double'])} c{i} = "
                    f"{self.chooser.choice(['n', '11'])};" for i in range(3)]
        arrays = [*ARRAYS, "heap", "((Word *)grid)"]
        return "\n".join([
            f"static void {name}({PARAMETERS})\n{{", LOCALS, *captured,
            *self.declarations, "    for (int round = 0; round < 2; round++) {",
            *(line if line.startswith("#") else " " * 8 + line for line in statements), "    }",
            *(f"    note((long){result});" for result in self.results),
            f"    for (int i = 0; i < CELLS; i++) note({' + '.join(f'{a}[i]' for a in arrays)});",
            "    note(record.high + record.bins[0] + record.bins[4]);",
            "    note(tallies[0] + tallies[3] + counts[1][2] + counts[n - 1][0]);",
            f'    printf("{name} %lx\\n", checksum);\n}}\n'])


def write_program(seed: int) -> str:
    generator = Program(seed)
    names = [f"f{number}" for number in range(FUNCTION_COUNT)]
    calls = "".join(f"    {name}({ARGUMENTS});\n" for name in names)
    return "\n".join([PROLOGUE, *map(generator.function, names),
                      f"int main(int argc, char **argv)\n{{\n{calls}}}\n"])
