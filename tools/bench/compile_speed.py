"""How fast the compiler runs."""

from measure import peak_memory, race
from suite import CLANG, GCC, Suite
from table import Table


def compile_time(suite: Suite) -> None:
    """CPU time from source to object, assembler included"""
    columns = ["-O2 / gcc", "-O2 / clang", "-O0 / gcc", "memory / gcc"]
    table = Table("Compile time", columns)
    totals = [0.0] * 5
    for program in suite.real_programs():
        times = []
        for level, peers in (("-O2", [GCC, CLANG]), ("-O0", [GCC])):
            compilers = [compiler.using(level) for compiler in (suite.minicc, *peers)]
            commands = [each.command(program, suite.folder / f"timed{index}.o")
                        for index, each in enumerate(compilers)]
            times += race(commands, 1)
        totals = [total + time for total, time in zip(totals, times)]
        ours, gcc, clang, ours_plain, gcc_plain = times
        our_memory, gcc_memory = (
            peak_memory(compiler.using("-O2").command(program, suite.folder / "measured.o"))
            for compiler in (suite.minicc, GCC))
        table.add(program.name, ours / gcc, ours / clang, ours_plain / gcc_plain,
                  our_memory / gcc_memory)
    table.summarize()
    table.print_row("**total time**",
                    [totals[0] / totals[1], totals[0] / totals[2], totals[3] / totals[4]])
