"""What the thread runtime and outlining cost."""

from measure import in_turn, race
from suite import CLANG, GCC, Suite, require_agreement
from table import Table


def overheads(suite: Suite) -> None:
    """the cost of OpenMP's constructs on two threads, against libgomp and libomp"""
    table = Table("OpenMP's overheads, wall time on two threads",
                  ["/ libgomp", "/ libomp", "/ the faster"])
    for program in suite.find("tests/bench/threads/*.c"):
        commands = [suite.build(compiler.using("-O2", "-fopenmp"), program)
                    for compiler in (suite.minicc, GCC, CLANG)]
        require_agreement(program.name, commands)
        ours, libgomp, libomp = in_turn([(command, 2) for command in commands])
        table.add(program.name, ours / libgomp, ours / libomp, ours / min(libgomp, libomp))
    table.summarize()


def balance(suite: Suite) -> None:
    """uneven loops, and four times as many threads as the two cores that they run on"""
    table = Table("Wall time on two cores", ["1 / 2 threads", "8 / 2 threads"])
    for program in suite.find("tests/bench/threads/*.mc") + suite.find("examples/*.mc"):
        command = ["taskset", "-c", "0,1", *suite.build(suite.minicc.using("-O2"), program)]
        one, two, eight = in_turn([(command, 1), (command, 2), (command, 8)])
        table.add(program.name, one / two, eight / two)
    table.summarize()


def outlining(suite: Suite) -> None:
    """the examples on one thread, against our own build with `parallel` erased"""
    table = Table("CPU time on one thread", ["outlined / serial"])
    compiler = suite.minicc.using("-O2")
    for program in suite.find("examples/*.mc"):
        commands = [suite.build(each, program)
                    for each in (compiler, compiler.using("-Dparallel="))]
        require_agreement(program.name, commands)
        outlined, serial = race(commands, suite.runs)
        table.add(program.name, outlined / serial)
    table.summarize()
