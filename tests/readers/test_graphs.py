import re
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cpcompare.core.errors import InputError
from cpcompare.readers.graphs import read_graph
from cpcompare.readers.named_graphs import named_graph
from cpcompare.readers.source import Source

HCP = "NAME: g\nTYPE: HCP\nDIMENSION: 3\nEDGE_DATA_FORMAT: {}\nEDGE_DATA_SECTION\n{}"


def read(text):
    return read_graph(Source("g", text))


@pytest.mark.parametrize(
    "text",
    [
        "c a path\np edge 3 2\ne 1 2\ne 1 3\n",
        "A title\nP COL 3 4\nE 1 2\nE 2 1\nE 1 3\nE 3 1\n",
        "p edge 3 2\ne 1 2\ne 2 1\ne 1 3\ne 3 1\n",
        "p tw 3 2\n1 2\n1 3\n",
        HCP.format("EDGE_LIST", "1 2\n3 1\n-1\nEOF\n"),
        HCP.format("ADJ_LIST", "1 2 3 -1\n2 1 -1\n-1\nEOF\n"),
        "%%MatrixMarket matrix coordinate pattern symmetric\n3 3 2\n2 1\n3 1\n",
        "1 2\n1 3\n",
        "Edges from A to B\n1,2\n1,3\n",
        "0\t1\n\n0\t2",
        "My graph\n1;2;\n1;3;\n",
        "3\n0 1\n0 2\n",
        "vertices: 3\nedges: 2\n1 2\n1 3\n",
        "0 1 {}\n0 2 {'weight': 3}\n",
        "1-2\n1 -- 3\n",
        "[(0, 1), (0, 2)]",
        "a b\na c\n",
        "a: b c\nb: a\nc:\n",
        'From,To\n"a, the hub",b\n"a,\u00a0the\nhub",c\n',
        "target,source\n2,1\n3.0,1e0\n",
        "0 1 1\n1 0 0\n1 0 0\n",
        "3\n011\n100\n100\n",
        "3 3\n0 1 1\n1 0 0\n1 0 0\n",
        "[[0,1,1],\n [1,0,0],\n [1,0,0]]\n",
        ",A,B,C\nA,,1,1\nC,1,,\nB,1,,\n",
        ",0,1,2\n0,0,1,1\n1,1,0,0\n2,1,0,0\n",
        "0,1,2\n0,1,1\n1,0,0\n1,0,0\n",
        "A B C\nA 0 1 1\nB 1 0 0\nC 1 0 0\n",
        "A 0 1 1\nB 1 0 0\nC 1 0 0\n",
    ],
)
def test_each_form_gives_the_same_path_without_a_warning(text):
    graph = read(text)
    assert (graph.n, graph.edges, graph.warnings) == (3, ((0, 1), (0, 2)), ())


