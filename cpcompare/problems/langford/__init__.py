"""Langford pairings. A solution is the sequence of 2n numbers, with the smaller end first."""

from cpcompare.core.parameters import size
from cpcompare.core.problem import Problem
from cpcompare.core.values import Instance, Mode, Options, Published, Solution
from cpcompare.problems.common.text import first_outside, one_line
from cpcompare.problems.langford.solvers import SOLVERS

# For n = 1, 2, 3, ...
# fmt: off
_COUNTS = (
    0, 0, 1, 1, 0, 0, 26, 150, 0, 0, 17792, 108144, 0, 0, 39809640, 326721800, 0, 0, 256814891280,
    2636337861200, 0, 0, 3799455942515488, 46845158056515936, 0, 0, 111683611098764903232,
    1607383260609382393152,
)
# fmt: on


def _instances(options: Options, mode: Mode) -> list[Instance]:
    n = options["n"]
    published = Published.term(_COUNTS, n - 1, "OEIS A014552")
    if published is None and n % 4 in (1, 2):
        published = Published(0, "the parity rule (n must be 0 or 3 modulo 4)")
    return [Instance(f"n={n}", {"n": n}, {"n": n}, published=published)]


def _check(solution: Solution, instance: Instance) -> str | None:
    n = instance.args["n"]
    if len(solution) != 2 * n:
        return f"it has {len(solution)} numbers, not {2 * n}"
    if (stray := first_outside(solution, range(1, n + 1))) is not None:
        return f"it holds {solution[stray]!r}, which is not a number from 1 to {n}"
    for k in range(1, n + 1):
        if (copies := solution.count(k)) != 2:
            return f"the number of {k}s is {copies}, not 2"
        left = solution.index(k)
        if (between := solution.index(k, left + 1) - left - 1) != k:
            return f"the gap between the two {k}s is {between}, not {k}"
    if solution[0] > solution[-1]:
        return "it is reversed: of a sequence and its reversal, the smaller end comes first"
    return None


def _pairs(solution: Solution, instance: Instance) -> str:
    """The sequence, and under it a line that joins each pair."""
    n = instance.args["n"]
    if n > 20:
        return one_line(solution, instance)
    width = len(str(n))
    lines = [" ".join(f"{k:>{width}}" for k in solution)]
    for k in range(1, n + 1):
        span = (k + 1) * (width + 1)
        lines.append(" " * (solution.index(k) * (width + 1)) + f"{k:>{width}}{k:->{span}}")
    return "\n".join(lines)


PROBLEM = Problem(
    name="langford",
    summary="Arrange 1, 1, 2, 2, ..., n, n with k numbers between the two ks, up to reversal",
    parameters=(size("number of pairs", 1, 1000, default=8),),
    modes=(Mode.COUNT, Mode.FIRST),
    instances=_instances,
    check=_check,
    styles={"pairs": _pairs, "line": one_line},
    solvers=SOLVERS,
)
