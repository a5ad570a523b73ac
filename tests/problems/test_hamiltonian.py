from itertools import combinations, pairwise, permutations

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from cpcompare.core.errors import InputError
from cpcompare.problems.hamiltonian import PROBLEM
from tests.support.problem_checks import JUNK, assert_all_find, graphs, instance_of
from tests.support.solving import solutions


def brute_force(n, edges):
    joined = {*edges, *((b, a) for a, b in edges)}
    return [
        (0, *rest)
        for rest in permutations(range(1, n))
        if n >= 3 and rest[0] < rest[-1] and joined.issuperset(pairwise((0, *rest, 0)))
    ]


@given(graphs(7))
@example({"n": 0, "edges": ()})
@example({"n": 1, "edges": ()})
@example({"n": 2, "edges": ((0, 1),)})  # there and back is no cycle
@example({"n": 4, "edges": ()})  # add_circuit would raise
@example({"n": 4, "edges": ((0, 1), (0, 2), (1, 2))})  # add_circuit would ignore vertex 3
@example({"n": 4, "edges": ((1, 2), (1, 3), (2, 3))})
@example({"n": 6, "edges": ((0, 1), (0, 2), (1, 2), (3, 4), (3, 5), (4, 5))})
@example({"n": 6, "edges": tuple(combinations(range(6), 2))})
def test_every_solver_equals_brute_force(graph):
    assert_all_find("hamiltonian", brute_force(**graph), **graph)


@pytest.mark.parametrize(
    ("graph", "count"),
    [("petersen", 0), ("complete:6", 60), ("cube:3", 6), ("cube:4", 1344), ("grid:4x4", 6)],
)
def test_known_graphs_have_their_published_counts(graph, count):
    instance = instance_of("hamiltonian", graph=graph)
    cycles = solutions("hamiltonian", "stack", "count", **instance.args)
    assert len(cycles) == instance.published.value == count
    assert solutions("hamiltonian", "dp", "count", **instance.args) == count
    assert not any(PROBLEM.check(cycle, instance) for cycle in cycles)


@pytest.mark.parametrize("graph", ["grid:2x8", "grid:3x3", "cube:1", "cycle:16"])
def test_other_graphs_borrow_no_published_count(graph):
    assert instance_of("hamiltonian", graph=graph).published is None


def test_held_karp_states_its_limit():
    assert (
        solutions("hamiltonian", "dp", "count", **instance_of("hamiltonian", graph="cycle:24").args)
        == 1
    )
    with pytest.raises(NotImplementedError, match="at most 24 vertices"):
        solutions("hamiltonian", "dp", "count", n=25, edges=())


def test_options_build_a_random_graph_again():
    instance = instance_of("hamiltonian", graph="random:9,0.5", seed=7)
    assert instance_of("hamiltonian", **instance.options) == instance
    assert instance_of("hamiltonian", graph="random:9,0.5", seed=8).args != instance.args


@pytest.fixture
def square(tmp_path):
    file = tmp_path / "square.col"
    file.write_text("p edge 4 4\ne 1 2\ne 2 3\ne 3 4\ne 4 1\n")
    return file


def test_a_graph_comes_from_one_place(square):
    with pytest.raises(InputError, match="not both"):
        instance_of("hamiltonian", graph="petersen", input=square)


def test_a_graph_past_the_limit_is_refused(tmp_path):
    (file := tmp_path / "large.col").write_text("p edge 10001 1\ne 1 2\n")
    with pytest.raises(InputError, match="10,000"):
        instance_of("hamiltonian", input=file)


@pytest.mark.parametrize(
    ("order", "rule"),
    [
        ((0, 1, 2), "3 vertices, not 4"),
        ((1, 2, 3, 4), "holds 4"),
        ((0, 1, 2, 1), "visits vertex 2 2 times"),
        ((0, 1, 3, 2), "no edge joins vertices 2 and 4"),
        ((1, 2, 3, 0), "starts at vertex 2"),
        ((0, 3, 2, 1), "vertex 2 before vertex 4"),
    ],
)
def test_checker_names_the_broken_rule_as_the_file_names_vertices(order, rule, square):
    assert rule in PROBLEM.check(order, instance_of("hamiltonian", input=square))


def test_checker_wants_the_edge_that_closes_the_cycle():
    assert "no edge" in PROBLEM.check((0, 1, 2), instance_of("hamiltonian", graph="grid:1x3"))


@given(st.tuples(JUNK, JUNK, JUNK))
def test_checker_takes_any_tuple(junk):
    assert PROBLEM.check(junk, instance_of("hamiltonian", graph="grid:1x3"))


def test_drawings_use_the_names_in_the_file(square):
    instance = instance_of("hamiltonian", input=square)
    assert PROBLEM.draw((0, 1, 2, 3), instance) == "1 -> 2 -> 3 -> 4 -> 1"
    assert PROBLEM.styles["line"]((0, 1, 2, 3), instance) == "1 2 3 4"
