"""Writes loops that look like races and are none, to catch false alarms of -Wrace.

It draws a subscript to write, one to read and a condition, and keeps them if trying all iterations
finds no two that meet.
"""

import random
from typing import Callable

COUNT = 24

# Each is a C expression over `i` and the count `N`, and what it computes. None is negative.
Formula = tuple[str, Callable[[int], int]]

SUBSCRIPTS: list[Formula] = [
    ("i", lambda i: i),
    ("i + 1", lambda i: i + 1),
    ("2 * i", lambda i: 2 * i),
    ("2 * i + 1", lambda i: 2 * i + 1),
    ("i / 2", lambda i: i // 2),
    ("i % 8", lambda i: i % 8),
    ("i ^ 1", lambda i: i ^ 1),
    ("i * i / 3", lambda i: i * i // 3),
    ("i + N", lambda i: i + COUNT),
    ("N - 1 - i", lambda i: COUNT - 1 - i),
    ("(i + 1) % N", lambda i: (i + 1) % COUNT),
    ("i ? i - 1 : 0", lambda i: max(i - 1, 0)),
    ("i + 1 < N ? i + 1 : i", lambda i: min(i + 1, COUNT - 1)),
    ("(unsigned char)(i * 77) / 2", lambda i: i * 77 % 256 // 2),
    ("0", lambda i: 0),
]

CONDITIONS: list[Formula] = [
    ("1", lambda i: True),
    ("i % 2", lambda i: i % 2),
    ("i % 3 == 0", lambda i: i % 3 == 0),
    ("!(i & 7)", lambda i: i & 7 == 0),
    ("i < 2", lambda i: i < 2),
    ("i == 5", lambda i: i == 5),
    ("i + 1 >= N", lambda i: i + 1 >= COUNT),
    ("i < N / 2", lambda i: i < COUNT // 2),
    ("i == 0 || i == N - 1", lambda i: i in (0, COUNT - 1)),
    ("(unsigned)(i - 3) < 2", lambda i: 3 <= i < 5),
]


def has_race(written: Formula, read: Formula, condition: Formula) -> bool:
    active = [i for i in range(COUNT) if condition[1](i)]
    return any(written[1](i) in (written[1](j), read[1](j))
               for i in active for j in active if i != j)


def write_disjoint_loop(chooser: random.Random) -> list[str]:
    """It works on `heap`, and `one` is a 1 that the compiler does not know."""
    while True:
        written, read = chooser.choices(SUBSCRIPTS, k=2)
        condition = chooser.choice(CONDITIONS)
        if not has_race(written, read, condition):
            break
    kind = chooser.choice(["int", "unsigned", "short", "unsigned char", "long"])
    lines = [f"parallel for ({kind} i = 0; i < N; i++)",
             f"    if ({condition[0]}) heap[{written[0]}] += heap[{read[0]}] + i;"]
    count = chooser.choice([str(COUNT), f"(one + {COUNT - 1})"])
    return [line.replace("N", count) for line in lines]
