"""What checking indirect calls costs."""

from pathlib import Path

from measure import race, text_size
from suite import CLANG, Compiler, Program, Suite, require_agreement
from table import Table


def cost_of_checks(suite: Suite, compiler: Compiler, program: Program) -> tuple[float, float]:
    """Run time and text size, as ratios to the same whole-program build without checks."""
    plain = compiler.using("-O2", "-flto", "-fvisibility=hidden")
    commands = [suite.build(each, program) for each in (plain.using("-fsanitize=cfi-icall"), plain)]
    require_agreement(program.name, commands)
    times = race(commands, suite.runs)
    sizes = [text_size(Path(command[0])) for command in commands]
    return times[0] / times[1], sizes[0] / sizes[1]


def cfi(suite: Suite) -> None:
    """run time and text size with -fsanitize=cfi-icall, beside clang's"""
    table = Table("Checked over unchecked calls", ["time", "text", "clang's time", "clang's text"])
    clang = CLANG.using("-fno-sanitize-ignorelist")
    for program in suite.real_programs():
        table.add(program.name, *cost_of_checks(suite, suite.minicc, program),
                  *cost_of_checks(suite, clang, program))
    table.summarize()
