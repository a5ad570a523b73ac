"""Golomb rulers as people write them."""

from itertools import accumulate, combinations, count

from cpcompare.core.values import Instance
from cpcompare.problems.common.answer_shapes import integers
from cpcompare.problems.common.answers import Answers, AnswerShape, argument


def _greedy(instance: Instance, _: object) -> int:
    marks = [0]
    while len(marks) < instance.args["n"]:
        used = {b - a for a, b in combinations(marks, 2)}
        marks.append(next(b for b in count(marks[-1] + 1) if used.isdisjoint(b - a for a in marks)))
    return marks[-1]


ANSWERS = Answers(
    forms=(argument("n", "n", r"n|m|k|size|order|(n|num|numberof)?marks"),),
    shapes=(
        AnswerShape("the marks", lambda value, _: tuple(sorted(integers(value)))),
        AnswerShape("the marks, from 1", lambda value, _: tuple(sorted(integers(value, 1)))),
        AnswerShape("the gaps", lambda value, _: (0, *accumulate(integers(value)))),
    ),
    sizes=range(2, 8),
    mistakes={"every length is the greedy ruler's, as if it kept the first ruler found": _greedy},
)
