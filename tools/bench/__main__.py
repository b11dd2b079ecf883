"""Measures minicc against gcc and clang. Each figure is a ratio taken in one run."""

import argparse
import os
from pathlib import Path
from typing import Callable

import checked_calls
import code_speed
import compile_speed
import itself
import kernels
import scaling
import threading_costs
import whole_program
from suite import Compiler, Suite

TABLES: dict[str, Callable[[Suite], None]] = {
    "run": code_speed.run,
    "compile": compile_speed.compile_time,
    "itself": itself.itself,
    "examples": code_speed.examples,
    "threads": code_speed.threads,
    "overheads": threading_costs.overheads,
    "balance": threading_costs.balance,
    "outlining": threading_costs.outlining,
    "kernels": kernels.kernels,
    "aarch64": code_speed.aarch64,
    "lto": whole_program.lto,
    "cfi": checked_calls.cfi,
    "defining-passes": code_speed.defining_passes,
    "passes": code_speed.passes,
    "scaling": scaling.scaling,
}
DEFAULT_TABLES = ["run", "compile", "examples", "threads"]


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="./dev bench", description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        epilog="tables:\n" + "".join(f"  {name:18}{table.__doc__}\n"
                                     for name, table in TABLES.items()))
    parser.add_argument("tables", nargs="*", metavar="TABLE",
                        help=f"or 'all'; the default is {' '.join(DEFAULT_TABLES)}")
    parser.add_argument("--only", metavar="REGEX", help="just the programs with such a name")
    parser.add_argument("--runs", type=int, default=2, help="least runs of each rival")
    parser.add_argument("--programs", type=Path, metavar="FOLDER",
                        help="measure the C files of this folder instead of our own")
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    options = parser.parse_args()
    names = list(TABLES) if options.tables == ["all"] else options.tables or DEFAULT_TABLES
    for name in names:
        if name not in TABLES:
            parser.error(f"there is no table '{name}'")

    build = options.build.resolve()
    suite = Suite(Compiler((str(build / "minicc"),), is_minicc=True), build / "bench",
                  options.only, options.runs, options.programs and options.programs.resolve())
    suite.folder.mkdir(exist_ok=True)
    os.chdir(suite.folder)
    for name in names:
        TABLES[name](suite)


main()
