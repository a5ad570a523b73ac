"""Golomb rulers. A solution lists the marks in ascending order, from 0."""

from itertools import combinations, pairwise

from cpcompare.core.parameters import size
from cpcompare.core.problem import Problem
from cpcompare.core.values import Instance, Mode, Options, Published, Solution
from cpcompare.problems.common.text import one_line
from cpcompare.problems.golomb.solvers import SOLVERS

# For n = 2, 3, 4, ...
# fmt: off
_LENGTHS = (
    1, 3, 6, 11, 17, 25, 34, 44, 55, 72, 85, 106, 127, 151, 177, 199, 216, 246, 283, 333, 356, 372,
    425, 480, 492, 553, 585,
)
# fmt: on
_MAX_DRAWN = 100


def _instances(options: Options, mode: Mode) -> list[Instance]:
    n = options["n"]
    published = Published.term(_LENGTHS, n - 2, "OEIS A003022")
    return [Instance(f"n={n}", {"n": n}, {"n": n}, published=published)]


def _check(solution: Solution, instance: Instance) -> str | None:
    if len(solution) != instance.args["n"]:
        return f"it has {len(solution)} marks, not {instance.args['n']}"
    for mark in solution:
        if type(mark) is not int:
            return f"the mark {mark!r} is not a whole number"
    if solution[0] != 0:
        return f"the first mark is at {solution[0]}, not 0"
    for left, right in pairwise(solution):
        if left >= right:
            return f"the marks do not ascend: {right} follows {left}"
    measured_by: dict[int, tuple[int, int]] = {}
    for left, right in combinations(solution, 2):
        a, b = measured_by.setdefault(right - left, (left, right))
        if a != left:
            return f"the marks {a} and {b} are {b - a} apart, and so are {left} and {right}"
    return None


def _ruler(solution: Solution, instance: Instance) -> str:
    """The ruler to scale, if a line can hold it, above its numbers."""
    length = solution[-1]
    stretch = 3 if length * 3 <= _MAX_DRAWN else 1
    gaps = [right - left for left, right in pairwise(solution)]
    lines = [f"marks   {one_line(solution, instance)}", f"length  {length}"]
    if gaps:
        lines.insert(1, f"gaps    {' '.join(map(str, gaps))}")
    if length <= _MAX_DRAWN:
        lines.insert(0, "".join("|".ljust(gap * stretch, "-") for gap in gaps) + "|")
    return "\n".join(lines)


PROBLEM = Problem(
    name="golomb",
    summary="Find the shortest ruler with n marks whose distances all differ",
    parameters=(size("number of marks", 1, 100, default=6),),
    modes=(Mode.BEST,),
    instances=_instances,
    check=_check,
    styles={"ruler": _ruler, "marks": one_line},
    solvers=SOLVERS,
    default_solvers=(*Problem.default_solvers, "bfs", "best-first"),
    objective=lambda solution, _: solution[-1],
)
