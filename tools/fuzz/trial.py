"""What each kind of random program provides, and the usual way to check one: against gcc."""

import argparse
import random
import shlex
from abc import ABC, abstractmethod
from pathlib import Path

from builds import HOST, RUN_SECONDS, TARGETS, Build, Failure, gcc_for

# Each build takes one of each, by its seed.
LEVELS = ["-O0", "-O1", "-Os", "-O2", "-O2", "-O2", "-O3", "-O3"]
EXTRAS = ["", "", "", "-flto", "-g", "-fPIC"]
MACHINES = {"x86_64": ["", "", "-march=x86-64-v2", "-march=native"], "aarch64": [""]}


class Unfit(Exception):
    """The program can prove nothing, as it fails or is slow even when gcc builds it."""


class Trial(ABC):
    """A subclass's docstring is its entry in --help."""

    suffix = ".c"

    def __init__(self, options: argparse.Namespace, folder: Path):
        self.options = options
        self.folder = folder  # for scratch files
        self.targets: list[str] = [options.target] if options.target else TARGETS

    @abstractmethod
    def write_program(self, seed: int) -> str:
        """The same seed gives the same text."""

    @abstractmethod
    def check(self, source: Path, seed: int) -> None:
        """Raises Failure or Unfit unless minicc gets the program right."""

    def minicc(self, target: str) -> list[str]:
        """With --verify-each, the IR and the register allocation are checked too."""
        return [str(self.options.minicc), f"--target={target}", "--verify-each"]

    def flag_sets(self, target: str, seed: int) -> list[list[str]]:
        chooser = random.Random(f"{target} {seed}")
        chosen = " ".join(map(chooser.choice, (LEVELS, EXTRAS, MACHINES[target])))
        return [shlex.split(flags) for flags in self.options.flags or [chosen]]


class Comparison(Trial):
    """minicc's builds must print what gcc's build prints."""

    common_flags = ["-w"]
    gcc_flags = ["-O0"]
    gcc_seconds: float = RUN_SECONDS

    def environment(self, seed: int) -> list[str]:
        return []

    def gcc(self, target: str, *flags: str) -> Build:
        return Build(target, [gcc_for(target), *self.common_flags, *self.gcc_flags, *flags])

    def check(self, source: Path, seed: int) -> None:
        try:
            expected = self.gcc(HOST).output(source, self.gcc_seconds)
        except Failure as failure:
            raise Unfit(failure) from None
        for target in self.targets:
            for flags in self.flag_sets(target, seed):
                compiler = [*self.minicc(target), *self.common_flags, *flags]
                build = Build(target, compiler, self.environment(seed))
                output = build.output(source)
                # The output hardly ever depends on the target, so its gcc is asked only in doubt.
                if output != expected and output != self.gcc(target, "-O0").output(source):
                    raise Failure(f"{build}: wrong output")
