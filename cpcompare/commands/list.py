"""List the problems, with their options and solvers."""

import textwrap
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from cpcompare.core.problem import Problem
from cpcompare.core.selection import flag
from cpcompare.problems import builtin, load
from cpcompare.problems.solvers import Kind, Solver, available

_LADDER = (
    "join parts with hyphens, as in mac-mrv-degree-lcv: bt, fc or mac; mrv or wdeg; degree; lcv; "
    "cbj. '--solvers ladder' runs {}"
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", nargs="?", metavar="PROBLEM", help="describe this one's solvers")
    parser.add_argument("--problem", metavar="NAME", help="the same")


def run(args: Namespace) -> int:
    name = args.name or args.problem
    for problem in [load(name)] if name else builtin():
        print(f"{problem.name}: {problem.summary}")
        for label, text in _rows(problem, detailed=bool(name)):
            first = f"  {label:{26 if name else 12}} "
            indents = {"initial_indent": first, "subsequent_indent": " " * len(first)}
            print(textwrap.fill(text or "-", 100, break_on_hyphens=False, **indents))  # type: ignore[arg-type]
        print()
    print(
        "* runs by default." + ("" if name else " 'cpcompare list PROBLEM' describes each solver.")
    )
    return 0


def _rows(problem: Problem, detailed: bool) -> Iterator[tuple[str, str]]:
    for option in problem.parameters:
        default = "" if option.default is None else f" (default {option.default})"
        yield flag(option.name), option.help + default
    yield "modes", ", ".join(problem.modes)
    yield "styles", ", ".join(problem.styles)

    def label(solver: Solver) -> str:
        return solver.name + "*" * (solver.name in problem.default_solvers)

    solvers = [one for one in available(problem) if one.kind is not Kind.LADDER]
    if detailed:
        for one in solvers:
            only = "" if one.modes == problem.modes else f" [{', '.join(one.modes)}]"
            yield label(one), one.summary + only
    else:
        yield "solvers", ", ".join(dict.fromkeys(map(label, solvers)))
    if rungs := [label(one) for one in available(problem) if one.kind is Kind.LADDER]:
        yield "ladder", _LADDER.format(", ".join(rungs))
