"""The files that networkx writes, and others in its formats."""

import io
from contextlib import suppress
from functools import partial

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cpcompare.core.errors import InputError
from cpcompare.readers.graphs import read_graph
from cpcompare.readers.source import Source
from tests.support.files import GRAPHML, NETWORKX_HEADER


def without_header(graph, file):
    if nx.number_of_selfloops(graph) < graph.size():  # lone pairs would be a list of edges
        file.write("\n".join(nx.generate_adjlist(graph)).encode())


# Each of these says what its file is, and keeps every vertex that has an edge.
EXACT = {
    "graphml": nx.write_graphml,
    "gml": partial(nx.write_gml, stringizer=str),
    "adjacency-list": nx.write_adjlist,
    "multiline-adjacency-list": nx.write_multiline_adjlist,
    "edge-list": nx.write_edgelist,
}
WRITERS = [
    *EXACT.values(),
    nx.write_weighted_edgelist,
    partial(nx.write_edgelist, data=False),
    partial(nx.write_edgelist, data=["weight", "kind"]),
    *(partial(nx.write_edgelist, delimiter=mark) for mark in (",", "\t", ";")),
    partial(nx.write_edgelist, delimiter=",", data=False),
    partial(nx.write_adjlist, delimiter=","),
    without_header,
]
SMALL = st.integers(0, 5)
WORDS = st.sampled_from(["a", "b", "A", "e", "p", "u", "v", "é", "n1", "to", "x-1", "nan", "x.y"])
VERTICES = [
    st.integers(0, 9),
    st.integers(-3, 1000),
    WORDS,
    st.builds("".join, st.tuples(st.sampled_from(["", "", "#", "%", "//"]), WORDS)),
    st.tuples(SMALL, SMALL),
    st.tuples(SMALL, SMALL, SMALL),
    st.tuples(WORDS.filter(str.isascii), st.tuples(SMALL, SMALL)),
    st.frozensets(SMALL, min_size=1, max_size=2),
]


def read(text, input_format=None):
    return read_graph(Source("g", text), input_format)


def written(writer, graph):
    file = io.BytesIO()
    writer(graph, file)
    return file.getvalue().decode()


def named_edges(graph):
    """GML has no space in a tuple."""
    names = [name.replace(", ", ",") for name in graph.names]
    return {frozenset((names[u], names[v])) for u, v in graph.edges}


def edges_of(graph):
    return {
        frozenset(str(end).replace(", ", ",") for end in ends)
        for ends in graph.edges()
        if len(set(ends)) > 1
    }


@st.composite
def graphs(draw):
    vertices = draw(st.lists(draw(st.sampled_from(VERTICES)), min_size=1, max_size=6, unique=True))
    graph = draw(st.sampled_from([nx.Graph, nx.MultiGraph]))()
    graph.add_nodes_from(vertices)
    ends = st.sampled_from(vertices)
    data = draw(st.sampled_from([{}, {"weight": 1}, {"weight": 2.5, "kind": "red"}]))
    graph.add_edges_from(draw(st.lists(st.tuples(ends, ends), max_size=10)), **data)
    return graph


@settings(max_examples=150)
@given(graphs())
def test_no_graph_that_networkx_writes_comes_back_different_in_silence(graph):
    for writer in WRITERS:
        text = written(writer, graph)
        try:
            got = read(text)
        except InputError:
            continue
        # A list of edges has no place for a lone vertex.
        kept = graph if "edge" not in repr(writer) else graph.edge_subgraph(graph.edges)
        same = named_edges(got) == edges_of(graph) and got.n == len(kept)
        assert same or [said for said in got.warnings if "self-loop" not in said], text


@pytest.mark.parametrize("name", EXACT)
@pytest.mark.parametrize(
    "graph",
    [
        nx.petersen_graph(),
        nx.path_graph([3, 2, 0, 1]),  # whose first edge looks like counts
        nx.path_graph(["graph", "source", "target", "nan", "a:", "A:"]),
        nx.path_graph(["s", 1, 2, 3, "01"]),
        nx.path_graph([-1, 0, 1]),
        nx.grid_2d_graph(2, 3),
        nx.hypercube_graph(3),
        nx.line_graph(nx.grid_2d_graph(2, 2)),
        nx.Graph([((0, 1), (2, 3))]),
        nx.MultiGraph([(0, 1), (0, 1), (1, 2)]),
        nx.cycle_graph(4).to_directed(),
        nx.Graph([("a", "b", {"label": 'it\'s "x", {y} # z', "size": 2.5})]),
    ],
)
def test_what_networkx_writes_by_default_is_read_exactly(name, graph):
    got = read(written(EXACT[name], graph))
    assert (got.n, named_edges(got)) == (len(graph), edges_of(graph))
    assert (got.read_as.format, got.warnings) == (name, ())


