"""Tests the loop optimizer and the vectorizer on random loop nests.

Each seed gives one program of many kernels. Every optimized build must compute what the build at
-O0 computes, and no kernel may touch memory that its scalar form does not.
"""

import argparse
import shlex
import subprocess
from pathlib import Path

from builds import HOST, Failure, emulator_for, gcc_for, run
from trial import Trial

from .shapes import write_program

INPUTS = Path(__file__).resolve().parent / "inputs"
KERNELS = 30

# Seeds take these in turn. Each is built for SSE2, for AVX2, for NEON, and some for SSE4.
VARIATIONS = ["-O2", "-O2 -fvect-cost-model=unlimited", "-O3", "-O3 -fvect-cost-model=unlimited"]


def instruction_sets(target: str, seed: int) -> list[str]:
    if target == "aarch64":
        return [""]
    return ["", "-march=x86-64-v3"] + ["-march=x86-64-v2"] * (seed % 5 == 0)


class Runner:
    """A process of inputs/loop_runner.c, which loads one build after another."""

    def __init__(self, target: str, folder: Path):
        self.folder = folder
        self.command = [*emulator_for(target), f"./{target}", "outcomes"]
        self.process: subprocess.Popen[str] | None = None
        run([gcc_for(target), "-O1", "-rdynamic", str(INPUTS / "loop_runner.c"),
             "-Wl,--no-as-needed", "-lm", "-o", target], folder)

    def verdict(self, library: str) -> str:
        self.process = self.process or subprocess.Popen(
            self.command, cwd=self.folder, text=True, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self.process.stdout
        print(library, file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline().strip()
        if answer != "ok":
            self.process.communicate()
            self.process = None
        return answer or "crashed"


class Loops(Trial):
    """30 loop nests on SSE2, AVX2 and NEON, against -O0"""

    def __init__(self, options: argparse.Namespace, folder: Path):
        super().__init__(options, folder)
        self.runners = {target: Runner(target, folder) for target in {HOST, *self.targets}}

    def write_program(self, seed: int) -> str:
        return write_program(seed, KERNELS, self.options.only)

    def try_build(self, source: Path, target: str, flags: list[str]) -> None:
        run([*self.minicc(target), *flags, "-w", "-fopenmp", "-shared", "-fPIC", "-nostdlib",
             f"-I{INPUTS}", source.name, "-o", "loops.so"], self.folder)
        if (verdict := self.runners[target].verdict("./loops.so")) != "ok":
            raise Failure(f"{target} {shlex.join(flags)}: {verdict}")

    def flag_sets(self, target: str, seed: int) -> list[list[str]]:
        return [shlex.split(f"{flags} {machine}") for machine in instruction_sets(target, seed)
                for flags in self.options.flags or [VARIATIONS[seed % len(VARIATIONS)]]]

    def check(self, source: Path, seed: int) -> None:
        self.try_build(source, HOST, ["-O0", "-DPROBE"])
        for target in self.targets:
            for flags in self.flag_sets(target, seed):
                self.try_build(source, target, flags)
