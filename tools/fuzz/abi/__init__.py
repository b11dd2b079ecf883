"""Calls between gcc's code and minicc's."""

from pathlib import Path

from builds import Build, gcc_for, run
from trial import Trial

from .programs import Program

SIGNATURES = 40


class Abi(Trial):
    """40 signatures, with callers and callees split between gcc and minicc both ways"""

    def write_program(self, seed: int) -> str:
        return Program(seed, SIGNATURES).write()

    def check(self, source: Path, seed: int) -> None:
        half = str(self.folder / "half.o")
        for target in self.targets:
            for ours, theirs in [("-DCALLERS", "-UCALLERS"), ("-UCALLERS", "-DCALLERS")]:
                run([gcc_for(target), "-w", theirs, "-c", str(source), "-o", half], self.folder)
                for flags in self.options.flags or ["-O0", "-O2"]:
                    compiler = [*self.minicc(target), "-w", *flags.split(), ours, half]
                    Build(target, compiler).output(source)
