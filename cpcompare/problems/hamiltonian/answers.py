"""Hamiltonian cycles as people write them: from any vertex, in either direction."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise
from random import Random

from cpcompare.core.values import Instance, Mode, Solution
from cpcompare.problems.common import graph_answers as graphs
from cpcompare.problems.common.answer_shapes import cycle_shapes, followed
from cpcompare.problems.common.answers import Answers, AnswerShape, Form, Samples


def _draw(random: Random, n: int, _: Mode) -> Instance:
    return graphs.graph_instance(n, graphs.random_edges(random, n, random.uniform(0.5, 0.9)))


def _smaller(instance: Instance) -> Iterator[Instance]:
    return (graphs.graph_instance(*graph) for graph in graphs.smaller_graphs(instance, 3))


def _directed(cycle: Solution) -> Solution:
    return min(cycle, cycle[:1] + cycle[:0:-1])


def _violations(solution: Solution, instance: Instance) -> set[str]:
    if sorted(solution) != list(range(instance.args["n"])):
        return set()
    steps = [tuple(sorted(step)) for step in pairwise((*solution, solution[0]))]
    absent = [step for step in steps if step not in instance.args["edges"]]
    closing = len(absent) == 1 and 0 in absent[0]
    return {"only an edge back to the start is ever lacking: these are paths" if closing else ""}


ANSWERS = Answers(
    forms=(*graphs.GRAPH_FORMS, Form("start", "vertex 0", "start(vertex|node)?", lambda _: 0)),
    shapes=(
        *cycle_shapes("vertices", _directed),
        AnswerShape("each vertex's successor", lambda value, _: _directed(followed(value))),
    ),
    sizes=range(3, 8),
    needs=lambda _: {"n", "edges"},
    text=graphs.graph_text,
    layouts={
        "with vertices from 1": partial(graphs.graph_text, base=1),
        "as n and an adjacency matrix": graphs.matrix_text,
    },
    samples=Samples(_draw, _smaller),
    violations=_violations,
    mistakes={
        "it gives exactly twice as many, and a cycle's two directions count as one": (
            lambda _, right: 2 * right
        ),
        "it gives each cycle from every start and in both directions, which all count as one": (
            lambda instance, right: 2 * instance.args["n"] * right
        ),
    },
)
