"""What -flto gives a program of many files."""

from measure import output_of, race
from suite import ROOT, Suite, require_agreement
from table import Table


def lto(suite: Suite) -> None:
    """run time of a many-file program, with and without -flto, beside its one-file build"""
    sources = sorted(ROOT.glob("tests/bench/many_files/*.c"))
    joined = suite.folder / "one_file.c"
    joined.write_text("".join(f'#include "{source}"\n' for source in sources))
    builds = {"one_file": [str(joined)], "separate": list(map(str, sources)),
              "linked": ["-flto", *map(str, sources)]}
    for name, inputs in builds.items():
        output_of([*suite.minicc.words, "-O2", *inputs, "-o", suite.folder / name])
    commands = [[suite.folder / name] for name in builds]
    require_agreement("the maze", commands)
    one_file, separate, linked = race(commands, suite.runs)
    table = Table("Many files over one file", ["without -flto", "with -flto"])
    table.add("maze", separate / one_file, linked / one_file)
