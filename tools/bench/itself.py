"""minicc as a benchmark: built by itself and by gcc, and then set to compile its own optimizer."""

from pathlib import Path

from measure import output_of, race, text_size
from suite import ROOT, Suite, require_agreement
from table import Table


def build_minicc(suite: Suite, compiler: str) -> Path:
    folder = suite.folder / f"minicc-by-{Path(compiler).name}"
    if not (folder / "build.ninja").exists():
        output_of(["env", f"CC={compiler}", "meson", "setup", folder, ROOT, "-Ddebug=false"])
    if compiler != "gcc":
        output_of(["ninja", "-C", folder, "clean"])
    output_of(["ninja", "-C", folder, "minicc"])
    return folder / "minicc"


def itself(suite: Suite) -> None:
    """run time of minicc when it has compiled itself"""
    builds = [build_minicc(suite, compiler) for compiler in (suite.minicc.words[0], "gcc")]
    flags = ["-O2", "-S", "-D_GNU_SOURCE", f"-I{ROOT}"]
    sources = sorted(ROOT.glob("middle/analysis/*.c")) + sorted(ROOT.glob("middle/loop/**/*.c"))
    require_agreement("minicc", [[build, *flags, sources[0], "-o", "-"] for build in builds])
    ours, gcc = race([[build, *flags, *sources] for build in builds], suite.runs)
    table = Table("minicc compiling itself", ["time / gcc", "text / gcc"])
    table.add("minicc", ours / gcc, text_size(builds[0]) / text_size(builds[1]))
