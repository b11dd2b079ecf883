"""Timing on a noisy machine. docs/performance.md explains the methods."""

import os
import re
import signal
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Mapping, Optional, Sequence, Union

Command = Sequence[Union[str, Path]]

ROUNDS_IN_TURN = 7


def environment(threads: int, extra: Optional[Mapping[str, str]] = None) -> dict[str, str]:
    return {**os.environ, "OMP_NUM_THREADS": str(threads), **(extra or {})}


def output_of(command: Command, threads: int = 1) -> bytes:
    """Runs a command that must succeed."""
    result = subprocess.run(command, env=environment(threads), capture_output=True)
    if result.returncode != 0:
        sys.exit(f"bench: status {result.returncode} from {' '.join(map(str, command))}\n"
                 + result.stderr.decode(errors="replace")[:2000])
    return result.stdout


def start_silently(command: Command) -> int:
    words = list(map(str, command))
    silence = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
    return os.posix_spawnp(words[0], words, environment(1), file_actions=silence, setpgroup=0)


def race(commands: Sequence[Command], runs: int) -> list[float]:
    """Runs all commands at once on one core, so that each meets the same noise, and restarts
    whichever finishes until each has completed `runs` runs. Gives the mean CPU time of each."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    running = {start_silently(command): index for index, command in enumerate(commands)}
    samples: list[list[float]] = [[] for _ in commands]
    try:
        while min(map(len, samples)) < runs:
            process, status, usage = os.wait4(-1, 0)
            index = running.pop(process)
            if status != 0:
                sys.exit(f"bench: failed: {' '.join(map(str, commands[index]))}")
            samples[index].append(usage.ru_utime + usage.ru_stime)
            running[start_silently(commands[index])] = index
    finally:
        os.sched_setaffinity(0, cores)
        for process in running:
            os.killpg(process, signal.SIGTERM)
            os.waitpid(process, 0)
    return [statistics.mean(own) for own in samples]


def peak_memory(command: Command) -> int:
    """In kilobytes. A child's peak starts at its parent's, so GNU time, which is small, runs it."""
    return int(output_of(["time", "--format=%M", "--output=/dev/stdout", *command]).split()[-1])


def in_turn(rivals: Sequence[tuple[Command, int]]) -> list[float]:
    """The median wall time of each command on its number of threads."""
    samples: list[list[float]] = [[] for _ in rivals]
    for _ in range(ROUNDS_IN_TURN):
        for own, (command, threads) in zip(samples, rivals):
            start = time.perf_counter()
            output_of(command, threads)
            own.append(time.perf_counter() - start)
    return [statistics.median(own) for own in samples]


def instructions(command: Command) -> int:
    """How many instructions the command executes."""
    words = ["valgrind", "--tool=callgrind", f"--callgrind-out-file={os.devnull}", *command]
    report = subprocess.run(words, env=environment(1), capture_output=True, check=True).stderr
    return int(re.findall(rb"Collected : (\d+)", report)[-1])


def text_size(path: Path) -> int:
    """The bytes of machine code in an object file."""
    lines = output_of(["size", "-A", path]).decode().splitlines()
    return sum(int(line.split()[1]) for line in lines if line.startswith(".text"))