@pytest.mark.parametrize("name", [name for name in EXACT if name != "edge-list"])
def test_lone_vertices_are_kept_loops_are_dropped_and_numbers_are_sorted(name):
    graph = nx.Graph([(10, 2), (2, 2)])
    graph.add_node(7)
    got = read(written(EXACT[name], graph))
    assert (got.names, got.edges) == (("2", "7", "10"), ((0, 2),))
    assert ["self-loop at vertex '2'" in said for said in got.warnings] == [True]
    assert read(written(EXACT[name], nx.empty_graph(range(1, 4)))).edges == ()


@pytest.mark.parametrize("name", ["graphml", "gml"])
def test_a_directed_graph_is_refused_and_weights_get_a_warning(name):
    with pytest.raises(InputError, match="directed: it has an arc from 'a' to 'b' but none back"):
        read(written(EXACT[name], nx.DiGraph([("a", "b")])))
    assert "weights" in read(written(EXACT[name], nx.Graph([(1, 2, {"weight": 3})]))).warnings[0]


def test_an_adjacency_list_that_must_be_directed_gets_a_warning():
    text = written(nx.write_adjlist, nx.cycle_graph(3, nx.DiGraph))
    assert "'0' lists '1' but not the reverse" in read(text).warnings[0]


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (
            'Creator "me"\ngraph\n[\nnode [ id 5 ] node [ id 6 ]\n'
            + "edge [ source 5 target 6 ]\n" * 2
            + "]",
            ("5", "6"),
        ),
        (
            'graph [ node [ id 0 label "x" ] node [ id 1 label "x" ] edge [ source 0 target 1 ] ]',
            ("0", "1"),
        ),
        (
            'graph [ node [ id 0 label "&#27;x" ] node [ id 1 label "1+1" ] '
            "edge [ source 0 target 1 ] ]",
            ("?x", "1+1"),
        ),
        (
            '<?xml version="1.0" encoding="UTF-16"?><!DOCTYPE graphml SYSTEM "absent.dtd">'
            "<graphml><graph>"
            '<node id="a"><data key="?"> x </data></node><node id="b"/>'
            '<edge source="a" target="b"/></graph></graphml>',
            ("a", "b"),
        ),
        ("(0,1) (1,  2) {}\n(0, 1) (1,2) {}\n", ("(0, 1)", "(1, 2)")),
        ('"New York" Boston {}\n', ("New York", "Boston")),
    ],
)
def test_what_other_programs_and_people_write_in_these_formats_is_read(text, names):
    graph = read(text)
    assert (graph.names, graph.edges) == (names, ((0, 1),))


@pytest.mark.parametrize("graph", [nx.grid_2d_graph(2, 2), nx.path_graph(["ab", "cd", "ef", "gh"])])
def test_a_list_of_edges_cut_within_a_line_is_never_read_in_silence(graph):
    text = written(nx.write_edgelist, graph)
    last = text.rindex("\n", 0, -1) + 1
    for end in range(last + 1, len(text) - 1):
        with suppress(InputError):
            assert "cut short" in "".join(read(text[:end]).warnings), text[:end]


def test_no_text_of_a_file_is_evaluated(monkeypatch):
    seen = []
    monkeypatch.setattr("ast.literal_eval", seen.append)
    monkeypatch.setattr("networkx.readwrite.gml.literal_eval", seen.append)
    for writer in EXACT.values():
        assert read(written(writer, nx.Graph([((0, 1), (0, 2), {"kind": "2**3"})]))).n == 2
    assert seen == []


NODE = '<graph><node id="a"/>{}</graph>'


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('<!DOCTYPE g [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>' + GRAPHML.format("&b;"), "entities"),
        ('<!DOCTYPE g [<!ENTITY a SYSTEM "absent.txt">]>' + GRAPHML.format("&a;"), "entities"),
        (GRAPHML.format("<a>" * 100_000), "nested deeper than the limit of 100"),
        (GRAPHML.format(NODE.format("") * 2), "2 graphs"),
        (GRAPHML.format(NODE.format('<node id="b"><graph/></node>')), "2 graphs"),
        (
            GRAPHML.format(NODE.format('<edge source="a" target="b"/>')),
            "'b', which is the id of no",
        ),
        (GRAPHML.format(NODE.format('<edge source="a"/>')), "the id of no node"),
        (GRAPHML.format(NODE.format('<node id="a"/>')), "'a' is the id of 2 nodes"),
        (GRAPHML.format(NODE.format("<hyperedge/>")), "hyperedges"),
        (GRAPHML.format("<graph/>"), "no vertex"),
        ("<html></html>", "XML other than GraphML"),
        ("graph [ " + "a [ " * 100_000, "nested too deeply"),
        ("graph [ node [ id 0 ] edge [ source 0 target 1 ] ]", "undefined target 1"),
        (NETWORKX_HEADER + "New York Boston\nBoston\n", "line 4: .*'York' .* hold a space"),
        (NETWORKX_HEADER + "1 0\n0 0\n", "adjacency-list or --input-format multiline"),
        ("0 2\n1 {}\n", "line 1: this line promises 2 neighbours"),
        ("0 1 {}\n1 2 {'wei", "line 2: a brace is never closed"),
        ("New York Los Angeles {}\n", "line 1: .* is not an edge"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)