@pytest.mark.parametrize(
    ("text", "n", "m", "warning"),
    [
        ("p edge 2 2\ne 1 2\ne 2 2\n", 2, 1, "line 3: the self-loop at vertex '2' is dropped"),
        ("p edge 2 1\ne 0 1\n", 2, 1, "line 2: there is a vertex 0"),
        ("p edge 3 4\ne 1 2\ne 1 3\n", 3, 2, "could also be cut short"),
        ("p edge 2 1\ne 1 2\nn 1 5\n", 2, 1, "line 3: weights"),
        ("4 2\n1 2\n2 3\n", 4, 2, "line 1: read as a header"),
        ("3 1\n1 2\n2 3\n", 3, 3, "line 1: read as an edge"),
        ("1 2\n2 9\n", 3, 2, "only the 3 numbers that occur"),
        ("A,B,1\nB,C,2\n", 3, 2, "taken for weights"),
        ("0 4 2\n4 0 0\n2 0 0\n", 3, 2, "every entry other than 0 is an edge"),
        ("My graph\na b\n", 4, 2, "line 1: 'My graph' is read as an edge"),
        ("Week 3\na b\n", 2, 1, "line 1: 'Week 3' is taken for a title"),
        ("My graph\n\na b\nb c\n", 3, 2, "line 1: 'My graph' is taken for a title"),
        ("a b\nfrom to\nb c\n", 2, 1, "line 1: 'a b' is taken for a title"),
        ("0 0\n0 1\n", 2, 0, "line 1: read as a matrix"),
        ("0 0\n0 0\n", 2, 0, "line 1: read as a matrix"),
        ("Ann Bob\nann Cy\nAnn Cy\n", 4, 3, "'Ann' and 'ann' are read as two vertices"),
        (HCP.format("EDGE_LIST", "1 2\n"), 3, 1, "could be cut short"),
    ],
)
def test_a_reading_that_rests_on_a_convention_says_so(text, n, m, warning):
    graph = read(text)
    assert (graph.n, len(graph.edges)) == (n, m)
    assert warning in "\n".join(graph.warnings)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("p edge 3 3\ne 1 2\n", "line 1: this line promises 3 edges, but the file has 1"),
        ("p edge 3 1\ne 1 4\n", "line 2: vertex 4 is out of range"),
        ("p edge 3 2\ne 0 1\ne 1 3\n", "line 3: .* since line 2 has a vertex 0"),
        ("p edge 3 1\ne 1\n", "line 2: 'e 1' is not an edge"),
        ("p edge 1000000000 1\ne 1 2\n", "line 1: .* above the limit"),
        ("1000000000 1\n1 2\n", "line 1: .* above the limit"),
        ("e 1 2\ne 2 3\n", "line 1: an edge comes before"),
        ("p cnf 2 1\n1 -2 0\n", "CNF"),
        ("p sp 2 1\na 1 2 7\n", "line 2: the graph is directed"),
        ("a -> b\n", "directed"),
        ("20 23\n0 16\n1 2\n", "line 1: .* cut short"),
        ("1 2\n2 3\n3\n", "line 3: '3' is not an edge"),
        ("1 2\n2 x\n3 4\n4 1\n", "line 2: the vertex 'x'"),
        ("NaN,2\n2,3\n3,4\n", "line 1: the entry 'NaN'"),
        (",2\n2,1\n", "line 1: the entry is missing"),
        ("from,to\na,b\nb,\n", "line 3: an end of this edge is missing"),
        ("id,a,b\n1,5,6\n2,6,7\n", "line 1: name the columns"),
        ("0 1 1\n1 0 0\n0 0 0\n", "line 3: the matrix is not symmetric: row 3, column 1"),
        ("0 1 1\n1 0 0\n", "line 2: .* cut short"),
        ("[(0, 1), (1, 2)", "never closed"),
        ("[((0, 0), (0, 1)), ((0, 0), (1, 0))]", "nested too deeply"),
        ("((0, 0), (0, 1))\n((0, 0), (1, 0))\n", "line 2: .* nested too deeply"),
        ("('a', 'b')\n('b', 'c')\n", "line 1: .* is in brackets"),
        ("a: {b, c}\nb: {a}\n", "line 1: .* holds a set"),
        ("a: #b\nc: #b\n", "line like 'vertex: its neighbours'"),
        ("#a #b\n#b #c\n", "no graph .* is a comment"),
        ("a b\nb c d\nc d\n", "--input-format adjacency-list"),
        ("a\nb\nc\n", "line 1: 'a' is not an edge"),
        ("graph G {\na -- b\n}\n", "DOT is not read"),
        (HCP.format("ADJ_LIST", "1 2 3\n"), "line 6: .* cut short"),
        ("TYPE: TSP\nDIMENSION: 3\n", "line 1: .* for the tsp problem"),
    ],
)
def test_a_bad_graph_is_refused_with_its_cause(text, message):
    with pytest.raises(InputError, match=message):
        read(text)


def lines(rows, gap=" "):
    return "".join(gap.join(map(str, row)) + "\n" for row in rows)


@given(st.integers(2, 7), st.data(), st.sampled_from([" ", "\t", ",", ";", " | "]))
def test_any_graph_survives_each_format(n, data, gap):
    edges = sorted(data.draw(st.sets(st.sampled_from(list(combinations(range(n), 2))))))
    from_one = [(u + 1, v + 1) for u, v in edges]
    matrix = [[int((min(u, v), max(u, v)) in edges) for v in range(n)] for u in range(n)]
    names = "pqrstuv"[:n]
    for text in (
        f"p edge {n} {len(edges)}\n" + lines(("e", *edge) for edge in from_one),
        lines([(n, len(edges)), *from_one], gap),
        lines([(n,), *from_one], gap),
        lines(matrix, gap),
        lines(
            [("", *names), *([name, *row] for name, row in zip(names, matrix, strict=True))], gap
        ),
    ):
        graph = read(text)
        assert (graph.n, list(graph.edges)) == (n, edges), text


