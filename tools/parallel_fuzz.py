#!/usr/bin/env python3
"""Tests parallel loops on random programs.

Each seed gives one program. On any number of threads it must print what gcc's build prints, with
`parallel` and the pragmas erased, and -Wrace must find nothing in it.
"""

import os
import sys
from pathlib import Path

from fuzz import RUN_SECONDS, build_and_run, host_target
from parallel_programs import write_program
from seeds import create_parser, try_seeds
from targets import TARGETS

# Seeds take these in turn.
LEVELS = ["-O2", "-O1", "-O3"]
THREAD_COUNTS = [2, 7, 1, 3, 33]


def find_failure(minicc: Path, source: Path, seed: int) -> str:
    host = host_target()
    oracle = [TARGETS[host].gcc, "-w", "-x", "c", "-Dparallel="]
    expected = build_and_run(oracle, host, source, RUN_SECONDS)
    if expected.stage:
        return f"gcc: {expected.stage}: {expected.text}"
    os.environ["OMP_NUM_THREADS"] = threads = str(THREAD_COUNTS[seed % len(THREAD_COUNTS)])
    for level, target in (("-O0", host), (LEVELS[seed % len(LEVELS)], list(TARGETS)[seed % 2])):
        compiler = [str(minicc.resolve()), f"--target={target}", level, "--verify-each",
                    "-Werror=race"]
        result = build_and_run(compiler, target, source, RUN_SECONDS)
        if result != expected:
            fault = f"{result.stage}: {result.text}" if result.stage else "wrong output"
            return f"{target} {level}, {threads} threads: {fault}"
    return ""


def main() -> int:
    options = create_parser(__doc__).parse_args()
    return try_seeds(options, "parallel{}.mc", write_program,
                     lambda source, seed: find_failure(options.minicc, source, seed))


if __name__ == "__main__":
    sys.exit(main())
