"""Tours as people write them, from any city."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, pairwise, permutations
from math import dist
from random import Random
from typing import Any

from cpcompare.core.values import Instance, Mode, Solution
from cpcompare.problems.common.answer_shapes import (
    cycle_shapes,
    followed,
    integers,
    pairs,
    round_trip,
)
from cpcompare.problems.common.answers import (
    Answers,
    AnswerShape,
    Form,
    Samples,
    Unreadable,
    argument,
)
from cpcompare.problems.common.forms import COUNT_NAMES, as_array, length_of, lines, without_each

_MATRIX = r"d|c|w|g|graph|adj|(dist(ance)?|cost|weight|adj(acency)?)?s?(mat(rix)?)?"
_POINTS = "points|cities|coord(inate)?s"
_size = length_of("distances")


def _instance(distances: Sequence[Sequence[int]], points: Any = None) -> Instance:
    args = {"distances": tuple(map(tuple, distances))}
    view = {"names": tuple(map(str, range(len(distances)))), "points": points}
    return Instance(f"distances {_lists(distances)}", args, args, view)


def _on_map(points: Sequence[tuple[int, int]]) -> Instance:
    return _instance([[round(dist(a, b)) for b in points] for a in points], tuple(points))


def _draw(random: Random, n: int, _: Mode) -> Instance:
    """Draw points on a map, or any symmetric table, which misleads a search more."""
    if random.random() < 0.5:
        return _on_map([divmod(square, 500) for square in random.sample(range(500 * 500), n)])
    table = [[0] * n for _ in range(n)]
    for a, b in combinations(range(n), 2):
        table[a][b] = table[b][a] = random.randint(1, 30)
    return _instance(table)


def _smaller(instance: Instance) -> Iterator[Instance]:
    points, table = instance.view["points"], instance.args["distances"]
    for kept in without_each(range(len(table))) if len(table) > 3 else ():
        smaller = [[table[a][b] for b in kept] for a in kept]
        yield _instance(smaller, points and tuple(points[city] for city in kept))


def _points(instance: Instance) -> list[tuple[float, float]]:
    """The coordinates, if straight lines between them round to the distances."""
    points = instance.view.get("points")
    if not points or _on_map(points).args != instance.args:
        raise NotImplementedError("it takes coordinates, and this instance is a table of distances")
    return list(points)


def _by_points(value: Any, instance: Instance, closed: bool) -> Solution:
    points, stops = instance.view.get("points") or (), pairs(value)
    if not set(stops) <= set(points):
        raise Unreadable
    return round_trip(tuple(map(points.index, stops)), 0, closed)


def _length(stops: Sequence[int], instance: Instance) -> int:
    return sum(instance.args["distances"][a][b] for a, b in pairwise(stops))


def _nearest_neighbour(instance: Instance, _: object) -> int:
    tour, left = [0], list(range(1, _size(instance)))
    while left:
        tour.append(min(left, key=instance.args["distances"][tour[-1]].__getitem__))
        left.remove(tour[-1])
    return _length([*tour, 0], instance)


def _open_path(instance: Instance, _: object) -> int | None:
    if _size(instance) > 8:
        return None
    return min(_length((0, *rest), instance) for rest in permutations(range(1, _size(instance))))


def _lists(table: Sequence[Sequence[int]]) -> list[list[int]]:
    return list(map(list, table))


def _dicts(table: Sequence[Sequence[int]]) -> dict[int, dict[int, int]]:
    return {city: dict(enumerate(row)) for city, row in enumerate(table)}


def _points_by_city(instance: Instance) -> dict[int, tuple[float, float]]:
    return dict(enumerate(_points(instance)))


_ONE_WAY = (
    _instance([[0, 1, 5], [5, 0, 1], [1, 5, 0]]),
    _instance([[0, 5, 1], [1, 0, 5], [5, 1, 0]]),
)

ANSWERS = Answers(
    forms=(
        argument("distances", "a matrix of distances", f"{_MATRIX}|cities", _lists),
        Form("n", "the number of cities", rf"{COUNT_NAMES}|v", _size),
        Form("start", "city 0", "s|start(city|node)?|source|home", lambda _: 0),
        Form("distances", "(x, y) points", _POINTS, _points, slack=_size),
        Form("distances", "a dict of (x, y) points", _POINTS, _points_by_city, slack=_size),
        argument("distances", "a NumPy array of distances", f"{_MATRIX}|cities", as_array),
        argument("distances", "a dict of dicts of distances", _MATRIX, _dicts),
    ),
    shapes=(
        *cycle_shapes("cities"),
        AnswerShape("the cities after city 0", lambda value, _: (0, *integers(value))),
        AnswerShape("each city's successor", lambda value, _: followed(value)),
        AnswerShape("the points in order", partial(_by_points, closed=False)),
        AnswerShape("the points in order, back to the start", partial(_by_points, closed=True)),
    ),
    sizes=range(3, 9),
    needs=lambda _: {"distances"},
    text=lambda instance: lines(_size(instance), *instance.args["distances"]),
    size=_size,
    samples=Samples(_draw, _smaller, {"distances that differ by direction": _ONE_WAY}, each=16),
    mistakes={
        "every answer is the nearest-neighbour tour's": _nearest_neighbour,
        "every answer is the shortest path's, without the leg back to the start": _open_path,
    },
)
