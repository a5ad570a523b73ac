import json
from decimal import Decimal
from itertools import compress, product

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from cpcompare.core.errors import InputError
from cpcompare.core.values import unscaled
from cpcompare.handwritten.knapsack import Knapsack
from cpcompare.problems.knapsack import PROBLEM
from tests.support.optimising import (
    STYLES,
    assert_all_reach,
    assert_styles_search_alike,
    instance_of,
)
from tests.support.solving import nodes, solutions


def knapsack(items, capacity):
    values, weights = tuple(v for v, _ in items), tuple(w for _, w in items)
    return {"values": values, "weights": weights, "capacity": capacity}


def brute_force(values, weights, capacity):
    return max(
        sum(compress(values, flags))
        for flags in product((0, 1), repeat=len(values))
        if sum(compress(weights, flags)) <= capacity
    )


def knapsacks(number, capacity):
    return st.builds(knapsack, st.lists(st.tuples(number, number), max_size=8), capacity)


SMALL = knapsacks(st.integers(0, 12), st.integers(0, 40))
HUGE = knapsacks(st.integers(2**55, 2**55 + 9), st.integers(0, 8).map(lambda k: k * (2**55 + 5)))


@given(SMALL)
@example(knapsack([], 0))
@example(knapsack([(5, 3)], 2))  # python-constraint's sums raise on a single variable
@example(knapsack([(5, 3)], 3))
@example(knapsack([(0, 0), (4, 0), (0, 2), (3, 1)], 0))
@example(knapsack([(1, 1), (2, 2)], 10**30))  # a capacity that CP-SAT could not hold
def test_every_solver_equals_brute_force(args):
    assert_all_reach("knapsack", brute_force(**args), args)


@given(HUGE)
@example(knapsack([(2**55 + 5, 3), (2**55 + 7, 7)], 7))  # inside CP-SAT's default gap
def test_values_that_floats_cannot_tell_apart_stay_exact(args):
    assert_all_reach("knapsack", brute_force(**args), args)


@given(SMALL)
def test_the_three_styles_search_the_same_tree(args):
    assert_styles_search_alike("knapsack", args)


def test_the_bound_is_the_fractional_optimum_rounded_down():
    tree = Knapsack(values=(120, 60, 100), weights=(30, 10, 20), capacity=50)
    assert (tree.bound(), tree.variable()) == (-(60 + 100 + 80), 1)
    tree.choose(0)
    assert (tree.bound(), tree.variable()) == (-(100 + 120), 2)
    assert Knapsack((10,), (3,), 2).bound() == -6


def test_items_whose_densities_barely_differ_are_ranked_exactly():
    big = 10**17
    assert Knapsack((big + 2, big + 1), (big + 1, big), 0).variable() == 1


def test_a_hundred_items_need_few_nodes():
    args = instance_of("knapsack", n=100).args
    [packed] = solutions("knapsack", "dp", "best", **args)
    optimum = sum(compress(args["values"], packed))
    assert_all_reach("knapsack", optimum, args, solvers=(*STYLES, "best-first", "cpsat"))
    assert nodes("knapsack", "recursive", "best", **args) < 10_000


def test_dp_takes_a_capacity_that_no_table_could_hold():
    args = knapsack([(7, 6 * 10**14), (5, 5 * 10**14), (5, 5 * 10**14)], 10**15)
    assert solutions("knapsack", "dp", "best", **args) == [(0, 1, 1)]


@pytest.mark.parametrize("item", [(2**60, 1), (1, 2**60)])
def test_cpsat_declines_sums_that_could_wrap(item):
    with pytest.raises(NotImplementedError, match=r"2\^60"):
        solutions("knapsack", "cpsat", "best", **knapsack([item], 1))


def test_a_seed_gives_the_same_items_on_every_python():
    # Random(0).random() begins 0.8444, 0.7579, 0.4205, 0.2589.
    instance = instance_of("knapsack", n=2)
    assert instance.args == knapsack([(845, 758), (421, 259)], 508)
    other = instance_of("knapsack", n=2, seed=5)
    assert other.args != instance.args
    assert instance_of("knapsack", **other.options) == other


@pytest.fixture
def picnic(tmp_path):
    path = tmp_path / "picnic.csv"
    path.write_text("capacity,0.3\nname,value,weight\ntea,1.5,0.1\npie,2.25,0.2\nrug,3,0.25\n")
    return path


def test_decimals_add_exactly_and_are_drawn_as_written(picnic):
    instance = instance_of("knapsack", input=picnic)
    best = solutions("knapsack", "recursive", "best", **instance.args)[-1]
    assert unscaled(PROBLEM.objective(best, instance), instance.decimals) == Decimal("3.75")
    assert PROBLEM.draw(best, instance).splitlines() == [
        "item      value  weight",
        "tea         1.5     0.1",
        "pie        2.25     0.2",
        "total      3.75     0.3",
        "capacity            0.3",
    ]
    assert PROBLEM.styles["flags"](best, instance) == "1 1 0"


@pytest.mark.parametrize(
    ("solution", "rule"),
    [
        ((), "it has 0 flags, not one for each of the 3 items"),
        ((0, 2, 0), "the flag of item pie is 2, not 0 or 1"),
        ((0, 0, [1]), "the flag of item rug is [1], not 0 or 1"),
        ((1, 0, 1), "the items weigh 0.35, over the capacity of 0.3"),
    ],
)
def test_the_checker_names_the_broken_rule(picnic, solution, rule):
    assert PROBLEM.check(solution, instance_of("knapsack", input=picnic)) == rule


def test_a_size_and_a_file_together_are_refused(picnic):
    with pytest.raises(InputError, match="not both"):
        instance_of("knapsack", n=0, input=picnic)


def test_public_files_are_solved_to_their_optima(shared):
    folder = shared / "data" / "files"
    listed = json.loads((folder / "index.json").read_text(), parse_float=Decimal)
    cases = [entry for entry in listed if "capacity" in entry["answer"]]
    assert cases
    for case in cases:
        instance = instance_of("knapsack", input=folder / case["file"])
        optimum = case["answer"]["optimum"] * 10**instance.decimals
        assert_all_reach("knapsack", optimum, instance.args, solvers=("dp", "cpsat"))


def test_an_optimum_in_the_file_is_the_published_value(shared):
    instance = instance_of("knapsack", input=shared / "data/files/knapsack/kreher_stinson_24.in")
    assert (instance.published.value, instance.published.source) == (13549094, "the file")


def test_breadth_first_cuts_by_its_dive():
    args = instance_of("knapsack", n=40).args
    assert nodes("knapsack", "bfs", "best", **args) < 10_000  # of some 2**40 without cuts
