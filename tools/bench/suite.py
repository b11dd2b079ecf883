"""The benchmark's programs, and building them with each compiler."""

import hashlib
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Optional, Sequence

from measure import Command, output_of

ROOT = Path(__file__).resolve().parents[2]
PRELUDE = "stdio stdlib string math stdint stddef stdbool limits ctype assert".split()


@dataclass(frozen=True)
class Program:
    """One source file. Lines such as `// flags: ...` and `// bench: ARGUMENTS` say the rest."""
    path: Path

    @property
    def name(self) -> str:
        return self.path.stem

    def directive(self, name: str) -> list[str]:
        match = re.search(rf"// {name}:(.*)", self.path.read_text())
        return match.group(1).split() if match else []


@dataclass(frozen=True)
class Compiler:
    """A compiler with its flags."""
    words: tuple[str, ...]
    is_minicc: bool = False

    def using(self, *flags: str) -> "Compiler":
        return Compiler(self.words + flags, self.is_minicc)

    def command(self, program: Program, output: Path) -> Command:
        """Compiles to an object. For the others, Mini-C is C with `parallel` erased."""
        words = [*self.words, "-w", *program.directive("flags")]
        if program.path.suffix == ".mc" and not self.is_minicc:
            words += ["-x", "c", "-Dparallel=", *(f"-include{name}.h" for name in PRELUDE)]
        return [*words, "-c", program.path, "-o", output]


GCC = Compiler(("gcc",))
CLANG = Compiler(("clang",))


@dataclass
class Suite:
    """What the command line chose. Commands run in `folder`, which keeps the built programs."""
    minicc: Compiler
    folder: Path
    only: Optional[str]
    runs: int
    other_programs: Optional[Path]

    def is_chosen(self, name: str) -> bool:
        return not self.only or bool(re.search(self.only, name))

    def find(self, pattern: str, root: Path = ROOT) -> list[Program]:
        return [Program(path) for path in sorted(root.glob(pattern)) if self.is_chosen(path.stem)]

    def real_programs(self) -> list[Program]:
        if self.other_programs:
            return self.find("*.c", self.other_programs)
        return self.find("tests/bench/programs/*.c")

    def object_path(self, compiler: Compiler, program: Program) -> Path:
        key = repr((compiler.words, program.path)).encode() + program.path.read_bytes()
        return self.folder / f"{program.name}-{hashlib.sha256(key).hexdigest()[:12]}.o"

    def build(self, compiler: Compiler, program: Program) -> Command:
        """Returns the command that runs the program. A peer's build is kept for the next time."""
        compiled = self.object_path(compiler, program)
        linked = compiled.with_suffix("")
        if compiler.is_minicc or not linked.exists():
            output_of(compiler.command(program, compiled))
            output_of([*compiler.words, compiled, *program.directive("flags"), "-lm", "-o", linked])
        return [linked, *program.directive("bench")]


def require_agreement(name: str, commands: Sequence[Command]) -> None:
    """A figure counts only when the outputs agree."""
    if len({output_of(command) for command in commands}) != 1:
        sys.exit(f"bench: the builds of {name} print different results")