@pytest.mark.parametrize(
    ("spec", "n", "m"),
    [
        ("Petersen", 10, 15),
        ("complete:6", 6, 15),
        ("complete:1", 1, 0),
        ("cycle:7", 7, 7),
        ("grid:3x4", 12, 17),
        ("cube:3", 8, 12),
        ("cube:1", 2, 1),
        ("random:9,1", 9, 36),
        ("random:9, 0", 9, 0),
        ("path:5", 5, 4),
        ("star:5", 6, 5),
        ("wheel:6", 6, 10),
        ("empty:4", 4, 0),
        ("bipartite:2x3", 5, 6),
        ("mycielski:4", 11, 20),
        ("tetrahedron", 4, 6),
        ("octahedron", 6, 12),
        ("dodecahedron", 20, 30),
        ("icosahedron", 12, 30),
        ("chvatal", 12, 24),
        ("heawood", 14, 21),
        ("tutte", 46, 69),
    ],
)
def test_named_graphs_have_their_textbook_sizes(spec, n, m):
    graph = named_graph(spec, 0)
    assert (graph.n, len(set(graph.names)), len(set(graph.edges))) == (n, n, m)
    assert all(0 <= u < v < n for u, v in graph.edges)


def test_a_random_graph_follows_its_seed():
    first, again, other = (named_graph("random:20,0.3", seed).edges for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("spec", "message"),
    [
        ("peterson", "did you mean 'petersen'"),
        ("compleet:4", "did you mean 'complete:6'"),
        ("zzz", "choose from petersen, complete:6"),
        ("anna.col", "--input"),
        ("grid:4", "like grid:4x4"),
        ("cycle", "like cycle:7"),
        ("petersen:3", "takes no size"),
        ("cycle:2", "at least 3"),
        ("random:5,1.5", "from 0 to 1"),
        ("complete:1000000000", "too large"),
        ("cube:999999999999", "too large"),
        ("mycielski:40", "too large"),
        ("random:99999,0", "too large"),
    ],
)
def test_a_bad_name_is_refused_with_advice(spec, message):
    with pytest.raises(InputError, match=message):
        named_graph(spec, 0)


TRIANGLE_OF_TUPLES = "(0, 1) (0, 2)\n(0, 2) (1, 2)\n(1, 2) (0, 1)\n(1, 2) (7, 7)\n"
LONE_TUPLES = "(0, 1) (1, 2)\n(2, 3) (3, 4)\n"


@pytest.mark.parametrize(
    ("text", "name", "size", "warning"),
    [
        (
            TRIANGLE_OF_TUPLES,
            None,
            (4, 4),
            "'(0, 1)' is read as one vertex; .*--input-format pairs",
        ),
        (TRIANGLE_OF_TUPLES, "edge-list", (4, 4), ""),
        (TRIANGLE_OF_TUPLES, "pairs", (4, 3), "self-loop"),
        (TRIANGLE_OF_TUPLES.replace("\n", " 2.5\n"), None, (4, 4), "one vertex"),
        (TRIANGLE_OF_TUPLES.replace(") (", "),("), None, (4, 4), "one vertex"),
        (LONE_TUPLES, None, (5, 4), "'(0, 1)' is read as an edge; .*--input-format edge-list"),
        (LONE_TUPLES, "edge-list", (4, 2), "not as a title"),
        ("[(3, 2), (0, 1), (1, 2)]", None, (4, 3), ""),
        ("Paris (FR),Rome (IT)\nRome (IT),Oslo (NO)\n", None, (3, 2), ""),
    ],
)
def test_a_tuple_is_a_vertex_or_an_edge_and_a_doubt_is_said(text, name, size, warning):
    graph = read_graph(Source("g", text), name)
    assert (graph.n, len(graph.edges)) == size
    said = "\n".join(graph.warnings)
    assert re.search(warning.replace("(", r"\(").replace(")", r"\)") or "^$", said)


