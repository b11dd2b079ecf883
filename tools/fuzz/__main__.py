"""Tests minicc on random programs, one for each seed, on both targets."""

import argparse
import sys
import tempfile
from pathlib import Path

from abi import Abi
from builds import TARGETS, Failure
from csmith import Csmith
from loops import Loops
from parallel import Parallel
from records import Records
from shrink import shrink, still_fails
from trial import Comparison, Trial, Unfit

KINDS: dict[str, type[Trial]] = {
    "csmith": Csmith, "records": Records, "loops": Loops, "parallel": Parallel, "abi": Abi}


def absolute(name: str) -> Path:
    return Path(name).resolve()


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="./dev fuzz", description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        epilog="kinds:\n" + "".join(f"  {name:10}{kind.__doc__}\n" for name, kind in KINDS.items()))
    parser.add_argument("kind", nargs="?", choices=list(KINDS), default="csmith", metavar="KIND",
                        help="default: %(default)s")
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--count", type=int, default=100, help="how many seeds")
    parser.add_argument("--target", choices=TARGETS, help="only this target")
    parser.add_argument("--flags", action="append",
                        help="one set of flags for minicc, as in --flags='-O3 -flto', in place of "
                        "those that the seed picks; may be repeated")
    parser.add_argument("--keep", type=absolute, default="build/fuzz", metavar="FOLDER",
                        help="where failing programs go (default: %(default)s)")
    parser.add_argument("--shrink", action="store_true",
                        help="shrink each program that disagrees with gcc; takes minutes")
    parser.add_argument("--only", type=int, metavar="N", help="for loops: keep just this nest")
    parser.add_argument("--minicc", type=absolute, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--judge", type=absolute, help=argparse.SUPPRESS)
    parser.add_argument("--symptom", help=argparse.SUPPRESS)
    return parser.parse_args()


def report(trial: Trial, source: Path, seed: int, failure: Failure) -> None:
    options = trial.options
    options.keep.mkdir(parents=True, exist_ok=True)
    kept = options.keep / f"{options.kind}-{seed}{trial.suffix}"
    kept.write_text(source.read_text())
    print(f"{kept}: {failure}", flush=True)
    if options.shrink and isinstance(trial, Comparison):
        small = kept.with_suffix(f".small{trial.suffix}")
        small.write_text(shrink(trial, source, seed, failure))
        print(f"shrunk to {small}", flush=True)


def run_campaign(trial: Trial, seeds: range) -> bool:
    source = trial.folder / f"random{trial.suffix}"
    agreed = failed = 0
    for seed in seeds:
        source.write_text(trial.write_program(seed))
        try:
            trial.check(source, seed)
            agreed += 1
        except Unfit:
            pass
        except Failure as failure:
            failed += 1
            report(trial, source, seed, failure)
    print(f"{agreed} agree, {failed} fail, {len(seeds) - agreed - failed} unfit")
    return agreed > 0 and not failed


def main() -> bool:
    options = parse_options()
    with tempfile.TemporaryDirectory() as folder:
        trial = KINDS[options.kind](options, Path(folder))
        if options.judge and isinstance(trial, Comparison):
            return still_fails(trial, options.judge, options.first, options.symptom)
        return run_campaign(trial, range(options.first, options.first + options.count))


sys.exit(0 if main() else 1)
