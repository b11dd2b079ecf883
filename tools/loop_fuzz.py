#!/usr/bin/env python3
"""Tests the loop optimizer and the vectorizer on random loop nests.

Each seed gives one program of several kernels. Every optimized build must print what the build at
-O0 prints, and no kernel may touch memory that its scalar form does not.
"""

import argparse
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from fuzz import COMPILE_SECONDS, attempt, host_target
from loop_shapes import write_program
from seeds import create_parser, try_seeds
from targets import TARGETS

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


class Runner:
    """Builds programs for one target, and hands them to a process of inputs/loop_runner.c."""

    def __init__(self, minicc: Path, target: str, folder: Path):
        self.folder = folder
        self.compiler = [str(minicc.resolve()), f"--target={target}", "-w", "-fopenmp", "-shared",
                         "-fPIC", "-nostdlib", f"-I{INPUTS}", "-o", "loops.so"]
        self.command = [*TARGETS[target].runner, f"./{target}", "outcomes"]
        self.process: subprocess.Popen[str] | None = None
        subprocess.run([TARGETS[target].gcc, "-O1", "-rdynamic", str(INPUTS / "loop_runner.c"),
                        "-Wl,--no-as-needed", "-lm", "-o", target], cwd=folder, check=True)

    def stop(self) -> None:
        if self.process:
            self.process.communicate()
        self.process = None

    def find_failure(self, source: Path, flags: list[str]) -> str:
        built = attempt([*self.compiler, *flags, str(source)], self.folder, COMPILE_SECONDS,
                        "compiling")
        if built.stage:
            return f"{built.stage}: {built.text}"
        self.process = self.process or subprocess.Popen(
            self.command, cwd=self.folder, text=True, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self.process.stdout
        print("./loops.so", file=self.process.stdin, flush=True)
        answer = self.process.stdout.readline().strip()
        if answer == "ok":
            return ""
        self.stop()
        return answer or "crashed"


def find_failure(options: argparse.Namespace, runners: dict[str, Runner], source: Path,
                 seed: int) -> str:
    if failure := runners[host_target()].find_failure(source, ["-O0", "-DPROBE"]):
        return f"-O0: {failure}"
    variation = VARIATIONS[seed % len(VARIATIONS)]
    for name in options.set or SETS:
        target, set_flags = SETS[name]
        flags = [*set_flags, *variation.split(), *shlex.split(options.flags)]
        if failure := runners[target].find_failure(source, flags):
            return f"{name} {variation}: {failure}"
    return ""


def parse_options() -> argparse.Namespace:
    parser = create_parser(__doc__)
    parser.add_argument("--kernels", type=int, default=30, help="how many in each program")
    parser.add_argument("--only", type=int, help="keep just the kernel of this number")
    parser.add_argument("--set", action="append", choices=list(SETS),
                        help="only this instruction set; may be repeated")
    parser.add_argument("--flags", default="--verify-each", help="default: %(default)s")
    return parser.parse_args()


def main() -> int:
    options = parse_options()
    with tempfile.TemporaryDirectory() as folder:
        runners = {target: Runner(options.minicc, target, Path(folder)) for target in TARGETS}
        status = try_seeds(options, "loops{}.c",
                           lambda seed: write_program(seed, options.kernels, options.only),
                           lambda source, seed: find_failure(options, runners, source, seed))
        for runner in runners.values():
            runner.stop()
    return status


if __name__ == "__main__":
    sys.exit(main())
