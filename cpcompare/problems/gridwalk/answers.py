"""Walks as people write them. Any axis may point north, so long as it always does."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import Any

from cpcompare.core.values import Instance, Solution
from cpcompare.problems.common.answer_shapes import integers, items, pairs
from cpcompare.problems.common.answers import Answers, AnswerShape, Broken, Unreadable, argument
from cpcompare.problems.gridwalk import COMPASS, FOUR_WAYS, points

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


def _moves(value: Any, _: Instance, axes: str) -> Solution:
    moves = pairs(value)
    for number, move in enumerate(moves, 1):
        if move not in _AXES[axes]:
            raise Broken(f"step {number} moves by {move}, not to a neighbouring square")
    return tuple(map(_AXES[axes].index, moves))


def _points(
    value: Any, instance: Instance, axes: str, start: Sequence[tuple[int, int]]
) -> Solution:
    squares = [*start, *pairs(value)]
    return _moves(tuple((c - a, d - b) for (a, b), (c, d) in pairwise(squares)), instance, axes)


def _shapes() -> Iterator[AnswerShape]:
    yield AnswerShape("directions", _directions)
    for axes in _AXES:
        yield AnswerShape(f"points {axes}", partial(_points, axes=axes, start=()))
        yield AnswerShape(
            f"points {axes} after the start", partial(_points, axes=axes, start=((0, 0),))
        )
        yield AnswerShape(f"moves {axes}", partial(_moves, axes=axes))
    yield AnswerShape("steps as places in ENSW", lambda value, _: integers(value))


def _violations(solution: Solution, instance: Instance) -> set[str]:
    visits = Counter(points(solution) if set(solution) <= {0, 1, 2, 3} else ())
    cause = "the only square ever revisited is the start"
    return {"" if any(square) else cause for square, times in visits.items() if times > 1}


ANSWERS = Answers(
    forms=(
        argument("n", "n", r"n|k|size|length|(n|num|numberof)?steps(left)?|remaining"),
        argument("moves", "the directions, as letters", "moves|directions|dirs", str),
    ),
    shapes=tuple(_shapes()),
    sizes=range(1, 9),
    spell=lambda steps, _: "".join(COMPASS[step] for step in steps),
    violations=_violations,
    traits={
        f"has a step to the {words.split()[1]}": partial(lambda step, walk, _: step in walk, step)
        for step, words in enumerate(_WORDS)
    },
    mistakes={
        "the count is that of all walks, as if no square were ever refused": lambda instance, _: (
            len(instance.args["moves"]) ** instance.args["n"]
        ),
        "the count is that of walks in all four directions: see --moves": lambda instance, _: dict(
            enumerate(FOUR_WAYS[1:], 1)
        ).get(instance.args["n"]),
    },
)
