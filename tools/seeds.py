"""Trying the programs of a generator, one for each seed."""

import argparse
import tempfile
from pathlib import Path
from typing import Callable, Optional


def create_parser(description: Optional[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("minicc", type=Path, help="the compiler to test")
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--count", type=int, default=100, help="how many seeds")
    parser.add_argument("--keep", type=Path, default=Path("build/fuzz"),
                        help="the folder for failing programs (default: %(default)s)")
    return parser


def try_seeds(options: argparse.Namespace, name: str, write_program: Callable[[int], str],
              find_failure: Callable[[Path, int], str]) -> int:
    """Keeps each failing program under `name`, with the seed for `{}`. Returns the exit status."""
    failed = 0
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder) / name.format("")
        for seed in range(options.first, options.first + options.count):
            source.write_text(write_program(seed))
            failure = find_failure(source, seed)
            if failure:
                failed += 1
                options.keep.mkdir(parents=True, exist_ok=True)
                kept = options.keep / name.format(seed)
                kept.write_bytes(source.read_bytes())
                print(f"{kept}: {failure}", flush=True)
    print(f"{options.count - failed} agree, {failed} fail")
    return 1 if failed else 0
