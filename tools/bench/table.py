"""Prints results as Markdown, a row at a time."""

import statistics
from typing import Iterable, Sequence


class Table:
    """Rows of ratios, and their geometric mean and worst case."""

    def __init__(self, title: str, columns: Sequence[str]) -> None:
        self.widths = [24] + [max(len(column), 6) for column in columns]
        self.rows: list[Sequence[float]] = []
        print(f"\n{title}\n")
        self.print_cells(["", *columns])
        self.print_cells("-" * width for width in self.widths)

    def print_cells(self, cells: Iterable[str]) -> None:
        padded = (cell.ljust(width) for cell, width in zip(cells, self.widths))
        print("| " + " | ".join(padded) + " |", flush=True)

    def print_row(self, name: str, values: Iterable[float]) -> None:
        self.print_cells([name, *(f"{value:.3f}" if value < 0.2 else f"{value:.2f}"
                                  for value in values)])

    def add(self, name: str, *values: float) -> None:
        self.rows.append(values)
        self.print_row(name, values)

    def summarize(self) -> None:
        if len(self.rows) > 1:
            self.print_row("**geometric mean**", map(statistics.geometric_mean, zip(*self.rows)))
            self.print_row("**highest**", map(max, zip(*self.rows)))
