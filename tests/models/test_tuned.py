"""The tuned models of queens and the grid walk. The others are among their problems' solvers."""

from itertools import accumulate, combinations, permutations, product

import pytest

from cpcompare.core.values import Instance
from cpcompare.problems import load
from tests.support.solving import solutions

pytestmark = pytest.mark.parametrize("solver", ["cpsat-tuned", "python-constraint-tuned"])


@pytest.mark.parametrize("n", range(1, 9))
def test_mirroring_gives_every_board_exactly_once(solver, n):
    boards = [
        columns
        for columns in permutations(range(n))
        if all(abs(columns[a] - columns[b]) != b - a for a, b in combinations(range(n), 2))
    ]
    assert sorted(solutions("queens", solver, "count", n=n)) == boards


@pytest.mark.parametrize("n", [1, 2, 3, 4, 5, 16, 17, 20, 21, 50])
def test_a_first_board_is_valid_in_either_order_of_search(solver, n):
    found = solutions("queens", solver, "first", n=n)
    faults = [load("queens").check(board, Instance("", {}, {"n": n})) for board in found]
    assert faults == ([] if n in (2, 3) else [None])


@pytest.mark.parametrize("moves", ["E", "NS", "EN", "ENW", "NSW", "ENSW"])
@pytest.mark.parametrize("n", [0, 1, 2, 6])
def test_the_walks_are_those_that_never_meet_themselves(solver, n, moves):
    shifts = (1, 1j, -1j, -1)
    walks = [
        steps
        for steps in product(map("ENSW".index, moves), repeat=n)
        if len({0, *accumulate(shifts[step] for step in steps)}) == n + 1
    ]
    assert sorted(solutions("gridwalk", solver, "count", n=n, moves=moves)) == walks
