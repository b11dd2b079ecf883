"""Random loops of the shapes that particular passes look for, and whole programs of loops."""

import random
import re

from .kernels import COUNTER_TYPES, FLOATS, Expression, Kernel, Scope, assignment, convert

EDGES = {"int8_t": ("-128", "127"), "uint8_t": ("0", "255"), "int16_t": ("-32768", "32767"),
         "uint16_t": ("0", "65535"), "int": ("~__INT_MAX__", "__INT_MAX__"),
         "unsigned": ("0u", "~0u"), "long": ("~__LONG_MAX__", "__LONG_MAX__"),
         "uint64_t": ("0ul", "~0ul")}


def free_nest(kernel: Kernel) -> list[str]:
    return kernel.loop(Scope(), kernel.chooser.randint(1, 4))


def element_of_row(kernel: Kernel, array: str, pitch: str, row: str, column: str) -> Expression:
    """As in a `double **` matrix. Rows overlap if the pitch is short."""
    table, name = kernel.name("rows"), kernel.types["abcd".index(array) // 2]
    kernel.preamble += [
        f"{name} *all_{table}[70], **{table} = HIDDEN({name} **, all_{table});",
        f"for (int row = 0; row < 70; row++) {table}[row] = {array} + row * {pitch} % 900;"]
    element = kernel.element(array, column)
    return Expression(element.text.replace(f"{array}[", f"{table}[{row}]["), element.type,
                      element.bound)


def dense_nest(kernel: Kernel) -> list[str]:
    """Two or three loops over matrices, of the kind that is interchanged, tiled and jammed."""
    counters = "ijk"[:kernel.chooser.randint(2, 3)]
    limits = [kernel.chooser.choice(["m", "pitch", "9"]) for _ in counters]
    limits[kernel.chooser.randrange(len(counters))] = "n"
    kind = kernel.chooser.choice(["int", "int", "long", "unsigned", "size_t"])
    signed = "(int)" if kind in ("int", "unsigned") else "(long)"
    has_row_tables = kernel.chance(0.2)

    def place(array: str) -> Expression:
        row, column = kernel.chooser.sample(counters, 2)
        if limits[counters.index(row)] == "n":
            pitch = kernel.chooser.choice(["pitch", "12", limits[counters.index(column)]])
        else:
            pitch = kernel.chooser.choice(["70", limits[counters.index(column)]])
        if kernel.chance(0.7) and limits[-1] == "9" and len(counters) == 2:
            row, column, pitch = "i", "j", "9"
        if has_row_tables:
            return element_of_row(kernel, array, pitch, row, column)
        shift = kernel.chooser.choice(["0"] * 6 + ["1", "-1", f"{pitch} - 1", f"-{pitch}"])
        return kernel.element(array, kernel.chooser.choice(
            [f"{signed}{row} * {pitch} + {signed}{column} + {shift}"] * 4 + [row]))

    target = place(kernel.chooser.choice("ac"))
    name = kernel.types["AT(1" in target.text]
    cast = "" if name in FLOATS else "(uint64_t)"
    left, right = (convert(place(kernel.chooser.choice("abbbddd")), name) for _ in range(2))
    old = kernel.chooser.choice([target.text, target.text, "1"])
    heads = [f"for ({kind} {i} = {kernel.chooser.choice('0001')}; {i} < {limit}; {i}++)"
             for i, limit in zip(counters, limits)]
    if not re.search(rf"\b{counters[-1]}\b", target.text) and kernel.chance(0.6):
        return [*heads[:-1], "{", f"    {name} sum = {old};",
                f"    {heads[-1]} sum += {cast}{left} * {right};",
                f"    {assignment(target, name, 'sum')}", "}"]
    return [*heads, assignment(target, name, f"{old} + {cast}{left} * {right}")]


def product(kernel: Kernel) -> list[str]:
    """A matrix times a vector or a matrix, with the loops in any order."""
    choose = kernel.chooser.choice
    name = kernel.types[0] = kernel.types[1] = choose([*FLOATS, "unsigned", "uint64_t"])
    kind = choose(["int", "int", "long", "size_t"])
    limits = dict(zip("ijk", kernel.chooser.sample(["n", "m", "pitch"], 3)))
    shapes = choose([("ij", "ik", "kj"), ("ij", "ik", "jk"), ("i", "ik", "k"), ("k", "ik", "i")])
    has_row_tables = kernel.chance(0.25)

    def place(array: str, counters: str) -> Expression:
        if len(counters) == 1:
            return kernel.element(array, counters)
        row, column = list(counters)
        if has_row_tables:
            return element_of_row(kernel, array, limits[column], row, column)
        pitch = "pitch" if kernel.chance(0.1) else limits[column]
        return kernel.element(array, f"{row} * {pitch} + {column}")

    target, left, right = map(place, ["a", choose("bbda"), choose("bdd")], shapes)
    order = sorted(set("".join(shapes)))
    kernel.chooser.shuffle(order)
    heads = [f"for ({kind} {i} = 0; {i} < {limits[i]}; {i}++)" for i in order]
    term = f"{left.text} * {right.text}"
    if order[-1] in shapes[0] or kernel.chance(0.4):
        return [*heads, assignment(target, name, f"{target.text} + {term}")]
    return [*heads[:-1], "{", f"    {name} sum = 0;", f"    {heads[-1]} sum += {term};",
            f"    {assignment(target, name, 'sum')}", "}"]


def convolution(kernel: Kernel) -> list[str]:
    choose = kernel.chooser.choice
    name = kernel.types[1]
    total = name if name in FLOATS else "unsigned"
    sample = convert(kernel.element("b", "y * pitch + x + i"), total)
    weight = convert(kernel.element("d", choose(["x", "y * m + x", "0"])), total)
    rows = choose(["for (int y = 0; y < pitch / 3; y++)", "int y = 1;"])
    guard = choose(["", "", "if (x + i >= 0 && x + i < n)"])
    return ["for (int i = 0; i < n; i++) {", f"    {total} sum = 0;",
            f"    {rows} for (int x = -m; x <= m; x++) {guard} sum += {sample} * {weight};",
            f"    {assignment(kernel.element('c', 'i'), name, 'sum')}", "}"]


def scan(kernel: Kernel) -> list[str]:
    """For each element, a search whose length may differ: work for the lanes of an outer loop."""
    choose = kernel.chooser.choice
    name = kernel.types[0] = choose([*FLOATS, "unsigned"])
    kind = choose(COUNTER_TYPES)
    head = choose([kernel.endless_head("k", kind, "pitch"), "for (k = 0; k < pitch; k++) {"])
    term = kernel.element("b", choose(["k", "k", "(long)k + i", "(long)k * m + i"])).text
    leave = choose(["", "", "if (x > 9) break;", f"if ({term} == 2) break;", "if (k > i) break;"])
    return ["for (int i = 0; i < n; i++) {", f"    {name} x = i;", f"    {kind} k;",
            f"    {head} {leave} x = x * {choose(['3', 'x'])} + {term}; }}",
            f"    {assignment(kernel.element('a', 'i'), name, choose(['x', 'x + k']))}", "}"]


def edge_loop(kernel: Kernel) -> list[str]:
    """A counter that ends at the limit of its type, or, if it may, wraps around it."""
    kind = kernel.chooser.choice(list(EDGES))
    step, sign = kernel.chooser.choice([1, 1, 1, 2, 3, 4]), kernel.chooser.choice("+-")
    edge, back = EDGES[kind][sign == "+"], "-" if sign == "+" else "+"
    operator = kernel.chooser.choice(["<", "<="] if sign == "+" else [">", ">="])
    limit, first = f"{edge} {back} {step} {back} m % 2", f"limit {back} n {sign} stride / 3"
    if kernel.chance(0.35):
        may_wrap = kind not in ("int", "long")
        limit = f"{edge} {sign} m" if may_wrap else f"{edge} {back} {step}"
        operator, first = "!=", f"limit {back} (n % 60 + 1) * {step}"
    elif kernel.chance(0.3):
        first = kernel.chooser.choice([f"{edge} {back} 40", f"{edge} {back} 9 {back} n"])
    if operator != "!=":
        limit += f" {back} {step + 1}" if kernel.chance(0.5) or "stride" in first else ""
    test, advance = f"i {operator} limit", f"i {sign}= {step}"
    place = kernel.element("a", kernel.chooser.choice(
        ["(uint8_t)i", "(int8_t)(i + 1)", f"({kind})(limit - i) & 511", "k", "2 * k"]))
    body = kernel.chooser.choice([
        assignment(place, kernel.types[0], f"({kernel.types[0]})(int8_t)i"),
        f"sum = sum * 3 + (uint64_t)i + {convert(place, 'uint8_t')};",
        "sum += (uint64_t)i;", "sum += 5;", "if (k == pitch) break;"]) + " k++;"
    kernel.results += [Expression(name, kind) for name in ("i", "k", "sum")]
    return [f"{kind} limit = {limit}, i = {first};", "int k = 0;", "uint64_t sum = 0;",
            kernel.chooser.choice([f"for (; {test}; {advance}) {{ {body} }}",
                                   f"do {{ {body} {advance}; }} while ({test});"])]


def sweep(kernel: Kernel) -> list[str]:
    """Rows of a constant length with few or no gaps between them, which may be collapsed."""
    choose = kernel.chooser.choice
    length = choose([2, 3, 3, 4, 5, 12])
    kind, name = choose(COUNTER_TYPES), kernel.types[0]

    def place(array: str) -> Expression:
        pitch = length + kernel.chance(0.1)
        return kernel.element(array, f"{pitch} * (long)i + j + {choose([0, 0, 0, 1, -3])}")

    value = f"{convert(place(choose('abd')), 'uint8_t')} + {convert(place('b'), 'uint8_t')}"
    return [f"for ({kind} i = {choose('001')}; i < n; i++)",
            f"for ({choose(COUNTER_TYPES)} j = 0; j < {length}; j++)",
            assignment(place("a"), name, f"({name})({value} + {choose('1mmj')})")]


def fill_or_copy(kernel: Kernel) -> list[str]:
    choose = kernel.chooser.choice
    kind, limit = choose(COUNTER_TYPES), choose(["n", "3 * n", "3 * n + stride + 3", "250"])
    head = choose([f"i = 0; i < {limit}; i++", f"i = m; i <= {limit}; i++",
                   f"i = 0; i != {limit}; i++", f"i = {limit}; i > 0; i--"])
    value = choose(["0", "-1", "m", "0x01010101", "257", "-0.0",
                    *[kernel.element(choose("abb"), f"(long)i + {choose('01m')}").text] * 4])
    place = kernel.element("a", choose(["i", "i", "(long)i + stride", "(uint8_t)(i + 200)"]))
    return [f"for ({kind} {head})", assignment(place, kernel.types[0], value)]


def search(kernel: Kernel) -> list[str]:
    """An extreme and where it is, the last element that passes a test, or whether any does."""
    choose = kernel.chooser.choice
    name, kind = kernel.types[0], choose(COUNTER_TYPES)
    x = kernel.element("a", choose(["i", "i", "n - (long)i"])).text
    if name in FLOATS:
        x = choose([x, f"{x} * 0", f"{x} / (int){x}"])  # zeros of both signs, and NaNs
    operator = choose(["<", "<=", ">", ">="])
    test = choose([f"x {operator} best", f"best {operator} x", f"!(x {operator} best)"])
    other = convert(kernel.element("d", "i"), "uint8_t")
    updates = kernel.chooser.sample(["place = i;", f"other = {other};", "flag = m;", "count++;",
                                     "place = i;", "second = best;"], choose([0, 1, 1, 2]))
    if kernel.chance(0.3):
        test = choose([f"x {operator} m", "pitch & 1"])
    kernel.results += [Expression("best", name), Expression("second", name)]
    kernel.results += [Expression(result, "int") for result in ("place", "other", "flag", "count")]
    return [f"{name} best = {choose(['m', kernel.element('b', '0').text])}, second = 0;",
            f"{choose(['int', 'long'])} place = -1; uint8_t other = 7; int flag = 3, count = 0;",
            f"for ({kind} i = 0; i < n; i++) {{", f"    {name} x = {x};",
            f"    if ({test}) {{ {' '.join(updates)} {choose(['best = x;'] * 3 + [''])} }}", "}"]


def narrow_sum(kernel: Kernel) -> list[str]:
    choose = kernel.chooser.choice
    kernel.types[0] = choose(["uint8_t", "uint8_t", "int8_t", "int16_t", "uint16_t"])
    x, y = (kernel.element(array, choose(["i", "i", "i + m", "2 * i"])).text for array in "ab")
    term = choose([x, f"__builtin_abs({x} - {y})", f"__builtin_abs({x} - m)", f"{x} > {y}",
                   f"({x} > {y} ? {x} - {y} : {y} - {x})", f"{x} * (unsigned){y}", f"{x} * -7",
                   f"(unsigned)({x} - {y}) * ({x} - {y})"])
    kernel.results.append(Expression("sum", "uint64_t"))
    return [f"{choose(['unsigned', 'unsigned', 'uint64_t'])} sum = m;",
            f"for (int i = 0; i < {choose(['n', '3 * n', '3 * n', '16', '40'])}; i++)",
            f"    sum += {term};"]


def unsigned_subscripts(kernel: Kernel) -> list[str]:
    """Sums that may wrap around, before the loop or in it. Only wrapped ones are used."""
    choose, name = kernel.chooser.choice, kernel.types[0]
    subscripts = ["j + base", "i * pitch + j + base", "j * step + base + 230", "base + 90 - j"]
    target, source = (kernel.element(array, choose(subscripts)) for array in choose(["ab", "aa"]))
    guard = choose(["if (j + base < 500)", ""])
    return [f"unsigned base = HIDDEN(unsigned, {'-m' if guard else 'm'}), step = stride;",
            "for (unsigned i = 0; i < 2u + m / 2; i++)", "for (unsigned j = 0; j < n; j++)",
            guard + assignment(target, name, f"{convert(source, 'uint8_t')} + j")]


def moving_limit(kernel: Kernel) -> list[str]:
    """A loop that may overwrite its limit, and must if that is huge."""
    choose = kernel.chooser.choice
    name = kernel.types[0] = choose(["int", "unsigned", "uint64_t", "long", "long", "uint8_t"])
    kernel.is_restricted = False
    kind = name if kernel.chance(0.7) and name != "uint8_t" else "long"
    huge = choose([EDGES[name][1], f"({EDGES[name][1]} >> {choose('123')}) + {choose('01')}"])
    other = convert(kernel.element("d", "i"), "uint8_t")
    return [f"{name} *limit = HIDDEN({name} *, pitch & 1 ? a + n : b + m);",
            f"AT(0, *limit) = pitch & 1 ? {huge} : n;",
            f"for ({kind} i = 0; i < AT(0, *limit); i++)",
            assignment(kernel.element("a", "i"), name, f"{choose([other, 'i', 'm - i'])} & 63")]


SHAPES = [*[free_nest] * 10, *[dense_nest, product] * 3, *[edge_loop, scan, search, narrow_sum] * 2,
          convolution, sweep, fill_or_copy, moving_limit, unsigned_subscripts]


def write_program(seed: int, kernels: int, only: int | None) -> str:
    lines = ['#include "loop_program.h"', "", "static int global[GLOBAL_ELEMENTS];"]
    cases = []
    for number in range(kernels) if only is None else [only]:
        kernel = Kernel(random.Random(f"{seed}.{number}"))
        shape = free_nest if kernel.is_independent else kernel.chooser.choice(SHAPES)
        lines += ["", *kernel.write(f"kernel{number}", shape(kernel))]
        elements = ", ".join(f"{{sizeof({name}), {int(name in FLOATS)}}}" for name in kernel.types)
        cases.append(f"    {{{number}, (Kernel *)kernel{number}, {{{elements}}}, "
                     f"{int(kernel.is_restricted or kernel.is_promised)}}},")
    return "\n".join([*lines, "", "static const Case cases[] = {", *cases, "};", "",
                      f"const Program program = {{{seed}, IS_PROBE, {len(cases)}, cases, global}};",
                      ""])
