"""What the writers of random programs share."""

import random


class Generator:
    def __init__(self, chooser: random.Random):
        self.chooser = chooser

    def chance(self, probability: float) -> bool:
        return self.chooser.random() < probability


def indented(lines: list[str]) -> list[str]:
    return ["    " + line for line in lines]
