"""Walks as people write them. Any axis may point north, so long as it always does."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from typing import Any

from cpcompare.core.problem import Instance
from cpcompare.core.solutions import Solution
from cpcompare.problems.common.answer_shapes import integers, items, pairs
from cpcompare.problems.common.answers import Answers, Broken, Shape, Unreadable, argument

_WORDS = ("e east r right", "n north u up", "s south d down", "w west l left")
_STEPS = {word: step for step, words in enumerate(_WORDS) for word in words.split()}
_AXES = {  # the moves east, north, south and west
    "(x, y)": ((1, 0), (0, 1), (0, -1), (-1, 0)),
    "(row, column)": ((0, 1), (-1, 0), (1, 0), (0, -1)),
    "(north, east)": ((0, 1), (1, 0), (-1, 0), (0, -1)),
    "(east, south)": ((1, 0), (0, -1), (0, 1), (-1, 0)),
}


def _directions(value: Any, _: Instance) -> Solution:
    if isinstance(value, str):
        words = tuple(re.findall(r"[^\s,>-]+", value))
        value = words if len(words) != 1 or value.lower() in _STEPS else tuple(words[0])
    try:
        return tuple(_STEPS[str(word).lower()] for word in items(value))
    except KeyError:
        raise Unreadable from None


def _steps(moves: list[tuple[int, int]], axes: str) -> Solution:
    for number, move in enumerate(moves, 1):
        if move not in _AXES[axes]:
            raise Broken(f"step {number} moves by {move}, not to a neighbouring square")
    return tuple(map(_AXES[axes].index, moves))


def _points(value: Any, _: Instance, axes: str, start: tuple[tuple[int, int], ...]) -> Solution:
    squares = [*start, *pairs(value)]
    return _steps([(c - a, d - b) for (a, b), (c, d) in pairwise(squares)], axes)


def _moves(value: Any, _: Instance, axes: str) -> Solution:
    return _steps(pairs(value), axes)


def _shapes() -> Iterator[Shape]:
    yield Shape("directions", _directions)
    for axes in _AXES:
        yield Shape(f"points {axes}", partial(_points, axes=axes, start=()))
        yield Shape(f"points {axes} after the start", partial(_points, axes=axes, start=((0, 0),)))
        yield Shape(f"moves {axes}", partial(_moves, axes=axes))
    yield Shape("steps as places in ENSW", lambda value, _: integers(value))


def _violations(solution: Solution, instance: Instance) -> set[str]:
    x = y = 0
    seen, broken = {(x, y)}, set()
    for step in solution if set(solution) <= {0, 1, 2, 3} else ():
        dx, dy = _AXES["(x, y)"][step]
        if (square := (x := x + dx, y := y + dy)) in seen:
            broken.add("" if any(square) else "the only square ever revisited is the start")
        seen.add(square)
    return broken


ANSWERS = Answers(
    forms=(
        argument("n", "n", r"n|k|size|length|(n|num|numberof)?steps(left)?|remaining"),
        argument("moves", "the directions, as letters", "moves|directions|dirs", str),
    ),
    shapes=tuple(_shapes()),
    sizes=range(1, 9),
    spell=lambda steps, _: "".join("ENSW"[step] for step in steps),
    violations=_violations,
    traits={
        f"has a step to the {_WORDS[step].split()[1]}": partial(lambda k, s, _: k in s, step)
        for step in range(4)
    },
    mistakes={
        "the count is that of all walks, as if no square were ever refused": lambda one, _: (
            len(one.args["moves"]) ** one.args["n"]
        ),
        "the count is that of walks in all four directions: see --moves": lambda one, _: {
            1: 4,
            2: 12,
            3: 36,
            4: 100,
            5: 284,
            6: 780,
            7: 2172,
            8: 5916,
        }.get(one.args["n"]),
    },
)
