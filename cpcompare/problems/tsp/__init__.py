"""The travelling salesman. A solution lists the cities in order of visit, from city 0."""

from collections.abc import Sequence
from math import isqrt
from random import Random

from cpcompare.core.errors import InputError
from cpcompare.core.parameters import size
from cpcompare.core.problem import Problem
from cpcompare.core.values import Instance, Mode, Options, Solution, unscaled
from cpcompare.problems.common.text import by_name
from cpcompare.problems.tsp.solvers import SOLVERS
from cpcompare.readers.options import file_parameters

_DEFAULT_CITIES = 8
_MAP_WIDTH, _MAP_HEIGHT = 64, 20


def _instances(options: Options, mode: Mode) -> list[Instance]:
    n, source = options["n"], options["input"]
    if source is None:
        return [_random(n or _DEFAULT_CITIES, options["seed"])]
    if n is not None:
        raise InputError("give --n for random cities or --input for a file of them, not both")
    from cpcompare.problems.tsp.reader import read_cities

    return [read_cities(source, options["input_format"])]


def _random(n: int, seed: int) -> Instance:
    """Points on a 1,000 x 1,000 grid, with straight distances rounded to the nearest integer."""
    draw = Random(seed).random  # the one method whose results Python promises to keep
    points = tuple((int(1000 * draw()), int(1000 * draw())) for _ in range(n))
    distances = tuple(
        tuple((isqrt(4 * ((x - u) ** 2 + (y - v) ** 2)) + 1) // 2 for u, v in points)
        for x, y in points
    )
    view = {"names": tuple(map(str, range(n))), "points": points}
    return Instance(f"n={n}, seed {seed}", {"n": n, "seed": seed}, {"distances": distances}, view)


def _check(solution: Solution, instance: Instance) -> str | None:
    n, names = len(instance.args["distances"]), instance.view["names"]
    seen = set()
    for city in solution:
        if type(city) is not int or not 0 <= city < n:
            return f"{city!r} is not a city: a solution numbers them from 0 to {n - 1}"
        if city in seen:
            return f"city {names[city]} is listed twice"
        seen.add(city)
    if len(seen) < n:
        return f"city {names[min(set(range(n)) - seen)]} is never visited"
    if solution[0] != 0:
        return f"the tour starts at city {names[solution[0]]}, not {names[0]}"
    return None


def _legs(solution: Solution) -> list[tuple[int, int]]:
    return list(zip(solution, solution[1:] + solution[:1], strict=True))


def _length(solution: Solution, instance: Instance) -> int:
    return sum(instance.args["distances"][a][b] for a, b in _legs(solution))


def _cells(points: Sequence[tuple[float, float]]) -> list[tuple[int, int]]:
    """Each point's row and column on the map. A character is twice as tall as it is wide."""
    xs, ys = zip(*points, strict=True)
    left, top = min(xs), max(ys)
    unit = max((max(xs) - left) / _MAP_WIDTH, (top - min(ys)) / (2 * _MAP_HEIGHT)) or 1
    return [(round((top - y) / unit / 2), round((x - left) / unit)) for x, y in points]


def _map(solution: Solution, instance: Instance) -> list[str]:
    """Dots for the legs and an `o` for each city, with its name beside it if there is room."""
    cells = _cells(instance.view["points"])
    canvas = [[" "] * (_MAP_WIDTH + 13) for _ in range(_MAP_HEIGHT + 1)]
    for a, b in _legs(solution):
        (row, column), (down, across) = cells[a], cells[b]
        down, across = down - row, across - column
        steps = max(abs(down), abs(across))
        for step in range(1, steps):
            canvas[row + round(down * step / steps)][column + round(across * step / steps)] = "."
    for row, column in cells:
        canvas[row][column] = "o"
    for (row, column), name in zip(cells, instance.view["names"], strict=True):
        beside = canvas[row][column + 1 : column + len(name) + 2]
        if len(beside) > len(name) and set(beside) <= {" ", "."} and canvas[row][column] == "o":
            canvas[row][column + 1 : column + len(name) + 1] = name
    return "\n".join("".join(line).rstrip() for line in canvas).rstrip().split("\n")


def _route(solution: Solution, instance: Instance) -> str:
    stops = " -> ".join(instance.view["names"][city] for city in (*solution, solution[0]))
    length = unscaled(_length(solution, instance), instance.decimals)
    picture = [*_map(solution, instance), ""] if instance.view["points"] else []
    return "\n".join([*picture, stops, f"length {length}"])


PROBLEM = Problem(
    name="tsp",
    summary="Find the shortest tour that visits every city once and returns",
    parameters=(
        size(f"number of random cities ({_DEFAULT_CITIES} if there is no file)", 1, 1000),
        *file_parameters("TSPLIB file, distance matrix or coordinates", f"{__name__}.reader"),
    ),
    modes=(Mode.BEST,),
    instances=_instances,
    check=_check,
    styles={"route": _route, "cities": by_name},
    solvers=SOLVERS,
    default_solvers=(*Problem.default_solvers, "bfs", "best-first", "dp"),
    objective=_length,
    aliases=("atsp",),
    in_memory={"distances": "matrix", "matrix": "matrix", "points": "points"},
)
