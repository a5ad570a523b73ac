"""What the tests of several problems ask in the same way."""

from itertools import combinations, compress

from hypothesis import strategies as st

from cpcompare.core.selection import select
from cpcompare.problems import load
from tests.support.solving import nodes, solutions, solver_names

STYLES = ("recursive", "stack", "template")
JUNK = st.one_of(st.integers(-2, 9), st.sampled_from([None, "1", 1.0, True, (), [], 10**40]))


@st.composite
def graphs(draw, most):
    n = draw(st.integers(0, most))
    pairs = list(combinations(range(n), 2))
    present = draw(st.lists(st.sampled_from([1, 1, 0]), min_size=len(pairs), max_size=len(pairs)))
    return {"n": n, "edges": tuple(compress(pairs, present))}


def instance_of(problem, mode=None, **options):
    [instance] = select(load(problem), options, mode).instances
    return instance


def assert_styles_alike(problem, mode, **args):
    """The three styles give the same solutions in the same order, from as many nodes."""
    recursive, stack, template = (
        (solutions(problem, style, mode, **args), nodes(problem, style, mode, **args))
        for style in STYLES
    )
    assert recursive == stack == template


def assert_all_find(problem, expected, **args):
    """Every solver counts exactly the expected solutions, and its first is one of them."""
    for solver in solver_names(problem, "count"):
        found = solutions(problem, solver, "count", **args)
        if isinstance(found, int):
            assert found == len(expected), solver
        else:
            assert sorted(found) == sorted(expected), solver
    for solver in solver_names(problem, "first"):
        found = solutions(problem, solver, "first", **args)
        assert len(found) == min(1, len(expected)), solver
        assert set(found) <= set(expected), solver
    assert_styles_alike(problem, "count", **args)
