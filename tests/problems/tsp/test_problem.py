import json
import math
from itertools import pairwise, permutations

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from cpcompare.core.errors import InputError
from cpcompare.handwritten.tsp_bound import SpanningBound
from cpcompare.problems.tsp import PROBLEM
from tests.support.optimising import (
    STYLES,
    assert_all_reach,
    assert_styles_search_alike,
    instance_of,
)
from tests.support.solving import nodes, solutions


@st.composite
def matrices(draw, distance):
    n, symmetric = draw(st.integers(1, 6)), draw(st.booleans())
    arcs = {arc: draw(distance) for arc in permutations(range(n), 2)}
    arcs |= {(a, b): arcs[b, a] for a, b in arcs if symmetric and a > b}
    return tuple(tuple(arcs.get((a, b), 0) for b in range(n)) for a in range(n))


def shortest(distances, start, through):
    return min(
        sum(distances[a][b] for a, b in pairwise((start, *order, 0)))
        for order in permutations(through)
    )


def assert_solved(distances, optimum=None, solvers=None):
    cities = range(len(distances))
    optimum = shortest(distances, 0, cities[1:]) if optimum is None else optimum
    assert_all_reach("tsp", optimum, {"distances": distances}, {"names": cities}, solvers)


@given(matrices(st.integers(0, 30)))
@example(((0,),))  # CP-SAT's circuit raises with no arcs
@example(((0, 3), (4, 0)))
@example(((0, 0, 0),) * 3)
def test_every_solver_equals_brute_force(distances):
    assert_solved(distances)


@given(matrices(st.integers(0, 9)))
@example(((0, 0, 0, 2), (7, 0, 4, 5), (6, 5, 0, 4), (4, 4, 7, 0)))  # inside CP-SAT's default gap
def test_distances_that_floats_cannot_tell_apart_stay_exact(small):
    assert_solved([[cell and 2**54 + cell for cell in row] for row in small])


@given(matrices(st.integers(0, 30)))
def test_the_three_styles_search_the_same_tree(distances):
    assert_styles_search_alike("tsp", {"distances": distances})


@given(matrices(st.integers(0, 1000)))
def test_the_bound_never_exceeds_the_rest_of_a_tour(distances):
    bound, cities = SpanningBound(distances), range(len(distances))
    for unvisited in range(0, 1 << len(cities), 2):
        through = [city for city in cities if unvisited >> city & 1]
        for last in set(cities) - set(through):
            assert bound.rest(last, unvisited) <= shortest(distances, last, through)


def test_twenty_cities_need_few_nodes():
    distances = instance_of("tsp", n=20).args["distances"]
    tour = solutions("tsp", "cpsat", "best", distances=distances)[-1]
    optimum = sum(distances[a][b] for a, b in pairwise((*tour, 0)))
    assert_solved(distances, optimum, (*STYLES, "best-first"))
    assert_styles_search_alike("tsp", {"distances": distances})
    assert nodes("tsp", "recursive", "best", distances=distances) < 10_000


def test_solvers_decline_what_is_past_their_limits():
    with pytest.raises(NotImplementedError, match="at most 21"):
        solutions("tsp", "dp", "best", **instance_of("tsp", n=22).args)
    with pytest.raises(NotImplementedError, match=r"2\^60"):
        solutions("tsp", "cpsat", "best", distances=((0, 2**60), (1, 0)))


def test_a_seed_gives_the_same_cities_on_every_python():
    # Random(0).random() begins 0.8444, 0.7579, 0.4205, 0.2589.
    assert instance_of("tsp", n=2).view["points"] == ((844, 757), (420, 258))
    other = instance_of("tsp", n=9, seed=5)
    points = other.view["points"]
    rounded = tuple(tuple(round(math.dist(p, q)) for q in points) for p in points)
    assert other.args["distances"] == rounded
    assert instance_of("tsp", **other.options) == other != instance_of("tsp", n=9)


@pytest.fixture
def towns(tmp_path):
    path = tmp_path / "towns.csv"
    path.write_text("name,x,y\nAsh,0,0\nElm,8,0\nOak,8,1.5\nYew,0,1.5\n")
    return path


def test_a_tour_is_drawn_with_the_users_names_and_units(towns):
    instance = instance_of("tsp", input=towns)
    lines = PROBLEM.draw((0, 1, 2, 3), instance).splitlines()
    assert lines[0] == "oYew" + "." * 60 + "oOak"
    assert lines[-4:] == [
        "oAsh" + "." * 60 + "oElm",
        "",
        "Ash -> Elm -> Oak -> Yew -> Ash",
        "length 19",
    ]
    assert PROBLEM.styles["cities"]((0, 3, 2, 1), instance) == "Ash Yew Oak Elm"


def test_a_single_city_can_be_drawn():
    assert PROBLEM.draw((0,), instance_of("tsp", n=1)).endswith("0 -> 0\nlength 0")


@pytest.mark.parametrize(
    ("solution", "rule"),
    [
        ((), "city Ash is never visited"),
        ((0, 1, 3), "city Oak is never visited"),
        ((0, 1, 2, 3, 0), "city Ash is listed twice"),
        ((1, 2, 3, 0), "the tour starts at city Elm, not Ash"),
        ((0, 1, 2, -1), "-1 is not a city: a solution numbers them from 0 to 3"),
        ((0, [1]), "[1] is not a city: a solution numbers them from 0 to 3"),
    ],
)
def test_the_checker_names_the_broken_rule(towns, solution, rule):
    assert PROBLEM.check(solution, instance_of("tsp", input=towns)) == rule


def test_a_size_and_a_file_together_are_refused(towns):
    with pytest.raises(InputError, match="not both"):
        instance_of("tsp", n=4, input=towns)


def test_public_files_are_known_and_solved_to_their_optima(shared):
    folder = shared / "data" / "files"
    listed = json.loads((folder / "index.json").read_text())
    cases = [entry for entry in listed if entry["file"].endswith("tsp")]
    assert cases
    for case in cases:
        instance, optimum = (
            instance_of("tsp", input=folder / case["file"]),
            case["answer"]["optimum"],
        )
        assert instance.published.value == optimum
        small = len(instance.args["distances"]) < 30
        assert_solved(instance.args["distances"], optimum, ("cpsat", "stack")[: 1 + small])


def test_an_edited_file_inherits_no_optimum(shared, tmp_path):
    edited = tmp_path / "gr17.tsp"
    edited.write_text((shared / "data/files/tsp/gr17.tsp").read_text().replace("633", "634"))
    assert instance_of("tsp", input=edited).published is None
