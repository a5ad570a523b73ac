import pytest
from hypothesis import given
from hypothesis import strategies as st

from cpcompare.handwritten.queens_local import local_search


def is_solution(columns, n):
    rising = {row + column for row, column in enumerate(columns)}
    falling = {row - column for row, column in enumerate(columns)}
    return sorted(columns) == list(range(n)) and len(rising) == len(falling) == n


@pytest.mark.parametrize("n", [1, *range(4, 41), 50_000])
def test_solves_every_size_that_has_a_solution(n):
    (solution,) = local_search(n, seed=0)
    assert is_solution(solution, n)


@given(st.sampled_from([4, 6, 10, 25]), st.integers())
def test_solves_the_hardest_sizes_from_any_seed(n, seed):
    (solution,) = local_search(n, seed)
    assert is_solution(solution, n)


@pytest.mark.parametrize("n", [2, 3])
def test_gives_up_where_there_is_no_solution(n):
    assert list(local_search(n, seed=0)) == []


def test_the_seed_decides_the_solution():
    assert list(local_search(50, 1)) == list(local_search(50, 1)) != list(local_search(50, 2))


def test_steps_grow_like_n_and_counting_them_changes_nothing():
    n, steps = 10_000, []
    assert list(local_search(n, 3, lambda: steps.append(None))) == list(local_search(n, 3))
    assert n < len(steps) < 2 * n
