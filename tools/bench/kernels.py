"""How fast numeric kernels run with every compiler's vectorizer."""

import re

from measure import race
from suite import CLANG, GCC, PRELUDE, Program, Suite, require_agreement
from table import Table

FLAGS = ("-O3", "-march=native", "-ffp-contract=fast", "-fno-math-errno", "-fopenmp")


def spell_with_openmp(suite: Suite, program: Program) -> Program:
    """The same in C. A loop's clauses stand in a comment `// omp: ...` on its line."""
    text = re.sub(r"^( *)parallel (for .*?)(?: // omp:(.*))?$",
                  r"#pragma omp parallel for\3\n\1\2", program.path.read_text(), flags=re.MULTILINE)
    path = suite.folder / f"{program.name}.c"
    path.write_text("".join(f"#include <{name}.h>\n" for name in PRELUDE) + text)
    return Program(path)


def kernels(suite: Suite) -> None:
    """run time of numeric kernels on one thread, against the faster of gcc and clang at -O3"""
    minicc, gcc, clang = (compiler.using(*FLAGS) for compiler in (suite.minicc, GCC, CLANG))
    table = Table("Numeric kernels: time / the faster of gcc and clang", ["OpenMP", "parallel for"])
    for program in suite.find("tests/bench/kernels/*.mc"):
        openmp = spell_with_openmp(suite, program)
        commands = [suite.build(compiler, openmp) for compiler in (gcc, clang, minicc)]
        commands.append(suite.build(minicc, program))
        require_agreement(program.name, commands)
        *peers, pragma, keyword = race(commands, suite.runs)
        table.add(program.name, pragma / min(peers), keyword / min(peers))
    table.summarize()
