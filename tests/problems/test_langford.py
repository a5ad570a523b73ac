from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cpcompare.problems.langford import PROBLEM
from tests.support.problem_checks import JUNK, assert_all_find, instance_of
from tests.support.solving import solutions, solver_names


def brute_force(n):
    found = []
    for starts in product(*(range(2 * n - k - 1) for k in range(1, n + 1))):
        at = {slot: k for k, start in enumerate(starts, 1) for slot in (start, start + k + 1)}
        if len(at) == 2 * n and at[0] < at[2 * n - 1]:
            found.append(tuple(at[slot] for slot in range(2 * n)))
    return found


@pytest.mark.parametrize("n", range(1, 7))  # with n=1, the pair's domain is empty
def test_every_solver_equals_brute_force(n):
    assert_all_find("langford", brute_force(n), n=n)


@pytest.mark.parametrize(("n", "count"), [(7, 26), (8, 150)])
def test_every_solver_finds_the_published_number_of_valid_sequences(n, count):
    instance = instance_of("langford", n=n)
    found = set(solutions("langford", "recursive", "count", n=n))
    assert len(found) == instance.published.value == count
    assert {PROBLEM.check(sequence, instance) for sequence in found} == {None}
    assert_all_find("langford", found, n=n)


def test_first_reaches_sizes_that_cannot_be_counted():
    instance = instance_of("langford", n=16)
    for solver in set(solver_names("langford", "first")) - {"bfs"}:
        [sequence] = solutions("langford", solver, "first", n=16)
        assert PROBLEM.check(sequence, instance) is None, solver


def test_past_the_published_counts_only_parity_is_known():
    assert instance_of("langford", n=33).published.value == 0
    assert instance_of("langford", n=35).published is None


@pytest.mark.parametrize(
    ("sequence", "rule"),
    [
        ((2, 3, 1, 2, 1), "5 numbers, not 6"),
        ((2, 3, 1, 2, 1, 4), "holds 4"),
        ((2, 3, 1, 2, 1, 1), "number of 1s is 3"),
        ((1, 2, 1, 3, 2, 3), "between the two 3s is 1, not 3"),
        ((3, 1, 2, 1, 3, 2), "reversed"),
    ],
)
def test_checker_names_the_broken_rule(sequence, rule):
    assert rule in PROBLEM.check(sequence, instance_of("langford", n=3))


@given(st.tuples(*[JUNK] * 4))
def test_checker_takes_any_tuple(junk):
    assert PROBLEM.check(junk, instance_of("langford", n=2))


def test_drawing_joins_each_pair():
    assert PROBLEM.draw((2, 3, 1, 2, 1, 3), instance_of("langford", n=3)).splitlines() == [
        "2 3 1 2 1 3",
        "    1---1",
        "2-----2",
        "  3-------3",
    ]
