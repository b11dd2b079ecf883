"""Random programs for inlining and the scalar passes."""

from trial import Comparison

from .programs import Program


class Records(Comparison):
    """structs by value, switches, bytes and wrapping counters, against gcc"""

    common_flags = ["-w", "-ffp-contract=off"]

    def write_program(self, seed: int) -> str:
        return Program(seed).write()
