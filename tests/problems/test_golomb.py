import json
from itertools import combinations, count

import pytest

from cpcompare.handwritten.golomb import Golomb
from cpcompare.problems.golomb import PROBLEM
from tests.support.optimising import (
    STYLES,
    assert_all_reach,
    assert_styles_search_alike,
    instance_of,
)


def brute_force(n):
    for length in count():
        for others in combinations(range(1, length + 1), n - 1):
            distances = [b - a for a, b in combinations((0, *others), 2)]
            if len(set(distances)) == len(distances):
                return length
    raise AssertionError


@pytest.mark.parametrize("n", range(1, 7))
def test_every_solver_equals_brute_force(n):
    assert_all_reach("golomb", brute_force(n), {"n": n})


def test_eight_marks_need_a_length_of_34():
    assert instance_of("golomb", n=8).published.value == 34
    assert_all_reach("golomb", 34, {"n": 8}, solvers=(*STYLES, "cpsat", "cpsat-tuned"))


@pytest.mark.parametrize("n", range(1, 8))
def test_the_three_styles_search_the_same_tree(n):
    assert_styles_search_alike("golomb", {"n": n})


def test_the_bound_adds_the_smallest_unused_distances():
    tree = Golomb(5)
    tree.move_to([1, 4])  # which measures 1, 3 and 4
    assert (tree.bound(), tree.variable()) == (4 + 2 + 5, 3)


@pytest.mark.parametrize(
    ("solution", "rule"),
    [
        ((), "it has 0 marks, not 4"),
        ((0, 1, "4", 6), "the mark '4' is not a whole number"),
        ((1, 2, 5, 7), "the first mark is at 1, not 0"),
        ((0, 4, 1, 6), "the marks do not ascend: 1 follows 4"),
        ((0, 1, 3, 4), "the marks 0 and 3 are 3 apart, and so are 1 and 4"),
        ((0, 1, 4, 6), None),
    ],
)
def test_the_checker_names_the_broken_rule(solution, rule):
    assert PROBLEM.check(solution, instance_of("golomb", n=4)) == rule


def test_a_ruler_is_drawn_to_scale():
    assert PROBLEM.draw((0, 1, 4, 6), instance_of("golomb", n=4)).splitlines() == [
        "|--|--------|-----|",
        "marks   0 1 4 6",
        "gaps    1 3 2",
        "length  6",
    ]


def test_published_lengths_are_those_of_the_oeis(shared):
    lengths = json.loads((shared / "data/published.json").read_text())["golomb_length"]["values"]
    assert {n: instance_of("golomb", n=n).published.value for n in lengths} == lengths
    assert instance_of("golomb", n=1).published is instance_of("golomb", n=29).published is None
