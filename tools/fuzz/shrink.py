"""Shrinks a failing program with C-Vise, which calls us back to judge each candidate."""

import shlex
import subprocess
import sys
from pathlib import Path

from builds import HOST, Failure
from trial import Comparison, Unfit

# Shrinking tends to introduce undefined behaviour; these refuse most of it.
STRICT_FLAGS = ["-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"] + [
    f"-Werror={warning}" for warning in (
        "uninitialized", "maybe-uninitialized", "return-type", "implicit", "int-conversion",
        "format", "incompatible-pointer-types", "sequence-point")]


def symptom(failure: Failure) -> str:
    return str(failure).splitlines()[0]


def still_fails(trial: Comparison, source: Path, seed: int, original: str) -> bool:
    """Whether `source` is a correct program with the original symptom."""
    try:
        trial.check(source, seed)
    except Unfit:
        return False
    except Failure as failure:
        return symptom(failure) == original and is_well_defined(trial, source)
    return False


def is_well_defined(trial: Comparison, source: Path) -> bool:
    strict = trial.gcc(HOST, *STRICT_FLAGS)
    strict.compiler.remove("-w")
    try:
        return strict.output(source) == trial.gcc(HOST).output(source)
    except Failure:
        return False


def shrink(trial: Comparison, source: Path, seed: int, failure: Failure) -> str:
    """Returns the text of a small program that fails as `source` does, which it overwrites."""
    judge = trial.folder / "judge.sh"
    command = [sys.executable, str(Path(__file__).resolve().parent), *sys.argv[1:],
               f"--minicc={trial.options.minicc}", f"--first={seed}",
               f"--judge={source.name}", f"--symptom={symptom(failure)}"]
    judge.write_text(f"#!/bin/sh\nexec {shlex.join(command)}\n")
    judge.chmod(0o755)
    subprocess.run(["cvise", "--tidy", judge, source.name], cwd=source.parent, check=True,
                   stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    return source.read_text()
