import io

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from cpcompare.cli import main
from cpcompare.handwritten import traversal

TREE = "A(B(D,E),C(F,G))"


def traverse(capsys, *arguments):
    assert main(["traverse", *arguments]) == 0
    return capsys.readouterr().out


def orders(text):
    """Recursive, by stack, breadth first."""
    return [line.partition(": ")[2] for line in text.splitlines() if "th first" in line]


def waiting(text, heading):
    table = text.partition(heading)[2].split("\n\n")[0].splitlines()[2:]
    return [" ".join(row.split()[2:]) for row in table]


def test_the_textbook_tree_in_three_orders(capsys):
    assert orders(traverse(capsys, TREE)) == ["A B D E C F G", "A B D E C F G", "A B C D E F G"]


def test_each_step_shows_the_stack_or_queue(capsys):
    text = traverse(capsys, TREE)
    assert waiting(text, "recursive") == ["A", "A B", "A B D", "A B E", "A C", "A C F", "A C G"]
    assert waiting(text, "by stack") == ["C B", "C E D", "C E", "C", "G F", "G", "(empty)"]
    assert waiting(text, "Breadth") == ["B C", "C D E", "D E F G", "E F G", "F G", "G", "(empty)"]


@given(st.integers(1, 9), st.floats(0, 1), st.integers(0, 1000))
def test_orders_are_those_of_networkx(n, density, seed):
    graph = nx.gnp_random_graph(n, density, seed)
    neighbours = [list(graph[vertex]) for vertex in graph]

    def order(function):
        seen = []
        function(neighbours, [0], lambda vertex, _: seen.append(vertex))
        return seen

    depth_first = list(nx.dfs_preorder_nodes(graph, 0))
    assert order(traversal.by_recursion) == order(traversal.by_stack) == depth_first
    assert order(traversal.by_queue) == [0, *(new for _, new in nx.bfs_edges(graph, 0))]


def test_a_disconnected_graph_is_covered_from_the_start_given(capsys, tmp_path):
    path = tmp_path / "two.col"
    path.write_text("p edge 6 3\ne 1 2\ne 3 4\ne 4 5\n")
    text = traverse(capsys, "--input", str(path), "--start", "4")
    assert orders(text) == ["4 3 5 | 1 2 | 6"] * 3
    assert "3 components" in text


def test_a_named_graph(capsys):
    assert orders(traverse(capsys, "--graph", "cycle:5")) == ["0 1 2 3 4"] * 2 + ["0 1 4 2 3"]


def test_start_in_a_tree_gives_its_subtree(capsys):
    assert orders(traverse(capsys, TREE, "--start", "C")) == ["C F G"] * 3


def test_names_may_repeat_or_be_quoted(capsys):
    assert orders(traverse(capsys, ' + ( "a, b"(x) , x ) '))[2] == "+ a, b x x"


def test_a_tree_deeper_than_the_recursion_limit(capsys):
    depth = 20_000
    text = traverse(capsys, "a(" * depth + "z" + ")" * depth)
    assert orders(text) == ["a " * depth + "z"] * 3
    assert len(text.splitlines()) < 250
    assert "19,951 more" in text


def test_an_ascii_terminal(monkeypatch):
    screen = io.TextIOWrapper(io.BytesIO(), encoding="ascii")
    monkeypatch.setenv("PYTHONIOENCODING", "ascii")
    monkeypatch.setattr("sys.stdout", screen)
    assert main(["traverse", "A(é,\x1b[2J)"]) == 0
    assert screen.buffer.getvalue().splitlines()[:3] == [b"A", rb"+-\xe9", b"`- [2J"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([""], "empty"),
        (["A(B"], "character 2 is never closed"),
        (["A(B,"], "never closed"),
        (["A(B))"], "')' at character 5"),
        (["A()"], "a name should be"),
        (["A(B,,C)"], "character 5"),
        (["A(B C)"], "'C' at character 5"),
        (["A(New York)"], "in double quotes"),
        (["A(B)(C)"], "the end should be"),
        (["A,B"], "',' at character 2"),
        (['A("B)'], "character 3"),
        (["(" * 50_000], "character 1"),
        ([], "give one of"),
        (["A", "--graph", "petersen"], "give one of"),
        ([TREE, "--start", "Z"], "no vertex 'Z'"),
        ([TREE, "--max-steps", "-1"], "--max-steps"),
    ],
)
def test_bad_input_is_refused_in_one_line(capsys, arguments, cause):
    assert main(["traverse", *arguments]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err
