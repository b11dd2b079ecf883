#!/usr/bin/env python3
"""Tests the loop optimizer and the vectorizer on random loop nests.

Each seed gives one program of several kernels. Every optimized build must print what the build at
-O0 prints, and no kernel may touch memory that its scalar form does not.
"""

import argparse
import shlex
import sys
from pathlib import Path

from fuzz import RUN_SECONDS, Result, build_and_run, host_target
from loop_kernels import write_program
from seeds import create_parser, try_seeds

INPUTS = Path(__file__).resolve().parent / "inputs"

# An instruction set's target and flags.
SETS: dict[str, tuple[str, list[str]]] = {
    "sse2": ("x86_64", []),
    "sse4": ("x86_64", ["-march=x86-64-v2"]),
    "avx2": ("x86_64", ["-march=x86-64-v3"]),
    "neon": ("aarch64", []),
}

# Seeds take these in turn.
VARIATIONS = ["-O2", "-O2 -fvect-cost-model=unlimited", "-O3", "-O3 -fvect-cost-model=unlimited"]


def run(minicc: Path, source: Path, target: str, flags: list[str]) -> Result:
    compiler = [str(minicc.resolve()), f"--target={target}", "-w", "-fopenmp", "-lm", f"-I{INPUTS}"]
    return build_and_run([*compiler, *flags], target, source, RUN_SECONDS)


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
    parser = create_parser(__doc__)
    parser.add_argument("--kernels", type=int, default=12, help="how many in each program")
    parser.add_argument("--only", type=int, help="keep just the kernel of this number")
    parser.add_argument("--set", action="append", choices=list(SETS),
                        help="only this instruction set; may be repeated")
    parser.add_argument("--flags", default="--verify-each", help="default: %(default)s")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    return try_seeds(
        options, "loops{}.c", lambda seed: write_program(seed, options.kernels, options.only),
        lambda source, seed: find_failure(options, source, VARIATIONS[seed % len(VARIATIONS)]))


if __name__ == "__main__":
    sys.exit(main())
