"""The public files, each checked against its published answer by a method of the test's own."""

import json
from fractions import Fraction

import pytest
from ortools.sat.python import cp_model

from cpcompare.core.errors import InputError
from cpcompare.problems.knapsack.reader import read_knapsacks
from cpcompare.problems.sudoku.reader import read_puzzles
from cpcompare.problems.tsp.reader import read_cities
from cpcompare.readers.graphs import read_graph
from cpcompare.readers.source import open_source

REFUSED = {
    "graph/museum_adjacency_matrix.txt": (read_graph, "line 15: the matrix is not symmetric"),
    "knapsack/mknap1.txt": (read_knapsacks, "multi-dimensional"),
    "tsp/ulysses16.opt.tour": (read_cities, "a tour, which is an answer"),
}
SIZES = {  # vertices and distinct edges
    "myciel3.col": (11, 20),
    "queen5_5.col": (25, 160),
    "anna.col": (138, 493),
    "jean.col": (80, 254),
    "homer.col": (561, 1628),
    "1-FullIns_3.col": (30, 100),
    "R50_1g.col": (50, 108),
    "r125.1.col": (125, 209),
    "gc_20_1": (20, 23),
    "myciel4.txt": (23, 71),
    "alb1000.hcp": (1000, 1998),
    "g4.classic.hcp": (20, 30),
    "simple_adjacency_matrix.txt": (5, 4),
}


def listed(shared, kind):
    folder = shared / "data" / "files"
    entries = [
        (entry["file"], open_source(str(folder / entry["file"])), entry["answer"])
        for entry in json.loads((folder / "index.json").read_text("utf-8"))
        if entry["file"].startswith(kind) and entry["file"] not in REFUSED
    ]
    assert entries
    return entries


@pytest.mark.parametrize("name", REFUSED)
def test_what_is_no_instance_is_refused_with_the_true_cause(shared, name):
    reader, cause = REFUSED[name]
    with pytest.raises(InputError, match=cause):
        reader(open_source(str(shared / "data" / "files" / name)))


def test_graphs_have_their_published_sizes(shared):
    graphs = {name.split("/")[1]: read_graph(file) for name, file, _ in listed(shared, "graph")}
    assert {name: (graph.n, len(graph.edges)) for name, graph in graphs.items()} == SIZES
    assert "line 510: the self-loop" in graphs["homer.col"].warnings[0]


def test_every_given_agrees_with_the_published_solution(shared):
    for name, file, answer in listed(shared, "sudoku"):
        puzzles = read_puzzles(file)
        rows = zip(puzzles, answer["solution_counts"], answer["solutions"], strict=True)
        for puzzle, count, solution in rows:
            assert sum(map(bool, puzzle.grid)) >= 17, name
            assert puzzle.stated_count in (None, count), name
            if solution:
                cells = solution.split(",") if "," in solution else solution
                pairs = zip(puzzle.grid, cells, strict=True)
                assert all(puzzle.symbols[v - 1] == cell for v, cell in pairs if v), name


def best_value(knapsack):
    """Keep only the (weight, value) pairs that no other beats."""
    front = [(0, 0)]
    for value, weight in zip(knapsack.args["values"], knapsack.args["weights"], strict=True):
        more = [
            (w + weight, v + value) for w, v in front if w + weight <= knapsack.args["capacity"]
        ]
        pairs, front = sorted(front + more), []
        for pair in pairs:
            if not front or pair[1] > front[-1][1]:
                front.append(pair)
    return Fraction(front[-1][1], 10**knapsack.decimals)


def test_knapsacks_have_their_published_optima(shared):
    for name, file, answer in listed(shared, "knapsack"):
        knapsacks = read_knapsacks(file)
        if "optima" in answer:
            assert [k.published.value for k in knapsacks] == answer["optima"]
            assert [best_value(k) for k in knapsacks[::10]] == answer["optima"][::10]
            continue
        [knapsack] = knapsacks
        assert len(knapsack.args["values"]) == answer["items"], name
        assert (
            knapsack.args["capacity"] == answer["capacity"] * 10 ** knapsack.view["weight_decimals"]
        ), name
        if "jooken" in name:  # made to defeat every such method
            assert (knapsack.args["values"][0], knapsack.args["weights"][-1]) == (5001000094, 50)
        else:
            assert best_value(knapsack) == Fraction(str(answer["optimum"])), name


def test_tours_have_their_published_optima(shared):
    for name, file, answer in listed(shared, "tsp"):
        d = read_cities(file).args["distances"]
        model = cp_model.CpModel()
        cities = range(len(d))
        arcs = [(i, j, model.new_bool_var("")) for i in cities for j in cities if i != j]
        model.add_circuit(arcs)
        model.minimize(sum(d[i][j] * used for i, j, used in arcs))
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        solver.parameters.linearization_level = 2
        assert solver.solve(model) == cp_model.OPTIMAL
        assert solver.objective_value == answer["optimum"], name
