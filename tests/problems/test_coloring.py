from itertools import combinations, product

import networkx as nx
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from cpcompare.core.errors import InputError
from cpcompare.core.selection import select
from cpcompare.core.values import Mode
from cpcompare.problems import load
from cpcompare.problems.coloring import PROBLEM
from tests.support.problem_checks import (
    JUNK,
    STYLES,
    assert_all_find,
    assert_styles_alike,
    graphs,
    instance_of,
)
from tests.support.solving import nodes, solutions, solver_names

NO_VERTICES = {"n": 0, "edges": ()}
FIVE_RING = {"n": 5, "edges": ((0, 1), (0, 4), (1, 2), (2, 3), (3, 4))}


def brute_force(n, edges, colors):
    every = product(range(colors), repeat=n)
    return [paint for paint in every if all(paint[a] != paint[b] for a, b in edges)]


@given(graphs(5), st.integers(0, 3))
@example(NO_VERTICES, 0)
@example(NO_VERTICES, 2)
@example({"n": 1, "edges": ()}, 0)  # an empty domain
@example({"n": 1, "edges": ()}, 2)
@example({"n": 3, "edges": ()}, 2)  # variables in no constraint
def test_every_solver_equals_brute_force(graph, colors):
    expected = brute_force(**graph, colors=colors)
    assert_all_find("coloring", expected, **graph, colors=colors, minimize=False)


@given(graphs(6), st.integers(0, 6))
@example(NO_VERTICES, 0)
@example({"n": 2, "edges": ()}, 0)
@example({"n": 2, "edges": ()}, 2)
@example(FIVE_RING, 2)  # its cliques fit, but it does not
@example(FIVE_RING, 5)
@example({"n": 4, "edges": tuple(combinations(range(4), 2))}, 3)
def test_every_solver_finds_the_fewest_colours_within_the_limit(graph, colors):
    optimal = next(filter(None, (brute_force(**graph, colors=k) for k in range(colors + 1))), [])
    args = {**graph, "colors": colors, "minimize": True}
    for solver in solver_names("coloring", "best"):
        last = solutions("coloring", solver, "best", **args)[-1:]
        assert len(last) == min(1, len(optimal)), solver
        assert set(last) <= set(optimal), solver
    assert_styles_alike("coloring", "best", **args)


@pytest.mark.parametrize("seed", range(4))
def test_solvers_agree_where_the_first_colouring_needs_improving(seed):
    instance = instance_of("coloring", graph="random:22,0.5", seed=seed)
    optima = set()
    for solver in set(solver_names("coloring", "best")) - {"bfs"}:  # too wide a tree for it
        stream = solutions("coloring", solver, "best", **instance.args)
        assert not any(PROBLEM.check(paint, instance) for paint in stream), solver
        costs = [PROBLEM.objective(paint, instance) for paint in stream]
        assert costs == sorted(set(costs), reverse=True), solver
        optima.add(costs[-1])
    assert len(optima) == 1
    assert_styles_alike("coloring", "best", **instance.args)


@pytest.mark.parametrize("style", STYLES)
def test_a_graph_with_no_triangle_can_need_four_colours(style):
    graph = nx.mycielski_graph(4)
    args = {"n": 11, "edges": tuple(graph.edges), "colors": 11, "minimize": True}
    assert max(solutions("coloring", style, "best", **args)[-1]) == 3


def test_a_clique_proves_the_optimum_with_no_search():
    args = instance_of("coloring", graph="complete:9").args
    assert nodes("coloring", "recursive", "best", **args) == 10  # the root and one path


@pytest.mark.parametrize("graph", ["petersen", "complete:4", "cycle:6", "cycle:7"])
def test_published_values_match_the_search(graph):
    counts = []
    for colors in range(5):
        instance = instance_of("coloring", graph=graph, colors=colors)
        counts.append(len(solutions("coloring", "stack", "count", **instance.args)))
        assert instance.published.value == counts[-1]
    assert instance_of("coloring", graph=graph).published.value == counts.count(0)


def test_another_cubic_graph_is_not_taken_for_petersen(tmp_path):
    nx.write_edgelist(nx.circular_ladder_graph(5), tmp_path / "petersen.txt", data=False)
    assert instance_of("coloring", input=tmp_path / "petersen.txt").published is None


def test_a_limit_below_the_chromatic_number_has_no_published_optimum():
    assert instance_of("coloring", "best", graph="petersen", colors=2).published is None


def test_the_mode_follows_from_whether_colours_are_given():
    assert select(load("colouring"), {}).mode is Mode.BEST
    assert select(PROBLEM, {"colors": 0}).mode is Mode.COUNT
    assert instance_of("coloring", "count").options == {"graph": "petersen", "colors": 3}
    with pytest.raises(InputError, match="needs --colors"):
        instance_of("coloring", "first", graph="cycle:5")


@pytest.fixture
def path(tmp_path):
    (file := tmp_path / "path.col").write_text("p edge 3 2\ne 1 2\ne 2 3\n")
    return instance_of("coloring", input=file, colors=2)


@pytest.mark.parametrize(
    ("paint", "rule"),
    [
        ((0, 1), "2 vertices, not 3"),
        ((0, 1, 2), "vertex 3 has colour 2, but the colours are 0 to 1"),
        ((0, 1, 1), "vertices 2 and 3 are joined, yet share colour 1"),
    ],
)
def test_checker_names_the_broken_rule_as_the_file_names_vertices(paint, rule, path):
    assert rule in PROBLEM.check(paint, path)


@given(st.tuples(JUNK, JUNK, JUNK))
def test_checker_takes_any_tuple(junk):
    assert PROBLEM.check(junk, instance_of("coloring", graph="complete:3", colors=2))


def test_drawing_lists_the_vertices_of_each_colour(path):
    assert PROBLEM.draw((1, 0, 1), path) == "colour 0: 2\ncolour 1: 1 3"


@pytest.mark.parametrize(
    ("file", "fewest"),
    [
        ("myciel3.col", 4),
        ("myciel4.txt", 5),
        ("queen5_5.col", 5),
        ("anna.col", 11),
        ("jean.col", 10),
        ("homer.col", 13),
        ("1-FullIns_3.col", 4),
        ("R50_1g.col", 3),
        ("r125.1.col", 5),
    ],
)
def test_dimacs_graphs_are_recognised_and_solved(file, fewest, shared):
    instance = instance_of("coloring", input=shared / "data/files/graph" / file)
    assert instance.published.value == fewest
    for solver in ("stack", "cpsat"):
        assert len(set(solutions("coloring", solver, "best", **instance.args)[-1])) == fewest
