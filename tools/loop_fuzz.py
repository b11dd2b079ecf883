#!/usr/bin/env python3
"""Tests the loop optimizer and the vectorizer on random loop nests.

Each seed gives one program of several kernels. Every optimized build must print what the build at
-O0 prints, and no kernel may touch memory that its scalar form does not.
"""

import argparse
import shlex
import sys
import tempfile
from pathlib import Path

from fuzz import RUN_SECONDS, Result, build_and_run, host_target
from loop_kernels import write_program

INPUTS = Path(__file__).resolve().parent / "inputs"

# An instruction set's target and flags.
SETS = {
    "sse2": ("x86_64", []),
    "sse4": ("x86_64", ["-march=x86-64-v2"]),
    "avx2": ("x86_64", ["-march=x86-64-v3"]),
    "neon": ("aarch64", []),
}

# Seeds take these in turn.
VARIATIONS = ["-O2", "-O2 -fvect-cost-model=unlimited", "-O3", "-O3 -fvect-cost-model=unlimited"]


def run(minicc: Path, source: Path, target: str, flags: list[str]) -> Result:
    compiler = [str(minicc.resolve()), f"--target={target}", "-w", "-fopenmp", f"-I{INPUTS}", *flags]
    return build_and_run(compiler, target, source, RUN_SECONDS)


def describe(result: Result, expected: Result) -> str:
    if result.stage:
        return f"{result.stage}: {result.text}"
    different = set(result.text.splitlines()) - set(expected.text.splitlines())
    return "wrong checksum of kernel " + ", ".join(sorted(line.split()[0] for line in different))


def find_failure(options: argparse.Namespace, source: Path, variation: str) -> str:
    expected = run(options.minicc, source, host_target(), ["-O0"])
    if expected.stage:
        return f"-O0: {expected.stage}: {expected.text}"
    for name in options.set or SETS:
        target, flags = SETS[name]
        result = run(options.minicc, source, target,
                     [*flags, *variation.split(), *shlex.split(options.flags)])
        if result != expected:
            return f"{name} {variation}: {describe(result, expected)}"
    return ""


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("minicc", type=Path, help="the compiler to test")
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--count", type=int, default=100, help="how many seeds")
    parser.add_argument("--kernels", type=int, default=12, help="how many in each program")
    parser.add_argument("--only", type=int, help="keep just the kernel of this number")
    parser.add_argument("--set", action="append", choices=list(SETS),
                        help="only this instruction set; may be repeated")
    parser.add_argument("--flags", default="--verify-each", help="default: %(default)s")
    parser.add_argument("--keep", type=Path, default=Path("build/fuzz"),
                        help="the folder for failing programs (default: %(default)s)")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    failed = 0
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / "loops.c"
        for seed in range(options.first, options.first + options.count):
            source.write_text(write_program(seed, options.kernels, options.only))
            failure = find_failure(options, source, VARIATIONS[seed % len(VARIATIONS)])
            if failure:
                failed += 1
                options.keep.mkdir(parents=True, exist_ok=True)
                kept = options.keep / f"loops{seed}.c"
                kept.write_bytes(source.read_bytes())
                print(f"{kept}: {failure}", flush=True)
    print(f"{options.count - failed} agree, {failed} fail")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
