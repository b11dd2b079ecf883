"""Random parallel loops. gcc builds them with `parallel` and the pragmas erased."""

from trial import Comparison

from .programs import write_program

THREAD_COUNTS = [2, 7, 1, 3, 33]


class Parallel(Comparison):
    """parallel loops on 1 to 33 threads, against gcc's serial ones; -Wrace must stay silent"""

    suffix = ".mc"
    common_flags = ["-ffp-contract=off"]
    gcc_flags = ["-w", "-Wl,--no-as-needed", "-lm", "-x", "c", "-Dparallel="]

    def write_program(self, seed: int) -> str:
        return write_program(seed)

    def minicc(self, target: str) -> list[str]:
        return [*super().minicc(target), "-Werror=race", "-Werror=race-irregular"]

    def environment(self, seed: int) -> list[str]:
        return [f"OMP_NUM_THREADS={THREAD_COUNTS[seed % len(THREAD_COUNTS)]}"]
