"""What the testing scripts know of each target."""

import os
from typing import NamedTuple


class Target(NamedTuple):
    gcc: str
    runner: list[str]  # the words before a program's path in the command that runs it


def describe(name: str) -> Target:
    emulator = [f"qemu-{name}", "-L", f"/usr/{name}-linux-gnu"]
    return Target(f"{name}-linux-gnu-gcc", [] if name == os.uname().machine else emulator)


TARGETS = {name: describe(name) for name in ("x86_64", "aarch64")}
