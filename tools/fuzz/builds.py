"""Building a program for a target, and running it."""

import os
import shlex
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

TARGETS = ["x86_64", "aarch64"]
HOST = os.uname().machine
COMPILE_SECONDS = 120
RUN_SECONDS = 20


def gcc_for(target: str) -> str:
    return f"{target}-linux-gnu-gcc"


def emulator_for(target: str) -> list[str]:
    """The words before a program's path in the command that runs it."""
    return [] if target == HOST else [f"qemu-{target}", "-L", f"/usr/{target}-linux-gnu"]


class Failure(Exception):
    """What went wrong with a program. The first line stays the same while the program shrinks."""


def run(command: list[str], folder: Path, seconds: float = COMPILE_SECONDS) -> str:
    """Returns the output of a command that must succeed."""
    try:
        done = subprocess.run(command, cwd=folder, timeout=seconds, capture_output=True,
                              text=True, errors="replace")
    except subprocess.TimeoutExpired:
        raise Failure(f"{shlex.join(command)}: timed out") from None
    if done.returncode:
        messages = (done.stderr or done.stdout).strip()[:500]
        raise Failure(f"{shlex.join(command)}: status {done.returncode}\n{messages}")
    return done.stdout


@dataclass(frozen=True)
class Build:
    target: str
    compiler: list[str]
    environment: list[str] = field(default_factory=list)  # as NAME=VALUE

    def __str__(self) -> str:
        return shlex.join(self.environment + self.compiler)

    def output(self, source: Path, seconds: float = RUN_SECONDS) -> str:
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (folder / source.name).symlink_to(source)
            run([*self.compiler, source.name, "-o", "program"], folder)
            command = ["env", *self.environment, *emulator_for(self.target), "./program"]
            try:
                return run(command, folder, seconds)
            except Failure as failure:
                raise Failure(f"{self}, then {failure}") from None
