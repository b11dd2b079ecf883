"""Programs from Csmith, each of which prints a checksum of its variables."""

import random

from builds import run
from trial import Comparison

# Each seed takes about a third of these, so that programs differ in kind.
VARIATIONS = [
    "--no-volatiles", "--no-pointers", "--no-unions", "--no-bitfields", "--no-jumps",
    "--no-consts", "--no-longlong", "--inline-function", "--no-structs", "--max-expr-complexity 4",
    "--max-array-len-per-dim 20 --max-array-dim 2", "--max-block-size 6",
]


class Csmith(Comparison):
    """Csmith's programs, against gcc"""

    common_flags = ["-w", "-I/usr/include/csmith"]
    gcc_flags = ["-Og"]  # quicker than -O0, which compiles the header's unused functions
    gcc_seconds = 0.2  # one program in ten never ends

    def write_program(self, seed: int) -> str:
        """A small one, as many small programs find more for the time than a few large ones."""
        chooser = random.Random(seed)
        options = " ".join(option for option in VARIATIONS if chooser.random() < 0.3).split()
        return run(["csmith", "--seed", str(seed), "--max-funcs", str(chooser.randint(3, 6)),
                    "--max-block-depth", str(chooser.randint(3, 5)), "--max-array-len-per-dim", "5",
                    "--no-argc", "--concise", *options], self.folder)
