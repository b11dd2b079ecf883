"""How the compiler's time and memory grow with inputs of awkward shapes."""

from typing import Callable

from measure import peak_memory, race
from suite import Program, Suite
from table import Table


def lines(count: int, line: Callable[[int], str]) -> str:
    return "".join(line(i) + "\n" for i in range(count))


def many_functions(count: int) -> str:
    return lines(count, lambda i: f"int f{i}(int *p, int n) {{ int s = {i};"
                                  " while (n--) s = s * 31 + p[n]; return s; }")


def one_huge_function(count: int) -> str:
    body = lines(count, lambda i: f"a = a * 3 + p[{i % 97}]; if (a & {i + 1}) b ^= g(a);"
                                  f" p[{i % 89}] = b;")
    return f"int g(int); int f(int *p, unsigned a, int b) {{\n{body} return a + b; }}"


def one_huge_block(count: int) -> str:
    body = lines(count, lambda i: f"a = (a ^ p[{i}]) * {2 * i + 3}; q[{i}] = a;")
    return f"int f(int *p, int *q, unsigned a) {{\n{body} return a; }}"


def huge_switch(count: int) -> str:
    body = lines(count, lambda i: f"case {i * 3 + i // 50 * 400}: a = g(a + {i}); break;")
    return f"int g(int); int f(int k, int a) {{ switch (k) {{\n{body} }} return a; }}"


def many_loops(count: int) -> str:
    body = lines(count, lambda i: f"for (int i = 0; i < n; i++) s += p[i + {i}] * q[{i % 7} * i];")
    return f"int f(int *p, int *q, int n) {{ int s = 0;\n{body} return s; }}"


def many_live_values(count: int) -> str:
    loads = lines(count, lambda i: f"long v{i} = g({i});")
    uses = lines(count, lambda i: f"s = s * 5 + v{i};")
    return f"long g(long); long f(long s) {{\n{loads}{uses} return s; }}"


def live_across_blocks(count: int) -> str:
    loads = lines(count, lambda i: f"long v{i} = g({i});")
    branches = lines(count, lambda i: f"if (s & {i + 1}) s = g(s);")
    uses = lines(count, lambda i: f"s = s * 5 + v{i};")
    return f"long g(long); long f(long s) {{\n{loads}{branches}{uses} return s; }}"


def many_loop_exits(count: int) -> str:
    body = lines(count, lambda i: f"s += p[i + {i}]; if (s == {i}) return g(s + i, {i});")
    return ("int g(int, int); int f(int *p, int n) { int s = 0;\n"
            f"for (int i = 0; i < n; i++) {{\n{body} }} return s; }}")


def huge_initializer(count: int) -> str:
    return "int table[] = {\n" + lines(count, lambda i: f"{i * 7919 % 100003},") + "};"


def long_call_chain(count: int) -> str:
    chain = lines(count, lambda i: f"static int f{i + 1}(int x) {{ return g(f{i}(x)) + {i}; }}")
    return (f"int g(int); static int f0(int x) {{ return x; }}\n{chain}"
            f"int f(int x) {{ return f{count}(x); }}")


SHAPES = [(many_functions, 1000), (one_huge_function, 3000), (one_huge_block, 5000),
          (huge_switch, 3000), (many_loops, 300), (many_live_values, 2000),
          (live_across_blocks, 1000), (many_loop_exits, 1000),
          (huge_initializer, 100_000), (long_call_chain, 2000)]
TARGETS = ["x86_64", "aarch64"]


def scaling(suite: Suite) -> None:
    """growth of compile time and memory for ten times the input"""
    for target in TARGETS:
        scaling_for(suite, target)


def scaling_for(suite: Suite, target: str) -> None:
    table = Table(f"Ten times the input, at -O2 for {target}",
                  ["time", "memory", "seconds for the larger"])
    compiler = suite.minicc.using("-O2", f"--target={target}")
    for shape, count in SHAPES:
        if not suite.is_chosen(shape.__name__):
            continue
        commands = []
        for size in (count, 10 * count):
            source = suite.folder / f"{shape.__name__}_{size}.c"
            source.write_text(shape(size))
            commands.append(compiler.command(Program(source), source.with_suffix(".o")))
        small, large = race(commands, 1)
        table.add(shape.__name__.replace("_", " "), large / small,
                  peak_memory(commands[1]) / peak_memory(commands[0]), large)
