#!/usr/bin/env python3
"""Compares minicc with gcc on random programs from Csmith, and shrinks failures with C-Vise.

Each seed gives one program, which prints a checksum of its variables. gcc builds it once, and
minicc for each target and set of flags. A program that runs too long under gcc is skipped.
"""

import argparse
import os
import random
import shlex
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from targets import TARGETS

INCLUDE = "-I/usr/include/csmith"
REFERENCE_SECONDS = 0.5
RUN_SECONDS = 20
COMPILE_SECONDS = 120

# Each seed takes about a third of these, so that programs differ in kind. They are kept small, as
# many small programs find more for the time than a few large ones.
VARIATIONS = [
    "--no-volatiles", "--no-pointers", "--no-unions", "--no-bitfields", "--no-jumps",
    "--no-consts", "--no-longlong", "--inline-function", "--no-structs", "--max-expr-complexity 4",
    "--max-array-len-per-dim 20 --max-array-dim 2", "--max-block-size 6",
]

# Shrinking tends to introduce undefined behaviour; these refuse most of it.
STRICT_FLAGS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"] + [
    f"-Werror={warning}" for warning in (
        "uninitialized", "return-type", "implicit", "int-conversion", "format",
        "incompatible-pointer-types", "sequence-point")]


@dataclass(frozen=True)
class Build:
    minicc: Path
    target: str
    flags: str


@dataclass(frozen=True)
class Result:
    """What a program printed, or the `stage` at which it failed and the messages."""
    text: str
    stage: str = ""


def attempt(command: list[str], folder: Path, seconds: float, stage: str) -> Result:
    try:
        done = subprocess.run(command, cwd=folder, timeout=seconds, capture_output=True,
                              text=True, errors="replace")
    except subprocess.TimeoutExpired:
        return Result("timed out", stage)
    if done.returncode:
        return Result(f"status {done.returncode}: {done.stderr.strip()[:300]}", stage)
    return Result(done.stdout)


def build_and_run(compiler: list[str], target: str, source: Path, seconds: float) -> Result:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        command = [*compiler, INCLUDE, str(source), "-o", "program"]
        built = attempt(command, folder, COMPILE_SECONDS, "compiling")
        if built.stage:
            return built
        return attempt([*TARGETS[target].runner, "./program"], folder, seconds, "running")


def run_gcc(source: Path, target: str, flags: list[str], seconds: float) -> Result:
    return build_and_run([TARGETS[target].gcc, *flags], target, source, seconds)


def run_minicc(source: Path, build: Build) -> Result:
    compiler = [str(build.minicc), f"--target={build.target}", "-w", *shlex.split(build.flags)]
    return build_and_run(compiler, build.target, source, RUN_SECONDS)


def generate(seed: int, source: Path) -> bool:
    chooser = random.Random(seed)
    options = " ".join(option for option in VARIATIONS if chooser.random() < 0.3).split()
    command = ["csmith", "--seed", str(seed), "--max-funcs", str(chooser.randint(3, 6)),
               "--max-block-depth", str(chooser.randint(3, 5)), "--max-array-len-per-dim", "5",
               "--no-argc", "--concise", *options, "--output", str(source)]
    return not attempt(command, source.parent, COMPILE_SECONDS, "generating").stage


def find_failure(source: Path, expected: Result,
                 builds: list[Build]) -> tuple[Build, Result] | None:
    for build in builds:
        result = run_minicc(source, build)
        # The checksum hardly ever depends on the target, so its own gcc is asked only in doubt.
        if result != expected and result != run_gcc(source, build.target, ["-w"], RUN_SECONDS):
            return build, result
    return None


def still_fails(source: Path, build: Build, stage: str) -> bool:
    """Whether `source` is a correct program that fails as the original did."""
    result = run_minicc(source, build)
    if result.stage != stage:
        return False
    expected = run_gcc(source, host_target(), ["-O1", *STRICT_FLAGS], RUN_SECONDS)
    return (not expected.stage and expected != result
            and expected == run_gcc(source, build.target, ["-w"], RUN_SECONDS))


def shrink(source: Path, build: Build, stage: str) -> None:
    small = source.with_suffix(".small.c")
    small.write_bytes(source.read_bytes())
    test = source.with_suffix(".sh")
    command = [sys.executable, str(Path(__file__).resolve()), str(build.minicc),
               f"--target={build.target}", f"--flags={build.flags}", f"--still-fails={stage}",
               f"--source={small.name}"]
    test.write_text(f"#!/bin/sh\nexec {shlex.join(command)}\n")
    test.chmod(0o755)
    subprocess.run(["cvise", "--tidy", str(test), small.name], cwd=source.parent,
                   stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True)
    print(f"shrunk to {small}", flush=True)


def host_target() -> str:
    return os.uname().machine


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("minicc", type=Path, help="the compiler to test")
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--count", type=int, default=100, help="how many seeds")
    parser.add_argument("--target", choices=list(TARGETS), help="only this target")
    parser.add_argument("--flags", action="append",
                        help="one set of flags for minicc, as in --flags='-O3 -flto'; may be "
                        "repeated (default: -O0, and -O2)")
    parser.add_argument("--keep", type=Path, default=Path("build/fuzz"),
                        help="the folder for failing programs (default: %(default)s)")
    parser.add_argument("--shrink", action="store_true", help="shrink each failure; takes minutes")
    parser.add_argument("--still-fails", help=argparse.SUPPRESS)
    parser.add_argument("--source", type=Path, help=argparse.SUPPRESS)
    return parser.parse_args()


def run_campaign(options: argparse.Namespace, builds: list[Build], source: Path) -> bool:
    agreed = failed = 0
    for seed in range(options.first, options.first + options.count):
        if not generate(seed, source):
            continue
        expected = run_gcc(source, host_target(), ["-w"], REFERENCE_SECONDS)
        if expected.stage:
            continue
        failure = find_failure(source, expected, builds)
        if not failure:
            agreed += 1
            continue
        failed += 1
        build, result = failure
        options.keep.mkdir(parents=True, exist_ok=True)
        kept = options.keep.resolve() / f"{seed}.c"
        kept.write_bytes(source.read_bytes())
        problem = f"{result.stage}: {result.text}" if result.stage else "wrong checksum"
        print(f"{kept}: {build.target} {build.flags}: {problem}", flush=True)
        if options.shrink:
            shrink(kept, build, result.stage)
    print(f"{agreed} agree, {failed} fail, {options.count - agreed - failed} skipped")
    return agreed > 0 and not failed


def main() -> int:
    options = parse_options()
    builds = [Build(options.minicc.resolve(), target, flags)
              for target in ([options.target] if options.target else TARGETS)
              for flags in options.flags or ["-O0", "-O2"]]
    if options.source:
        return 0 if still_fails(options.source.resolve(), builds[0], options.still_fails) else 1
    with tempfile.TemporaryDirectory() as folder:
        return 0 if run_campaign(options, builds, Path(folder) / "random.c") else 1


if __name__ == "__main__":
    sys.exit(main())
