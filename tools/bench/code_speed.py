"""How fast the generated code runs."""

import statistics
from typing import Sequence

from measure import in_turn, instructions, output_of, race, text_size
from suite import CLANG, GCC, Compiler, Program, Suite, require_agreement
from table import Table


def compare_on_host(suite: Suite, title: str, programs: Sequence[Program]) -> None:
    compilers = [compiler.using("-O2") for compiler in (suite.minicc, GCC, CLANG)]
    table = Table(title, ["time / gcc", "time / clang", "text / gcc"])
    for program in programs:
        commands = [suite.build(compiler, program) for compiler in compilers]
        require_agreement(program.name, commands)
        ours, gcc, clang = race(commands, suite.runs)
        sizes = [text_size(suite.object_path(compiler, program)) for compiler in compilers]
        table.add(program.name, ours / gcc, ours / clang, sizes[0] / sizes[1])
    table.summarize()


def run(suite: Suite) -> None:
    """run time and text size of real C at -O2"""
    compare_on_host(suite, "Run time at -O2", suite.real_programs())


def examples(suite: Suite) -> None:
    """run time of the examples on one thread"""
    compare_on_host(suite, "The examples on one thread", suite.find("examples/*.mc"))


def aarch64(suite: Suite) -> None:
    """run time of real C under QEMU"""
    compilers = [suite.minicc.using("-O2", "--target=aarch64"),
                 Compiler(("aarch64-linux-gnu-gcc", "-O2", "-ffp-contract=off"))]
    table = Table("Run time at -O2 on AArch64, emulated", ["time / gcc", "text / gcc"])
    for program in suite.real_programs():
        commands = [["qemu-aarch64", "-L", "/usr/aarch64-linux-gnu", *suite.build(each, program)]
                    for each in compilers]
        require_agreement(program.name, commands)
        ours, gcc = race(commands, 1)
        sizes = [text_size(suite.object_path(compiler, program)) for compiler in compilers]
        table.add(program.name, ours / gcc, sizes[0] / sizes[1])
    table.summarize()


def threads(suite: Suite) -> None:
    """what the examples gain from a second thread"""
    table = Table("The examples on two threads", ["speed-up"])
    for program in suite.find("examples/*.mc"):
        command = suite.build(suite.minicc.using("-O2"), program)
        one, two = in_turn([(command, 1), (command, 2)])
        table.add(program.name, one / two)


def defining_passes(suite: Suite) -> None:
    """instructions executed without inline, split-gep or lsr, where each matters"""
    table = Table("Executed instructions with one pass off", ["off / on"])
    compiler = suite.minicc.using("-O2")
    for program in suite.real_programs():
        for name in program.directive("shows"):
            on, off = (instructions(suite.build(each, program))
                       for each in (compiler, compiler.using(f"-fno-{name}")))
            table.add(f"{name}: {program.name}", off / on)


def optional_passes(suite: Suite) -> list[str]:
    lines = output_of([*suite.minicc.words, "--list-passes"]).decode().splitlines()
    return [line.split()[0] for line in lines if line.strip() and "always on" not in line]


def passes(suite: Suite) -> None:
    """what each optional pass is worth (slow)"""
    compiler = suite.minicc.using("-O2")
    baseline = {program: suite.build(compiler, program) for program in suite.real_programs()}
    table = Table("Run time with one pass off", ["geometric mean", "highest"])
    for name in optional_passes(suite):
        without = compiler.using(f"-fno-{name}")
        ratios = []
        for program, command in baseline.items():
            rival = suite.build(without, program)
            objects = {suite.object_path(each, program).read_bytes()
                       for each in (compiler, without)}
            if len(objects) == 1:
                ratios.append(1.0)
                continue
            on, off = race([command, rival], 1)
            ratios.append(off / on)
        table.add(name, statistics.geometric_mean(ratios), max(ratios))