@pytest.mark.parametrize("mark", ["#", "%", "//"])
@pytest.mark.parametrize(
    "text",
    [
        "p q\n?x p\nq r\n",
        "p,q\n? x,p\nq,r\n",
        "p q 1\n?x y 2\nq r 3\n",
        "1 2\n?7 1\n2 3\n",
        "p q\n? p\nq r\n",
        "p q {}\n?x y {'a': 1, 'b': 2}\n",
        "from to\n?x p\np q\n",
        "p: q\n?x: p q\nq: p\n",
        "p q r\n?x p q r\nq r\nr\n",
    ],
)
def test_a_comment_that_could_be_data_gets_a_warning(text, mark):
    said = "\n".join(read(text.replace("?", mark)).warnings)
    assert re.search("line 2: .* is taken for a comment", said)


def test_a_plain_comment_gets_no_warning_and_a_quoted_name_is_no_comment():
    graph = read('# graph\n# my graph\n# 1 2\n%%%%\n"#a" b\nb c\n')
    assert (graph.names, graph.warnings) == (("#a", "b", "c"), ())


RING = "0 1 3\n1 0 2\n2 1 3\n3 2 0\n"


def test_lists_of_two_neighbours_could_be_weighted_edges_so_the_user_chooses():
    with pytest.raises(
        InputError, match=r"line 1: .*neighbours.*weight.*adjacency-list.*edge-list"
    ):
        read(RING)
    sizes = [
        len(read_graph(Source("g", RING), name).edges) for name in ("adjacency-list", "edge-list")
    ]
    assert sizes == [4, 3]
    assert "taken for weights" in read("1 2 1\n2 3 1\n3 1 1\n").warnings[0]


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("a b c\nb c\nc\nd\n", (4, 3)),
        ("a b d\nb a c\nc b d\nd c a\n", (4, 4)),
        ("My graph\n0,1,2\n1,0\n2,0\n", (3, 2)),
        ("4\n0 1 2\n1 0 2\n2 0 1 3\n3 2\n", (4, 4)),
        ("4\n1 2 3\n2 1 3\n3 1 2 4\n4 3\n", (4, 4)),
        ("".join(f"{v} {v ^ 1} {v ^ 2} {v ^ 4}\n" for v in range(8)), (8, 12)),
    ],
)
def test_lists_with_no_colon_are_recognised_where_they_can_be_nothing_else(text, size):
    graph = read(text)
    assert (graph.read_as.format, graph.n, len(graph.edges)) == ("adjacency-list", *size)


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("4 3\n1 2 3\n2 3 4\n3 4 1\n", (4, 3)),
        ("Triangle\na b\nb c\nc a\n", (3, 3)),
        ("Exercise 2 (easy, small)\n1,2,5\n2,3,8\n", (3, 2)),
        ("Roads (3 towns, in km)\n(0, 1) (1, 2)\n", (3, 2)),
        ("1 2 # old (slow, narrow)\n2 3 # (new\n", (3, 2)),
        ("0, 1 {}\n1, 2 {}\n", (3, 2)),
        ("Ann;Bo Lee {}\nBo Lee;Cy {}\n", (3, 2)),
        ('0;1 { "w": 3 }\n1;2 { "w": 3 }\n', (3, 2)),
        ("a b {weight=3}\nb c {weight=4}\n", (3, 2)),
    ],
)
def test_counts_titles_remarks_and_data_around_edges_make_no_vertices_or_lists(text, size):
    graph = read(text)
    assert (graph.n, len(graph.edges)) == size


def test_empty_cells_of_a_matrix_without_names_are_zeros_and_make_no_list_of_edges():
    assert read(",2,,3\n2,,4,\n,4,,1\n3,,1,\n").edges == ((0, 1), (0, 3), (1, 2), (2, 3))
    with pytest.raises(InputError, match="needs 4 rows"):
        read(",2,,3\n2,,,1\n,,,\n3,1,,\n")
    assert read(",1,2\n,2,3\n").edges == ((0, 1), (1, 2))
