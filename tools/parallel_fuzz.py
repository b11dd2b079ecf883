#!/usr/bin/env python3
"""Tests parallel loops on random programs.

Each seed gives one program. On any number of threads it must print what gcc's build prints, with
`parallel` and the pragmas erased, and -Wrace must find nothing in it.
"""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from fuzz import RUN_SECONDS, build_and_run, host_target
from parallel_programs import write_program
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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("minicc", type=Path, help="the compiler to test")
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--count", type=int, default=100, help="how many seeds")
    parser.add_argument("--keep", type=Path, default=Path("build/fuzz"),
                        help="the folder for failing programs (default: %(default)s)")
    options = parser.parse_args()
    failed = 0
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / "parallel.mc"
        for seed in range(options.first, options.first + options.count):
            source.write_text(write_program(seed))
            failure = find_failure(options.minicc, source, seed)
            if failure:
                failed += 1
                options.keep.mkdir(parents=True, exist_ok=True)
                kept = options.keep / f"parallel{seed}.mc"
                kept.write_bytes(source.read_bytes())
                print(f"{kept}: {failure}", flush=True)
    print(f"{options.count - failed} agree, {failed} fail")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
