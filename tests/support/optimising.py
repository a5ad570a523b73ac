"""What the tests of every optimising problem ask of its solvers."""

from itertools import pairwise

from cpcompare.core.selection import select
from cpcompare.core.values import Instance
from cpcompare.problems import load
from tests.support.solving import nodes, solutions, solver_names

STYLES = ("recursive", "stack", "template")


def instance_of(name, **options):
    [instance] = select(load(name), options).instances
    return instance


def assert_all_reach(name, optimum, args, view=None, solvers=None):
    """Each solver's stream is valid, improves strictly, and ends at the optimum."""
    problem, instance = load(name), Instance("", {}, args, view or {})
    for solver in solvers or solver_names(name, "best"):
        stream = solutions(name, solver, "best", **args)
        assert [problem.check(found, instance) for found in stream] == [None] * len(stream), solver
        scores = [problem.objective(found, instance) for found in stream]
        assert all(a < b if problem.maximize else a > b for a, b in pairwise(scores)), solver
        assert scores[-1] == optimum, solver


def assert_styles_search_alike(name, args):
    first, *others = (
        (solutions(name, style, "best", **args), nodes(name, style, "best", **args))
        for style in STYLES
    )
    assert others == [first, first]
