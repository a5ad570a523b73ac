"""Self-avoiding walks on a grid. A solution lists the steps, each as its place in "ENSW"."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from cpcompare.core.errors import InputError
from cpcompare.core.parameters import size
from cpcompare.core.problem import Parameter, Problem
from cpcompare.core.values import Instance, Mode, Options, Published, Solution
from cpcompare.problems.gridwalk.solvers import SOLVERS

COMPASS = "ENSW"
_SHIFTS = ((1, 0), (0, 1), (0, -1), (-1, 0))

# Both for n = 0, 1, 2, ... Any three directions are north, east and west, turned.
# fmt: off
_THREE_WAYS = (
    1, 3, 7, 17, 41, 99, 239, 577, 1393, 3363, 8119, 19601, 47321, 114243, 275807, 665857,
    1607521, 3880899, 9369319, 22619537, 54608393, 131836323, 318281039, 768398401, 1855077841,
    4478554083, 10812186007, 26102926097, 63018038201, 152139002499, 367296043199, 886731088897,
)
FOUR_WAYS = (
    1, 4, 12, 36, 100, 284, 780, 2172, 5916, 16268, 44100, 120292, 324932, 881500, 2374444,
    6416596, 17245332, 46466676, 124658732, 335116620, 897697164, 2408806028, 6444560484,
    17266613812, 46146397316, 123481354908, 329712786220, 881317491628,
)
# fmt: on
_PUBLISHED = {3: (_THREE_WAYS, "OEIS A078057"), 4: (FOUR_WAYS, "OEIS A001411")}


def _moves(value: Any) -> str:
    letters = str(value).upper().replace(",", "").replace(" ", "")
    if not letters or len(set(letters) & set(COMPASS)) != len(letters):
        raise InputError(f"{value!r} is not a set of directions: use N, E, S and W, each once")
    return "".join(letter for letter in "NESW" if letter in letters)


def _instances(options: Options, mode: Mode) -> Iterator[Instance]:
    n, moves = options["n"], options["moves"]
    counts, source = _PUBLISHED.get(len(moves), ((), ""))
    yield Instance(
        f"n={n}" if moves == "NEW" else f"n={n}, moves {moves}",
        {"n": n, "moves": moves},
        {"n": n, "moves": "".join(sorted(moves))},
        published=Published.term(counts, n, source),
    )


def points(solution: Solution) -> list[tuple[int, int]]:
    """Every square that a walk stands on, from (0, 0), with y to the north."""
    x = y = 0
    squares = [(x, y)]
    for step in solution:
        x, y = x + _SHIFTS[step][0], y + _SHIFTS[step][1]
        squares.append((x, y))
    return squares


def _check(solution: Solution, instance: Instance) -> str | None:
    n, moves = instance.args["n"], instance.args["moves"]
    if len(solution) != n:
        return f"it has {len(solution)} steps, not {n}"
    x = y = 0
    visited = {(x, y)}
    for number, step in enumerate(solution, 1):
        if type(step) is not int or not 0 <= step < 4:
            return f"step {number} is {step!r}, which is no direction"
        if COMPASS[step] not in moves:
            return f"step {number} goes {COMPASS[step]}, which is not allowed"
        dx, dy = _SHIFTS[step]
        visited.add((x := x + dx, y := y + dy))
        if len(visited) == number:
            return f"step {number} returns to the square ({x}, {y})"
    return None


def _directions(solution: Solution, instance: Instance) -> str:
    return "".join(COMPASS[step] for step in solution) or "(no steps)"


def _board(solution: Solution, instance: Instance) -> str:
    """The walk from S (start) to F (finish), with north upwards."""
    if len(solution) > 100:
        return _directions(solution, instance)
    squares = points(solution)
    marks = {(2 * x, 2 * y): "o" for x, y in squares}
    for (x, y), (next_x, next_y) in pairwise(squares):
        marks[x + next_x, y + next_y] = "-" if y == next_y else "|"
    marks[2 * squares[-1][0], 2 * squares[-1][1]] = "F"
    marks[0, 0] = "S"
    xs, ys = zip(*marks, strict=True)
    return "\n".join(
        "".join(marks.get((x, y), " ") for x in range(min(xs), max(xs) + 1)).rstrip()
        for y in range(max(ys), min(ys) - 1, -1)
    )


PROBLEM = Problem(
    name="gridwalk",
    summary="Walk n steps on a grid and never stand on one square twice",
    parameters=(
        size("number of steps", 0, 1_000_000, default=8),
        Parameter("moves", "directions allowed: NEW, or NESW for all four", _moves, "NEW"),
    ),
    modes=(Mode.COUNT, Mode.FIRST),
    instances=_instances,
    check=_check,
    styles={
        "board": _board,
        "directions": _directions,
        "pairs": lambda solution, _: "".join(f"({x} {y})" for x, y in points(solution)),
    },
    solvers=SOLVERS,
    default_solvers=(*Problem.default_solvers, "callback", "recurrence", "compiled"),
    aliases=("walk", "grid-walk"),
)
