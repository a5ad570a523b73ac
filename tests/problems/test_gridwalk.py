from itertools import accumulate, product

import pytest

from cpcompare.core.selection import select
from cpcompare.problems import load
from tests.support.solving import nodes, solutions, solver_names

PUBLISHED = {
    "ENW": [1, 3, 7, 17, 41, 99, 239],  # OEIS A078057
    "ENSW": [1, 4, 12, 36, 100, 284],  # OEIS A001411
}
WALK = load("gridwalk")


def brute_force(n, moves):
    steps = [step for step, letter in enumerate("ENSW") if letter in moves]
    shifts = (1, 1j, -1j, -1)
    return [
        walk
        for walk in product(steps, repeat=n)
        if len(set(accumulate((shifts[step] for step in walk), initial=0))) == n + 1
    ]


@pytest.mark.parametrize("moves", PUBLISHED)
@pytest.mark.parametrize("solver", solver_names("gridwalk", "count"))
def test_every_solver_finds_the_published_walks(solver, moves):
    if solver == "recurrence" and moves == "ENSW":
        with pytest.raises(NotImplementedError, match="three directions"):
            solutions("gridwalk", solver, "count", n=3, moves=moves)
        return
    for n, count in enumerate(PUBLISHED[moves]):
        found, walks = (
            solutions("gridwalk", solver, "count", n=n, moves=moves),
            brute_force(n, moves),
        )
        assert len(walks) == count
        assert found == count if isinstance(found, int) else sorted(found) == walks


@pytest.mark.parametrize("moves", ["N", "EW", "EN", "NSW", "ENSW"])
@pytest.mark.parametrize("solver", ["recursive", "stack", "template", "bfs"])
def test_the_styles_search_one_tree_in_lexicographic_order(solver, moves):
    assert solutions("gridwalk", solver, "count", n=5, moves=moves) == brute_force(5, moves)
    shorter_walks = sum(len(brute_force(n, moves)) for n in range(6))
    assert nodes("gridwalk", solver, "count", n=5, moves=moves) == shorter_walks


def test_the_recurrence_is_exact_at_any_size():
    assert solutions("gridwalk", "recurrence", "count", n=20, moves="ENW") == 54_608_393
    a, b = 1, 0  # a + b sqrt(2) = (1 + sqrt(2)) ** 100_001, by repeated squaring
    for bit in bin(100_001)[2:]:
        a, b = a * a + 2 * b * b, 2 * a * b
        if bit == "1":
            a, b = a + 2 * b, a + b
    assert solutions("gridwalk", "recurrence", "count", n=100_000, moves="ENW") == a


def test_the_stack_needs_no_recursion():
    assert solutions("gridwalk", "stack", "first", n=20_000, moves="ENW") == [(0,) * 20_000]


def test_the_checker_passes_exactly_the_walks():
    for moves in ("ENW", "ENSW"):
        [instance] = select(WALK, {"n": 5, "moves": moves}).instances
        passed = [w for w in product(range(-1, 5), repeat=5) if WALK.check(w, instance) is None]
        assert passed == brute_force(5, moves)
        assert WALK.check((0,), instance) == "it has 1 steps, not 5"
