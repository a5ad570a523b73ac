"""GraphML and GML, which networkx parses."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from cpcompare.core.errors import InputError
from cpcompare.core.wording import amount, printable
from cpcompare.readers.edges import MAX_VERTICES, Graph, GraphSheet
from cpcompare.readers.sheet import quote
from cpcompare.readers.xml_text import elements

_NAMESPACE = "http://graphml.graphdrawing.org/xmlns"
_GML_START = re.compile(r'^(?:[^"#\n]|"[^"\n]*")*?\bgraph\s*\[', re.MULTILINE)


def is_graphml(sheet: GraphSheet) -> bool:
    text = sheet.source.text
    return text.lstrip().startswith("<") and bool(re.search(r"<(\w{1,40}:)?graphml\b", text))


def read_graphml(sheet: GraphSheet) -> Graph:
    import networkx

    sheet.require(is_graphml(sheet), "<graphml> element")
    try:
        text, weighted = _bare_graphml(sheet.source.text.lstrip())
    except InputError as error:
        raise sheet.error(None, str(error)) from None
    graph = _parse(sheet, "GraphML", lambda: networkx.parse_graphml(text))
    return _simple(sheet, graph, list(graph), weighted=weighted)


def _bare_graphml(text: str) -> tuple[str, bool]:
    """Write the graph again without its attributes, and say whether a weight was among them.

    networkx refuses many attributes that other programs write. It also passes over all graphs but
    the first, and makes up a vertex for an edge that names none.
    """
    from xml.etree.ElementTree import tostring

    graphs, weighted = [], False
    for name, element in elements(text):
        element.tag = name
        element[:] = [child for child in element if child.tag in ("node", "edge", "hyperedge")]
        weighted = weighted or (name == "key" and element.get("attr.name") == "weight")
        if name == "graph":
            graphs.append(element)
    if len(graphs) != 1:
        raise InputError(f"there are {len(graphs):,} graphs, in turn or nested: a file holds one")
    [graph] = graphs
    ids = Counter(node.get("id", "") for node in graph.iterfind("node"))
    for vertex, times in ids.items():
        if times > 1 or not vertex:
            raise InputError(
                f"{quote(vertex)} is the id of {amount(times, 'node')}: give each its own"
            )
    for edge in graph.iterfind("edge"):
        for end in (edge.get("source", ""), edge.get("target", "")):
            if end not in ids:
                raise InputError(f"an edge ends at {quote(end)}, which is the id of no node")
    return f'<graphml xmlns="{_NAMESPACE}">{tostring(graph, "unicode")}</graphml>', weighted


def is_gml(sheet: GraphSheet) -> bool:
    top = "\n".join(text for _, text in sheet.lines[:20])
    starts = re.match(r"\s*(graph|creator|version)\b", top, re.IGNORECASE)
    return bool(starts and _GML_START.search(top[:2000]))


def read_gml(sheet: GraphSheet) -> Graph:
    import networkx

    sheet.require(is_gml(sheet), "line 'graph ['")
    # Published files repeat edges without saying so, which networkx would refuse.
    text = _GML_START.sub(r"\g<0> multigraph 1 ", sheet.source.text, count=1)
    graph = _parse(sheet, "GML", lambda: networkx.parse_gml(text.split("\n"), label="id"))
    labels = [str(label) for _, label in graph.nodes(data="label", default="")]
    distinct = all(labels) and len(set(labels)) == len(labels)
    weighted = any("weight" in data or "value" in data for _, _, data in graph.edges(data=True))
    return _simple(sheet, graph, labels if distinct else list(map(str, graph)), weighted=weighted)


def _parse(sheet: GraphSheet, format_name: str, parse: Callable[[], Any]) -> Any:
    try:
        return parse()
    except RecursionError:
        raise sheet.error(None, f"the {format_name} is nested too deeply") from None
    except Exception as error:  # damage surfaces in networkx as errors of many types
        cause = ascii(" ".join(str(error).split())[:100])[1:-1][:200]
        raise sheet.error(None, f"the {format_name} cannot be read: {cause}") from None


def _simple(sheet: GraphSheet, graph: Any, names: Sequence[str], *, weighted: bool) -> Graph:
    """Convert a networkx graph. Its vertices keep their order, unless all are numbers."""
    sheet.require(names, "vertex")
    sheet.limit(None, len(names), MAX_VERTICES, "vertices")
    named = [
        (node, printable(" ".join(name.split()))) for node, name in zip(graph, names, strict=True)
    ]
    if all(re.fullmatch(r"-?[0-9]{1,20}", name) for _, name in named):
        named.sort(key=lambda pair: int(pair[1]))
    index = {node: i for i, (node, _) in enumerate(named)}
    shown = [name for _, name in named]
    edges = [(0, index[u], index[v]) for u, v in graph.edges()]
    if graph.is_directed():
        sheet.require_both_ways(edges, shown)
    if weighted:
        sheet.warn(None, "weights and other data on vertices and edges are ignored")
    return sheet.simple_graph(shown, edges)
